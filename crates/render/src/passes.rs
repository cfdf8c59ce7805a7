//! The order of a frame's passes and draws.
//!
//! A phone's GPU shades the picture in tiles, and pays for each texture that it must store or load. So all that the
//! picture reads is finished first, and the picture is one pass that loads nothing. Within it the opaque goes first, which
//! such a GPU shades only where it is seen; then what cuts itself out; then the backdrop; and last what is blended.
//! Other devices shade as they draw, so there the foliage goes before the land that it hides, whose pixels cost more.

use isoterra_gpu::{job::Job, meter::Pass};

use crate::{
    ground::GroundDraw, life::weather::WeatherDraw, lighting::Lighting, lists::Lists, objects::ObjectsDraw,
    pipelines::Group, scene::Target,
};

/// What a frame draws. Each method returns the draw calls that it took.
pub(super) struct Passes<'a> {
    pub scene: &'a Group,
    pub lists: &'a Lists,
    pub ground: GroundDraw,
    pub objects: Option<&'a ObjectsDraw<'a>>,
    pub weather: Option<WeatherDraw<'a>>,
    /// Whether there is magenta in place of the sky and the open sea.
    pub shows_holes: bool,
    /// Whether the land goes before the foliage.
    pub is_for_phones: bool,
}

impl Passes<'_> {
    /// Draws the shadow maps and the reflections.
    pub fn lighting(&self, job: &mut Job<'_>, lighting: &mut Lighting) -> u32 {
        let (groups, lists) = ([self.scene, &lighting.group], self.lists);
        let mut calls = self.objects.map_or(0, |objects| objects.shadows(job, self.scene, lighting, lists));
        let mut pass = lighting.reflection_pass(job);
        Group::set(&groups, &mut pass);
        calls += self.ground.reflected(&mut pass, lists);
        calls += self.objects.map_or(0, |objects| objects.reflected(&mut pass, groups, lists));
        drop(pass);
        calls + lighting.reflect(job, self.scene, lists)
    }

    pub fn picture(&self, job: &mut Job<'_>, lighting: &Lighting, target: &Target<'_>) -> u32 {
        let scratch = if target.keeps_only_picture { wgpu::StoreOp::Discard } else { wgpu::StoreOp::Store };
        let colour_store = if target.resolve.is_some() { scratch } else { wgpu::StoreOp::Store };
        let background =
            if self.shows_holes { wgpu::Color { r: 1.0, b: 1.0, ..wgpu::Color::BLACK } } else { wgpu::Color::BLACK };
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: target.colour,
                depth_slice: None,
                resolve_target: target.resolve,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(background), store: colour_store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: target.depth,
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store: scratch }),
                stencil_ops: None,
            }),
            ..Default::default()
        };
        let (mut pass, groups, lists) =
            (job.render_pass("picture", &descriptor), [self.scene, &lighting.group], self.lists);
        let mut calls = self.objects.map_or(0, |objects| objects.solids(&mut pass, groups, lists));
        let foliage = |pass: &mut Pass, is_due: bool| {
            let calls = self.objects.filter(|_| is_due).map_or(0, |objects| objects.foliage(pass, groups, lists));
            Group::set(&groups, pass);
            calls
        };
        calls += foliage(&mut pass, !self.is_for_phones);
        calls += self.ground.land(&mut pass, lists);
        calls += foliage(&mut pass, self.is_for_phones);
        calls += self.ground.water(&mut pass, lists);
        calls += if self.shows_holes { 0 } else { self.ground.backdrop(&mut pass) };
        calls += self.ground.spray(&mut pass, lists);
        calls + self.weather.as_ref().map_or(0, |weather| weather.picture(&mut pass, self.scene))
    }
}
