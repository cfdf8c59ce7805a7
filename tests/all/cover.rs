//! The paint, the forest, and the layers of slope and temperature.

use isoterra::{Biome, Cpu, Grid, Layer, Param, Preset, Seed, World};

use crate::support::{Folder, Picture, mean, square, sweep, wild};

crate::tests![
    the_layers_hold_what_point_queries_give_at_any_spacing,
    steep_ground_is_not_grass_and_gentle_ground_is_not_rock,
    paint_blends_across_the_borders_of_biomes,
    woods_have_clearings_edges_and_a_tree_line,
    the_slope_layer_is_the_angle_of_the_heights,
    the_program_writes_each_layer,
];

fn the_layers_hold_what_point_queries_give_at_any_spacing() {
    let small = World::new(Seed(1234), Preset::Island.params().with(Param::Extent, 4096).unwrap());
    for (world, spacing) in [(wild(), 50_001), (wild(), 37), (&World::default(), 9_001)] {
        let grid = square(100_000 - 20 * spacing as i32, 20_000 - 20 * spacing as i32, spacing, 41);
        let [paint, forest, temperature] =
            [Layer::Paint, Layer::Forest, Layer::Temperature].map(|layer| Cpu::new().fill(world, &grid, layer));
        for (index, weights) in paint.bytes().chunks(4).enumerate() {
            let at = grid.position(index as u32 % 41, index as u32 / 41);
            let cover = world.cover(at);
            assert_eq!(weights, [cover.grass, cover.rock, cover.sand, cover.snow], "{at:?}");
            assert_eq!(weights.iter().map(|weight| u32::from(*weight)).sum::<u32>(), 255);
            assert_eq!(
                [forest.bytes()[index], temperature.bytes()[index]],
                [cover.forest, world.sample(at).temperature()]
            );
            assert!(world.water(at).is_none() || cover.forest == 0, "forest in the water at {at:?}");
        }
    }
    let grid = Grid::island(33, 33).unwrap();
    assert!(Cpu::new().fill(&small, &grid, Layer::Paint) == Cpu::new().fill(&World::default(), &grid, Layer::Paint));
}

fn steep_ground_is_not_grass_and_gentle_ground_is_not_rock() {
    let presets = [Preset::Island, Preset::Alpine, Preset::Archipelago, Preset::Endless];
    let seeds = [1234, 7, 42].into_iter().chain(100..).take(sweep(2, 8) as usize);
    let worlds = seeds.flat_map(|seed| presets.map(|preset| World::new(Seed(seed), preset)));
    for world in worlds.chain([wild().clone()]) {
        let grid = Grid::island(181, 181).unwrap();
        let (mut steep_grass, mut gentle_rock) = (Vec::new(), Vec::new());
        for at in
            (0..181 * 181).map(|index| grid.position(index % 181, index / 181)).filter(|at| world.water(*at).is_none())
        {
            let (slope, cover) = (world.slope(at).steepest(), world.cover(at));
            // 45° and 10°.
            steep_grass.extend((slope > 4096).then_some(f64::from(cover.grass > 127)));
            gentle_rock.extend((slope < 722).then_some(f64::from(cover.rock > 127)));
        }
        let shares = [mean(&steep_grass), mean(&gentle_rock)];
        println!(
            "{world:?}: {:.1}% of steep ground is grass, and {:.1}% of gentle ground is rock",
            100.0 * shares[0],
            100.0 * shares[1]
        );
        // Gentle rock includes the bare ground above the turf line, of which `alpine` has much.
        assert!(steep_grass.len() > 50 && shares[0] < 0.1 && shares[1] < 0.16, "{world:?}: {shares:?}");
    }
}

fn paint_blends_across_the_borders_of_biomes() {
    // Pairs of samples half a metre apart, on rows that cross the island.
    let (world, mut jumps) = (World::default(), [Vec::new(), Vec::new()]);
    for row in -10..10 {
        let grid = Grid::new(world.region(-6000.0, f64::from(row) * 600.0, 12_000.0, 1.0).unwrap(), 24_001, 2).unwrap();
        let [biomes, paint, splat] =
            [Layer::Biome, Layer::Paint, Layer::Splat].map(|layer| Cpu::new().fill(&world, &grid, layer));
        for (index, pair) in biomes.bytes()[..24_001].windows(2).enumerate() {
            if pair[0] != pair[1] && pair.iter().all(|id| *id >= Biome::Beach.id()) {
                for (layer, jumps) in [&paint, &splat].into_iter().zip(&mut jumps) {
                    let weights = &layer.bytes()[4 * index..][..8];
                    jumps.push(f64::from((0..4).map(|part| weights[part].abs_diff(weights[part + 4])).max().unwrap()));
                }
            }
        }
    }
    let [paint, splat] = jumps.map(|jumps| mean(&jumps.iter().map(|jump| f64::from(*jump > 64.0)).collect::<Vec<_>>()));
    assert!(paint < 0.02 && splat > 0.3, "hard borders: {paint} of the paint's, and {splat} of the splat's");
}

fn woods_have_clearings_edges_and_a_tree_line() {
    let (world, grid) = (World::default(), Grid::island(513, 513).unwrap());
    let [samples, forest] = [Layer::Samples, Layer::Forest].map(|layer| Cpu::new().fill(&world, &grid, layer));
    let share = |biomes: &[Biome], densities: std::ops::RangeInclusive<u8>| {
        let pairs = samples.as_samples().unwrap().iter().zip(forest.bytes());
        let inside = pairs.filter(|(sample, _)| biomes.contains(&sample.biome()));
        mean(&inside.map(|(_, density)| f64::from(densities.contains(density))).collect::<Vec<_>>())
    };
    let woods = [Biome::Forest, Biome::Rainforest];
    let shares = [share(&woods, 0..=30), share(&woods, 31..=224), share(&woods, 225..=255)];
    assert!(shares[0] > 0.04 && shares[1] > 0.1 && shares[2] > 0.4, "clearings, edges and closed wood: {shares:?}");
    assert!(share(&[Biome::Snow], 0..=0) == 1.0 && share(&[Biome::Tundra], 0..=127) > 0.9);
}

fn the_slope_layer_is_the_angle_of_the_heights() {
    let world = World::default();
    let mut seen = std::collections::HashSet::new();
    for [x, y] in [[400_000, 150_000], [-182_784, -631_168], [300_000, 100_000]] {
        let grid = square(x, y, 64, 65);
        for (index, value) in (0..).zip(Cpu::new().fill(&world, &grid, Layer::Slope).bytes()) {
            let slope = world.slope(grid.position(index % 65, index / 65));
            let degrees = (f64::from(slope.east).hypot(slope.south.into()) / 4096.0).atan().to_degrees();
            assert!((f64::from(*value) * 90.0 / 255.0 - degrees).abs() < 0.3, "{value} for {degrees}°");
            seen.insert(*value);
        }
    }
    assert!(seen.len() > 100, "{}", seen.len());
}

fn the_program_writes_each_layer() {
    let (folder, grid) = (Folder::new(), Grid::island(65, 65).unwrap());
    for layer in [Layer::Paint, Layer::Forest, Layer::Slope, Layer::Temperature] {
        folder.run(&format!("export -o a.png --size 65 --backend cpu --layer {layer}"));
        assert!(
            Picture::decode(&folder.read("a.png")).bytes == Cpu::new().fill(&World::default(), &grid, layer).bytes()
        );
    }
    let (facts, world) = (folder.json("sample 2600 -4600"), World::default());
    let cover = world.cover(world.position(2600.0, -4600.0).unwrap());
    assert!(facts["paint"][1] == cover.rock && facts["forest"] == cover.forest, "{facts}");
}
