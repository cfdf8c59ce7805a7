//! Stretches an offscreen picture over part of a window.

use std::cell::OnceCell;

use isoterra_gpu::{job::Job, setup::shader};
use wgpu::BindingResource::{Sampler, TextureView};

use crate::{
    Offscreen,
    pipelines::{Drawing, FILTERED, Group, Output, Pane, SAMPLER, bilinear},
};

/// Stretches offscreen pictures over panes.
#[derive(Debug)]
pub struct Blitter {
    format: wgpu::TextureFormat,
    sampler: wgpu::Sampler,
    pipeline: OnceCell<wgpu::RenderPipeline>,
}

impl Blitter {
    pub fn new(device: &wgpu::Device, format: wgpu::TextureFormat) -> Self {
        Self { format, sampler: bilinear(device), pipeline: OnceCell::new() }
    }

    /// It takes one draw call.
    pub fn draw(&self, from: &Offscreen, to: &Pane<'_>) {
        let device = &from.context.device;
        let groups =
            [&Group::new(device, &[(FILTERED, TextureView(&from.picture)), (SAMPLER, Sampler(&self.sampler))])];
        let pipeline = self.pipeline.get_or_init(|| {
            let module = shader(device, &isoterra_shaders::BLIT.source(&[]));
            Drawing::new(&groups, &module, ["blit_vertex", "blit_fragment"], Output::flat(self.format)).pipeline(device)
        });
        let mut job = Job::new(&from.context);
        let mut pass = to.pass(&mut job, "blit");
        pass.set_pipeline(pipeline);
        Group::set(&groups, &mut pass);
        pass.draw(0..3, 0..1);
        drop(pass);
        job.submit();
    }
}
