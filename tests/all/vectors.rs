//! The hashes against values that were computed in JavaScript, and single functions on every backend.

use isoterra::{
    Gpu, Stream, WGSL, World, hash_text, hash2,
    hooks::probes::{self, Probe},
    wgpu::{self, BufferUsages, util::DeviceExt},
};
use serde_json::Value;

use crate::support::{GPU, cpus, gpus};

crate::tests![
    hashes_and_streams_match_the_vectors,
    wgsl_hash2_matches_the_vectors: GPU,
    each_function_agrees_on_every_simd_level,
    each_function_agrees_on_every_adapter: GPU,
];

fn vectors(name: &str) -> Vec<Value> {
    let all: Value = serde_json::from_str(include_str!("../vectors.json")).unwrap();
    let rows = all[name].as_array().unwrap().clone();
    assert!(rows.len() >= 8);
    rows
}

/// A number's low 32 bits.
fn word(value: &Value) -> i32 {
    value.as_i64().unwrap() as i32
}

fn hashes_and_streams_match_the_vectors() {
    for row in vectors("hash2") {
        assert_eq!(row["u32"], hash2(word(&row["i"]), word(&row["j"]), word(&row["seed"]) as u32));
    }
    for row in vectors("fnv1a_utf16") {
        assert_eq!(row["u32"], hash_text(row["text"].as_str().unwrap()));
    }
    for row in vectors("mulberry32") {
        let mut stream = Stream::from_state(word(&row["state"]) as u32);
        assert_eq!(row["u32"], Value::from([(); 4].map(|()| stream.next_u32()).to_vec()));
    }
}

/// Evaluates an expression of `a`, `b` and `c` for each row, with the public text and uniform as
/// an engine would use them.
fn evaluate(gpu: &Gpu, world: &World, expression: &str, rows: &[[i32; 4]]) -> Vec<i32> {
    let device = gpu.device();
    let source = format!(
        "{WGSL}
        @group(0) @binding(0) var<uniform> iso_world: IsoWorld;
        @group(0) @binding(1) var<storage, read_write> rows: array<vec4i>;
        @compute @workgroup_size(1) fn main(@builtin(global_invocation_id) id: vec3u) {{
            let a = rows[id.x].x; let b = rows[id.x].y; let c = rows[id.x].z;
            rows[id.x] = vec4i({expression}, iso_world.sea_level, 0, 0);
        }}"
    );
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(source.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let buffer =
        |contents, usage| device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage });
    let uniform = buffer(world.uniform(), BufferUsages::UNIFORM);
    let storage = buffer(bytemuck::cast_slice(rows), BufferUsages::STORAGE | BufferUsages::COPY_SRC);
    let readback = buffer(bytemuck::cast_slice(rows), BufferUsages::MAP_READ | BufferUsages::COPY_DST);
    let entries = [(0, &uniform), (1, &storage)]
        .map(|(binding, buffer)| wgpu::BindGroupEntry { binding, resource: buffer.as_entire_binding() });
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries,
    });

    let mut encoder = device.create_command_encoder(&Default::default());
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(&pipeline);
    pass.set_bind_group(0, &bindings, &[]);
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

fn wgsl_hash2_matches_the_vectors() {
    let vectors = vectors("hash2");
    let rows: Vec<_> = vectors.iter().map(|row| [word(&row["i"]), word(&row["j"]), word(&row["seed"]), 0]).collect();
    let expected: Vec<_> = vectors.iter().map(|row| word(&row["u32"])).collect();
    for gpu in gpus() {
        assert_eq!(
            evaluate(gpu, &World::default(), "bitcast<i32>(iso_hash2(a, b, bitcast<u32>(c)))", &rows),
            expected,
            "{gpu:?}"
        );
    }
}

/// The corners of the probe's ranges, and then random values within them.
fn inputs(probe: &Probe) -> [Vec<i32>; 2] {
    let mut random = Stream::from_state(7);
    [0, 1].map(|axis| {
        let (low, high) = probe.ranges[axis].clone().into_inner();
        let value = |index: usize| match index {
            0..4 => [low, high][(index >> axis) & 1],
            _ => low.wrapping_add_unsigned(random.below(high.abs_diff(low))),
        };
        (0..4099).map(value).collect()
    })
}

fn each_function_agrees_on_every_simd_level() {
    let world = World::default();
    for probe in probes::all() {
        let [a, b] = inputs(&probe);
        for cpu in cpus() {
            assert!(probe.run(Some(&cpu), &world, &a, &b) == probe.run(None, &world, &a, &b), "{probe:?} on {cpu:?}");
        }
    }
}

fn each_function_agrees_on_every_adapter() {
    let world = World::default();
    for probe in probes::all() {
        let [a, b] = inputs(&probe);
        let rows: Vec<_> = a.iter().zip(&b).map(|(a, b)| [*a, *b, 0, 0]).collect();
        for gpu in gpus() {
            assert!(
                evaluate(gpu, &world, probe.wgsl, &rows) == probe.run(None, &world, &a, &b),
                "{probe:?} on {gpu:?}"
            );
        }
    }
}
