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

pub use isoterra_render::{Camera, Living, Offscreen, Quality, Renderer, Scene, Scenery, Shading, Stats, Sun, Target};
