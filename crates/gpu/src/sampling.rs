//! What the sample kernel is told and is bound to, for fills, objects and the renderer's tiles.

use isoterra_core::{World, terrain::config::TerrainConfig, world::stages::Spot};
use wgpu::BufferUsages as Usage;

use crate::{
    context::Context,
    job::{Dispatch, Job, Kernel},
    setup::buffer,
};

/// The size of what the kernel writes for each sample.
pub const SPOT_BYTES: u64 = size_of::<Spot<i32>>() as u64;

/// Grids of one size, each as its columns and then its rows.
pub const SHAPE_GRIDS: u32 = 0;
/// Single points, whose samples are stored in their order.
pub const SHAPE_POINTS: u32 = 1;
/// Some rows of one grid. With no border the kernel writes a layer's values, and otherwise samples to be packed.
pub const SHAPE_BAND: u32 = 2;

/// The work of one dispatch.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Batch {
    /// In samples, with any border.
    pub width: u32,
    pub height: u32,
    pub shape: u32,
    /// 1 if only the ground and the water are needed, whatever else the kernel can make.
    pub is_bare: u32,
    /// The rest is of a band. Its first row in the whole grid.
    pub first_row: u32,
    pub border: u32,
    pub layer: u32,
    pub value_bytes: u32,
    /// The distance between rows of the output.
    pub row_words: u32,
    /// Written after the last row by the thread that writes the last value, as proof that it ran.
    pub stamp: u32,
    /// For any shape: the value of a recipe's surface rules that is wanted, counted from 1, or 0 for none.
    pub value: u32,
    pub padding: u32,
}

/// [`Batch::value`], from an index.
pub(crate) fn value_number(index: Option<usize>) -> u32 {
    index.map_or(0, |index| index as u32 + 1)
}

/// A column or a row of a grid, or a point.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Line {
    /// Its x or its y, in position steps.
    pub position: i32,
    /// For grids, a sample is stored at its column's plus its row's. For a point, its y. For a band, the packed
    /// reciprocal of the distance between its neighbours.
    pub extra: u32,
}

/// The buffers of one dispatch of the sample kernel, but for the world's tables.
#[derive(Clone, Debug)]
pub struct Sampling {
    pub(crate) world: wgpu::Buffer,
    pub(crate) batch: wgpu::Buffer,
    pub lines: wgpu::Buffer,
    pub(crate) samples: wgpu::Buffer,
    /// A band's values.
    pub(crate) output: wgpu::Buffer,
}

impl Sampling {
    /// For grids or points, with room for `most_lines` of them in all. A job can use it for one dispatch.
    pub fn new(device: &wgpu::Device, most_lines: u32, samples: &wgpu::Buffer) -> Self {
        let uniform = |label, bytes: usize| buffer(device, label, bytes as u64, Usage::UNIFORM | Usage::COPY_DST);
        let line_bytes = size_of::<Line>() as u64 * u64::from(most_lines);
        Self {
            world: uniform("world", size_of::<TerrainConfig>()),
            batch: uniform("batch", size_of::<Batch>()),
            lines: buffer(device, "lines", line_bytes, Usage::STORAGE | Usage::COPY_DST),
            samples: samples.clone(),
            output: buffer(device, "no output", 4, Usage::STORAGE),
        }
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
        is_bare: bool,
    ) -> Dispatch<'a> {
        job.upload(&self.lines, 0, lines);
        let batch = Batch { width, height, shape: SHAPE_GRIDS, is_bare: is_bare.into(), ..Batch::default() };
        self.upload(job, world, batch);
        self.dispatch(job.context, kernel, world, [width, height, lines.len() as u32 / (width + height)])
    }

    /// The dispatch that makes the samples of points, which an earlier kernel has written to `lines`.
    /// Their count is a multiple of 8. They are the places of a [`Plot::scatter`](isoterra_core::surface::scatter::lattice::Plot).
    pub fn points<'a>(
        &self,
        job: &Job<'_>,
        kernel: &'a Kernel,
        world: &World,
        scatter: u8,
        count: u32,
    ) -> Dispatch<'a> {
        let value = value_number(world.value_of_scatter(scatter));
        self.upload(job, world, Batch { width: 8, height: count / 8, shape: SHAPE_POINTS, value, ..Batch::default() });
        self.dispatch(job.context, kernel, world, [8, count / 8, 1])
    }

    fn upload(&self, job: &Job<'_>, world: &World, batch: Batch) {
        job.upload(&self.world, 0, &[world.stages.source.config]);
        job.upload(&self.batch, 0, &[batch]);
    }

    pub(crate) fn dispatch<'a>(
        &self,
        context: &Context,
        kernel: &'a Kernel,
        world: &World,
        threads: [u32; 3],
    ) -> Dispatch<'a> {
        let [water, edits, recipe, first_page, second_page] = &context.tables.of(world, context);
        let resources = [
            &self.world,
            &self.batch,
            &self.lines,
            &self.samples,
            water,
            edits,
            recipe,
            &self.output,
            first_page,
            second_page,
        ]
        .map(wgpu::Buffer::as_entire_binding);
        Dispatch { kernel, bindings: kernel.bind(&context.device, &resources), threads }
    }
}
