//! Draws a world as a lit landscape, into your texture and on your device.
//!
//! The world's data is exact. The pixels are not: shading uses floats.
//!
//! ```no_run
//! use isoterra::{Backend, Gpu, World, render::{Camera, Offscreen, Renderer, Scene}, wgpu};
//!
//! # pollster::block_on(async {
//! let gpu = Gpu::from_adapter(&Gpu::adapters().await[0]).await?;
//! let mut renderer = Renderer::new(gpu.device(), gpu.queue(), wgpu::TextureFormat::Rgba8UnormSrgb);
//! let picture = Offscreen::new(&renderer, [1280, 720], true);
//!
//! let (world, backend) = (World::default(), Backend::Gpu(gpu));
//! let camera = Camera::looking([0.0, 4000.0, 12_000.0], 0.0, -20.0, 16.0 / 9.0, 1.0);
//! renderer.draw(&Scene::new(&world, &backend, camera), &picture.target());
//! let rgba = picture.read().await?;
//! # Ok::<(), isoterra::GpuError>(()) }).unwrap();
//! ```
//!
//! `examples/behind_a_hill.rs` draws an object of its own into the same picture.

// The 2D map and the blitter serve only the viewer.
#![cfg_attr(not(feature = "viewer"), allow(dead_code, unused_imports))]

mod land;
mod land_atlas;
mod map;
mod offscreen;
mod pipelines;
pub(crate) mod scene;
mod sources;
mod staging;
#[cfg(test)]
mod tests;
pub(crate) mod tiles;

use std::fmt;

use land::Land;
use map::Map;
pub(crate) use offscreen::Blitter;
pub use offscreen::Offscreen;
pub(crate) use pipelines::Pane;
pub use scene::{Camera, Quality, Scene, Shading, Stats, Sun, Target};
use staging::Staging;
use tiles::{APRON, HEIGHTS, Source, Tile, VERTICES, lod::FINEST, map::MapView};

use crate::{
    backend::Backend,
    gpu::GpuError,
    world::{World, grid::Grid, units::Position},
};

/// Streams tiles into an atlas of a fixed size as the camera moves, and draws them.
pub struct Renderer {
    staging: Staging,
    format: wgpu::TextureFormat,
    // Each view's atlas and pipelines are made when it is first drawn.
    land: Option<Land>,
    map: Option<Map>,
}

impl Renderer {
    /// A renderer for colour targets of one format. WebGPU's default limits are enough.
    ///
    /// Its colours are tone-mapped to 0 to 1. A float format gets them linear, and any other
    /// holds them as sRGB, whether or not it encodes that itself.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, format: wgpu::TextureFormat) -> Self {
        Self { staging: Staging::new(device, queue), format, land: None, map: None }
    }

    /// Generates what the view lacks, draws it, and submits the work to the queue.
    pub fn draw(&mut self, scene: &Scene<'_>, target: &Target<'_>) -> Stats {
        self.land.get_or_insert_with(|| Land::new(&self.staging, self.format)).draw(&mut self.staging, scene, target)
    }

    /// Draws one world's map, or where two differ.
    pub(crate) fn draw_map(
        &mut self,
        worlds: &[(&World, &Backend)],
        view: &MapView,
        budget: u32,
        pane: &Pane<'_>,
    ) -> Stats {
        self.map.get_or_insert_with(|| Map::new(&self.staging, self.format)).draw(
            &mut self.staging,
            worlds,
            view,
            budget,
            pane,
        )
    }

    /// The heights in the atlas of the finest tile at a position, with their grid, if it is there.
    #[doc(hidden)]
    pub async fn finest_tile(&self, scene: &Scene<'_>, at: Position) -> Result<Option<(Grid, Vec<i32>)>, GpuError> {
        let tile = Tile { level: FINEST, column: at.x >> (FINEST + 7), row: at.y >> (FINEST + 7) };
        let source = Source { code: scene.world.code(), on_gpu: scene.backend.is_gpu() };
        let Some((atlas, entry)) =
            self.land.as_ref().and_then(|land| Some((&land.atlas, land.atlas.slots.get(source, tile)?)))
        else {
            return Ok(None);
        };
        let origin = wgpu::Origin3d { x: (entry.slot & 0xffff) * HEIGHTS, y: (entry.slot >> 16) * HEIGHTS, z: 0 };
        let from = wgpu::TexelCopyTextureInfo { origin, ..atlas.heights.texture().as_image_copy() };
        let bytes =
            offscreen::read_texels(&self.staging.device, &self.staging.queue, from, [VERTICES + 2 * APRON; 2]).await?;
        Ok(Some((tile.apron_grid(), bytemuck::pod_collect_to_vec(&bytes))))
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Renderer({:?})", self.format)
    }
}
