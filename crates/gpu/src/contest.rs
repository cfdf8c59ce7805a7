//! Finds out, for `auto`, whether a GPU or the CPU finishes a fill sooner.

use std::{
    collections::HashMap,
    num::NonZeroUsize,
    sync::{Mutex, MutexGuard, PoisonError},
};

use isoterra_core::{Cpu, Grid, Layer, Raster, World};
use web_time::Instant;

use crate::{Filler, Gpu, GpuError};

/// About how long a driver takes to compile a kernel, and we to check it.
const COMPILE_SECONDS: f64 = 0.25;
/// The CPU has filled this many samples before a GPU has answered.
const QUICK_SAMPLES: u64 = 1 << 14;
/// An estimate times this many windows across a grid and as many down, each of so many samples a side.
const WINDOWS: u32 = 4;
const WINDOW_SIDE: u32 = 64;
/// The samples a side of the grid on which both are timed.
const TRIAL_SIDE: u32 = 1024;

/// About how long the CPU would take to fill a grid of a prepared world. It takes a few milliseconds to say.
pub fn cpu_seconds(cpu: &Cpu, world: &World, grid: &Grid, layer: Layer) -> f64 {
    let run = |samples: u32, index: u32| {
        let side = WINDOW_SIDE.min(samples.div_ceil(WINDOWS));
        let first = (samples - side) * (2 * index + 1) / (2 * WINDOWS);
        first..first + side
    };
    let (one_thread, start) = (cpu.clone().with_threads(NonZeroUsize::MIN), Instant::now());
    let mut timed = 0;
    for index in 0..WINDOWS * WINDOWS {
        let window = grid.part(run(grid.width(), index % WINDOWS), run(grid.height(), index / WINDOWS));
        timed += one_thread.fill(world, &window, layer).grid().sample_count();
    }
    start.elapsed().as_secs_f64() * grid.sample_count() as f64 / timed as f64 / cpu.threads() as f64
}

#[derive(Clone, Copy, Debug)]
enum Standing {
    /// The CPU has filled for about this many seconds, to save compiling a kernel.
    Untried(f64),
    GpuIsFaster,
    CpuIsFaster,
}

/// How a GPU has fared against a CPU, at each layer.
#[derive(Debug)]
pub struct Contest {
    cpu: Cpu,
    standings: Mutex<HashMap<Layer, Standing>>,
}

impl Contest {
    pub fn against(cpu: &Cpu) -> Self {
        Self { cpu: cpu.clone(), standings: Mutex::default() }
    }

    fn standings(&self) -> MutexGuard<'_, HashMap<Layer, Standing>> {
        self.standings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Whether a fill of a prepared world is for the GPU. It is tried once the CPU would have spent as long on a layer as
    /// compiling takes, in this fill and those before it.
    pub async fn favours(&self, gpu: &Gpu, world: &World, grid: &Grid, layer: Layer) -> Result<bool, GpuError> {
        if grid.sample_count() <= QUICK_SAMPLES {
            return Ok(false);
        }
        let before = self.standings().get(&layer).copied().unwrap_or(Standing::Untried(0.0));
        let standing = match before {
            Standing::Untried(spent) => match spent + cpu_seconds(&self.cpu, world, grid, layer) {
                spent if spent < COMPILE_SECONDS => Standing::Untried(spent),
                _ => self.trial(&gpu.filler(world, layer).await?, grid).await?,
            },
            Standing::GpuIsFaster | Standing::CpuIsFaster => before,
        };
        self.standings().insert(layer, standing);
        Ok(matches!(standing, Standing::GpuIsFaster))
    }

    /// Times both on a coarser grid over the same ground. The better of two turns counts, since the first makes buffers.
    async fn trial(&self, filler: &Filler, grid: &Grid) -> Result<Standing, GpuError> {
        let coarse = Grid::new(grid.region(), grid.width().min(TRIAL_SIDE), grid.height().min(TRIAL_SIDE));
        let grid = coarse.unwrap_or(*grid);
        let [mut band, mut whole] = [(); 2].map(|()| Raster::new(&grid, filler.layer));
        let [mut on_gpu, mut on_cpu] = [f64::MAX; 2];
        for _ in 0..2 {
            let start = Instant::now();
            let mut readback = filler.read_back(&grid, false);
            while readback.next(&mut band).await? {}
            on_gpu = on_gpu.min(start.elapsed().as_secs_f64());
            let start = Instant::now();
            self.cpu.fill_into(&filler.world, &mut whole);
            on_cpu = on_cpu.min(start.elapsed().as_secs_f64());
        }
        Ok(if on_gpu < on_cpu { Standing::GpuIsFaster } else { Standing::CpuIsFaster })
    }
}
