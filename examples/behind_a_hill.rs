//! Draws the landscape on a device of our own, and then an object that goes behind a hill.
//!
//! `cargo run --release --example behind_a_hill` writes `behind-a-hill.png`.

use std::{error::Error, fs::File};

use isoterra::{
    Backend, Gpu, World,
    render::{Camera, Offscreen, Renderer, Scene, Target},
    wgpu::{self, util::DeviceExt},
};

const SIZE: [u32; 2] = [960, 540];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;
/// A red tower: where it stands, in metres east and south, and how tall it is.
const TOWER: [f64; 2] = [-2600.0, 1500.0];
const TOWER_HEIGHT: f32 = 1100.0;

const SHADER: &str = "
    struct Tower { view_projection: mat4x4f, foot: vec3f, height: f32 }
    @group(0) @binding(0) var<uniform> tower: Tower;
    struct Corner { @builtin(position) clip: vec4f, @location(0) light: f32 }

    // Eight sides as one strip.
    @vertex fn vertex(@builtin(vertex_index) index: u32) -> Corner {
        let angle = f32(index >> 1) * 0.7853982;
        let offset = vec3f(45.0 * cos(angle), tower.height * f32(index & 1u), 45.0 * sin(angle));
        return Corner(tower.view_projection * vec4f(tower.foot + offset, 1.0), 0.6 - 0.35 * cos(angle));
    }
    @fragment fn fragment(in: Corner) -> @location(0) vec4f { return vec4f(in.light, 0.0, 0.0, 1.0); }";

fn draw_tower(device: &wgpu::Device, queue: &wgpu::Queue, world: &World, camera: &Camera, target: &Target<'_>) {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    let pipeline = device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        // Depth is reversed, so nearer is greater.
        depth_stencil: Some(wgpu::DepthStencilState {
            format: target.depth.texture().format(),
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: target.colour.texture().sample_count(), ..Default::default() },
        multiview_mask: None,
        cache: None,
    });

    // The camera's matrix takes positions relative to the eye. Subtract in f64, then narrow.
    let foot = Camera::eye_above(world, TOWER[0], TOWER[1], -20.0);
    let [x, y, z] = [0, 1, 2].map(|axis| (foot[axis] - camera.eye[axis]) as f32);
    let uniform = [camera.view_projection.as_flattened(), &[x, y, z, TOWER_HEIGHT]].concat();
    let buffer = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(&uniform),
        usage: wgpu::BufferUsages::UNIFORM,
    });
    let entries = &[wgpu::BindGroupEntry { binding: 0, resource: buffer.as_entire_binding() }];
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries,
    });

    // Both the colour and the depth of the landscape are loaded, not cleared.
    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(wgpu::RenderPassColorAttachment {
            view: target.colour,
            depth_slice: None,
            resolve_target: target.resolve,
            ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
        })],
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: target.depth,
            depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store }),
            stencil_ops: None,
        }),
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
    pass.draw(0..18, 0..1);
    drop(pass);
    queue.submit([encoder.finish()]);
}

async fn run() -> Result<(), Box<dyn Error>> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let (device, queue) =
        instance.request_adapter(&Default::default()).await?.request_device(&Default::default()).await?;
    let (world, backend) = (World::default(), Backend::Gpu(Gpu::from_device(device.clone(), queue.clone()).await?));

    // Any colour and depth textures will do. `Offscreen` is a short way to make a pair.
    let mut renderer = Renderer::new(&device, &queue, FORMAT);
    let picture = Offscreen::new(&renderer, SIZE, true);
    let camera = Camera::looking(
        Camera::eye_above(&world, -2500.0, 7500.0, 500.0),
        12.0,
        6.0,
        f64::from(SIZE[0]) / f64::from(SIZE[1]),
        0.5,
    );
    renderer.draw(&Scene::new(&world, &backend, camera), &picture.target());
    draw_tower(&device, &queue, &world, &camera, &picture.target());

    let mut png = png::Encoder::new(File::create("behind-a-hill.png")?, SIZE[0], SIZE[1]);
    png.set_color(png::ColorType::Rgba);
    png.write_header()?.write_image_data(&picture.read().await?)?;
    println!("behind-a-hill.png");
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    pollster::block_on(run())
}
