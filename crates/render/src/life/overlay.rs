//! The texture that holds how an ecosystem looks.

use isoterra_play::{ForestKind, ecosystem::layout::SIDE};
use wgpu::TextureUsages as Usage;

use super::Living;
use crate::pipelines::{texture, write_texels};

/// Everything that a living island's look depends on.
pub type LivingId = (usize, Option<ForestKind>, f32);

impl Living<'_> {
    #[doc(hidden)]
    pub fn id(&self) -> LivingId {
        (self.ecosystem.revision, self.kind, self.night)
    }
}

/// Two squares with a texel for each cell, one above the other.
pub(crate) struct Overlay {
    pub view: wgpu::TextureView,
    holds: Option<LivingId>,
}

impl Overlay {
    pub fn new(device: &wgpu::Device) -> Self {
        let (size, usage) = ([SIDE as u32, 2 * SIDE as u32], Usage::TEXTURE_BINDING | Usage::COPY_DST);
        Self { view: texture(device, size, wgpu::TextureFormat::Rgba8Unorm, 1, usage), holds: None }
    }

    /// Writes new texels, unless it holds those of this very state.
    pub fn update(&mut self, queue: &wgpu::Queue, living: &Living<'_>, texels: impl FnOnce() -> Vec<[u8; 4]>) {
        if self.holds.replace(living.id()) != Some(living.id()) {
            write_texels(queue, self.view.texture(), 0, 0, &texels());
        }
    }
}
