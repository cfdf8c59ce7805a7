//! The three evaluators of a recipe give the same bits: the reference, the CPU's tape and the generated shader.

use isoterra::{Backend, Gpu, GpuError, Grid, Layer, Position, Recipe, Region, Seed, Shader, World, wgpu};
use isoterra_core::{
    recipe::program::{OUTPUTS, bound::Bound},
    simd::recipe::{Layout, fill, point::outputs_at},
    terrain::site::ScalarSite,
    water::watershed::node_grid::NodeGrid,
    world::trial::EVERY_OPERATION,
};
use isoterra_gpu::{job::Job, sources::Sources};
use pollster::block_on;
use wgpu::util::DeviceExt;

use crate::{
    random_recipes::random_recipe,
    support::{GPU, agree, cpu_backends, cpus, gpus, gpus_for_long_work, own_gpus, sweep},
};

crate::tests![
    random_recipes_agree_on_every_evaluator: GPU,
    a_recipe_s_water_and_edits_agree_on_every_backend_at_every_cell_size: GPU,
    a_recipe_s_kernel_is_checked_before_it_is_used: GPU,
    another_seed_or_value_needs_no_other_shader,
];

/// Columns and rows. The columns fill whole vectors, and the rows make two bands.
const SIZE: [usize; 2] = [16, 70];

type Outputs = Vec<[i32; OUTPUTS]>;

fn positions(lines: &[Vec<i32>; 2]) -> Vec<[i32; 2]> {
    lines[1].iter().flat_map(|y| lines[0].iter().map(|x| [*x, *y])).collect()
}

/// Samples that are 8 mm to 2 km apart, near the centre, 16,000 km out, or at the very end of a coordinate.
fn random_lines(seed: u32) -> [Vec<i32>; 2] {
    let mut random = Seed(seed).stream(2);
    let spacing = 1 + random.below(4 << (2 * (seed % 9))) as i32;
    SIZE.map(|count| {
        let length = spacing * count as i32;
        let firsts =
            [-length / 2, random.below(400_000) as i32, -Position::LIMIT, Position::LIMIT - length, i32::MAX - length];
        let first = firsts[random.below(5) as usize];
        (0..count as i32).map(|index| first + index * spacing).collect()
    })
}

fn on_gpu(gpu: &Gpu, world: &World, places: &[[i32; 2]]) -> Outputs {
    let (shader, device) = (Shader::new(world, Region::ISLAND, 0), gpu.device());
    let text = shader.wgsl().to_owned()
        + "@group(0) @binding(8) var<storage, read> places: array<vec2i>;
        @group(0) @binding(9) var<storage, read_write> found: array<array<i32, 5>>;
        @compute @workgroup_size(16) fn main(@builtin(global_invocation_id) id: vec3u) {
            found[id.x] = iso_outputs(places[id.x], iso_island(places[id.x]), true, true);
        }";
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(text.into()),
    });
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let zeros = vec![0; 4 * OUTPUTS * places.len()];
    let own = shader
        .bindings()
        .filter(|binding| [0, 3].contains(&binding.index))
        .map(|binding| (binding.index, binding.bytes));
    let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC;
    let upload = |(index, contents)| {
        (index, device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage }))
    };
    let buffers: Vec<_> = own.chain([(8, bytemuck::cast_slice(places)), (9, &zeros[..])]).map(upload).collect();
    let entries: Vec<_> = buffers
        .iter()
        .map(|(binding, buffer)| wgpu::BindGroupEntry { binding: *binding, resource: buffer.as_entire_binding() })
        .collect();
    let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout: &pipeline.get_bind_group_layout(0),
        entries: &entries,
    });
    let mut job = Job::new(&gpu.context);
    {
        let mut pass = job.encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &bindings, &[]);
        pass.dispatch_workgroups(places.len() as u32 / 16, 1, 1);
    }
    job.submit();
    block_on(gpu.context.read(&buffers[3].1)).unwrap()
}

/// The results of each way that the CPU has, by name. Those for the height alone have zeros beside it.
fn on_cpu(world: &World, recipe: &Bound, lines: &[Vec<i32>; 2], given: &[[i32; 5]]) -> Vec<(String, Outputs)> {
    let mut found = Vec::new();
    for count in [1, OUTPUTS] {
        for cpu in cpus() {
            let tape = recipe.tape(count > 1);
            let at = |given: &[i32; 5]| {
                let mut outputs = outputs_at(cpu.level(), tape, given);
                std::array::from_fn(|_| outputs.next().unwrap_or(0))
            };
            let points = given.iter().map(at).collect();
            found.push((format!("{count} of one point on {}", cpu.instructions()), points));
            let mut planes = [(); OUTPUTS].map(|()| vec![0; given.len()]);
            let mut written: Vec<&mut [i32]> = planes.iter_mut().take(count).map(|plane| &mut plane[..]).collect();
            fill(
                cpu.level(),
                &world.stages.source.config,
                (recipe, tape),
                Layout { xs: &lines[0], ys: &lines[1], stride: SIZE[0] },
                &mut written,
            );
            let outputs = (0..given.len()).map(|index| planes.each_ref().map(|plane| plane[index])).collect();
            found.push((format!("{count} on {}", cpu.instructions()), outputs));
        }
    }
    found
}

fn random_recipes_agree_on_every_evaluator() {
    let (gpus, count, mut varied) = (own_gpus(), sweep(100, 5_000), 0);
    for seed in 0..count {
        let text = random_recipe(seed);
        let recipe = Recipe::new(&text).unwrap_or_else(|error| panic!("{text}\n{error}"));
        let world = World::from_recipe(Seed(seed), &recipe).unwrap();
        let (bound, lines) = (world.stages.source.recipe.as_deref().unwrap(), random_lines(seed));
        let places = positions(&lines);
        let island = bound.island().map(|params| World::new(Seed(seed), params));
        let given = |&[x, y]: &[i32; 2]| {
            let terrain = island.as_ref().map(|island| {
                let source = &island.stages.source;
                source.at(&mut ScalarSite { config: &source.config, x, y }, true).terrain
            });
            terrain.map_or([x, y, 0, 0, 0], |it| [x, y, it.height, it.dx, it.dy])
        };
        let given: Vec<_> = places.iter().map(given).collect();
        let expected: Outputs = given.iter().map(|given| bound.reference(*given)).collect();
        varied += u32::from(expected.iter().any(|outputs| outputs[0] != expected[0][0]));

        let mut found = on_cpu(&world, bound, &lines, &given);
        found.extend(
            on_cpu(&world, &bound.unoptimised(), &lines, &given)
                .into_iter()
                .map(|(name, it)| (name + ", unoptimised", it)),
        );
        let gpu = &gpus[seed as usize % gpus.len().min(2)];
        found.push((format!("{OUTPUTS} on {}", gpu.name()), on_gpu(gpu, &world, &places)));
        for (name, outputs) in found {
            let compared = if name.starts_with('1') { 1 } else { OUTPUTS };
            for ((actual, expected), at) in outputs.iter().zip(&expected).zip(&places) {
                assert_eq!(actual[..compared], expected[..compared], "{name}, at {at:?}, in recipe {seed}:\n{text}");
            }
        }
    }
    assert!(varied > count / 2, "only {varied} of the recipes' heights vary");
}

fn a_recipe_s_water_and_edits_agree_on_every_backend_at_every_cell_size() {
    let text = "param tall = 1 m in 1 m .. 9 km
        rivers = 90; age = 60; heights = -11 km .. 9 km
        height = tall * (0.2 + fbm(cell: size / 12, octaves: 4))";
    let (recipe, backends) = (Recipe::new(text).unwrap(), [cpu_backends(), gpus_for_long_work()].concat());
    let settings = [["1 km", "12 m", "0 m"], ["7 km", "90 m", "none"], ["128 km", "7 km", "0 m"]];
    for [size, tall, sea] in settings {
        let world =
            World::from_recipe(Seed(3), &recipe.with([("size", size), ("tall", tall), ("sea", sea)]).unwrap()).unwrap();
        let (peak, reach) = (world.position_metres(world.facts().peak), f64::from(world.size().unwrap()) / 40.0);
        let pit = format!(
            r#"[{{ "kind": "raise", "at": [{}, {}], "radius": {reach}, "by": -{} }}]"#,
            peak.0,
            peak.1,
            reach * 3.0
        );
        let region = world.region(peak.0 - reach, peak.1 - reach, 2.0 * reach, 2.0 * reach).unwrap();
        let cell = world.stages.water_settings.unwrap().grid.cell;
        // Only the nodes around the peak, since the whole of the largest world takes seconds.
        let part = world.with_json_edits(&pit).unwrap().with_water_settings(world.stages.water_settings.map(
            |mut settings| {
                let corner = [region.corner.x, region.corner.y].map(|steps| (steps / cell.steps() - 24) * cell.steps());
                settings.grid = NodeGrid::new(corner, 97, cell);
                settings
            },
        ));
        for layer in [Layer::Samples, Layer::Height, Layer::Water, Layer::Paint] {
            agree(&backends, &part, &Grid::new(region, 41, 37).unwrap(), layer);
        }
        assert!(!part.rivers().is_empty(), "{size}");
    }
}

fn a_recipe_s_kernel_is_checked_before_it_is_used() {
    let world = World::from_recipe(Seed(1), &Recipe::new("height = 90 m * fbm(octaves: 1)").unwrap()).unwrap();
    let faulty = gpus()[0].with_sources(Sources::altered("(first >> 16) + (second >> 16)", "(first >> 16)"));
    let grid = world.whole_grid(9, 9).unwrap();
    let refusal = block_on(Backend::Gpu(faulty).fill(&world, &grid, Layer::Samples)).unwrap_err();
    assert!(matches!(refusal, isoterra::FillError::Gpu(GpuError::SelfCheck { .. })), "{refusal}");
}

fn another_seed_or_value_needs_no_other_shader() {
    let recipe = Recipe::new(EVERY_OPERATION).unwrap();
    let changed = recipe.with([("wide", "123 m"), ("size", "endless"), ("sea", "none")]).unwrap();
    let [first, second] =
        [(1, recipe), (2, changed)].map(|(seed, recipe)| World::from_recipe(Seed(seed), &recipe).unwrap());
    let [first, second] = [first, second].map(|world| Shader::new(&world, Region::ISLAND, 0));
    assert_eq!(first.wgsl(), second.wgsl());
    assert_ne!(first.bindings().last().unwrap().bytes, second.bindings().last().unwrap().bytes);
}
