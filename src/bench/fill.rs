//! Times a fill on a backend, and checks what it made.

use isoterra_backend::fill::CpuBands;
use web_time::{Duration, Instant};

use super::{BenchError, Spread};
use crate::{Backend, Cpu, Digest, FillError, Grid, InputError, Layer, Position, Raster, Region, World};

/// Runs are repeated up to this many times, or until they have taken this many seconds.
pub(super) const MOST_RUNS: usize = 9;
pub(super) const BUDGET: f64 = 4.0;
/// A copy of fewer bytes is too quick to measure the host's work by.
const LARGE_BYTES: u64 = 32 << 20;

/// A grid and a layer to time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Workload {
    /// Its name as a value of `--workload`.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub name: &'static str,
    pub grid: Grid,
    pub layer: Layer,
}

impl Workload {
    /// The `fbm` layer at 1 m a sample, centred on the origin.
    pub fn fbm(width: u32, height: u32) -> Result<Self, InputError> {
        let span = |samples: u32| samples.saturating_sub(1).saturating_mul(128);
        let start = |samples: u32| -((span(samples) / 256 * 128) as i32);
        let region =
            Region { corner: Position { x: start(width), y: start(height) }, width: span(width), height: span(height) };
        Ok(Self { name: "fbm", grid: Grid::new(region, width, height)?, layer: Layer::Fbm })
    }

    /// The heights of a whole world.
    pub fn terrain(world: &World, width: u32, height: u32) -> Result<Self, InputError> {
        Ok(Self { name: "terrain", grid: world.whole_grid(width, height)?, layer: Layer::Height })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Timing {
    /// Samples a second. For a GPU this includes readback and the digest.
    pub rate: Spread,
    /// Samples a second inside a GPU's kernels, where it has timestamp queries.
    pub kernel_rate: Option<Spread>,
    /// For a large fill on a GPU, the host's share of it, which is all its work but waiting, over one plain copy of the bytes.
    pub host_copies: Option<f64>,
    pub runs: usize,
    pub digest: Digest,
}

/// Adds rows to a digest at memory speed: FNV-1a over each row's two Fletcher sums of 64-bit words.
fn absorb(digest: Digest, band: &Raster) -> Digest {
    band.bytes().chunks_exact(band.row_bytes()).fold(digest, |digest, row| {
        let (words, rest) = row.as_chunks();
        let sums = words.iter().fold([0_u64; 2], |[sum, weighted], word| {
            let sum = sum.wrapping_add(u64::from_le_bytes(*word));
            [sum, weighted.wrapping_add(sum)]
        });
        digest.then(bytemuck::bytes_of(&sums)).then(rest)
    })
}

struct Run {
    seconds: f64,
    kernel_seconds: Option<f64>,
    /// For a GPU, all of the fill but the waits for the device.
    host_seconds: Option<f64>,
    digest: Digest,
}

/// The processor time that this thread has had, or zero where that is not known.
fn thread_time() -> Duration {
    cfg_select! {
        unix => rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap_or_default(),
        _ => Duration::ZERO,
    }
}

async fn run(
    backend: &Backend,
    world: &World,
    grid: &Grid,
    band: &mut Raster,
    progress: &mut impl AsyncFnMut(u64) -> bool,
) -> Result<Run, BenchError> {
    let mut run = Run { seconds: 0.0, kernel_seconds: None, host_seconds: None, digest: Digest::EMPTY };
    let mut on_cpu = match backend {
        Backend::Cpu(cpu) => CpuBands::new(Some(cpu.clone()), world, grid),
        Backend::Gpu(gpu) => {
            let filler = gpu.filler(world, band.layer()).await.map_err(FillError::from)?;
            let (start, busy_at_start) = (Instant::now(), thread_time());
            let mut readback = filler.read_back(grid, true);
            let (mut ours, mut ours_busy) = (Duration::ZERO, Duration::ZERO);
            while readback.next(band).await.map_err(FillError::from)? {
                let (delivered, busy_at_delivery) = (Instant::now(), thread_time());
                run.digest = absorb(run.digest, band);
                progress(band.grid().sample_count()).await.then_some(()).ok_or(BenchError::Cancelled)?;
                ours += delivered.elapsed();
                ours_busy += thread_time() - busy_at_delivery;
            }
            let whole = start.elapsed();
            // Some drivers sleep in a submit, and others spin in a wait, so the lesser of the two clocks counts.
            let (awake, busy) =
                (whole.saturating_sub(readback.waited + ours), thread_time() - busy_at_start - ours_busy);
            let host_seconds = Some(if busy.is_zero() { awake } else { awake.min(busy) }.as_secs_f64());
            return Ok(Run {
                seconds: whole.as_secs_f64(),
                kernel_seconds: readback.kernel_seconds,
                host_seconds,
                ..run
            });
        }
        _reference => CpuBands::new(None, world, grid),
    };
    while let Some(grid) = on_cpu.bands.next() {
        band.reuse_for(&grid);
        let start = Instant::now();
        on_cpu.fill(band);
        run.seconds += start.elapsed().as_secs_f64();
        run.digest = absorb(run.digest, band);
        progress(grid.sample_count()).await.then_some(()).ok_or(BenchError::Cancelled)?;
    }
    Ok(run)
}

/// The least time in which this thread copies so many bytes, between memory that it has used before.
fn copy_seconds(bytes: u64) -> f64 {
    const MOST_COPIED: u64 = 128 << 20;
    let copied = bytes.min(MOST_COPIED) as usize;
    let (from, mut to) = (vec![1_u8; copied], vec![2_u8; copied]);
    let times = (0..MOST_RUNS).map(|_| {
        let start = Instant::now();
        std::hint::black_box(&mut to).copy_from_slice(std::hint::black_box(&from));
        start.elapsed().as_secs_f64().max(1e-6)
    });
    Spread::of(times.collect()).min * bytes as f64 / copied as f64
}

/// Warms up and times a workload. Every run must give `expected`, or else the first run's digest.
///
/// `progress` is told the samples of each band, and returns whether to go on.
pub(crate) async fn time_fill(
    backend: &Backend,
    world: &World,
    workload: &Workload,
    mut expected: Option<Digest>,
    mut progress: impl AsyncFnMut(u64) -> bool,
) -> Result<Timing, BenchError> {
    let Workload { grid, layer, .. } = workload;
    // The table is the same whoever makes it, and making it is not what is timed here.
    Cpu::new().prepare(world);
    let warm_up = grid.bands(1 << 18, u32::MAX).largest();
    let mut band = Raster::new(&warm_up, *layer);
    run(backend, world, &warm_up, &mut band, &mut async |_| true).await?;

    if backend.is_gpu() {
        // A slow fill is run only once, and this memory is the benchmark's own, so it is touched beforehand.
        band.reuse_for(&grid.bands(1 << 23, u32::MAX).largest());
        band.bytes_mut().fill(1);
    }

    let mut runs: Vec<Run> = Vec::new();
    while runs.len() < MOST_RUNS && runs.iter().map(|run| run.seconds).sum::<f64>() < BUDGET {
        let run = run(backend, world, grid, &mut band, &mut progress).await?;
        let expected = *expected.get_or_insert(run.digest);
        if run.digest != expected {
            return Err(BenchError::Wrong { backend: backend.to_string(), found: run.digest, expected });
        }
        runs.push(run);
    }
    // A browser's clock is coarse enough to read zero.
    let rate = |seconds: f64| grid.sample_count() as f64 / seconds.max(1e-6);
    let kernel: Option<Vec<f64>> =
        runs.iter().map(|run| run.kernel_seconds.filter(|seconds| *seconds > 0.0).map(rate)).collect();
    let is_large = layer.bytes_for(grid) >= LARGE_BYTES;
    let host: Option<Vec<f64>> = runs.iter().map(|run| run.host_seconds.filter(|_| is_large)).collect();
    Ok(Timing {
        rate: Spread::of(runs.iter().map(|run| rate(run.seconds)).collect()),
        kernel_rate: kernel.map(Spread::of),
        host_copies: host.map(|seconds| Spread::of(seconds).median / copy_seconds(layer.bytes_for(grid))),
        runs: runs.len(),
        digest: runs[0].digest,
    })
}

impl Timing {
    /// The rates in words.
    pub fn describe(&self) -> String {
        let millions = |rate: f64| format!("{:.1}", rate / 1e6);
        let Spread { min, median, max, .. } = self.rate;
        let runs = match self.runs {
            1 => "one run".into(),
            runs => format!("the median of {runs} runs from {} to {}", millions(min), millions(max)),
        };
        let kernel =
            self.kernel_rate.map(|rate| format!(", or {} million before they are read back", millions(rate.median)));
        let host = self
            .host_copies
            .map(|copies| format!("; the host worked as long as {copies:.2} plain copies of the bytes"));
        let rest = kernel.into_iter().chain(host).collect::<String>();
        format!("{} million samples a second ({runs}){rest}", millions(median))
    }
}
