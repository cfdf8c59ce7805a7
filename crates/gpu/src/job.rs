//! One submission to the GPU: its uploads, its dispatches, and perhaps a buffer to read back.

use std::sync::atomic::{AtomicU32, Ordering};

use futures_channel::oneshot;
use isoterra_shaders::{Buffer, Source};

use crate::{
    GpuError,
    context::Context,
    meter::Queries,
    setup::{READ_ONLY, READ_WRITE, UNIFORM, bind_group, buffer, layouts, shader},
    submit::submitting,
};

/// A number for a job to write at its end. No two jobs share one, so stale memory cannot pass for a result.
pub(super) fn next_stamp() -> u32 {
    static NEXT: AtomicU32 = AtomicU32::new(0x150_0001);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// A compute pipeline, with the workgroup size that its shader declares.
#[derive(Clone, Debug)]
pub struct Kernel {
    pipeline: wgpu::ComputePipeline,
    layout: wgpu::BindGroupLayout,
    workgroup: [u32; 3],
}

impl Kernel {
    /// Compiles some entry points of a shader whose bindings are all buffers.
    pub fn compile<const N: usize>(device: &wgpu::Device, source: &Source, entries: [&str; N]) -> [Self; N] {
        let binding = |buffer: &Buffer| match buffer {
            Buffer::Uniform => UNIFORM,
            Buffer::ReadOnly => READ_ONLY,
            Buffer::ReadWrite => READ_WRITE,
        };
        Self::compile_with(device, source, entries, &source.shader.buffers.iter().map(binding).collect::<Vec<_>>())
    }

    /// Compiles one entry point of such a shader.
    pub fn only(device: &wgpu::Device, source: &Source, entry: &str) -> Self {
        let [kernel] = Self::compile(device, source, [entry]);
        kernel
    }

    /// Compiles some entry points of a shader with these bindings, which count from 0.
    pub fn compile_with<const N: usize>(
        device: &wgpu::Device,
        source: &Source,
        entries: [&str; N],
        bindings: &[wgpu::BindingType],
    ) -> [Self; N] {
        let (layout, pipeline_layout) = layouts(device, wgpu::ShaderStages::COMPUTE, bindings);
        let module = shader(device, source);
        entries.map(|entry| {
            let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(entry),
                layout: Some(&pipeline_layout),
                module: &module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                cache: None,
            });
            let found = source.shader.kernels.iter().find(|(name, _)| *name == entry);
            let (_, workgroup) = *found.expect("the shader has a kernel of that name");
            Self { pipeline, layout: layout.clone(), workgroup }
        })
    }

    /// Binds resources for this kernel, and for any that was compiled with it.
    pub fn bind(&self, device: &wgpu::Device, resources: &[wgpu::BindingResource<'_>]) -> wgpu::BindGroup {
        bind_group(device, &self.layout, resources)
    }
}

/// One run of a kernel.
#[derive(Clone, Debug)]
pub struct Dispatch<'a> {
    pub kernel: &'a Kernel,
    pub bindings: wgpu::BindGroup,
    /// The threads that are needed on each axis. They are rounded up to whole workgroups.
    pub threads: [u32; 3],
}

/// Runs kernels one after another, in one pass.
pub(crate) fn compute(encoder: &mut wgpu::CommandEncoder, dispatches: &[Dispatch<'_>], queries: &Queries) {
    let timestamp_writes = queries.timestamps.as_ref().map(|query_set| wgpu::ComputePassTimestampWrites {
        query_set,
        beginning_of_pass_write_index: Some(2 * queries.index),
        end_of_pass_write_index: Some(2 * queries.index + 1),
    });
    let mut pass = encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: None, timestamp_writes });
    if let Some(statistics) = &queries.statistics {
        pass.begin_pipeline_statistics_query(statistics, queries.index);
    }
    // Browsers warn of a dispatch with no threads.
    for Dispatch { kernel, bindings, threads } in dispatches.iter().filter(|each| !each.threads.contains(&0)) {
        let [x, y, z] = [0, 1, 2].map(|axis| threads[axis].div_ceil(kernel.workgroup[axis]));
        pass.set_pipeline(&kernel.pipeline);
        pass.set_bind_group(0, bindings, &[]);
        pass.dispatch_workgroups(x, y, z);
    }
    if queries.statistics.is_some() {
        pass.end_pipeline_statistics_query();
    }
}

/// Work that is being recorded.
#[derive(Debug)]
pub struct Job<'a> {
    pub context: &'a Context,
    /// For copies and render passes.
    pub encoder: wgpu::CommandEncoder,
}

impl<'a> Job<'a> {
    pub fn new(context: &'a Context) -> Self {
        Self { context, encoder: context.device.create_command_encoder(&Default::default()) }
    }

    /// Writes into a buffer at a byte offset. All of a job's uploads land before any of its commands run.
    pub fn upload<T: bytemuck::NoUninit>(&self, buffer: &wgpu::Buffer, offset: u64, values: &[T]) {
        self.context.queue.write_buffer(buffer, offset, bytemuck::cast_slice(values));
    }

    /// Runs kernels one after another, in a pass that the benchmark knows by a name.
    pub fn compute(&mut self, name: &'static str, dispatches: &[Dispatch<'_>]) {
        compute(&mut self.encoder, dispatches, &self.context.meter.queries_for(name));
    }

    /// Sends the work to the GPU, and does not wait for it.
    pub fn submit(self) -> wgpu::SubmissionIndex {
        submitting(&self.context.queue, |queue| queue.submit([self.encoder.finish()]))
    }

    /// Sends work that ends by copying into a `MAP_READ` buffer, and asks for that buffer back.
    pub fn submit_and_download(self, buffer: wgpu::Buffer) -> Download {
        let context = self.context.clone();
        let submission = self.submit();
        let (sender, mapped) = oneshot::channel();
        // The receiver is gone if the download was dropped.
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = sender.send(result.is_ok()));
        Download { context, buffer, submission, mapped }
    }
}

impl Context {
    /// Reads back the whole of a `COPY_SRC` buffer, once the work before has run.
    pub async fn read<T: bytemuck::Pod>(&self, source: &wgpu::Buffer) -> Result<Vec<T>, GpuError> {
        let readback = buffer(
            &self.device,
            "readback",
            source.size(),
            wgpu::BufferUsages::MAP_READ | wgpu::BufferUsages::COPY_DST,
        );
        let mut job = Job::new(self);
        job.encoder.copy_buffer_to_buffer(source, 0, &readback, 0, source.size());
        Ok(job.submit_and_download(readback).read(bytemuck::pod_collect_to_vec).await?.0)
    }
}

/// A buffer that is on its way back from the GPU.
#[derive(Debug)]
pub struct Download {
    buffer: wgpu::Buffer,
    submission: wgpu::SubmissionIndex,
    mapped: oneshot::Receiver<bool>,
    context: Context,
}

impl Download {
    /// Hands the bytes to `read`, and returns the buffer for use again. It blocks on the desktop.
    pub async fn read<T>(self, read: impl FnOnce(&[u8]) -> T) -> Result<(T, wgpu::Buffer), GpuError> {
        self.context.wait(Some(self.submission))?;
        if self.mapped.await != Ok(true) {
            return Err(self.context.unfinished());
        }
        let result = read(&self.buffer.get_mapped_range(..).map_err(|_| self.context.unfinished())?);
        self.buffer.unmap();
        Ok((result, self.buffer))
    }
}
