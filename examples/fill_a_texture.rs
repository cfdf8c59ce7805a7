//! Fills a world's heights into a texture of your own, with no readback, and uses them in your own shader.
//!
//! `cargo run --release --example fill_a_texture`

use std::error::Error;

use isoterra::{Gpu, Grid, Layer, Preset, Seed, World, wgpu};

const SIDE: u32 = 1025;

/// Stands for your engine's work on the heights: it finds the highest.
const HIGHEST: &str = "
@group(0) @binding(0) var heights: texture_2d<u32>;
@group(0) @binding(1) var<storage, read_write> highest: atomic<u32>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    atomicMax(&highest, textureLoad(heights, min(id.xy, textureDimensions(heights) - 1), 0).x);
}";

/// Records that shader, and returns a buffer that will hold its answer.
fn find_highest(device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, heights: &wgpu::Texture) -> wgpu::Buffer {
    use wgpu::BufferUsages as Usage;
    let [highest, answer] = [Usage::STORAGE | Usage::COPY_SRC, Usage::MAP_READ | Usage::COPY_DST].map(|usage| {
        device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 4, usage, mapped_at_creation: false })
    });
    let source = wgpu::ShaderSource::Wgsl(HIGHEST.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let view = heights.create_view(&Default::default());
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: highest.as_entire_binding() },
        ],
    });
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.dispatch_workgroups(SIDE.div_ceil(8), SIDE.div_ceil(8), 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&highest, 0, &answer, 0, 4);
    answer
}

async fn run() -> Result<(), Box<dyn Error>> {
    // Your engine has these already.
    let adapter = Gpu::adapters().await.into_iter().next().ok_or("there is no GPU")?;
    let (device, queue) = adapter.request_device(&Default::default()).await?;
    let heights = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("heights"),
        size: wgpu::Extent3d { width: SIDE, height: SIDE, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::R16Uint,
        usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });

    // Once for each world and layer.
    let world = World::new(Seed(7), Preset::Wild);
    let filler = Gpu::from_device(device.clone(), queue.clone()).await?.filler(&world, Layer::Height).await?;

    // As often as you like, among your own commands.
    let mut encoder = device.create_command_encoder(&Default::default());
    filler.fill_texture(&mut encoder, &Grid::island(SIDE, SIDE)?, heights.as_image_copy())?;
    let answer = find_highest(&device, &mut encoder, &heights);
    queue.submit([encoder.finish()]);

    answer.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    let highest: u32 = bytemuck::pod_read_unaligned(&answer.get_mapped_range(..)?);
    let metres = (f64::from(highest) - f64::from(world.sea_level_u16())) * world.metres_per_u16();
    println!("the highest of {SIDE} x {SIDE} samples is {metres:.1} m above the sea");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    pollster::block_on(run())
}
