//! Makes tiles' samples in one buffer, by a dispatch or by an upload, for a view's kernel to finish.

use wgpu::BufferUsages as Usage;

use super::{
    sources,
    tiles::{HEIGHTS, SAMPLES, Tile, VERTICES, slots::Slot},
};
use crate::{
    backend::{Backend, fill_on_host},
    cpu::Cpu,
    gpu::setup::{READ_WRITE, UNIFORM, bind_group, buffer, compute_pipeline, layouts, shader},
    world::{World, layer::Layer, raster::Raster, recipe::Recipe},
};

/// The jobs of one dispatch.
pub(super) const BATCH: usize = 32;
pub(super) const NO_SLOT: Slot = u32::MAX;
const STAGED_BYTES: u64 = 8 * (SAMPLES * SAMPLES + HEIGHTS * HEIGHTS) as u64;

/// It has the layout of `TileJob` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct TileJob {
    pub corner: [i32; 2],
    pub level: u32,
    pub slot: Slot,
    pub parent: Slot,
    pub quadrant: u32,
    pub towards_sun: [i16; 2],
    pub sun_rise: f32,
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
        }
    }
}

/// A compute pipeline with its bindings, whose 8 by 8 workgroups cover `side` threads each way.
pub(super) struct Kernel {
    pub pipeline: wgpu::ComputePipeline,
    pub bindings: wgpu::BindGroup,
    pub side: u32,
}

impl Kernel {
    /// Binding 0 is the jobs, and `rest` follow it.
    pub fn new(
        staging: &Staging,
        source: &str,
        entry: &str,
        side: u32,
        rest: &[(wgpu::BindingType, wgpu::BindingResource<'_>)],
    ) -> Self {
        let device = &staging.device;
        let (types, resources): (Vec<_>, Vec<_>) =
            [(UNIFORM, staging.jobs.as_entire_binding())].iter().chain(rest).cloned().unzip();
        let (layout, pipeline_layout) = layouts(device, wgpu::ShaderStages::COMPUTE, &types);
        let pipeline = compute_pipeline(device, &pipeline_layout, &shader(device, entry, source), entry);
        Self { pipeline, bindings: bind_group(device, &layout, &resources), side }
    }

    fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, [x, y]: [u32; 2], jobs: usize) {
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.dispatch_workgroups(x, y, jobs as u32);
    }
}

pub(super) struct Staging {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    jobs: wgpu::Buffer,
    world: wgpu::Buffer,
    pub staged: wgpu::Buffer,
    /// Compiled when a GPU backend first needs it.
    generate: Option<Kernel>,
}

impl Staging {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            jobs: buffer(device, "tile jobs", size_of::<[TileJob; BATCH]>() as u64, Usage::UNIFORM | Usage::COPY_DST),
            world: buffer(device, "world", size_of::<Recipe>() as u64, Usage::UNIFORM | Usage::COPY_DST),
            staged: buffer(device, "staged tiles", STAGED_BYTES * BATCH as u64, Usage::STORAGE | Usage::COPY_DST),
            device: device.clone(),
            queue: queue.clone(),
            generate: None,
        }
    }

    /// Makes the tiles' samples, with the apron if `apron`, and runs `finish` on them.
    pub fn make(&mut self, world: &World, backend: &Backend, tiles: &[(Tile, Slot)], apron: bool, finish: &Kernel) {
        for batch in tiles.chunks(BATCH) {
            let threads = match backend {
                Backend::Reference => self.upload(None, world, batch, apron),
                Backend::Cpu(cpu) => self.upload(Some(cpu), world, batch, apron),
                Backend::Gpu(gpu) => {
                    if self.generate.is_none() {
                        let rest =
                            [(UNIFORM, self.world.as_entire_binding()), (READ_WRITE, self.staged.as_entire_binding())];
                        self.generate =
                            Some(Kernel::new(self, &sources::generate(gpu.generator()), "generate", 0, &rest));
                    }
                    self.queue.write_buffer(&self.world, 0, world.uniform());
                    Some(SAMPLES.pow(2) + if apron { HEIGHTS.pow(2) - VERTICES.pow(2) } else { 0 })
                }
            };
            let jobs: Vec<TileJob> = batch.iter().map(|(tile, slot)| TileJob::new(*tile, *slot)).collect();
            self.run(&jobs, self.generate.as_ref().zip(threads), finish);
        }
    }

    /// Leaves no threads for the GPU to run.
    fn upload(&self, cpu: Option<&Cpu>, world: &World, batch: &[(Tile, Slot)], apron: bool) -> Option<u32> {
        let grids = |tile: Tile| [tile.grid().grown(1), tile.apron_grid()].into_iter().take(1 + usize::from(apron));
        let mut rasters: Vec<Vec<Raster>> = batch
            .iter()
            .map(|(tile, _)| grids(*tile).map(|grid| Raster::new(&grid, Layer::Samples)).collect())
            .collect();
        let fill = |raster: &mut Raster| fill_on_host(cpu, world, raster);
        match cpu {
            Some(cpu) => cpu.for_each(rasters.iter_mut().flatten().collect(), fill),
            None => rasters.iter_mut().flatten().for_each(fill),
        }
        for (job, parts) in (0..).zip(&rasters) {
            for (offset, raster) in [0, 8 * SAMPLES.pow(2)].into_iter().zip(parts) {
                self.queue.write_buffer(&self.staged, job * STAGED_BYTES + u64::from(offset), raster.bytes());
            }
        }
        None
    }

    /// Submits one batch of jobs, first through `generate` with that many threads a tile.
    pub fn run(&self, jobs: &[TileJob], generate: Option<(&Kernel, u32)>, kernel: &Kernel) {
        self.queue.write_buffer(&self.jobs, 0, bytemuck::cast_slice(jobs));
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        if let Some((generate, threads)) = generate {
            generate.dispatch(&mut pass, [threads.div_ceil(64), 1], jobs.len());
        }
        kernel.dispatch(&mut pass, [kernel.side.div_ceil(8); 2], jobs.len());
        drop(pass);
        self.queue.submit([encoder.finish()]);
    }
}
