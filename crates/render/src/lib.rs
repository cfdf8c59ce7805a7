//! Draws a world as a lit landscape, into your texture and on your device.
//!
//! This is a part of the `isoterra` crate, whose `render` module has the names that are promised.

pub mod atmosphere;
mod blit;
pub mod culling;
mod dice;
pub mod frame;
pub mod graphics;
pub mod ground;
mod hooks;
mod land;
pub mod land_atlas;
pub mod life;
pub mod lighting;
pub mod lists;
pub mod map;
pub mod objects;
mod offscreen;
mod passes;
pub mod patterns;
pub mod pipelines;
mod renderer;
pub mod scene;
pub mod staging;
#[cfg(test)]
mod tests;
pub mod tiles;

pub use blit::Blitter;
pub use life::Living;
pub use offscreen::Offscreen;
pub use pipelines::Pane;
pub use renderer::Renderer;
pub use scene::{Camera, Quality, Scene, Scenery, Shading, Stats, Sun, Target};
