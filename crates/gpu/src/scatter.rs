//! Works out the objects of plots on the GPU, for exports and for the renderer.

use isoterra_core::{
    World,
    fold::{isometry::Isometry, sector::Folded},
    math::sorting::sort_by_rank,
    surface::scatter::{
        choice::PROBES,
        lattice::{Lattice, Plot},
    },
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
/// A plot is of one of a recipe's own scatters, or the host has listed its points.
pub const IS_OWN: u32 = 1;
pub const IS_LISTED: u32 = 2;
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
    /// [`IS_OWN`] and [`IS_LISTED`].
    pub flags: u32,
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
    marks: wgpu::Buffer,
    sampling: Sampling,
    bindings: wgpu::BindGroup,
}

impl Scattering {
    /// The records are written to `output`.
    pub fn new(device: &wgpu::Device, kernels: &ScatterKernels, output: &wgpu::Buffer) -> Self {
        let points = PLOT_BATCH as u32 * PLOT_ROOM * POINTS;
        let batch = buffer(device, "plots", size_of::<PlotBatch>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        let marks =
            buffer(device, "marks", 4 * u64::from(MARK_WORDS) * PLOT_BATCH as u64, Usage::STORAGE | Usage::COPY_DST);
        let samples = buffer(device, "footings", SPOT_BYTES * u64::from(points), Usage::STORAGE);
        let sampling = Sampling::new(device, points, &samples);
        let resources = [&batch, &marks, &sampling.lines, &samples, output].map(wgpu::Buffer::as_entire_binding);
        let bindings = kernels.0[0].bind(device, &resources);
        Self { batch, marks, sampling, bindings }
    }

    /// Adds up to [`PLOT_BATCH`] plots of one scatter to a job, each with the slot of the output that is to hold it.
    pub fn record(&self, job: &mut Job<'_>, kernels: &ObjectKernels, world: &World, plots: &[(Plot, u32)]) {
        let ObjectKernels { sample, scatter: ScatterKernels([find, list, choose]) } = kernels;
        let scatter = plots[0].0.scatter;
        let (lattice, is_listed) = (world.object_lattice(scatter), !world.has_plain_lattice(scatter));
        let mut batch = PlotBatch { lattice, padding: 0, jobs: Default::default() };
        let flags = IS_OWN * u32::from(scatter > 0) + IS_LISTED * u32::from(is_listed);
        for (plot_job, &(plot, slot)) in batch.jobs.iter_mut().zip(plots) {
            *plot_job = PlotJob { cell: plot.cells()[0], slot, flags };
        }
        job.upload(&self.batch, 0, &[batch]);
        let count = plots.len() as u32;
        let each_plot =
            |kernel, threads| Dispatch { kernel, bindings: self.bindings.clone(), threads: [threads, 1, count] };
        let sample = self.sampling.points(job, sample, world, scatter, count * PLOT_ROOM * POINTS);
        let passes = [each_plot(find, MARK_WORDS), each_plot(list, PLOT_ROOM), sample, each_plot(choose, PLOT_ROOM)];
        if is_listed {
            self.list_points(job, world, plots);
        }
        job.compute("plots", &passes[if is_listed { 2 } else { 0 }..]);
    }

    /// Uploads what the first two kernels would have written, for places that only the host can find.
    fn list_points(&self, job: &Job<'_>, world: &World, plots: &[(Plot, u32)]) {
        let mut points = vec![[[0; 2]; POINTS as usize]; plots.len() * PLOT_ROOM as usize];
        let mut marks = vec![0_u32; plots.len() * MARK_WORDS as usize];
        let rooms = points.chunks_mut(PLOT_ROOM as usize).zip(marks.chunks_mut(MARK_WORDS as usize));
        for ((plot, _), (points, marks)) in plots.iter().zip(rooms) {
            // Room that is left over has all of its points in one spot of the plot.
            points.fill([world.object_lattice(plot.scatter).corners(plot.cells())[1]; POINTS as usize]);
            let mut places = world.places(plot.scatter, plot.cells());
            // A plot that spans many periods of a wrapped world can overflow. Those in the world's own square are kept.
            if places.len() > points.len() {
                sort_by_rank(&mut places, |[x, y]| [x.abs().max(y.abs()).into(), 0]);
            }
            for (index, (points, at)) in points.iter_mut().zip(places).enumerate() {
                let Folded { at: [x, y], isometry: Isometry { orientation, .. }, .. } =
                    world.stages.source.config.fold.fold(at);
                let [west, east, north, south] =
                    PROBES.map(|way| orientation.inverse().apply([x + way[0], y + way[1]]));
                *points = [at, west, east, north, south];
                marks[index / 8] |= orientation.0 << (4 * (index % 8));
            }
        }
        job.upload(&self.sampling.lines, 0, &points);
        job.upload(&self.marks, 0, &marks);
    }
}
