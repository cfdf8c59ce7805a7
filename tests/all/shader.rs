//! The public shader, used as an engine would use it.

use isoterra::{
    Edit, Gpu, Grid, Height, Position, Region, Shader, World,
    wgpu::{self, BufferUsages, util::DeviceExt},
};

use crate::support::{GPU, gpus, square, sweep, wild};

crate::tests![
    the_shader_gives_a_worlds_rivers_and_edits: GPU,
    edits_are_bound_only_for_a_region_that_they_reach,
];

/// Evaluates an expression of `a`, `b` and `c` for each row. The shader's bindings are in group 1.
pub fn evaluate(gpu: &Gpu, shader: &Shader, expression: &str, rows: &[[i32; 4]]) -> Vec<i32> {
    let device = gpu.device();
    let source = format!(
        "{}
        @group(0) @binding(0) var<storage, read_write> rows: array<vec4i>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {{
            let a = rows[id.x].x; let b = rows[id.x].y; let c = rows[id.x].z;
            rows[id.x] = vec4i({expression}, 0, 0, 0);
        }}",
        shader.wgsl()
    );
    let buffer =
        |contents, usage| device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
    let group = |buffers: &[(u32, wgpu::BufferBindingType, wgpu::Buffer)]| {
        let slot = |&(binding, ty, _): &(u32, _, _)| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::COMPUTE,
            ty: wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None },
            count: None,
        };
        let entries: Vec<_> = buffers.iter().map(slot).collect();
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let entries: Vec<_> = buffers
            .iter()
            .map(|(binding, _, buffer)| wgpu::BindGroupEntry {
                binding: *binding,
                resource: buffer.as_entire_binding(),
            })
            .collect();
        (
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout: &layout, entries: &entries }),
            layout,
        )
    };
    let of_the_world = shader.bindings().map(|binding| match binding.is_uniform {
        true => (binding.index, wgpu::BufferBindingType::Uniform, buffer(binding.bytes, BufferUsages::UNIFORM)),
        false => {
            let ty = wgpu::BufferBindingType::Storage { read_only: true };
            (binding.index, ty, buffer(binding.bytes, BufferUsages::STORAGE))
        }
    });
    let (world_group, world_layout) = group(&of_the_world.collect::<Vec<_>>());
    let storage = buffer(bytemuck::cast_slice(rows), BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let readback = buffer(bytemuck::cast_slice(rows), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let (own_group, own_layout) = group(&[(0, wgpu::BufferBindingType::Storage { read_only: false }, storage.clone())]);

    let bind_group_layouts = &[Some(&own_layout), Some(&world_layout)];
    let layout = wgpu::PipelineLayoutDescriptor { label: None, bind_group_layouts, immediate_size: 0 };
    let source = wgpu::ShaderSource::Wgsl(source.into());
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&layout)),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &own_group, &[]);
    pass.set_bind_group(1, &world_group, &[]);
    pass.dispatch_workgroups(rows.len() as u32, 1, 1);
    drop(pass);
    encoder.copy_buffer_to_buffer(&storage, 0, &readback, 0, None);
    gpu.queue().submit([encoder.finish()]);
    let (sender, mapped) = std::sync::mpsc::channel();
    readback.map_async(wgpu::MapMode::Read, .., move |result| sender.send(result).unwrap());
    device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
    mapped.recv().unwrap().unwrap();
    bytemuck::pod_collect_to_vec::<u8, [i32; 4]>(&readback.get_mapped_range(..).unwrap())
        .iter()
        .map(|row| row[0])
        .collect()
}

/// `wild` with a pad beside a river, and a grid over both.
fn village() -> (World, Grid) {
    let at = wild().position(1900.0, -4700.0).unwrap();
    let pad = Edit::Flatten { at, radius: 80 * 128, height: Height(30 * 4096) };
    (wild().with_edits([pad]).unwrap(), square(at.x - 40_000, at.y - 40_000, 1601, 50))
}

fn the_shader_gives_a_worlds_rivers_and_edits() {
    let (world, grid) = village();
    let places: Vec<Position> = (0..50 * 50).map(|index| grid.position(index % 50, index / 50)).collect();
    // One expression asks all three functions, since each is slow to compile.
    let expression = "select(select(max(iso_spot(a, b, ISO_WANT_NOTHING).depth, 0), \
        i32(iso_sample(a, b).surface >> 8) & 255, c == 1), iso_height(a, b), c == 0)";
    let answer = |world: &World, [x, y, question, _]: [i32; 4]| match (Position { x, y }, question) {
        (at, 0) => world.height(at).0,
        (at, 1) => world.biome(at).id().into(),
        (at, _) => world.water(at).map_or(0, |level| level.0 - world.height(at).0),
    };
    let rows: Vec<_> = (0..3).flat_map(|question| places.iter().map(move |at| [at.x, at.y, question, 0])).collect();
    let expected: Vec<i32> = rows.iter().map(|row| answer(&world, *row)).collect();
    assert!(expected[5000..].iter().any(|depth| *depth > 0) && expected.contains(&(30 * 4096)));
    for gpu in gpus().iter().take(sweep(1, u32::MAX) as usize) {
        assert!(evaluate(gpu, &Shader::new(&world, grid.region(), 1), expression, &rows) == expected, "{gpu:?}");
    }
}

fn edits_are_bound_only_for_a_region_that_they_reach() {
    let (world, grid) = village();
    let bytes = |region| Shader::new(&world, region, 0).bindings().map(|binding| binding.bytes.len()).sum::<usize>();
    let elsewhere = Region { corner: Position { x: 0, y: 0 }, width: 1000, height: 1000 };
    assert!(bytes(elsewhere) + 60_000 < bytes(grid.region()));
}
