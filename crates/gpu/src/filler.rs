//! Streams a grid from the GPU in bands, with the next band running while one is read.

use std::collections::VecDeque;

use isoterra_core::{
    Grid, Layer, Raster, World,
    world::grid::{Axis, Bands},
};
use wgpu::BufferUsages as Usage;

use crate::{
    Gpu, GpuError,
    job::{Dispatch, Download, Job, Kernel, next_stamp},
    kernels::Band,
    sampling::{Line, SPOT_BYTES, Sampling},
    setup::buffer,
};

const IN_FLIGHT: usize = 2;
/// Keeps a band's workgroups far under the 65,535 of an axis.
const MOST_ROWS: u32 = 8192;
/// The stamp, padded, and then two timestamps follow the rows in a readback buffer.
const TRAILER: u64 = 8 + 16;

/// The samples in a band: within a 128 MiB binding, and a fraction of a second on a slow GPU.
fn band_samples(gpu: &Gpu, layer: Layer) -> u32 {
    let terrain = if gpu.is_software() || cfg!(target_arch = "wasm32") { 1 << 19 } else { 1 << 22 };
    if layer == Layer::Fbm { 4 * terrain } else { terrain }
}

/// Each column's or row's position, and the packed reciprocal of the distance between its neighbours.
fn axis_table(axis: &Axis) -> Vec<[i32; 2]> {
    axis.positions().zip(axis.reciprocals()).map(Into::into).collect()
}

/// A grid's columns and rows, for its samples to be stored row after row.
fn lines(grid: &Grid) -> Vec<Line> {
    let columns = grid.columns.positions().zip(0..).map(|(position, offset)| Line { position, offset });
    let rows = grid.rows.positions().zip(0..).map(|(position, row)| Line { position, offset: row * grid.width() });
    columns.chain(rows).collect()
}

/// A fill in progress on a GPU.
#[derive(Debug)]
pub struct Filler {
    world: World,
    layer: Layer,
    bands: Bands,
    sample: Kernel,
    sampling: Sampling,
    band: wgpu::Buffer,
    rows: wgpu::Buffer,
    output: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    /// The timestamp queries and the buffer that they are resolved into, on a device that has them.
    timer: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    in_flight: VecDeque<(Grid, Band, Download)>,
    /// A band was taken and never delivered, so going on would leave its rows out.
    lost_a_band: bool,
    /// The time inside the kernels so far, on a device with timestamp queries.
    pub kernel_seconds: Option<f64>,
    gpu: Gpu,
}

impl Gpu {
    /// Starts a fill of a world that is prepared, once the kernel of its recipe has been checked.
    #[doc(hidden)]
    pub async fn filler(&self, world: &World, grid: &Grid, layer: Layer) -> Result<Filler, GpuError> {
        Ok(Filler::new(self, self.check_recipe(world).await?, world, grid, layer))
    }
}

impl Filler {
    /// Starts on the first bands at once. `sample` is the kernel that makes the world's samples.
    pub fn new(gpu: &Gpu, sample: Kernel, world: &World, grid: &Grid, layer: Layer) -> Self {
        let device = gpu.device();
        let bands = grid.bands(band_samples(gpu, layer), MOST_ROWS);
        let largest = Band::new(&bands.largest(), layer, 0);
        let bordered = bands.largest().grown(layer.border());

        let table = |label, count: u32| buffer(device, label, 8 * u64::from(count), Usage::STORAGE | Usage::COPY_DST);
        let (columns, rows) = (table("columns", bordered.width()), table("rows", bordered.height()));
        let band = buffer(device, "band", size_of::<Band>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        // The fbm needs no samples, but a binding cannot be empty.
        let sample_count = if layer == Layer::Fbm { 1 } else { bordered.sample_count() };
        let samples = buffer(device, "samples", SPOT_BYTES * sample_count, Usage::STORAGE);
        let output = buffer(device, "output", largest.output_bytes() + 4, Usage::STORAGE | Usage::COPY_SRC);
        let sampling = Sampling::new(device, bordered.width() + bordered.height(), &samples);
        let resources =
            [&sampling.world, &band, &columns, &rows, &samples, &output].map(wgpu::Buffer::as_entire_binding);
        let bindings = gpu.kernels.writer(layer, &largest).0.bind(device, &resources);
        let timer = device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let queries = device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            });
            (queries, buffer(device, "timestamps", 16, Usage::QUERY_RESOLVE | Usage::COPY_SRC))
        });

        let first = Job::new(&gpu.context);
        // The fbm makes no samples, and reads only this of its world.
        first.upload(&sampling.world, 0, &[world.stages.source.config]);
        first.upload(&columns, 0, &axis_table(&bordered.columns));
        let mut filler = Self {
            world: world.clone(),
            layer,
            bands,
            sample,
            sampling,
            band,
            rows,
            output,
            bindings,
            kernel_seconds: timer.as_ref().map(|_| 0.0),
            timer,
            in_flight: VecDeque::new(),
            lost_a_band: false,
            gpu: gpu.clone(),
        };
        filler.submit_next(first, None);
        for _ in 1..IN_FLIGHT {
            filler.submit_next(Job::new(&gpu.context), None);
        }
        filler
    }

    /// Adds the next band to a job and submits it, if there is one. `spare` is a readback buffer to use again.
    fn submit_next(&mut self, mut job: Job<'_>, spare: Option<wgpu::Buffer>) {
        let Some(grid) = self.bands.next() else { return };
        let band = Band::new(&grid, self.layer, next_stamp());
        let (bordered, kernels) = (grid.grown(band.border), &self.gpu.kernels);
        job.upload(&self.band, 0, &[band]);
        job.upload(&self.rows, 0, &axis_table(&bordered.rows));

        let mut dispatches = Vec::new();
        if self.layer != Layer::Fbm {
            let size = [bordered.width(), bordered.height()];
            dispatches.push(self.sampling.grids(
                &job,
                &self.sample,
                &self.world,
                size,
                &lines(&bordered),
                self.layer.want(),
            ));
        }
        let (kernel, threads) = kernels.writer(self.layer, &band);
        dispatches.push(Dispatch { kernel, bindings: self.bindings.clone(), threads });
        job.compute(&dispatches, self.timer.as_ref().map(|(queries, _)| queries));

        let size = self.output.size() - 4 + TRAILER;
        let target =
            spare.unwrap_or_else(|| buffer(self.gpu.device(), "readback", size, Usage::MAP_READ | Usage::COPY_DST));
        job.encoder.copy_buffer_to_buffer(&self.output, 0, &target, 0, band.output_bytes() + 4);
        if let Some((queries, resolved)) = &self.timer {
            job.encoder.resolve_query_set(queries, 0..2, resolved, 0);
            job.encoder.copy_buffer_to_buffer(resolved, 0, &target, band.output_bytes() + 8, 16);
        }
        self.in_flight.push_back((grid, band, job.submit_and_download(target)));
    }

    /// Puts the next band in `raster`. False after the last.
    pub async fn next(&mut self, raster: &mut Raster) -> Result<bool, GpuError> {
        let context = self.gpu.context.clone();
        if self.lost_a_band {
            return Err(context.fault().unwrap_or(GpuError::Unfinished));
        }
        let Some((grid, band, download)) = self.in_flight.pop_front() else { return Ok(false) };
        self.lost_a_band = true;
        raster.reuse_for(&grid);
        let row_bytes = raster.row_bytes();
        let copy = |bytes: &[u8]| {
            let (rows, trailer) = bytes.split_at(band.output_bytes() as usize);
            for (row, padded) in
                raster.bytes_mut().chunks_exact_mut(row_bytes).zip(rows.chunks_exact(4 * band.row_words as usize))
            {
                row.copy_from_slice(&padded[..row_bytes]);
            }
            let [start, end] = bytemuck::pod_read_unaligned::<[u64; 2]>(&trailer[8..24]);
            (trailer[..4] == band.stamp.to_le_bytes()).then_some(end.saturating_sub(start))
        };
        let (ticks, spare) = download.read(copy).await?;
        let ticks = ticks.ok_or_else(|| context.unfinished())?;
        if let Some(seconds) = &mut self.kernel_seconds {
            *seconds += ticks as f64 * f64::from(context.queue.get_timestamp_period()) * 1e-9;
        }
        self.lost_a_band = false;
        self.submit_next(Job::new(&context), Some(spare));
        Ok(true)
    }
}
