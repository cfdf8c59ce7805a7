//! Works out the objects of plots on the GPU, for exports and for the renderer.

use isoterra_core::{
    World,
    surface::scatter::lattice::{Lattice, PLOT_CELLS, Plot},
    world::objects::ObjectRecord,
};
use wgpu::BufferUsages as Usage;

use crate::{
    job::{Dispatch, Job, Kernel},
    kernels::ObjectKernels,
    sampling::{SPOT_BYTES, Sampling},
    setup::buffer,
};

/// The room for a plot's places. A plot has 670 with a deviation of 13, so this is ten deviations more.
pub const PLOT_ROOM: u32 = 800;
pub const POINTS: u32 = 5;
pub const MARK_WORDS: u32 = 256;
/// The most plots in one job.
pub const PLOT_BATCH: usize = 32;
/// The bytes of one plot's records.
pub const PLOT_BYTES: u64 = PLOT_ROOM as u64 * size_of::<ObjectRecord>() as u64;

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct PlotJob {
    /// The plot's north-west cell.
    pub cell: [i32; 2],
    /// Where its objects go, counted in plots.
    pub slot: u32,
    pub scatter: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct PlotBatch {
    pub lattice: Lattice,
    padding: u32,
    pub jobs: [PlotJob; PLOT_BATCH],
}

/// The three kernels that run around the sample kernel.
#[derive(Clone, Debug)]
pub struct ScatterKernels([Kernel; 3]);

impl ScatterKernels {
    pub fn new(device: &wgpu::Device) -> Self {
        let entries = ["find_places", "list_points", "choose_objects"];
        Self(Kernel::compile(device, &isoterra_shaders::SCATTER.source(&[]), entries))
    }
}

/// The buffers through which a batch of plots passes. A job can use them once.
#[derive(Debug)]
pub struct Scattering {
    batch: wgpu::Buffer,
    sampling: Sampling,
    bindings: wgpu::BindGroup,
}

impl Scattering {
    /// The records are written to `output`.
    pub fn new(device: &wgpu::Device, kernels: &ScatterKernels, output: &wgpu::Buffer) -> Self {
        let points = PLOT_BATCH as u32 * PLOT_ROOM * POINTS;
        let batch = buffer(device, "plots", size_of::<PlotBatch>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        let marks = buffer(device, "marks", 4 * u64::from(MARK_WORDS) * PLOT_BATCH as u64, Usage::STORAGE);
        let samples = buffer(device, "footings", SPOT_BYTES * u64::from(points), Usage::STORAGE);
        let sampling = Sampling::new(device, points, &samples);
        let resources = [&batch, &marks, &sampling.lines, &samples, output].map(wgpu::Buffer::as_entire_binding);
        let bindings = kernels.0[0].bind(device, &resources);
        Self { batch, sampling, bindings }
    }

    /// Adds up to [`PLOT_BATCH`] plots of one scatter to a job, each with the slot of the output that is to hold it.
    pub fn record(&self, job: &mut Job<'_>, kernels: &ObjectKernels, world: &World, plots: &[(Plot, u32)]) {
        let ObjectKernels { sample, scatter: ScatterKernels([find, list, choose]) } = kernels;
        let scatter = plots[0].0.scatter;
        let mut batch = PlotBatch { lattice: world.object_lattice(scatter), padding: 0, jobs: Default::default() };
        for (plot_job, &(plot, slot)) in batch.jobs.iter_mut().zip(plots) {
            *plot_job =
                PlotJob { cell: [plot.column * PLOT_CELLS, plot.row * PLOT_CELLS], slot, scatter: scatter.into() };
        }
        job.upload(&self.batch, 0, &[batch]);
        let count = plots.len() as u32;
        let each_plot =
            |kernel, threads| Dispatch { kernel, bindings: self.bindings.clone(), threads: [threads, 1, count] };
        let sample = self.sampling.points(job, sample, world, scatter, count * PLOT_ROOM * POINTS);
        job.compute(
            "plots",
            &[each_plot(find, MARK_WORDS), each_plot(list, PLOT_ROOM), sample, each_plot(choose, PLOT_ROOM)],
        );
    }
}
