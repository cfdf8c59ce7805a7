//! Streams a fill back from the GPU, with the next bands running while one is copied.

use std::collections::VecDeque;

use isoterra_core::{Grid, Raster};
use web_time::{Duration, Instant};
use wgpu::BufferUsages as Usage;

use crate::{
    GpuError,
    bands::{Band, BandRecorder},
    context::Context,
    job::{Download, Job},
    setup::buffer,
};

/// One band is copied, one crosses the bus, and one is worked out.
pub(crate) const IN_FLIGHT: usize = 3;
/// The stamp, padded, and then two timestamps follow the rows in a readback buffer.
const TRAILER: u64 = 8 + 16;

/// A fill on its way to the host.
#[derive(Debug)]
pub struct Readback {
    recorder: BandRecorder,
    /// The timestamp queries and the buffer that they are resolved into, if the kernels are timed.
    timer: Option<(wgpu::QuerySet, wgpu::Buffer)>,
    in_flight: VecDeque<(Band, Download)>,
    /// A band was taken and never delivered, so going on would leave its rows out.
    lost_a_band: bool,
    /// The time inside the kernels so far, if they are timed.
    pub kernel_seconds: Option<f64>,
    /// The time so far in which the host has only waited for the device.
    pub waited: Duration,
    context: Context,
}

impl Readback {
    /// Starts on the first bands at once. The kernels are timed if that is asked for and the device can.
    pub(crate) fn new(context: &Context, recorder: BandRecorder, is_timed: bool) -> Self {
        let device = &context.device;
        let timer = (is_timed && device.features().contains(wgpu::Features::TIMESTAMP_QUERY)).then(|| {
            let queries = wgpu::QuerySetDescriptor { label: None, ty: wgpu::QueryType::Timestamp, count: 2 };
            (
                device.create_query_set(&queries),
                buffer(device, "timestamps", 16, Usage::QUERY_RESOLVE | Usage::COPY_SRC),
            )
        });
        let mut readback = Self {
            recorder,
            kernel_seconds: timer.as_ref().map(|_| 0.0),
            timer,
            in_flight: VecDeque::new(),
            lost_a_band: false,
            waited: Duration::ZERO,
            context: context.clone(),
        };
        for _ in 0..IN_FLIGHT {
            readback.submit_next();
        }
        readback
    }

    fn submit_next(&mut self) {
        let (mut job, queries) = (Job::new(&self.context), self.timer.as_ref().map(|(queries, _)| queries));
        let Some(band) = self.recorder.record(&mut job.encoder, queries) else { return };
        let target = self.context.scratch.take_readback(&self.context.device, self.recorder.most_bytes + TRAILER);
        job.encoder.copy_buffer_to_buffer(self.recorder.output(), 0, &target, 0, band.bytes + 4);
        if let Some((queries, resolved)) = &self.timer {
            job.encoder.resolve_query_set(queries, 0..2, resolved, 0);
            job.encoder.copy_buffer_to_buffer(resolved, 0, &target, band.bytes + 8, 16);
        }
        self.in_flight.push_back((band, job.submit_and_download(target)));
    }

    /// The rows that come next, unless all have been delivered.
    pub fn next_grid(&self) -> Result<Option<Grid>, GpuError> {
        if self.lost_a_band {
            return Err(self.context.fault().unwrap_or(GpuError::Unfinished));
        }
        Ok(self.in_flight.front().map(|(band, _)| band.grid))
    }

    /// Copies the rows of [`Readback::next_grid`] to the start of `rows`, with no padding.
    pub async fn read_into(&mut self, rows: &mut [u8]) -> Result<(), GpuError> {
        let Some((band, download)) = self.in_flight.pop_front() else { return Ok(()) };
        self.lost_a_band = true;
        let row_bytes = band.grid.width() as usize * self.recorder.layer.bytes_per_sample();
        let (pitch, start) = (self.recorder.pitch as usize, Instant::now());
        let copy = |bytes: &[u8]| {
            self.waited += start.elapsed();
            let (padded, trailer) = bytes.split_at(band.bytes as usize);
            for (row, padded) in rows.chunks_exact_mut(row_bytes).zip(padded.chunks_exact(pitch)) {
                row.copy_from_slice(&padded[..row_bytes]);
            }
            let [start, end] = bytemuck::pod_read_unaligned::<[u64; 2]>(&trailer[8..24]);
            (trailer[..4] == band.stamp.to_le_bytes()).then_some(end.saturating_sub(start))
        };
        let (ticks, unmapped) = download.read(copy).await?;
        let ticks = ticks.ok_or_else(|| self.context.unfinished())?;
        if let Some(seconds) = &mut self.kernel_seconds {
            *seconds += ticks as f64 * f64::from(self.context.queue.get_timestamp_period()) * 1e-9;
        }
        self.lost_a_band = false;
        self.context.scratch.return_readback(unmapped);
        self.submit_next();
        Ok(())
    }

    /// Puts the next band in `raster`. False after the last.
    pub async fn next(&mut self, raster: &mut Raster) -> Result<bool, GpuError> {
        let Some(grid) = self.next_grid()? else { return Ok(false) };
        raster.reuse_for(&grid);
        self.read_into(raster.bytes_mut()).await.map(|()| true)
    }
}
