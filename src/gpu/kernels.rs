//! The compute pipelines that fill a band.

use super::setup::{READ_ONLY, READ_WRITE, UNIFORM, compute_pipeline, layouts, shader};
use crate::world::{grid::Grid, layer::Layer};

const FILL: &str = concat!(
    include_str!("../../shaders/fill/job.wgsl"),
    include_str!("../../shaders/fill/terrain.wgsl"),
    include_str!("../../shaders/fill/fbm.wgsl"),
);

pub(crate) fn fill_source(generator: &str) -> String {
    [generator, FILL].concat()
}

/// It has the layout of `Job` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub(crate) struct Job {
    pub width: u32,
    pub height: u32,
    pub border: u32,
    pub layer: u32,
    pub needs_surface: u32,
    pub row_words: u32,
    pub values_shift: u32,
    pub stamp: u32,
}

impl Job {
    pub(super) fn new(band: &Grid, layer: Layer, stamp: u32) -> Self {
        let bytes = layer.bytes_per_sample() as u32;
        Self {
            width: band.width(),
            height: band.height(),
            border: layer.border(),
            layer: layer as u32,
            needs_surface: layer.needs_surface().into(),
            row_words: (band.width() * bytes).div_ceil(4),
            values_shift: 2_u32.saturating_sub(bytes.ilog2()),
            stamp,
        }
    }

    /// The bytes of the rows, which the stamp follows.
    pub(super) fn output_bytes(&self) -> u64 {
        4 * u64::from(self.row_words) * u64::from(self.height)
    }
}

pub(super) struct Kernels {
    pub layout: wgpu::BindGroupLayout,
    generate: wgpu::ComputePipeline,
    pack_values: wgpu::ComputePipeline,
    copy_samples: wgpu::ComputePipeline,
    fill_fbm: wgpu::ComputePipeline,
}

impl Kernels {
    pub fn new(device: &wgpu::Device, generator: &str) -> Self {
        let bindings = [UNIFORM, UNIFORM, READ_ONLY, READ_ONLY, READ_WRITE, READ_WRITE];
        let (layout, pipeline_layout) = layouts(device, wgpu::ShaderStages::COMPUTE, &bindings);
        let module = shader(device, "fill", &fill_source(generator));
        let pipeline = |entry| compute_pipeline(device, &pipeline_layout, &module, entry);
        Self {
            layout,
            generate: pipeline("generate"),
            pack_values: pipeline("pack_values"),
            copy_samples: pipeline("copy_samples"),
            fill_fbm: pipeline("fill_fbm"),
        }
    }

    /// The divisors are the samples or words that each kernel's workgroup covers.
    pub fn dispatch(&self, pass: &mut wgpu::ComputePass<'_>, layer: Layer, job: &Job) {
        if layer == Layer::Fbm {
            pass.set_pipeline(&self.fill_fbm);
            pass.dispatch_workgroups(job.width.div_ceil(4 * 64), job.height.div_ceil(64), 1);
            return;
        }
        pass.set_pipeline(&self.generate);
        pass.dispatch_workgroups(
            (job.width + 2 * job.border).div_ceil(16),
            (job.height + 2 * job.border).div_ceil(8),
            1,
        );
        pass.set_pipeline(if layer == Layer::Samples { &self.copy_samples } else { &self.pack_values });
        pass.dispatch_workgroups(job.row_words.div_ceil(64), job.height.div_ceil(2), 1);
    }
}
