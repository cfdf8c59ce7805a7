//! Worlds with rivers: that every backend makes the same ones, and that they behave as water does.

use isoterra::{Backend, Biome, Cpu, Grid, Height, Layer, Param, Params, Position, Preset, Seed, Stream, World};
use pollster::block_on;

use crate::{
    river_measures::{bad_end, chords_on_the_grid, dry_pits, walk_down, water_walls},
    support::{
        GPU, agree, cpu_backends, flag, gpu_backends, gpus_for_long_work, heights, random_params, square, sweep, wild,
    },
};

crate::tests![
    every_simd_level_prepares_a_world_as_the_reference_does,
    #[slow]
    adapters_prepare_a_world_as_the_processor_does: GPU,
    watersides_agree_on_every_simd_level,
    watersides_agree_on_every_adapter: GPU,
    rivers_run_downhill_to_other_water_and_follow_no_grid,
    #[slow]
    every_bounded_world_can_have_rivers,
    awkward_junctions_are_open_and_level,
    the_last_rivers_of_a_huge_table_have_water: GPU,
    lakes_are_level_and_have_an_outflow,
    the_ground_is_wetter_beside_a_river,
    layers_and_meshes_hold_the_water_of_point_queries,
    rivers_and_age_work_alone,
    an_endless_world_has_no_rivers,
];

fn prepared(backend: &Backend) -> World {
    let world = World::from(wild().code());
    let clone = world.clone();
    assert!(!world.is_prepared());
    block_on(backend.prepare(&world)).unwrap();
    assert!(world.is_prepared() && clone.is_prepared());
    world
}

fn every_simd_level_prepares_a_world_as_the_reference_does() {
    let expected = prepared(&Backend::Reference);
    assert!(include_str!("../../docs/generator.md").contains(&Cpu::new().digest(&expected).to_string()));
    for backend in cpu_backends() {
        let world = prepared(&backend);
        assert!(
            world.stages.hydrology() == expected.stages.hydrology() && world.rivers() == expected.rivers(),
            "{backend}"
        );
    }
}

/// Beside this, `verify` has every adapter prepare a part of an island.
fn adapters_prepare_a_world_as_the_processor_does() {
    for backend in &gpus_for_long_work() {
        assert!(prepared(backend).stages.hydrology() == wild().stages.hydrology(), "{backend}");
    }
}

/// Springs, junctions, mouths and the reaches between, from a few centimetres a sample to 30 m.
fn watersides(backends: &[Backend]) {
    let (rivers, mut random) = (wild().rivers(), Stream::from_state(52));
    for round in 0..sweep(12, 300) {
        let points = &rivers[random.below(rivers.len() as u32) as usize].points;
        let index = [0, points.len() - 1, random.below(points.len() as u32) as usize][round as usize % 3];
        let (Position { x, y }, spacing) = (points[index].position, (8 << random.below(10)) + random.below(8));
        let grid = square(x - 20 * spacing as i32, y - 20 * spacing as i32, spacing, 41);
        Layer::all().for_each(|layer| agree(backends, wild(), &grid, layer));
    }
}

fn watersides_agree_on_every_simd_level() {
    watersides(&cpu_backends());
}

fn watersides_agree_on_every_adapter() {
    watersides(&gpu_backends());
}

/// Asserts that no river rises, narrows, ends badly or is dry for a metre.
/// Gives the greatest rise of the sampled water, in metres at the default extent.
fn assert_sound_rivers(world: &World) -> f64 {
    let rivers = world.rivers();
    for (index, river) in rivers.iter().enumerate() {
        assert_eq!(bad_end(world, &rivers, index), None, "{world:?}");
        for pair in river.points.windows(2) {
            assert!(pair[1].level <= pair[0].level && pair[1].width >= pair[0].width, "{pair:?} in {world:?}");
        }
    }
    let (_, dry, (rise, _)) = walk_down(world, &rivers);
    assert_eq!(dry, 0, "{world:?}");
    rise
}

fn percent([all, some]: [u32; 2]) -> f64 {
    100.0 * f64::from(some) / f64::from(all)
}

fn rivers_run_downhill_to_other_water_and_follow_no_grid() {
    let (seeds, mut with_lakes) = (sweep(3, 50), 0);
    let (mut edges, mut chords, mut highest_rise, mut deepest_pit) = ([0; 2], [0; 2], 0.0_f64, 0.0_f64);
    let add = |sum: &mut [u32; 2], (all, some): (u32, u32)| *sum = [sum[0] + all, sum[1] + some];
    for seed in 0..seeds {
        let world = World::new(Seed(seed), Preset::Wild);
        let (rivers, lakes) = (world.rivers(), world.lakes());
        assert!(rivers.len() > 50, "{world:?}");
        highest_rise = highest_rise.max(assert_sound_rivers(&world));
        add(&mut chords, chords_on_the_grid(&rivers));
        // A square every 900 m or so of the rivers and of the lakes' shores.
        let banks = rivers.iter().flat_map(|river| &river.points).map(|point| point.position);
        let shores = lakes.iter().flat_map(|lake| &lake.rings[0]).copied();
        banks.chain(shores).step_by(150).for_each(|place| add(&mut edges, water_walls(&world, place)));
        with_lakes += u32::from(lakes.iter().any(|lake| lake.level > Height(0)));
        deepest_pit = dry_pits(&world, 2049, 2).iter().fold(deepest_pit, |deepest, pit| deepest.max(pit.0));
    }
    println!(
        "{seeds} seeds: {:.2}% of {} edges are walls, {:.1}% of {} chords follow the grid, {with_lakes} have lakes, \
         the deepest dry pit is {deepest_pit:.1} m, and sampled water rises by {highest_rise:.2} m at most",
        percent(edges),
        edges[0],
        percent(chords),
        chords[0]
    );
    assert!(percent(edges) < 0.5 && percent(chords) < 20.0 && 10 * with_lakes >= 9 * seeds);
    // Where a stream joins a steep river, the two surfaces are mixed over a metre or two.
    assert!(deepest_pit < 10.0 && highest_rise < 0.15);
    // The measure can fail: the generator's own ground has shafts.
    assert!(dry_pits(&World::new(Seed(7), Preset::Island), 2049, 2).iter().any(|pit| pit.0 > 100.0));
}

fn with_water(params: Params, rivers: u32, age: u32) -> Params {
    params.with(Param::Rivers, rivers).unwrap().with(Param::Age, age).unwrap()
}

/// The crate has overflow checks here, so this also tests the stated ranges.
fn every_bounded_world_can_have_rivers() {
    let mut random = Stream::from_state(53);
    let presets =
        [Preset::Classic, Preset::Archipelago, Preset::Alpine].map(|preset| with_water(preset.params(), 100, 100));
    let others = std::iter::repeat_with(|| random_params(&mut random)).filter(Params::has_drainage);
    for (seed, params) in (0..).zip(presets.into_iter().chain(others.take(sweep(2, 100) as usize))) {
        let world = World::new(Seed(seed), params);
        assert!(seed >= 3 || world.rivers().len() > 50, "{world:?}");
        assert_sound_rivers(&world);
        let samples = Cpu::new().fill(&world, &Grid::island(513, 513).unwrap(), Layer::Samples);
        for sample in samples.as_samples().unwrap() {
            assert!(Height::MIN < sample.height() && sample.height() < Height::MAX, "{world:?}");
        }
    }
}

fn awkward_junctions_are_open_and_level() {
    let worlds = [
        ("a stream at the foot of a fall", "iso-1-2w3ek5fk58qxj"),
        ("a brook's mouth on the widest river", "iso-1-3r52w75w46n88n89n8an8b3c2di3en8fp45rts"),
        ("an outflow beside a river that is above its lake", "iso-1-3h2m83v54z35n86n8829v5a2dwnsy9en8fn5se2x"),
    ];
    for (junction, code) in worlds {
        let rise = assert_sound_rivers(&World::from_code(code).unwrap());
        assert!(rise < 0.25, "{junction}: {rise} m");
    }
}

/// A flat disc of land is all streams. The end of its table is past what a node could address word by word.
fn the_last_rivers_of_a_huge_table_have_water() {
    let world = World::from_code("iso-1-3z72m8425v76c8292a2b3c2dinknhen8cgv6").unwrap();
    assert!(world.stages.hydrology().len() > 1 << 23);
    let points = world.rivers().into_iter().flat_map(|river| river.points);
    let Position { x, y } =
        points.map(|point| point.position).filter(|at| at.y < 900_000).max_by_key(|at| at.y).unwrap();
    assert!(world.biome(Position { x, y }).is_fresh_water());
    agree(&[cpu_backends(), gpu_backends()].concat(), &world, &square(x, y, 128, 9), Layer::Samples);
}

fn lakes_are_level_and_have_an_outflow() {
    let seeds = if flag("ISOTERRA_FULL") { 0..20 } else { 1234..1235 };
    for world in seeds.map(|seed| World::new(Seed(seed), Preset::Wild)) {
        let (rivers, lakes) = (world.rivers(), world.lakes());
        let grid = Grid::island(1025, 1025).unwrap();
        let biomes = Cpu::new().fill(&world, &grid, Layer::Biome);
        let flooded = (0..).zip(biomes.bytes()).filter(|(_, id)| **id == Biome::Lake.id());
        let levels: Vec<_> = flooded.map(|(cell, _)| world.water(grid.position(cell % 1025, cell / 1025))).collect();
        assert!(levels.len() > 100 && levels.iter().all(|level| lakes.iter().any(|lake| Some(lake.level) == *level)));
        for lake in &lakes {
            assert!(rivers.iter().any(|river| river.points[0].level == lake.level), "{:?} in {world:?}", lake.level);
        }
    }
}

fn the_ground_is_wetter_beside_a_river() {
    let (plain, rivers) = (World::default(), wild().rivers());
    let points = rivers.iter().flat_map(|river| &river.points).step_by(20);
    let banks = points.map(|point| Position { x: point.position.x + point.width as i32 / 2 + 1000, ..point.position });
    let gains: Vec<i32> = (banks.filter(|at| wild().water(*at).is_none()))
        .map(|at| i32::from(wild().sample(at).moisture()) - i32::from(plain.sample(at).moisture()))
        .collect();
    assert!(gains.len() > 100 && gains.iter().sum::<i32>() > 25 * gains.len() as i32, "{gains:?}");
}

fn layers_and_meshes_hold_the_water_of_point_queries() {
    let (world, rivers) = (wild(), wild().rivers());
    let point = rivers[0].points[rivers[0].points.len() / 2];
    let grid = square(point.position.x - 16_384, point.position.y - 16_384, 512, 65);
    let [water, flow] = [Layer::Water, Layer::Flow].map(|layer| Cpu::new().fill(world, &grid, layer));
    let mesh = Cpu::new().mesh(world, &grid).unwrap();
    let mut wet = 0;
    for cell in 0..65 * 65 {
        let at = grid.position(cell as u32 % 65, cell as u32 / 65);
        let level = world.water(at);
        assert_eq!(water.as_u16().unwrap()[cell], level.map_or(0, Height::to_u16));
        assert_eq!(mesh.water[cell], level.map(|level| world.metres(level) as f32));
        assert_eq!(level.is_some(), world.biome(at).is_fresh_water() || world.biome(at).is_water());
        assert!(level.is_none_or(|level| level > world.height(at)));
        wet += usize::from(level.is_some());
    }
    assert!((50..4000).contains(&wet), "{wet}");
    let expected = 12.75 * f64::from(point.flow).log2();
    assert!((f64::from(flow.bytes()[32 * 65 + 32]) - expected).abs() < 25.0, "{expected}");
}

fn rivers_and_age_work_alone() {
    let grid = Grid::island(513, 513).unwrap();
    let plain = heights(&World::default(), &grid);
    let deeply_cut = |world: &World| {
        heights(world, &grid).iter().zip(&plain).filter(|(height, before)| **before - **height > 20 * 4096).count()
    };
    let [young, dry] =
        [(50, 0), (0, 50)].map(|(rivers, age)| World::new(Seed(1234), with_water(Params::default(), rivers, age)));
    assert!(young.rivers().len() > 50 && deeply_cut(&young) < 100, "{}", deeply_cut(&young));
    assert!(dry.rivers().is_empty() && dry.lakes().is_empty() && deeply_cut(&dry) > 1000);
    let samples = Cpu::new().fill(&dry, &grid, Layer::Samples);
    assert!(!samples.as_samples().unwrap().iter().any(|sample| sample.biome().is_fresh_water()));
}

fn an_endless_world_has_no_rivers() {
    let [plain, asked] = [0, 50].map(|value| World::new(Seed(7), with_water(Preset::Endless.params(), value, value)));
    assert!(!asked.params().has_rivers() && asked.is_prepared() && asked.rivers().is_empty());
    assert_eq!(Cpu::new().digest(&asked), Cpu::new().digest(&plain));
}
