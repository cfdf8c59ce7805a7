//! What the land must be like.

use std::collections::HashSet;

use isoterra::{Biome, Cpu, Grid, Height, Layer, Param, Params, Position, Preset, Seed, Stream, World};

use crate::support::{deviation, heights, mean, random_params, square, streaks, sweep, undrained};

crate::tests![
    fbm_shows_no_plaid,
    mountain_sides_show_no_plaid,
    the_land_share_is_the_one_asked_for,
    endless_has_its_land_share_over_thousands_of_kilometres,
    no_value_leaves_its_bound,
    the_ground_has_no_steps_or_spikes,
    endless_is_as_detailed_far_out,
    #[slow]
    every_parameter_shows_over_its_whole_range,
    the_extent_changes_no_integer,
    the_presets_hold_every_natural_biome,
    spawn_points_are_walkable,
    slopes_normals_and_meshes_follow_the_heights,
];

fn summit(world: &World) -> Position {
    let grid = Grid::island(257, 257).unwrap();
    let top = heights(world, &grid).into_iter().zip(0..).max().unwrap().1;
    grid.position(top % 257, top / 257)
}

fn fbm_shows_no_plaid() {
    for seed in 0..4 {
        let fbm =
            Cpu::new().fill(&World::new(Seed(seed), Preset::Island), &square(-65536, -65536, 128, 1025), Layer::Fbm);
        let mut values: Vec<f64> = fbm.as_u16().unwrap().iter().map(|value| f64::from(*value)).collect();
        let figures = streaks(&values, 1025);
        println!("fbm streaks, seed {seed}: {figures:.3?}");
        assert!(figures.iter().all(|figure| *figure < 0.3), "{figures:?}");

        // The figure can fail: one step of error in some columns is enough.
        values
            .iter_mut()
            .enumerate()
            .for_each(|(index, value)| *value += f64::from(isoterra::hash2((index % 1025) as i32, 0, 0) & 1));
        assert!(streaks(&values, 1025)[0] > 0.3);
    }
}

fn mountain_sides_show_no_plaid() {
    for (seed, preset) in [(1234, Preset::Island), (1, Preset::Island), (2, Preset::Alpine), (3, Preset::Alpine)] {
        let world = World::new(Seed(seed), preset);
        let top = summit(&world);
        // 63 steps too, since a spacing that divides the cells can hide coarse positions.
        for spacing in [64, 63] {
            let values: Vec<f64> = heights(&world, &square(top.x + 12_800, top.y + 12_800, spacing, 1025))
                .iter()
                .map(|height| f64::from(*height) / 256.0)
                .collect();
            let figures = streaks(&values, 1025);
            println!("mountain streaks, {world:?}: {figures:.3?}");
            assert!(figures.iter().all(|figure| *figure < 0.3), "{world:?}: {figures:?}");
        }
    }
}

fn land_percent(heights: &[i32]) -> f64 {
    100.0 * heights.iter().filter(|height| **height >= 0).count() as f64 / heights.len() as f64
}

/// It checks the edge and the peaks too, since it has the grids.
fn the_land_share_is_the_one_asked_for() {
    let grid = Grid::island(513, 513).unwrap();
    for preset in [Preset::Island, Preset::Classic, Preset::Archipelago, Preset::Alpine] {
        let (mut worst, mut peaks, mut deepest) = (0.0_f64, Vec::new(), 0);
        for seed in 0..sweep(20, 200) {
            let world = World::new(Seed(seed), preset);
            let heights = heights(&world, &grid);
            worst = worst.max((land_percent(&heights) - f64::from(preset.params().get(Param::Land))).abs());
            let peak = *heights.iter().max().unwrap();
            peaks.push(peak / 4096);
            deepest = deepest.min(*heights.iter().min().unwrap() / 4096);
            if preset != Preset::Classic {
                assert!(
                    (0..513).flat_map(|k| [k, k * 513, k * 513 + 512, 512 * 513 + k]).all(|index| heights[index] < 0),
                    "land at the edge of {world:?}"
                );
                assert!(heights.iter().filter(|height| **height > peak - 256).count() <= 3, "a flat top in {world:?}");
            }
        }
        peaks.sort();
        println!(
            "{preset}: land within {worst:.2} points, peaks {} to {} m (median {}), sea to {deepest} m",
            peaks[0],
            peaks[peaks.len() - 1],
            peaks[peaks.len() / 2]
        );
        assert!(worst < 1.0, "{preset}: {worst}");
    }
    for land in [1, 10, 60, 99] {
        let share =
            land_percent(&heights(&World::new(Seed(land), Params::default().with(Param::Land, land).unwrap()), &grid));
        assert!((share - f64::from(land)).abs() < 1.0, "{share} for {land}");
    }
}

fn endless_has_its_land_share_over_thousands_of_kilometres() {
    let (grid, wanted) =
        (square(-256_000_123, -256_000_456, 1_000_003, 513), f64::from(Preset::Endless.params().get(Param::Land)));
    let errors = (0..sweep(6, 200))
        .map(|seed| (land_percent(&heights(&World::new(Seed(seed), Preset::Endless), &grid)) - wanted).abs());
    let worst = errors.fold(0.0, f64::max);
    println!("endless: land within {worst:.2} points");
    assert!(worst < 2.0, "{worst}");
}

fn no_value_leaves_its_bound() {
    let mut random = Stream::from_state(31);
    let towering = [Param::Mountains, Param::Hills, Param::Erosion, Param::Roughness, Param::Cliffs]
        .into_iter()
        .fold(Preset::Endless.params(), |params, param| params.with(param, 100).unwrap());
    for round in 0..sweep(60, 600) {
        let world =
            World::new(Seed(round), if round % 4 == 0 { towering } else { undrained(random_params(&mut random)) });
        let grid = square(-1_400_000, -1_400_000, if world.params().is_endless() { 170_003 } else { 21_875 }, 129);
        for sample in Cpu::new().fill(&world, &grid, Layer::Samples).as_samples().unwrap() {
            assert!(Height::MIN < sample.height() && sample.height() < Height::MAX, "{world:?}");
            assert_eq!(sample.biome().is_water(), !sample.height().is_land());
        }
        let splat = Cpu::new().fill(&world, &grid, Layer::Splat);
        assert!(
            splat.bytes().chunks(4).all(|weights| weights.iter().map(|weight| u32::from(*weight)).sum::<u32>() == 255)
        );
    }
}

/// A seam would show as a jump between positions one step apart.
fn the_ground_has_no_steps_or_spikes() {
    for (seed, preset) in [(1234, Preset::Island), (2, Preset::Alpine), (3, Preset::Archipelago), (4, Preset::Classic)]
    {
        let world = World::new(Seed(seed), preset);
        let top = summit(&world);
        for part in 0..sweep(4, 16) as i32 {
            let start = |centre: i32| centre + (part - 2) * 131_072;
            for (x, y, width, height) in [(start(top.x), top.y, 131_073, 2), (top.x, start(top.y), 2, 131_073)] {
                let region = isoterra::Region { corner: Position { x, y }, width: width - 1, height: height - 1 };
                let line = heights(
                    &world,
                    &Grid::new(region, width, height).unwrap().window(0..width - 1, 0..height - 1).unwrap(),
                );
                let jump = line.windows(2).map(|pair| pair[0].abs_diff(pair[1])).max().unwrap();
                // One step along a 45° slope rises 32. This is 10 cm.
                assert!(jump < 410, "{jump} in {world:?}");
            }
        }
    }
}

fn endless_is_as_detailed_far_out() {
    let world = World::new(Seed(1234), Preset::Endless);
    // The typical bend of land at 1 m a sample, over many places.
    let detail = |centre: i32| {
        let patches = (0..900).map(|index| {
            heights(&world, &square(centre + index % 30 * 700_001, -centre + index / 30 * 700_001, 128, 9))
        });
        let bends = patches.filter(|patch| patch[40] > 0).map(|patch| {
            patch
                .chunks(9)
                .flat_map(|row| row.windows(3))
                .map(|run| f64::from((run[0] - 2 * run[1] + run[2]).abs()))
                .sum::<f64>()
                .ln_1p()
        });
        mean(&bends.collect::<Vec<_>>())
    };
    let (near, far) = (detail(0), detail(1_280_000_000));
    assert!(near > 5.0 && (near - far).abs() < 0.2, "{near} and {far}");
}

fn every_parameter_shows_over_its_whole_range() {
    for param in Param::all().filter(|param| *param != Param::Extent) {
        let (low, high) = param.range().into_inner();
        let stops = (high - low).min(if matches!(param, Param::Rivers | Param::Age) { 2 } else { 5 });
        let map = |stop: u32| {
            let world =
                World::new(Seed(1234), Params::default().with(param, low + (high - low) * stop / stops).unwrap());
            // The last octaves have cells of 12 to 50 m, so they need a closer look.
            let side = if param == Param::Octaves { 1025 } else { 513 };
            Cpu::new().fill(&world, &Grid::island(side, side).unwrap(), Layer::Map)
        };
        let maps: Vec<_> = (0..=stops).map(map).collect();
        for (stop, pair) in maps.windows(2).enumerate() {
            let changed = pair[0]
                .bytes()
                .chunks(4)
                .zip(pair[1].bytes().chunks(4))
                .filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8))
                .count();
            assert!(changed > 1000, "{param:?} changes {changed} pixels after stop {stop}");
        }
    }
}

fn the_extent_changes_no_integer() {
    let (large, small) =
        (World::default(), World::new(Seed(1234), Params::default().with(Param::Extent, 1024).unwrap()));
    assert_eq!(Cpu::new().digest(&large), Cpu::new().digest(&small));
    let at = large.position(1600.0, -320.0).unwrap();
    assert_eq!(small.position(100.0, -20.0), Ok(at));
    assert_eq!(small.metres(small.height(at)) * 16.0, large.metres(large.height(at)));
}

fn the_presets_hold_every_natural_biome() {
    let biomes = |seed, preset| {
        Cpu::new()
            .fill(&World::new(Seed(seed), preset), &Grid::island(257, 257).unwrap(), Layer::Biome)
            .bytes()
            .iter()
            .copied()
            .collect::<HashSet<u8>>()
    };
    assert!(biomes(1234, Preset::Island).len() >= 10);
    let all: HashSet<u8> = Preset::all().flat_map(|preset| (0..4).flat_map(move |seed| biomes(seed, preset))).collect();
    assert_eq!(all, Biome::all().filter(|biome| *biome != Biome::Earth).map(Biome::id).collect());
}

fn spawn_points_are_walkable() {
    let mut places = Vec::new();
    let seeds = |preset: Preset| if preset.params().has_drainage() { sweep(2, 50) } else { sweep(10, 200) };
    for (preset, seed) in Preset::all().flat_map(|preset| (0..seeds(preset)).map(move |seed| (preset, seed))) {
        let world = World::new(Seed(seed), preset);
        let spawn = world.spawn().unwrap();
        assert!(world.metres(world.height(spawn)) >= 3.0 && world.normal(spawn).to_f32()[1] > 0.96, "{world:?}");
        assert_eq!((World::from(world.code()).spawn(), world.water(spawn)), (Some(spawn), None));
        places.push(world.position_metres(spawn).0);
    }
    assert!(deviation(&places) > 1000.0);
}

fn slopes_normals_and_meshes_follow_the_heights() {
    let world = World::default();
    let top = summit(&world);
    let grid = square(top.x + 9000, top.y - 9000, 64, 33);
    let (mesh, colours) = (Cpu::new().mesh(&world, &grid).unwrap(), Cpu::new().fill(&world, &grid, Layer::Normal));
    for index in (0..33 * 33).step_by(7) {
        let at = grid.position(index as u32 % 33, index as u32 / 33);
        let height = |dx, dy| world.metres(world.height(Position { x: at.x + dx, y: at.y + dy }));
        let (east, south) = (height(64, 0) - height(-64, 0), height(0, 64) - height(0, -64));
        assert!((f64::from(world.slope(at).steepest()) / 4096.0 - east.hypot(south)).abs() < 1e-3);
        let exact = [-east, 1.0, -south].map(|part| (part / (1.0 + east * east + south * south).sqrt()) as f32);
        assert!((0..3).all(|axis| (world.normal(at).to_f32()[axis] - exact[axis]).abs() < 1e-3));
        assert_eq!((mesh.normals[index], mesh.positions[index][1]), (world.normal(at).to_f32(), height(0, 0) as f32));
        // Green is north.
        let expected = [exact[0], -exact[2], exact[1]].map(|part| (part + 1.0) * 127.5);
        assert!((0..3).all(|axis| (f32::from(colours.bytes()[4 * index + axis]) - expected[axis]).abs() < 0.7));
    }
    for triangle in mesh.indices.chunks(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[triangle[corner] as usize]);
        assert!((b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]) > 0.0, "a triangle faces down");
    }
}
