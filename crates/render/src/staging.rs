//! Makes tiles' samples in one buffer, by a dispatch or by an upload, for a view's kernel to finish.

use std::sync::Arc;

use futures_util::FutureExt;
use isoterra_backend::Backend;
use isoterra_core::{
    Cpu, Grid, Layer, World,
    world::{
        reference,
        stages::{Spot, Want},
    },
};
use isoterra_gpu::{
    Gpu,
    context::Context,
    job::{Dispatch, Job, Kernel},
    kernels::{Kernels, ObjectKernels},
    once::Pending,
    sampling::{Line, SPOT_BYTES, Sampling},
    setup::{UNIFORM, buffer},
};
use isoterra_shaders::Shader;
use wgpu::BufferUsages as Usage;

use crate::pipelines::bound_kernels;
use crate::tiles::{
    APRON, HEIGHTS_PER_SIDE, SAMPLES_PER_SIDE, Tile, VERTICES_PER_SIDE,
    key::{Maker, TileSource},
    slots::Slot,
};

/// The most tiles that one dispatch works on.
pub const BATCH: usize = 8;
pub const NO_SLOT: Slot = u32::MAX;
/// A tile's own samples. In the buffer they are followed by its heights with their apron.
const OWN_SAMPLES: u32 = SAMPLES_PER_SIDE.pow(2);
/// The room for one tile in the buffer, in samples.
pub const STAGED_SAMPLES: u32 = OWN_SAMPLES + HEIGHTS_PER_SIDE.pow(2);

/// What tiles are made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Map,
    /// It needs the cover too, and an apron of heights.
    Landscape,
}

impl Purpose {
    /// A layer that needs the same of each sample.
    fn layer(self) -> Layer {
        match self {
            Self::Map => Layer::Samples,
            Self::Landscape => Layer::Paint,
        }
    }
}

/// What is done about a kernel that is not ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Patience {
    None,
    /// Its compiling and its check go on as far as they can without holding up the frame.
    Advance,
    /// It is waited for, except in a browser, where nothing can be.
    Wait,
}

impl Patience {
    fn get<T: Clone>(self, pending: Pending<T>) -> Option<T> {
        match self {
            Self::None => pending.peek().cloned(),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Wait => Some(pollster::block_on(pending)),
            _ => pending.now_or_never(),
        }?
        .ok()
    }
}

/// What a kernel is told about one tile.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct TileJob {
    pub corner: [i32; 2],
    /// Samples are 2^level position steps apart.
    pub level: u32,
    pub slot: Slot,
    pub parent: Slot,
    pub quadrant: u32,
    /// The sun's direction over the ground, scaled to one cell on its longer axis.
    pub towards_sun: [i16; 2],
    /// The tangent of its elevation.
    pub sun_rise: f32,
    /// The height steps of water that a walker wades, if the tile is tinted where one cannot stand, and otherwise 0.
    pub wading: i32,
    /// The jobs of a uniform array are a multiple of 16 bytes apart.
    pub spare: i32,
    pub spare_pair: [i32; 2],
}

impl TileJob {
    pub fn new(tile: Tile, slot: Slot) -> Self {
        let corner = tile.corner();
        Self {
            corner: [corner.x, corner.y],
            level: tile.level,
            slot,
            parent: NO_SLOT,
            quadrant: tile.quadrant(),
            towards_sun: [0; 2],
            sun_rise: 0.0,
            wading: 0,
            spare: 0,
            spare_pair: [0; 2],
        }
    }
}

/// A view's kernel with its bindings. It runs one thread for each texel or vertex of each tile.
pub(super) struct TileKernel {
    kernel: Kernel,
    bindings: wgpu::BindGroup,
    threads_per_side: u32,
}

impl TileKernel {
    /// Binding 0 is the tiles' jobs, and `rest` follow it.
    pub fn new(
        staging: &Staging,
        shader: &'static Shader,
        entry: &str,
        threads_per_side: u32,
        rest: &[(wgpu::BindingType, wgpu::BindingResource<'_>)],
    ) -> Self {
        let device = &staging.context.device;
        let bindings = [&[(UNIFORM, staging.jobs.as_entire_binding())], rest].concat();
        let ([kernel], bindings) = bound_kernels(device, &shader.source(&[]), [entry], &bindings);
        Self { kernel, bindings, threads_per_side }
    }
}

/// Some of the columns and rows of each tile, which one dispatch makes.
struct Part {
    /// The tile's grid that they are taken from.
    grid: fn(Tile) -> Grid,
    /// Where that grid starts in the tile's room, in samples.
    start: u32,
    columns: Vec<u32>,
    rows: Vec<u32>,
    sampling: Sampling,
}

impl Part {
    fn lines(&self, tiles: &[(Tile, Slot)]) -> Vec<Line> {
        let mut lines = Vec::new();
        for (index, (tile, _)) in (0..).zip(tiles) {
            let (grid, start) = ((self.grid)(*tile), index * STAGED_SAMPLES + self.start);
            let column = |&column: &u32| Line { position: grid.columns.position(column as i32), extra: column };
            let row = |&row: &u32| Line { position: grid.rows.position(row as i32), extra: start + row * grid.width() };
            lines.extend(self.columns.iter().map(column).chain(self.rows.iter().map(row)));
        }
        lines
    }
}

/// What a GPU backend needs to make tiles, beside the kernel that fills use.
struct Generator {
    /// The tile's own samples, the north and south of its apron, and the apron's west and east. The
    /// heights inside the apron are among the tile's own samples already.
    parts: [Part; 3],
}

impl Generator {
    fn new(device: &wgpu::Device, staged: &wgpu::Buffer) -> Self {
        let part = |grid, start, columns: Vec<u32>, rows: Vec<u32>| {
            let sampling = Sampling::new(device, ((columns.len() + rows.len()) * BATCH) as u32, staged);
            Part { grid, start, columns, rows, sampling }
        };
        let all = |side: u32| (0..side).collect();
        let edges = || (0..APRON).chain(APRON + VERTICES_PER_SIDE..HEIGHTS_PER_SIDE).collect();
        let parts = [
            part(Tile::sample_grid as fn(Tile) -> Grid, 0, all(SAMPLES_PER_SIDE), all(SAMPLES_PER_SIDE)),
            part(Tile::apron_grid, OWN_SAMPLES, all(HEIGHTS_PER_SIDE), edges()),
            part(Tile::apron_grid, OWN_SAMPLES, edges(), (APRON..APRON + VERTICES_PER_SIDE).collect()),
        ];
        Self { parts }
    }

    fn dispatches<'a>(
        &self,
        job: &Job<'_>,
        kernel: &'a Kernel,
        world: &World,
        tiles: &[(Tile, Slot)],
        purpose: Purpose,
    ) -> Vec<Dispatch<'a>> {
        let mut dispatches = Vec::new();
        for part in &self.parts[..if purpose == Purpose::Landscape { 3 } else { 1 }] {
            let size = [part.columns.len() as u32, part.rows.len() as u32];
            // Only heights are read from the apron.
            dispatches.push(part.sampling.grids(job, kernel, world, size, &part.lines(tiles), part.start > 0));
        }
        dispatches
    }
}

/// The buffers through which tiles pass on their way into an atlas.
pub(super) struct Staging {
    jobs: wgpu::Buffer,
    pub staged: wgpu::Buffer,
    /// These are made when a GPU backend first needs them.
    generator: Option<Generator>,
    /// This device as a backend, for a scene whose own is on another.
    own_gpu: Option<Gpu>,
    /// Whether the CPU and the GPU are shown together, so that the one's work must not pass for the other's.
    pub compares_backends: bool,
    pub shows_barriers: bool,
    pub context: Context,
}

impl Staging {
    pub fn new(context: &Context) -> Self {
        let (device, staged_bytes) = (&context.device, SPOT_BYTES * u64::from(STAGED_SAMPLES) * BATCH as u64);
        Self {
            jobs: buffer(device, "tile jobs", size_of::<[TileJob; BATCH]>() as u64, Usage::UNIFORM | Usage::COPY_DST),
            staged: buffer(device, "staged tiles", staged_bytes, Usage::STORAGE | Usage::COPY_DST),
            generator: None,
            own_gpu: None,
            compares_backends: false,
            shows_barriers: false,
            context: context.clone(),
        }
    }

    /// The kernels that a backend makes tiles and objects with on this device, if it is a GPU.
    fn kernels(&mut self, backend: &Backend) -> Option<Arc<Kernels>> {
        let Backend::Gpu(gpu) = backend else { return None };
        let own = || Gpu::on(&self.context, &gpu.kernels.sources, true);
        Some(if gpu.context.is(&self.context) { gpu } else { self.own_gpu.get_or_insert_with(own) }.kernels.clone())
    }

    /// A GPU backend's kernel for some tiles, once it has passed its check. Until then the CPU stands in.
    pub fn tile_kernel(
        &mut self,
        world: &World,
        backend: &Backend,
        purpose: Purpose,
        patience: Patience,
    ) -> Option<Kernel> {
        patience.get(self.kernels(backend)?.for_layer(world, purpose.layer()))?.sample().cloned()
    }

    /// The same for objects. They are not asked for until the tiles have their kernel, which is needed sooner.
    pub fn object_kernels(&mut self, world: &World, backend: &Backend, patience: Patience) -> Option<ObjectKernels> {
        self.tile_kernel(world, backend, Purpose::Landscape, patience)?;
        patience.get(self.kernels(backend)?.for_objects(world))
    }

    /// What a backend's next tiles or plots count as being made by.
    pub fn maker(&self, backend: &Backend, has_kernel: bool) -> Maker {
        match (backend.is_gpu(), self.compares_backends && has_kernel) {
            (false, _) => Maker::Cpu,
            (true, true) => Maker::Gpu,
            (true, false) => Maker::Either,
        }
    }

    /// Whether a picture from this maker is to be made again, once the GPU has its kernel.
    pub fn is_provisional(&self, maker: Maker) -> bool {
        self.compares_backends && maker == Maker::Either
    }

    pub fn source<'a>(&mut self, world: &'a World, backend: &Backend, purpose: Purpose) -> TileSource<'a> {
        let has_kernel = self.tile_kernel(world, backend, purpose, Patience::None).is_some();
        TileSource { world, maker: self.maker(backend, has_kernel), shows_barriers: self.shows_barriers }
    }

    /// Makes the tiles' samples on a backend, and runs `finish` on them.
    pub fn make(
        &mut self,
        world: &World,
        backend: &Backend,
        tiles: &[(Tile, Slot)],
        purpose: Purpose,
        finish: &TileKernel,
    ) {
        for batch in tiles.chunks(BATCH) {
            let kernel = self.tile_kernel(world, backend, purpose, Patience::None);
            let (job, mut dispatches) = (Job::new(&self.context), Vec::new());
            match (backend, &kernel) {
                (_, Some(kernel)) => {
                    let generator =
                        self.generator.get_or_insert_with(|| Generator::new(&self.context.device, &self.staged));
                    dispatches = generator.dispatches(&job, kernel, world, batch, purpose);
                }
                (Backend::Cpu(cpu), None) => self.upload(&job, Some(cpu), world, batch, purpose),
                (Backend::Gpu(_), None) => self.upload(&job, Some(&Cpu::new()), world, batch, purpose),
                (_reference, None) => self.upload(&job, None, world, batch, purpose),
            }
            let wading = if self.shows_barriers { world.stages.source.config.wading } else { 0 };
            let tile_jobs: Vec<TileJob> =
                batch.iter().map(|(tile, slot)| TileJob { wading, ..TileJob::new(*tile, *slot) }).collect();
            self.submit(job, dispatches, &tile_jobs, finish);
        }
    }

    /// Fills the tiles on the CPU backend or the reference, and uploads them as the GPU would have laid them out.
    fn upload(&self, job: &Job<'_>, cpu: Option<&Cpu>, world: &World, batch: &[(Tile, Slot)], purpose: Purpose) {
        let mut parts = Vec::new();
        for (index, (tile, _)) in (0..).zip(batch) {
            let start = index * STAGED_SAMPLES;
            parts.push((start, tile.sample_grid(), purpose.layer().want(), Vec::new()));
            if purpose == Purpose::Landscape {
                parts.push((start + OWN_SAMPLES, tile.apron_grid(), Want::Nothing, Vec::new()));
            }
        }
        match cpu {
            Some(cpu) => cpu
                .for_each(parts.iter_mut().collect(), |(_, grid, want, spots)| *spots = cpu.spots(world, grid, *want)),
            None => parts.iter_mut().for_each(|(_, grid, want, spots)| *spots = reference::spots(world, grid, *want)),
        }
        for (start, _, _, spots) in parts {
            let words = spots.into_iter().map(
                |Spot { height, surface, flow, depth, course, cover, colours: [red, green, blue] }| {
                    [height, surface, flow, depth, course, cover, red, green, blue]
                },
            );
            job.upload(&self.staged, SPOT_BYTES * u64::from(start), &words.collect::<Vec<_>>());
        }
    }

    /// Runs a kernel on up to [`BATCH`] tiles that are in the atlas already.
    pub fn run(&self, tile_jobs: &[TileJob], kernel: &TileKernel) {
        self.submit(Job::new(&self.context), Vec::new(), tile_jobs, kernel);
    }

    /// Submits a job's dispatches, and after them a view's kernel on its tiles.
    fn submit<'a>(
        &self,
        mut job: Job<'_>,
        mut dispatches: Vec<Dispatch<'a>>,
        tile_jobs: &[TileJob],
        last: &'a TileKernel,
    ) {
        let TileKernel { kernel, bindings, threads_per_side: side } = last;
        dispatches.push(Dispatch {
            kernel,
            bindings: bindings.clone(),
            threads: [*side, *side, tile_jobs.len() as u32],
        });
        job.upload(&self.jobs, 0, tile_jobs);
        job.compute("tiles", &dispatches);
        job.submit();
    }
}
