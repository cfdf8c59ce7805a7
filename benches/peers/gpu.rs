//! Our integer kernel against a plain f32 one, on each adapter.

use isoterra::{Backend, Cpu, Gpu, Grid, Layer, World, wgpu};
use pollster::block_on;

use super::{race, timed};

/// Ours is timed with its readback and its check. The float kernel is only waited for.
pub fn race_adapters(world: &World) {
    for adapter in block_on(Gpu::adapters()) {
        let gpu = block_on(Gpu::from_adapter(&adapter)).unwrap();
        let (device, side) = (gpu.device(), if gpu.is_software() { 2048 } else { 4096 });
        let module = device.create_shader_module(wgpu::include_wgsl!("float_fbm.wgsl"));
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &module,
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });
        let output = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: 4 * u64::from(side * side),
            usage: wgpu::BufferUsages::STORAGE,
            mapped_at_creation: false,
        });
        let entries = &[wgpu::BindGroupEntry { binding: 0, resource: output.as_entire_binding() }];
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries,
        });
        let float = || {
            let mut encoder = device.create_command_encoder(&Default::default());
            let mut pass = encoder.begin_compute_pass(&Default::default());
            pass.set_pipeline(&pipeline);
            pass.set_bind_group(0, &bindings, &[]);
            pass.dispatch_workgroups(side / 16, side / 8, 1);
            drop(pass);
            gpu.queue().submit([encoder.finish()]);
            device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        };

        let grid =
            Grid::new(world.region(0.0, 0.0, (side - 1).into(), (side - 1).into()).unwrap(), side, side).unwrap();
        let (backend, expected) = (Backend::Gpu(gpu.clone()), Cpu::new().fill(world, &grid, Layer::Fbm));
        let integer = || assert!(block_on(backend.fill(world, &grid, Layer::Fbm)).unwrap() == expected);

        println!("{}, {side}²", gpu.name());
        let samples = grid.sample_count() as usize;
        let rates = race(&mut [
            timed("isoterra fbm, with readback", samples, integer),
            timed("f32 fbm, kernel only", samples, float),
        ]);
        println!("integer against float: {:.2}x", rates[0] / rates[1]);
    }
}
