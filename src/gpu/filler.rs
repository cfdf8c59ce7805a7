//! Streams a grid from the GPU in bands, with the next band running while one is read.

use std::{
    collections::VecDeque,
    sync::atomic::{AtomicU32, Ordering},
};

use wgpu::BufferUsages as Usage;

use super::{
    Gpu, GpuError, Readback,
    kernels::Job,
    setup::{bind_group, buffer},
};
use crate::world::{
    World,
    grid::{Axis, Bands, Grid},
    layer::Layer,
    raster::Raster,
};

const IN_FLIGHT: usize = 2;
/// Keeps a band's workgroups far under the 65,535 of an axis.
const MOST_ROWS: u32 = 8192;
/// The stamp, padded, and then two timestamps follow the rows in a readback buffer.
const TRAILER: u64 = 8 + 16;

/// No two jobs share a stamp, so stale memory cannot pass for a result.
static NEXT_STAMP: AtomicU32 = AtomicU32::new(0x150_0001);

/// The samples in a band: within a 128 MiB binding, and a fraction of a second on a slow GPU.
fn band_samples(gpu: &Gpu, layer: Layer) -> u32 {
    let terrain = if gpu.is_software() || cfg!(target_arch = "wasm32") { 1 << 19 } else { 1 << 22 };
    if layer == Layer::Fbm { 4 * terrain } else { terrain }
}

fn axis_table(axis: &Axis) -> Vec<[i32; 2]> {
    axis.positions().zip(axis.reciprocals()).map(Into::into).collect()
}

pub(crate) struct Filler {
    gpu: Gpu,
    layer: Layer,
    bands: Bands,
    job: wgpu::Buffer,
    rows: wgpu::Buffer,
    output: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    timer: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    in_flight: VecDeque<(Grid, Job, Readback)>,
    /// A band was taken and never delivered, so going on would leave its rows out.
    lost_a_band: bool,
    /// The time inside the kernels so far, on a device with timestamp queries.
    pub kernel_seconds: Option<f64>,
}

impl Filler {
    /// Starts on the first bands at once.
    pub fn new(gpu: &Gpu, world: &World, grid: &Grid, layer: Layer) -> Self {
        let device = &gpu.device;
        let bands = grid.bands(band_samples(gpu, layer), MOST_ROWS);
        let largest = bands.largest();
        let bordered = largest.grown(layer.border());
        let filled = |label, bytes: &[u8], usage| {
            let buffer = buffer(device, label, bytes.len() as u64, usage | Usage::COPY_DST);
            gpu.queue.write_buffer(&buffer, 0, bytes);
            buffer
        };
        let uniform = filled("world", world.uniform(), Usage::UNIFORM);
        let columns = filled("columns", bytemuck::cast_slice(&axis_table(&bordered.columns)), Usage::STORAGE);
        let job = buffer(device, "job", size_of::<Job>() as u64, Usage::UNIFORM | Usage::COPY_DST);
        let rows = buffer(device, "rows", 8 * u64::from(bordered.height()), Usage::STORAGE | Usage::COPY_DST);
        let samples = buffer(
            device,
            "samples",
            if layer == Layer::Fbm { 8 } else { 8 * bordered.sample_count() },
            Usage::STORAGE,
        );
        let output =
            buffer(device, "output", Job::new(&largest, layer, 0).output_bytes() + 4, Usage::STORAGE | Usage::COPY_SRC);
        let resources = [&uniform, &job, &columns, &rows, &samples, &output].map(wgpu::Buffer::as_entire_binding);
        let bindings = bind_group(device, &gpu.kernels.layout, &resources);
        let timer = device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| {
            let queries = device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            });
            (queries, buffer(device, "timestamps", 16, Usage::QUERY_RESOLVE | Usage::COPY_SRC))
        });
        let kernel_seconds = timer.as_ref().map(|_| 0.0);
        let mut filler = Self {
            gpu: gpu.clone(),
            layer,
            bands,
            job,
            rows,
            output,
            bindings,
            timer,
            in_flight: VecDeque::new(),
            lost_a_band: false,
            kernel_seconds,
        };
        for _ in 0..IN_FLIGHT {
            filler.submit_next(None);
        }
        filler
    }

    fn submit_next(&mut self, spare: Option<wgpu::Buffer>) {
        let Some(band) = self.bands.next() else { return };
        let Gpu { device, queue, kernels, .. } = &self.gpu;
        let job = Job::new(&band, self.layer, NEXT_STAMP.fetch_add(1, Ordering::Relaxed));
        queue.write_buffer(&self.job, 0, bytemuck::bytes_of(&job));
        queue.write_buffer(&self.rows, 0, bytemuck::cast_slice(&axis_table(&band.grown(job.border).rows)));

        let mut encoder = device.create_command_encoder(&Default::default());
        let timestamp_writes = self.timer.as_ref().map(|(query_set, _)| wgpu::ComputePassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(0),
            end_of_pass_write_index: Some(1),
        });
        let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
        pass.set_bind_group(0, &self.bindings, &[]);
        kernels.dispatch(&mut pass, self.layer, &job);
        drop(pass);

        let size = self.output.size() - 4 + TRAILER;
        let target = spare.unwrap_or_else(|| buffer(device, "readback", size, Usage::MAP_READ | Usage::COPY_DST));
        encoder.copy_buffer_to_buffer(&self.output, 0, &target, 0, job.output_bytes() + 4);
        if let Some((queries, resolved)) = &self.timer {
            encoder.resolve_query_set(queries, 0..2, resolved, 0);
            encoder.copy_buffer_to_buffer(resolved, 0, &target, job.output_bytes() + 8, 16);
        }
        self.in_flight.push_back((band, job, Readback::submit(queue, encoder, target)));
    }

    /// Puts the next band in `raster`. False after the last.
    pub async fn next(&mut self, raster: &mut Raster) -> Result<bool, GpuError> {
        if self.lost_a_band {
            return Err(GpuError::Unfinished);
        }
        let Some((band, job, readback)) = self.in_flight.pop_front() else { return Ok(false) };
        self.lost_a_band = true;
        raster.reuse_for(&band);
        let row_bytes = raster.row_bytes();
        let copy = |bytes: &[u8]| {
            let (rows, trailer) = bytes.split_at(job.output_bytes() as usize);
            for (row, padded) in
                raster.bytes_mut().chunks_exact_mut(row_bytes).zip(rows.chunks_exact(4 * job.row_words as usize))
            {
                row.copy_from_slice(&padded[..row_bytes]);
            }
            let [start, end] = bytemuck::pod_read_unaligned::<[u64; 2]>(&trailer[8..24]);
            (trailer[..4] == job.stamp.to_le_bytes()).then_some(end.saturating_sub(start))
        };
        let (ticks, spare) = readback.read(&self.gpu.device, copy).await?;
        let ticks = ticks.ok_or(GpuError::Unfinished)?;
        if let Some(seconds) = &mut self.kernel_seconds {
            *seconds += ticks as f64 * f64::from(self.gpu.queue.get_timestamp_period()) * 1e-9;
        }
        self.lost_a_band = false;
        self.submit_next(Some(spare));
        Ok(true)
    }
}
