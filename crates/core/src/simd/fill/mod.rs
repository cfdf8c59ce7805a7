//! The CPU backend: the reference's formulas on SIMD vectors and threads, with lattice work
//! shared between samples.

mod block;
mod fbm;
mod halves;
mod terrain;

use std::{num::NonZeroUsize, sync::Mutex};

use fearless_simd::{Level, dispatch};

pub use self::terrain::Relief;
use self::{halves::Half, terrain::Fields};
use super::solver::SimdSolver;
use crate::{
    input::error::InputError,
    math::digest::Digest,
    recipe::program::tape::Tape,
    surface::scatter::lattice::Plot,
    water::drainage::solver::FlowSolver,
    world::{
        World,
        drainage::{Drainage, Heightmap},
        grid::{Grid, Region},
        layer::Layer,
        mesh::Mesh,
        objects::{Object, ObjectRecord},
        raster::Raster,
        reference::fbm_values,
        stages::{Spot, Stages, Want},
    },
};

/// Fills grids on this machine's processor, with the best SIMD instructions that it has.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Cpu, Grid, Layer, World};
///
/// let (world, grid) = (World::default(), Grid::island(65, 65)?);
/// let heights = Cpu::new().fill(&world, &grid, Layer::Height);
/// assert_eq!(heights.as_u16().unwrap()[65 * 32 + 32], world.height(grid.position(32, 32)).to_u16());
///
/// let mesh = Cpu::new().mesh(&world, &grid.tile(4, 1, 2)?)?;
/// assert_eq!((mesh.positions.len(), mesh.indices.len()), (17 * 17, 16 * 16 * 6));
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Cpu {
    level: Level,
    #[cfg(not(target_arch = "wasm32"))]
    threads: Threads,
}

#[cfg(not(target_arch = "wasm32"))]
#[derive(Clone, Debug)]
enum Threads {
    Caller,
    Shared,
    Own(std::sync::Arc<rayon::ThreadPool>),
}

#[cfg(not(target_arch = "wasm32"))]
impl Threads {
    /// A forked process has the pool's memory without its threads, and would wait on them for ever.
    fn shared() -> Self {
        static OWNER: std::sync::OnceLock<u32> = std::sync::OnceLock::new();
        if *OWNER.get_or_init(std::process::id) == std::process::id() { Self::Shared } else { Self::Caller }
    }
}

impl Cpu {
    /// Uses rayon's shared pool of threads. There is one thread on wasm, and in a process that was
    /// forked from one that had made a `Cpu`.
    pub fn new() -> Self {
        Self {
            level: Level::new(),
            #[cfg(not(target_arch = "wasm32"))]
            threads: Threads::shared(),
        }
    }

    /// Uses this many threads. One is the caller's own, and so is a pool that the system refuses.
    pub fn with_threads(self, count: NonZeroUsize) -> Self {
        #[cfg(not(target_arch = "wasm32"))]
        {
            let pool = (count.get() > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(count.get()).build().ok());
            Self { threads: pool.flatten().map_or(Threads::Caller, |pool| Threads::Own(pool.into())), ..self }
        }
        #[cfg(target_arch = "wasm32")]
        {
            let _ = count;
            self
        }
    }

    /// This backend with each instruction set that the machine has, the best first.
    pub fn variants(&self) -> Vec<Self> {
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        let levels = [
            self.level.as_avx512().map(Level::Avx512),
            self.level.as_avx2().map(Level::Avx2),
            self.level.as_sse4_2().map(Level::Sse4_2),
            Some(self.level.as_sse2().map_or(self.level, Level::Sse2)),
        ];
        #[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
        let levels = [Some(self.level)];
        let with = |level| {
            let mut variant = self.clone();
            variant.level = level;
            variant
        };
        levels.into_iter().flatten().map(with).collect()
    }

    /// The instruction set in use, such as `AVX2`.
    pub fn instructions(&self) -> &'static str {
        match self.level {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "AVX-512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "AVX2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse4_2(_) => "SSE4.2",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Sse2(_) => "SSE2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "NEON",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Level::WasmSimd128(_) => "wasm SIMD",
            _ => "scalar",
        }
    }

    /// How many threads fill a grid.
    pub fn threads(&self) -> usize {
        #[cfg(not(target_arch = "wasm32"))]
        match &self.threads {
            Threads::Caller => 1,
            Threads::Shared => rayon::current_num_threads(),
            Threads::Own(pool) => pool.current_num_threads(),
        }
        #[cfg(target_arch = "wasm32")]
        1
    }

    /// Whether another thread can fill while this one waits. If rayon's own threads all waited,
    /// none would be left to do the work.
    #[doc(hidden)]
    pub fn can_work_ahead(&self) -> bool {
        #[cfg(not(target_arch = "wasm32"))]
        return self.threads() > 1 && rayon::current_thread_index().is_none();
        #[cfg(target_arch = "wasm32")]
        false
    }

    /// Fills a whole grid in memory. [`Backend::bands`](isoterra_backend::Backend::bands) streams a large one.
    ///
    /// # Panics
    /// If memory cannot hold it. For a size that someone else chose, use [`Raster::try_new`] and [`Cpu::fill_into`].
    pub fn fill(&self, world: &World, grid: &Grid, layer: Layer) -> Raster {
        let mut raster = Raster::new(grid, layer);
        self.fill_into(world, &mut raster);
        raster
    }

    /// Fills a raster that you keep, so that filling again allocates no new one.
    pub fn fill_into(&self, world: &World, raster: &mut Raster) {
        let (grid, layer) = (*raster.grid(), raster.layer());
        self.fill_bytes(world, &grid, layer, raster.bytes_mut());
    }

    /// Fills the start of your own memory, with the bytes that a [`Raster`] would hold.
    ///
    /// It must be at least [`Layer::bytes_for`] long, and aligned for u16 in a 16-bit layer and for i32 in `samples`.
    pub fn fill_buffer(&self, world: &World, grid: &Grid, layer: Layer, buffer: &mut [u8]) -> Result<(), InputError> {
        let alignment = match layer.bytes_per_sample() {
            2 => 2,
            8 => 4,
            _ => 1,
        };
        let bytes = layer.bytes_for(grid);
        if (buffer.len() as u64) < bytes || !buffer.as_ptr().addr().is_multiple_of(alignment) {
            return Err(InputError::Buffer { bytes, alignment });
        }
        self.fill_bytes(world, grid, layer, &mut buffer[..bytes as usize]);
        Ok(())
    }

    fn fill_bytes(&self, world: &World, grid: &Grid, layer: Layer, bytes: &mut [u8]) {
        if layer != Layer::Fbm {
            self.prepare(world);
        }
        let stages = &*world.stages;
        if let Some(half) = Half::of(stages, grid, layer) {
            let part = half.part(grid);
            self.fill_bytes(world, &part, layer, &mut bytes[..layer.bytes_for(&part) as usize]);
            return half.complete(grid, layer, bytes);
        }
        // Blocks pass their planes on. Freed ones go back to the system, and faulting them in again
        // for each block slows every thread.
        let spare = Mutex::new(Vec::new());
        self.for_each(block::split(grid, layer, bytes), |mut block| {
            if block.layer == Layer::Fbm && !stages.source.config.fold.is_none() {
                let values = fbm_values(&stages.source, &block.grid);
                let samples = block.rows.iter_mut().flat_map(|row| bytemuck::cast_slice_mut::<_, u16>(row));
                samples.zip(values).for_each(|(sample, value)| *sample = value as u16);
            } else if block.layer == Layer::Fbm {
                dispatch!(self.level, simd => fbm::fill(simd, &stages.source.config, &mut block));
            } else {
                let mut planes = spare.lock().unwrap().pop().unwrap_or_default();
                self.generate(
                    stages,
                    &block.grid.grown(block.layer.border()),
                    Fields::of(&stages.source, block.layer),
                    &mut planes,
                );
                dispatch!(self.level, simd => terrain::finish(simd, &stages.source.config, &planes, &mut block));
                spare.lock().unwrap().push(planes);
            }
        });
    }

    fn generate(&self, stages: &Stages, grid: &Grid, fields: Fields<'_>, planes: &mut terrain::Planes) {
        terrain::generate(self.level, stages, grid, fields, planes);
    }

    /// All that is known of each position of a small grid, on the caller's thread.
    #[doc(hidden)]
    pub fn spots(&self, world: &World, grid: &Grid, want: Want) -> Vec<Spot<i32>> {
        let mut planes = terrain::Planes::default();
        self.generate(&world.stages, grid, Fields::wanting(&world.stages.source, want, None), &mut planes);
        planes.spots(grid)
    }

    /// Three fields of those spots, as planes.
    #[doc(hidden)]
    pub fn relief(&self, world: &World, grid: &Grid, want: Want) -> Relief {
        let mut planes = terrain::Planes::default();
        self.generate(&world.stages, grid, Fields::wanting(&world.stages.source, want, None), &mut planes);
        planes.into_relief()
    }

    /// The same for the one output of a tape that reads the finished ground.
    pub(crate) fn surface_values(&self, world: &World, grid: &Grid, tape: &Tape) -> Vec<i32> {
        let mut planes = terrain::Planes::default();
        self.generate(&world.stages, grid, Fields::Ruled(tape), &mut planes);
        planes.spots(grid).iter().map(|spot| spot.colours[0]).collect()
    }

    /// [`World::objects`] as a list, from this backend's threads. It refuses a region larger than an island of the default extent.
    pub fn objects(&self, world: &World, region: Region) -> Result<Vec<Object>, InputError> {
        let lattices = world.object_lattices();
        let plots = world.object_plots(region);
        plots.check_count()?;
        self.prepare(world);
        let records = self.records(world, &plots.collect::<Vec<_>>(), Some(region));
        Ok(records.into_iter().flatten().filter_map(|record| record.object(&lattices)).collect())
    }

    /// The objects of each of some plots, or of the parts of them that are in a region.
    #[doc(hidden)]
    pub fn records(&self, world: &World, plots: &[Plot], region: Option<Region>) -> Vec<Vec<ObjectRecord>> {
        self.map(plots, |plot| world.records(*plot, region))
    }

    /// The result of `work` for each of some jobs, in their order, from this backend's threads.
    #[doc(hidden)]
    pub fn map<T: Sync, R: Send>(&self, jobs: &[T], work: impl Fn(&T) -> R + Send + Sync) -> Vec<R> {
        let mut results: Vec<Option<R>> = jobs.iter().map(|_| None).collect();
        self.for_each(jobs.iter().zip(&mut results).collect(), |(job, result)| *result = Some(work(job)));
        results.into_iter().flatten().collect()
    }

    /// Drains and erodes a world now, on the caller's thread, so that its first use need not.
    /// It does nothing if [`World::is_prepared`].
    pub fn prepare(&self, world: &World) {
        world.prepare_by(self.solver());
    }

    /// Works out where the water on a grid of heights goes, on the caller's thread.
    pub fn drain(&self, heightmap: &Heightmap) -> Drainage {
        Drainage(self.solver().routes(&heightmap.relief()))
    }

    /// [`Cpu::drain`] into an earlier result, whose memory is used again. For a large grid that is
    /// drained many times, this saves about a third of the time.
    pub fn drain_into(&self, heightmap: &Heightmap, drainage: &mut Drainage) {
        self.solver().drain(&heightmap.relief(), &mut drainage.0);
    }

    /// Its instruction set.
    #[doc(hidden)]
    pub fn level(&self) -> Level {
        self.level
    }

    /// Its way to work on whole grids.
    #[doc(hidden)]
    pub fn solver(&self) -> SimdSolver {
        SimdSolver::new(self.level)
    }

    /// The world's digest. It covers a coarse grid of samples, and every edit however small.
    pub fn digest(&self, world: &World) -> Digest {
        let samples = self.fill(world, &world.digest_grid(), Layer::Samples);
        world.digest_from(&samples)
    }

    /// A grid as triangles, unless it has more than [`Mesh::MAX_SAMPLES`].
    pub fn mesh(&self, world: &World, grid: &Grid) -> Result<Mesh, InputError> {
        let samples = self.fill(world, &Mesh::source(grid)?, Layer::Samples);
        Ok(Mesh::new(world, grid, bytemuck::cast_slice(samples.bytes())))
    }

    /// Runs `work` on every job, on this backend's threads.
    #[doc(hidden)]
    pub fn for_each<T: Send>(&self, jobs: Vec<T>, work: impl Fn(T) + Send + Sync) {
        #[cfg(not(target_arch = "wasm32"))]
        if jobs.len() > 1 {
            use rayon::prelude::*;
            // Blocks differ greatly in cost, so each is stolen by itself.
            match &self.threads {
                Threads::Shared => return jobs.into_par_iter().with_max_len(1).for_each(work),
                Threads::Own(pool) => return pool.install(|| jobs.into_par_iter().with_max_len(1).for_each(work)),
                Threads::Caller => {}
            }
        }
        jobs.into_iter().for_each(work);
    }
}

impl Default for Cpu {
    fn default() -> Self {
        Self::new()
    }
}
