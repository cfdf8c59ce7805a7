//! Times frames at fixed cameras through the public API, so that it builds against the last release too.
//!
//! It prints a line for each quality and camera: their names, and the median milliseconds of a frame.

use std::time::Instant;

use isoterra::{
    Backend, Gpu, World,
    render::{Camera, Offscreen, Quality, Renderer, Scene},
    wgpu,
};

const SIZE: [u32; 2] = [1280, 720];
const FRAMES: u32 = 7;
/// A name, then metres east, south and above the ground of the default island, a heading and a pitch.
const CAMERAS: [(&str, [f64; 5]); 6] = [
    ("orbit", [2800.0, 13_000.0, 7000.0, -12.0, -31.0]),
    ("1500m", [2600.0, -4600.0, 1500.0, 200.0, -25.0]),
    ("300m", [2600.0, -4600.0, 300.0, 200.0, -18.0]),
    ("40m", [2600.0, -4600.0, 40.0, 200.0, -10.0]),
    ("meadow", [2600.0, -4600.0, 1.7, 200.0, -4.0]),
    ("wood", [-1428.0, -4931.0, 1.7, 120.0, -4.0]),
];

fn main() {
    let gpu = pollster::block_on(async { Gpu::from_adapter(&Gpu::adapters().await[0]).await }).unwrap();
    let mut renderer = Renderer::new(gpu.device(), gpu.queue(), wgpu::TextureFormat::Rgba8Unorm);
    let (world, backend) = (World::default(), Backend::Gpu(gpu.clone()));
    for quality in [Quality::Low, Quality::Medium] {
        let picture = Offscreen::new(&renderer, SIZE, quality != Quality::Low);
        for (name, [east, south, above, heading, pitch]) in CAMERAS {
            // The eye moves on, as in a flight. The first frame makes the tiles, and the median leaves it out.
            let time = |frame: u32| {
                let eye = Camera::eye_above(&world, east + 0.02 * above.min(50.0) * f64::from(frame), south, above);
                let aspect = f64::from(SIZE[0]) / f64::from(SIZE[1]);
                let mut scene = Scene::new(&world, &backend, Camera::looking(eye, heading, pitch, aspect, 0.1));
                scene.quality = quality;
                let start = Instant::now();
                renderer.draw(&scene, &picture.target());
                gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
                start.elapsed()
            };
            let mut times: Vec<_> = (0..FRAMES).map(time).collect();
            times.sort();
            println!("{} {name} {:.1}", quality.name(), 1e3 * times[times.len() / 2].as_secs_f64());
        }
    }
}
