//! Times each pass and counts its invocations, for the benchmark.

use std::{
    ops::{Deref, DerefMut},
    sync::{Mutex, PoisonError},
};

use wgpu::{BufferUsages as Usage, Features, PipelineStatisticsTypes as Statistics};

use crate::{GpuError, context::Context, job::Job, setup::buffer};

/// The passes between two readings. Any more go unmeasured.
const MOST_PASSES: u32 = 256;

/// What one pass cost, or several of one name. A device may be able to give neither figure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PassCost {
    pub name: &'static str,
    pub seconds: Option<f64>,
    /// Of vertex, pixel and compute shaders.
    pub invocations: Option<[u64; 3]>,
}

#[derive(Debug)]
struct Running {
    timestamps: Option<wgpu::QuerySet>,
    statistics: Option<wgpu::QuerySet>,
    names: Vec<&'static str>,
}

/// Where one pass's figures go.
#[derive(Debug, Default)]
pub(crate) struct Queries {
    pub timestamps: Option<wgpu::QuerySet>,
    pub statistics: Option<wgpu::QuerySet>,
    /// Its place among the statistics. Its timestamps are at twice this.
    pub index: u32,
}

/// It measures nothing until it is started.
#[derive(Debug, Default)]
pub(crate) struct Meter(Mutex<Option<Running>>);

impl Meter {
    fn running(&self) -> std::sync::MutexGuard<'_, Option<Running>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn queries_for(&self, name: &'static str) -> Queries {
        let mut running = self.running();
        let Some(running) = running.as_mut().filter(|running| running.names.len() < MOST_PASSES as usize) else {
            return Queries::default();
        };
        running.names.push(name);
        let index = running.names.len() as u32 - 1;
        Queries { timestamps: running.timestamps.clone(), statistics: running.statistics.clone(), index }
    }
}

impl Context {
    /// Measures every pass from now until [`Context::read_meter`].
    pub fn start_meter(&self) {
        let set = |feature, ty, count| {
            let descriptor = wgpu::QuerySetDescriptor { label: None, ty, count };
            self.device.features().contains(feature).then(|| self.device.create_query_set(&descriptor))
        };
        let counted = Statistics::VERTEX_SHADER_INVOCATIONS
            | Statistics::FRAGMENT_SHADER_INVOCATIONS
            | Statistics::COMPUTE_SHADER_INVOCATIONS;
        *self.meter.running() = Some(Running {
            timestamps: set(Features::TIMESTAMP_QUERY, wgpu::QueryType::Timestamp, 2 * MOST_PASSES),
            statistics: set(
                Features::PIPELINE_STATISTICS_QUERY,
                wgpu::QueryType::PipelineStatistics(counted),
                MOST_PASSES,
            ),
            names: Vec::new(),
        });
    }

    /// Stops measuring, and gives each pass in the order in which it was recorded.
    pub async fn read_meter(&self) -> Result<Vec<PassCost>, GpuError> {
        let running = self.meter.running().take().filter(|running| !running.names.is_empty());
        let Some(Running { timestamps, statistics, names }) = running else { return Ok(Vec::new()) };
        let read = async |set: Option<wgpu::QuerySet>, queries: u32, words: u32| {
            let Some(set) = set else { return Ok(None) };
            let (count, mut job) = (queries * names.len() as u32, Job::new(self));
            let resolved =
                buffer(&self.device, "meter", 8 * u64::from(count * words), Usage::QUERY_RESOLVE | Usage::COPY_SRC);
            job.encoder.resolve_query_set(&set, 0..count, &resolved, 0);
            job.submit();
            self.read::<u64>(&resolved).await.map(Some)
        };
        let (ticks, counts) = (read(timestamps, 2, 1).await?, read(statistics, 1, 3).await?);
        let tick_seconds = 1e-9 * f64::from(self.queue.get_timestamp_period());
        let cost = |(index, name): (usize, &&'static str)| PassCost {
            name,
            seconds: ticks
                .as_ref()
                .map(|ticks| ticks[2 * index + 1].saturating_sub(ticks[2 * index]) as f64 * tick_seconds),
            invocations: counts.as_ref().map(|counts| counts.as_chunks().0[index]),
        };
        Ok(names.iter().enumerate().map(cost).collect())
    }
}

/// A render pass that is measured if the meter is running. It must be given a pipeline.
#[derive(Debug)]
pub struct Pass {
    pass: wgpu::RenderPass<'static>,
    queries: Queries,
    is_counting: bool,
}

impl Job<'_> {
    pub fn render_pass(&mut self, name: &'static str, descriptor: &wgpu::RenderPassDescriptor<'_>) -> Pass {
        let queries = self.context.meter.queries_for(name);
        let timestamp_writes = queries.timestamps.as_ref().map(|query_set| wgpu::RenderPassTimestampWrites {
            query_set,
            beginning_of_pass_write_index: Some(2 * queries.index),
            end_of_pass_write_index: Some(2 * queries.index + 1),
        });
        let descriptor = wgpu::RenderPassDescriptor { label: Some(name), timestamp_writes, ..descriptor.clone() };
        Pass { pass: self.encoder.begin_render_pass(&descriptor).forget_lifetime(), queries, is_counting: false }
    }
}

impl Pass {
    /// The count starts with the first pipeline, since lavapipe 22 crashes on one that starts sooner.
    pub fn set_pipeline(&mut self, pipeline: &wgpu::RenderPipeline) {
        self.pass.set_pipeline(pipeline);
        if let Some(statistics) = self.queries.statistics.as_ref().filter(|_| !self.is_counting) {
            self.pass.begin_pipeline_statistics_query(statistics, self.queries.index);
            self.is_counting = true;
        }
    }
}

impl Drop for Pass {
    fn drop(&mut self) {
        if self.is_counting {
            self.pass.end_pipeline_statistics_query();
        }
    }
}

impl Deref for Pass {
    type Target = wgpu::RenderPass<'static>;

    fn deref(&self) -> &Self::Target {
        &self.pass
    }
}

impl DerefMut for Pass {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.pass
    }
}
