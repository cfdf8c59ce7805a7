//! Trees, shrubs and boulders, and a game's own scatter.

use std::{collections::HashSet, f64::consts::TAU};

use isoterra::{
    Backend, Biome, Class, Cpu, InputError, Kind, Object, Param, Position, Preset, Region, Scatter, Seed, Stream, World,
};
use pollster::block_on;

use crate::support::{GPU, gpu_backends, random_params, sweep, undrained, wild};

crate::tests![
    every_backend_scatters_alike: GPU,
    any_split_of_a_region_gives_the_objects_of_the_whole,
    objects_keep_their_distance_and_stand_on_dry_sound_ground,
    the_pattern_shows_no_grid,
    kinds_follow_the_biomes_and_trees_the_forest_layer,
    a_smaller_island_has_fewer_trees_and_not_smaller_ones,
    a_game_scatters_its_own_things,
];

/// A square of position steps.
pub fn square(x: i32, y: i32, side: u32) -> Region {
    Region { corner: Position { x, y }, width: side, height: side }
}

/// A wooded valley of `wild`, with rivers, a lake's shore and cliffs.
const VALLEY: Region = Region { corner: Position { x: 100_000, y: -20_000 }, width: 140_000, height: 140_000 };

fn with_extent(extent: u32) -> World {
    World::new(Seed(1234), Preset::Island.params().with(Param::Extent, extent).unwrap())
}

pub fn sorted(objects: impl IntoIterator<Item = Object>) -> Vec<Object> {
    let mut objects: Vec<Object> = objects.into_iter().collect();
    objects.sort_by_key(|object| object.id);
    objects
}

/// The least distance between two positions, in steps.
pub fn least_distance(positions: impl Iterator<Item = Position>) -> f64 {
    let mut positions: Vec<Position> = positions.collect();
    positions.sort_by_key(|at| at.x);
    let mut least = f64::MAX;
    for (index, at) in positions.iter().enumerate() {
        for other in &positions[index + 1..] {
            if f64::from(other.x - at.x) >= least {
                break;
            }
            least = least.min(f64::from(other.x - at.x).hypot(f64::from(other.y - at.y)));
        }
    }
    least
}

fn every_backend_scatters_alike() {
    let mut random = Stream::from_state(12);
    let endless = World::new(Seed(3), Preset::Endless);
    let mut cases = vec![
        (wild().clone(), square(110_000, 8_000, 30_000)),
        (endless.clone(), square(Position::LIMIT - 15_000, -Position::LIMIT, 15_000)),
        (endless, square(-9_000, -9_000, 18_000)),
        (with_extent(16), square(0, -700_000, 500_000)),
        (with_extent(1_000_000), square(240_000, -560_000, 3_000)),
    ];
    for _ in 0..sweep(4, 60) {
        let world = World::new(
            Seed(random.next_u32()),
            undrained(random_params(&mut random)).with(Param::Extent, 16_384).unwrap(),
        );
        let at = world.spawn().unwrap_or_default();
        cases.push((world, square(at.x, at.y, 12_000)));
    }
    let mut total = 0;
    for (world, region) in cases {
        let expected: Vec<Object> = world.objects(region).collect();
        for backend in gpu_backends().into_iter().chain([Backend::Reference, Backend::Cpu(Cpu::new())]) {
            assert!(block_on(backend.objects(&world, region).collect()).unwrap() == expected, "{world:?} on {backend}");
        }
        total += expected.len();
    }
    assert!(total > 1000, "{total}");
}

fn any_split_of_a_region_gives_the_objects_of_the_whole() {
    splits_give_the_whole(wild(), square(110_000, -10_000, 40_000));
    splits_give_the_whole(
        &World::new(Seed(20_261_002), Preset::Endless),
        square(-Position::LIMIT, 2_040_000_000, 40_000),
    );
}

pub fn splits_give_the_whole(world: &World, whole: Region) {
    let mut random = Stream::from_state(13);
    let expected = sorted(world.objects(whole));
    assert!(expected.len() > 300);
    for round in 0..6 {
        // Every second cut runs through an object, which only one side may have.
        let Position { x, y } = expected[random.below(expected.len() as u32) as usize].position;
        let (west, north) = (x.abs_diff(whole.corner.x) + round % 2, y.abs_diff(whole.corner.y) + round % 2);
        let columns = [(0, west), (west as i32, whole.width - west)];
        let rows = [(0, north), (north as i32, whole.height - north)];
        let parts = columns.iter().flat_map(|&(left, width)| {
            rows.map(|(top, height)| Region {
                corner: Position { x: whole.corner.x + left, y: whole.corner.y + top },
                width,
                height,
            })
        });
        assert!(sorted(parts.flat_map(|part| world.objects(part))) == expected, "cut at {x}, {y}");
    }
}

fn objects_keep_their_distance_and_stand_on_dry_sound_ground() {
    let (world, objects) = (wild(), sorted(wild().objects(VALLEY)));
    assert!(objects.len() > 8000 && objects.windows(2).all(|pair| pair[0].id < pair[1].id));
    let least = least_distance(objects.iter().map(|object| object.position)) * world.metres_per_step();
    assert!((Object::SPACING_METRES..Object::SPACING_METRES + 0.05).contains(&least), "{least}");
    for object in &objects {
        let degrees = (f64::from(world.slope(object.position).steepest()) / 4096.0).atan().to_degrees();
        assert!(world.water(object.position).is_none() && degrees < 42.01, "{object:?} at {degrees}°");
        assert!(
            object.height == world.height(object.position) && object.yaw < 360 && object.id < 1 << 53,
            "{object:?}"
        );
        assert!((0.5..=27.0).contains(&world.size_metres(object)), "{object:?}");
    }
    // The valley does have water and cliffs to stay out of.
    let places: Vec<_> = Scatter::new(world, 10.0, 0).unwrap().places(VALLEY).collect();
    assert!(places.iter().filter(|place| place.water.is_some()).count() > 20);
    assert!(places.iter().filter(|place| world.slope(place.position).steepest() > 4096).count() > 100);
}

/// The strongest wave in some positions, along each axis and diagonal, with any period from 1.2 to 5.5 m
/// at the default extent. Positions with no order give about 1 for each wave, and so up to 10 or so in all.
fn strongest_wave(positions: &[Position]) -> f64 {
    let power = |period: i32, [east, south]: [i32; 2]| {
        let mut counts = vec![0.0; period as usize];
        positions.iter().for_each(|at| counts[(east * at.x + south * at.y).rem_euclid(period) as usize] += 1.0);
        let waves = counts
            .iter()
            .zip(0..)
            .map(|(count, phase)| (count, (TAU * f64::from(phase) / f64::from(period)).sin_cos()));
        let (sine, cosine) =
            waves.fold((0.0, 0.0), |sum: (f64, f64), (count, wave)| (sum.0 + count * wave.0, sum.1 + count * wave.1));
        (sine * sine + cosine * cosine) / positions.len() as f64
    };
    (150..700).flat_map(|period| [[1, 0], [0, 1], [1, 1], [1, -1]].map(|axis| power(period, axis))).fold(0.0, f64::max)
}

fn the_pattern_shows_no_grid() {
    let trees =
        World::default().objects(square(200_000, -760_000, 200_000)).filter(|it| it.kind.class() == Class::Tree);
    let trees: Vec<Position> = trees.map(|tree| tree.position).collect();
    assert!(trees.len() > 20_000 && strongest_wave(&trees) < 20.0, "{} in {}", strongest_wave(&trees), trees.len());
    // The measure finds a grid that each tree is drawn only a tenth of the way towards.
    let drawn = |steps: i32| steps - (steps.rem_euclid(400) - 200) / 10;
    assert!(
        strongest_wave(&trees.iter().map(|at| Position { x: drawn(at.x), y: drawn(at.y) }).collect::<Vec<_>>()) > 100.0
    );
}

fn kinds_follow_the_biomes_and_trees_the_forest_layer() {
    let dry = World::new(Seed(5), Preset::Archipelago.params().with(Param::Moisture, 40).unwrap());
    let (mut found, mut densities) = (Vec::new(), [0; 2]);
    for world in [World::default(), World::new(Seed(5), Preset::Archipelago), dry] {
        for (column, row) in (-12..12).flat_map(|column| (-12..12).map(move |row| (column, row))) {
            for object in world.objects(square(column * 70_000, row * 70_000, 5_000)) {
                found.push((world.biome(object.position), object.kind));
                if object.kind.class() == Class::Tree {
                    let forest = world.cover(object.position).forest;
                    assert!(forest > 0, "{object:?}");
                    densities[usize::from(forest > 127)] += 1;
                }
            }
        }
    }
    let commonest_tree = |biome: Biome| {
        let trees = Kind::all().filter(|kind| kind.class() == Class::Tree);
        trees.max_by_key(|kind| found.iter().filter(|each| **each == (biome, *kind)).count()).unwrap()
    };
    assert_eq!(
        [Biome::Taiga, Biome::Forest, Biome::Savanna].map(commonest_tree),
        [Kind::Spruce, Kind::Oak, Kind::Acacia]
    );
    assert_eq!(found.iter().map(|each| each.1).collect::<HashSet<_>>().len(), Kind::Cactus as usize);
    assert!(densities[0] > 100 && densities[1] > 5 * densities[0], "{densities:?}");
}

fn a_smaller_island_has_fewer_trees_and_not_smaller_ones() {
    let wood = square(240_000, -620_000, 60_000);
    let measure = |extent: u32| {
        let world = with_extent(extent);
        let oaks: Vec<Object> = world.objects(wood).filter(|object| object.kind == Kind::Oak).collect();
        assert!(
            least_distance(oaks.iter().map(|oak| oak.position)) * world.metres_per_step() >= Object::SPACING_METRES
        );
        (oaks.len() as f64, oaks.iter().map(|oak| world.size_metres(oak)).sum::<f64>() / oaks.len() as f64)
    };
    let ((many, size), (few, small_size)) = (measure(16_384), measure(4096));
    assert!(
        (12.0..20.0).contains(&(many / few)) && (small_size / size - 1.0).abs() < 0.1,
        "{many} of {size}, {few} of {small_size}"
    );

    // Past the stated range, they are those of its end, rescaled.
    let [least, half] = [1024, 512].map(with_extent);
    let objects = sorted(least.objects(Region::ISLAND));
    assert!(
        objects == sorted(half.objects(Region::ISLAND))
            && half.size_metres(&objects[0]) * 2.0 == least.size_metres(&objects[0])
    );
}

fn a_game_scatters_its_own_things() {
    let world = World::new(Seed(3), Preset::Endless);
    for spacing in [1.0, 23.7, 8192.0] {
        let side = (spacing * 128.0 * 60.0) as u32;
        let places =
            |purpose, region| Scatter::new(&world, spacing, purpose).unwrap().places(region).collect::<Vec<_>>();
        let whole = square(Position::LIMIT - side as i32, -(side as i32) / 2, side);
        let all = places(1, whole);
        assert!((1000..1400).contains(&all.len()), "{} at {spacing}", all.len());
        assert!(least_distance(all.iter().map(|place| place.position)) / 128.0 >= spacing);
        assert_eq!(all.iter().map(|place| place.id).collect::<HashSet<_>>().len(), all.len());
        assert!(all.iter().all(|place| place.sample == world.sample(place.position) && place.cover == world.cover(place.position)));
        let half = Region { width: side / 2, ..whole };
        assert!(places(1, half).iter().eq(all.iter().filter(|place| half.holds(place.position))));
        assert!(
            places(2, whole).iter().filter(|other| all.iter().any(|own| own.position == other.position)).count() < 3
        );
    }
    for spacing in [0.99, -5.0, 8193.0, f64::NAN, f64::INFINITY] {
        let error = Scatter::new(&world, spacing, 0).unwrap_err();
        assert!(matches!(error, InputError::Spacing { .. }) && error.to_string().contains("from 1 to 8192"), "{error}");
    }
}
