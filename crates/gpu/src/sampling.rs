//! The kernel that works out a world's samples, for fills and for the renderer's tiles.

use isoterra_core::{
    World,
    recipe::program::Program,
    terrain::config::TerrainConfig,
    world::stages::{Spot, Want},
};
use wgpu::BufferUsages as Usage;

use crate::{
    job::{Dispatch, Job, Kernel},
    setup::buffer,
    sources::Sources,
};

/// The size of what the kernel writes for each sample.
pub const SPOT_BYTES: u64 = size_of::<Spot<i32>>() as u64;

/// The kernel of one recipe's worlds, or of all the presets'.
pub fn sample_kernel(device: &wgpu::Device, sources: &Sources, recipe: Option<&Program>) -> Kernel {
    let [kernel] = Kernel::compile(device, &sources.alter(isoterra_shaders::SAMPLE.source_for(recipe)), ["generate"]);
    kernel
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Batch {
    pub width: u32,
    pub height: u32,
    pub want: u32,
    /// If this is 1, each of `lines` is the x and the y of a point, and the samples are stored in their order.
    pub is_points: u32,
}

/// A column or a row of a grid.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Line {
    /// Its x or its y, in position steps.
    pub position: i32,
    /// A sample is stored at its column's offset plus its row's, counted in samples.
    pub offset: u32,
}

/// The buffers that tell the kernel which samples to make. A job can use them for one dispatch.
#[derive(Debug)]
pub struct Sampling {
    pub world: wgpu::Buffer,
    batch: wgpu::Buffer,
    /// The columns and rows of grids, or single points.
    pub lines: wgpu::Buffer,
    output: wgpu::Buffer,
}

impl Sampling {
    /// With room for `most_lines` columns and rows in all. The samples are written to `output`.
    pub fn new(device: &wgpu::Device, most_lines: u32, output: &wgpu::Buffer) -> Self {
        let world = buffer(device, "world", size_of::<TerrainConfig>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        let batch = buffer(device, "batch", size_of::<Batch>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        let lines =
            buffer(device, "lines", size_of::<Line>() as u64 * u64::from(most_lines), Usage::STORAGE | Usage::COPY_DST);
        Self { world, batch, lines, output: output.clone() }
    }

    /// Uploads a world and some grids of one size, each as its columns and then its rows, and gives the
    /// dispatch that makes their samples.
    pub fn grids<'a>(
        &self,
        job: &Job<'_>,
        kernel: &'a Kernel,
        world: &World,
        [width, height]: [u32; 2],
        lines: &[Line],
        want: Want,
    ) -> Dispatch<'a> {
        job.upload(&self.lines, 0, lines);
        let batch = Batch { width, height, want: want as u32, is_points: 0 };
        self.dispatch(job, kernel, world, batch, lines.len() as u32 / (width + height))
    }

    /// The dispatch that makes the samples of points, which an earlier kernel has written to `lines`.
    /// Their count is a multiple of 8.
    pub fn points<'a>(&self, job: &Job<'_>, kernel: &'a Kernel, world: &World, count: u32, want: Want) -> Dispatch<'a> {
        self.dispatch(job, kernel, world, Batch { width: 8, height: count / 8, want: want as u32, is_points: 1 }, 1)
    }

    fn dispatch<'a>(&self, job: &Job<'_>, kernel: &'a Kernel, world: &World, batch: Batch, grids: u32) -> Dispatch<'a> {
        job.upload(&self.world, 0, &[world.stages.source.config]);
        job.upload(&self.batch, 0, &[batch]);
        let [water, edits, recipe] = &job.context.tables.of(world, &job.context.device, &job.context.queue);
        let resources = [&self.world, &self.batch, &self.lines, &self.output, water, edits, recipe]
            .map(wgpu::Buffer::as_entire_binding);
        let bindings = kernel.bind(&job.context.device, &resources);
        Dispatch { kernel, bindings, threads: [batch.width, batch.height, grids] }
    }
}
