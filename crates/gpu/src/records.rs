//! Reads the objects of plots back from the GPU.

use isoterra_core::{World, surface::scatter::lattice::Plot, world::objects::ObjectRecord};
use wgpu::BufferUsages as Usage;

use crate::{
    Gpu, GpuError,
    context::Context,
    job::Job,
    kernels::ObjectKernels,
    scatter::{PLOT_BYTES, PLOT_ROOM, Scattering},
    setup::buffer,
};

impl Gpu {
    /// The records of up to [`PLOT_BATCH`](super::scatter::PLOT_BATCH) plots, with those of the places where nothing stands.
    #[doc(hidden)]
    pub async fn records(&self, world: &World, plots: &[Plot]) -> Result<Vec<ObjectRecord>, GpuError> {
        let (kernels, mut records) = (self.kernels.for_objects(world).await?, Vec::new());
        for alike in plots.chunk_by(|a, b| a.scatter == b.scatter) {
            records.extend(read_records(&self.context, &kernels, world, alike).await?);
        }
        Ok(records)
    }
}

/// The plots are of one scatter.
pub(crate) async fn read_records(
    context: &Context,
    kernels: &ObjectKernels,
    world: &World,
    plots: &[Plot],
) -> Result<Vec<ObjectRecord>, GpuError> {
    let (device, bytes) = (&context.device, PLOT_BYTES * plots.len() as u64);
    let output = buffer(device, "objects", bytes, Usage::STORAGE | Usage::COPY_SRC);
    let (mut job, slots) = (Job::new(context), plots.iter().copied().zip(0..).collect::<Vec<_>>());
    Scattering::new(device, &kernels.scatter, &output).record(&mut job, kernels, world, &slots);
    job.submit();
    let records: Vec<ObjectRecord> = context.read(&output).await?;

    // A new buffer is all zeros. A job that ran has put each plot's last record inside that plot.
    let side = world.object_lattice(plots[0].scatter).plot_side();
    let is_written = |(plot, records): (&Plot, &[ObjectRecord])| {
        let last = records[records.len() - 1];
        last.at.map(|steps| steps.div_euclid(side)) == [plot.column, plot.row] && (last.at, last.height) != ([0; 2], 0)
    };
    let has_run = plots.iter().zip(records.chunks(PLOT_ROOM as usize)).all(is_written);
    if has_run { Ok(records) } else { Err(context.unfinished()) }
}
