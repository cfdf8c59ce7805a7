//! Stretches an offscreen picture over part of a window.

use wgpu::BindingResource::{Sampler, TextureView};

use super::{
    Offscreen,
    pipelines::{Drawing, FILTERED, Pane, SAMPLER, bilinear},
    sources,
};
use crate::gpu::{
    job::Job,
    setup::{bind_group, layouts, shader},
};

/// Stretches offscreen pictures over panes.
pub(crate) struct Blitter {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    pipeline: wgpu::RenderPipeline,
}

impl Blitter {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        let (layout, pipeline_layout) = layouts(device, wgpu::ShaderStages::FRAGMENT, &[FILTERED, SAMPLER]);
        let drawing = Drawing {
            layout: &pipeline_layout,
            module: &shader(device, "blit", sources::BLIT),
            entries: ["blit_vertex", "blit_fragment"],
            instance: (0, &[]),
            format,
            samples: 1,
            depth: None,
            primitive: Default::default(),
        };
        Self { pipeline: drawing.pipeline(device), layout, sampler: bilinear(device) }
    }

    pub fn draw(&self, from: &Offscreen, to: &Pane<'_>) {
        let mut job = Job::new(&from.context);
        let mut pass = to.pass(&mut job.encoder);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(
            0,
            &bind_group(&from.context.device, &self.layout, &[TextureView(&from.picture), Sampler(&self.sampler)]),
            &[],
        );
        pass.draw(0..3, 0..1);
        drop(pass);
        job.submit();
    }
}
