//! Edited worlds: that every backend makes the same ones, and that each edit does what it says.

use isoterra::{
    Backend, Biome, Cpu, Edit, Grid, Ground, Height, InputError, Lake, Layer, Life, Param, Position, Preset, Region,
    Seed, Stream, Stride, WalkLog, Waypoint, World,
};
use pollster::block_on;

use crate::support::{GPU, agree, cpu_backends, fill, gpu_backends, gpus_for_long_work, heights, square, sweep, wild};

crate::tests![
    edited_worlds_agree_on_every_simd_level,
    edited_worlds_agree_on_every_adapter: GPU,
    every_backend_finds_the_same_water_after_edits: GPU,
    tiles_meshes_and_grounds_have_the_edited_heights,
    a_pad_is_level_to_the_bit_even_over_a_river,
    ground_beyond_an_edits_reach_keeps_its_bits,
    no_pile_of_edits_leaves_the_range_of_heights,
    a_path_keeps_its_grade_and_has_no_crack_at_a_bend,
    pads_and_paths_are_bare_earth,
    a_dam_makes_a_lake_and_a_cut_drains_one,
    a_dug_pit_is_not_silted_up_and_distant_water_stays,
    a_road_across_a_lake_leaves_water_on_both_sides,
    a_dam_leaves_the_woods_of_other_valleys_alone,
    without_rivers_no_silt_settles_behind_an_edit,
    a_path_of_crowded_points_is_the_path_of_a_few,
    edits_that_no_world_can_have_are_refused,
    a_log_and_a_life_know_their_worlds_edits,
];

/// A metre in position steps, and in height steps.
pub const METRE: i32 = 128;
pub const UP: i32 = 4096;

pub fn at(east: i32, south: i32) -> Position {
    Position { x: east * METRE, y: south * METRE }
}

pub fn pad(at: Position, radius: u32, height: Height) -> Edit {
    Edit::Flatten { at, radius: radius * METRE as u32, height }
}

pub fn path(points: &[Position], width: u32) -> Edit {
    Edit::Path { points: points.iter().map(|at| Waypoint::from(*at)).collect(), width: width * METRE as u32 }
}

pub fn distance(a: Position, b: Position) -> f64 {
    f64::from(a.x.abs_diff(b.x)).hypot(a.y.abs_diff(b.y).into())
}

/// Every position of a grid, with its height.
fn surveyed(world: &World, grid: &Grid) -> Vec<(Position, i32)> {
    (0..)
        .zip(heights(world, grid))
        .map(|(index, height)| (grid.position(index % grid.width(), index / grid.width()), height))
        .collect()
}

/// Edits of every kind within `reach` steps of a place, with sizes up to that and heights up to `tallest`.
fn random_edits(random: &mut Stream, count: u32, middle: Position, reach: u32, tallest: i32) -> Vec<Edit> {
    let place = |random: &mut Stream| {
        let [x, y] = [middle.x, middle.y].map(|middle| middle + random.below(2 * reach) as i32 - reach as i32);
        Position { x, y }
    };
    let edit = |_| {
        let size = 16 + (random.below(reach / 2) >> random.below(6));
        let change = random.below(2 * tallest as u32) as i32 - tallest;
        let height = Height(change.clamp(Height::MIN.0, Height::MAX.0));
        let edit = match random.below(5) {
            0 => Edit::Raise { at: place(random), radius: size, by: Height(change) },
            1 => Edit::Flatten { at: place(random), radius: size, height },
            2 => Edit::Pad { outline: (0..5).map(|_| place(random)).collect(), height }
                .with_edge(16.max(reach / 200).max(size / 4)),
            3 => return Edit::Dig { at: place(random), radius: size.min(131_072), by: Height(change / 8) },
            _ => {
                let point = |index| Waypoint { at: place(random), height: (index == 2).then_some(height) };
                Edit::Path { points: (0..4).map(point).collect(), width: 16.max(reach / 300).max(size / 4) }
            }
        };
        match random.below(6) {
            0 if !matches!(edit.plain(), Edit::Pad { .. }) => {
                edit.with_edge(16.max(size / 64).max(size.min(reach / 300)))
            }
            1 => edit.keeping(),
            _ => edit,
        }
    };
    (0..count).map(edit).collect()
}

/// A place on the largest river, well inland, and the way across it there as a vector of 100 m.
fn river_crossing() -> (Position, Height, [i32; 2]) {
    let river = wild().rivers().into_iter().find(|river| river.points[0].level.0 > 150 * UP).unwrap();
    let [point, next] = [0, 4].map(|step| river.points[river.points.len() / 3 + step]);
    let length = distance(point.position, next.position) / f64::from(100 * METRE);
    let across = [point.position.y - next.position.y, next.position.x - point.position.x];
    (point.position, point.level, across.map(|part| (f64::from(part) / length) as i32))
}

fn edited_worlds_agree(backends: &[Backend]) {
    let mut random = Stream::from_state(16);
    let far_out = Position { x: Position::LIMIT - 300_000, y: 300_000 - Position::LIMIT };
    let places = [
        (World::default(), at(0, 0), 1_000_000, 300 * UP),
        (World::default(), at(-1400, -4900), 30_000, 4095 * UP),
        (World::new(Seed(9), Preset::Endless), far_out, 200_000, 300 * UP),
        (wild().clone(), river_crossing().0, 40_000, 200 * UP),
    ];
    for (world, middle, reach, tallest) in places.iter().cycle().take(sweep(4, 40) as usize) {
        let mut edits = random_edits(&mut random, 40, *middle, *reach, *tallest);
        // One is made before the erosion, and the digs lie deep enough on each other to be summed.
        edits.push(Edit::Raise { at: *middle, radius: reach / 2, by: Height(20 * UP) }.eroded());
        let dig = |index| Edit::Dig {
            at: Position { x: middle.x + 97 * index, ..*middle },
            radius: reach / 9,
            by: Height(-999),
        };
        let world = world.with_edits(edits.into_iter().chain((0..20).map(dig))).unwrap();
        let corner = Position { x: middle.x - *reach as i32, y: middle.y - *reach as i32 };
        let grid = Grid::new(Region { corner, width: 2 * reach, height: 2 * reach }, 83, 61).unwrap();
        Layer::all().for_each(|layer| agree(backends, &world, &grid, layer));
        let region = Region { corner: *middle, width: 20_000, height: 20_000 };
        for backend in backends {
            assert_eq!(
                block_on(backend.objects(&world, region).collect()).unwrap(),
                world.objects(region).collect::<Vec<_>>()
            );
        }
    }
}

fn edited_worlds_agree_on_every_simd_level() {
    edited_worlds_agree(&cpu_backends());
}

fn edited_worlds_agree_on_every_adapter() {
    edited_worlds_agree(&gpu_backends());
}

fn every_backend_finds_the_same_water_after_edits() {
    Cpu::new().prepare(wild());
    let edits = random_edits(&mut Stream::from_state(3), 60, at(0, 0), 600_000, 200 * UP);
    let backends = [Backend::Reference, Backend::Cpu(Cpu::new())].into_iter().chain(gpus_for_long_work());
    let prepared = backends.map(|backend| {
        let world = wild().with_edits(edits.clone()).unwrap();
        assert!(!world.is_prepared());
        block_on(backend.prepare(&world)).unwrap();
        world
    });
    let worlds: Vec<World> = prepared.collect();
    assert!(worlds.iter().all(|world| world.stages.hydrology() == worlds[0].stages.hydrology()));
    assert!(worlds[0].stages.hydrology() != wild().stages.hydrology());
}

fn tiles_meshes_and_grounds_have_the_edited_heights() {
    let world = World::default()
        .with_edits(random_edits(&mut Stream::from_state(5), 200, at(0, 0), 900_000, 300 * UP))
        .unwrap();
    let whole = Grid::island(301, 301).unwrap();
    for layer in [Layer::Samples, Layer::Map] {
        let all = Cpu::new().fill(&world, &whole, layer);
        for (column, row) in (0..9).map(|index| (index % 3, index / 3)) {
            let tile = Cpu::new().fill(&world, &whole.tile(3, column, row).unwrap(), layer);
            let size = layer.bytes_per_sample();
            let rows = all.bytes().chunks(301 * size).skip(100 * row as usize).take(101);
            assert!(rows.flat_map(|bytes| &bytes[100 * column as usize * size..][..101 * size]).eq(tile.bytes()));
        }
    }

    let world = World::default().with_edits([pad(at(500, 200), 80, Height(77 * UP))]).unwrap();
    let mesh = Cpu::new().mesh(&world, &square(480 * METRE, 180 * METRE, 512, 9)).unwrap();
    assert!(mesh.positions.iter().all(|position| position[1] == 77.0));
    assert_eq!(Ground::for_walkers(&world).height(at(511, 207)), Height(77 * UP));
}

fn a_pad_is_level_to_the_bit_even_over_a_river() {
    let (crossing, level, _) = river_crossing();
    let mut random = Stream::from_state(1);
    let mut pads = vec![
        (wild().clone(), crossing, 40 * 128, Height(level.0 + 2001)),
        (wild().clone(), crossing, 9 * 128, Height(level.0 - 9001)),
    ];
    for _ in 0..sweep(40, 2000) {
        let (middle, radius) = (
            at(random.below(16_000) as i32 - 8000, 33),
            16 + (random.below(1 << 21) >> random.below(21)).min((1 << 21) - 16),
        );
        pads.push((World::default(), middle, radius, Height(random.below(4095 * 4096) as i32 + Height::MIN.0)));
    }
    for (world, middle, radius, height) in pads {
        let world = world.with_edits([Edit::Flatten { at: middle, radius, height }]).unwrap();
        let corner = Position { x: middle.x - radius as i32, y: middle.y - radius as i32 };
        let grid = Grid::new(Region { corner, width: 2 * radius, height: 2 * radius }, 33, 33).unwrap();
        for (at, found) in surveyed(&world, &grid).into_iter().filter(|(at, _)| distance(*at, middle) <= radius.into())
        {
            assert_eq!(found, height.0, "at {at:?}, in a pad of radius {radius}");
        }
    }
}

fn ground_beyond_an_edits_reach_keeps_its_bits() {
    let (world, middle) = (World::default(), at(-1400, -4900));
    let grid = square(middle.x - 40_000, middle.y - 40_000, 500, 161);
    let edits = [
        (Edit::Raise { at: middle, radius: 30_000, by: Height(3000 * UP) }, 30_000.0),
        (Edit::Flatten { at: middle, radius: 15_000, height: Height::MAX }, 30_000.0),
        (
            Edit::Path {
                points: vec![
                    middle.into(),
                    Waypoint { at: Position { x: middle.x + 1, ..middle }, height: Some(Height::MIN) },
                ],
                width: 8_000,
            },
            20_001.0,
        ),
    ];
    for (edit, reach) in edits {
        let edited = world.with_edits([edit]).unwrap();
        for layer in [Layer::Samples, Layer::Paint, Layer::Forest] {
            let [before, after] = [&world, &edited].map(|world| Cpu::new().fill(world, &grid, layer));
            let farthest = before.mismatches(&after).map(|it| distance(it.position, middle)).fold(0.0, f64::max);
            assert!(farthest <= reach && (layer != Layer::Samples || farthest > 0.95 * reach), "{farthest} of {reach}");
        }
    }
}

/// The tests run with overflow checks, so this also holds the formulas and the rivers to their ranges.
fn no_pile_of_edits_leaves_the_range_of_heights() {
    let mut random = Stream::from_state(8);
    let span = Height::MAX.0 - Height::MIN.0;
    for (by, end) in [(span, Height::MAX), (-span, Height::MIN)] {
        let pile = vec![Edit::Raise { at: at(0, 0), radius: 50_000, by: Height(by) }; Edit::MAX_COUNT];
        assert_eq!(World::default().with_edits(pile).unwrap().height(at(100, 100)), end);
    }
    for round in 0..sweep(4, 200) {
        let (world, reach) = (if round % 4 == 0 { World::default() } else { wild().clone() }, 1_000_000 >> (round % 5));
        let world = world.with_edits(random_edits(&mut random, 60, at(1000, 0), reach, span)).unwrap();
        let grid = square(1000 * METRE - reach as i32, -(reach as i32), reach / 64, 129);
        let mut places: Vec<Position> = surveyed(&world, &grid).into_iter().map(|(at, _)| at).collect();
        places.extend(world.rivers().iter().flat_map(|river| &river.points).step_by(3).map(|point| point.position));
        for at in places {
            let (height, water, _) = (world.sample(at).height(), world.water(at), world.cover(at));
            let is_in_range = (Height::MIN..=Height::MAX).contains(&height) && water <= Some(Height::MAX);
            assert!(is_in_range, "round {round} has {height:?} under {water:?} at {at:?}");
        }
    }
}

fn a_path_keeps_its_grade_and_has_no_crack_at_a_bend() {
    let (plain, ends) = (World::default(), [at(-1400, -4900), at(1600, -900)]);
    let world = plain.with_edits([pad(ends[0], 50, Height(30 * UP)), path(&ends, 6)]).unwrap();
    let (start, end) = (30 * UP, plain.height(ends[1]).0);
    let mut changes = Vec::new();
    for metre in 0..=1000 {
        let grade = start + (i64::from(end - start) * i64::from(metre) / 1000) as i32;
        // The middle line, and 2.5 m to each side of it.
        for aside in [-1, 0, 1] {
            let place = Position { x: ends[0].x + 384 * metre + 256 * aside, y: ends[0].y + 512 * metre - 192 * aside };
            assert!((world.height(place).0 - grade).abs() < UP / 200, "{metre} {aside}");
            changes.push(grade - plain.height(place).0);
        }
    }
    assert!(
        changes.iter().any(|change| *change > UP) && changes.iter().any(|change| *change < -UP),
        "it cuts and fills"
    );

    let point = |east, south, metres| Waypoint { at: at(east, south), height: Some(Height(metres * UP)) };
    let hairpin = Edit::Path { points: vec![point(-50, 0, 10), point(0, 0, 15), point(-40, 20, 20)], width: 1024 };
    let world = plain.with_edits([pad(at(0, 0), 200, Height(15 * UP)), hairpin]).unwrap();
    let heights = heights(&world, &square(-20 * METRE, -10 * METRE, 16, 241));
    let steps = heights.chunks(241).flat_map(|row| row.windows(2).map(|pair| pair[0] - pair[1]));
    let steepest = steps.chain(heights.iter().zip(&heights[241..]).map(|(a, b)| a - b)).map(i32::abs).max().unwrap();
    assert!(steepest < 16 * 32 * 2, "a step of {steepest} in an eighth of a metre");
}

fn pads_and_paths_are_bare_earth() {
    let (plain, middle) = (World::default(), Position { x: 260_000, y: -540_000 });
    let far = Position { x: middle.x + 400 * METRE, ..middle };
    let world = plain.with_edits([pad(middle, 60, plain.height(middle)), path(&[middle, far], 8)]).unwrap();
    let is_cleared = |at: Position| {
        distance(at, middle) <= 60.0 * 128.0 || ((middle.x..far.x).contains(&at.x) && at.y.abs_diff(middle.y) <= 512)
    };
    let region =
        Region { corner: Position { x: middle.x - 20_000, y: middle.y - 20_000 }, width: 80_000, height: 40_000 };
    let (felled, kept): (Vec<_>, Vec<_>) = plain.objects(region).partition(|object| is_cleared(object.position));
    let standing: Vec<_> = world.objects(region).collect();
    assert!(felled.len() > 100 && !standing.iter().any(|object| is_cleared(object.position)));
    for object in felled {
        let cover = world.cover(object.position);
        assert_eq!((world.biome(object.position), cover.forest, cover.rock, cover.sand), (Biome::Earth, 0, 72, 140));
    }
    let is_distant = |at: Position| distance(at, middle) > 121.0 * 128.0 && at.y.abs_diff(middle.y) > 21 * 128;
    assert!(kept.iter().filter(|object| is_distant(object.position)).all(|object| standing.contains(object)));
}

/// A dam 25 m high across the largest river.
fn dam() -> Edit {
    let (crossing, level, [east, south]) = river_crossing();
    let crest = Height(level.0 + 25 * UP);
    let bank = |side: i32| Waypoint {
        at: Position { x: crossing.x + side * east, y: crossing.y + side * south },
        height: Some(crest),
    };
    Edit::Path { points: vec![bank(-3), bank(3)], width: 24 * 128 }
}

/// A grid over the rectangle that holds a lake.
fn grid_over(lake: &Lake) -> Grid {
    let [xs, ys] =
        [|at: &Position| at.x, |at: &Position| at.y].map(|axis| lake.rings[0].iter().map(axis).collect::<Vec<_>>());
    let corner = Position { x: *xs.iter().min().unwrap(), y: *ys.iter().min().unwrap() };
    let [width, height] =
        [(&xs, corner.x), (&ys, corner.y)].map(|(all, least)| all.iter().max().unwrap().abs_diff(least));
    Grid::new(Region { corner, width, height }, 99, 99).unwrap()
}

fn a_dam_makes_a_lake_and_a_cut_drains_one() {
    let (crossing, dammed) = (river_crossing().0, wild().with_edits([dam()]).unwrap());
    let around = square(crossing.x - 300 * METRE, crossing.y - 300 * METRE, 512, 151);
    let lake_in = |world: &World, grid: &Grid| {
        fill(&Backend::Cpu(Cpu::new()), world, grid, Layer::Biome)
            .bytes()
            .iter()
            .filter(|id| **id == Biome::Lake.id())
            .count()
    };
    assert!(lake_in(wild(), &around) == 0 && lake_in(&dammed, &around) > 100, "{}", lake_in(&dammed, &around));

    // A cut from the middle of the largest lake that stands well above the sea, straight out to the sea.
    let lake = wild().lakes().into_iter().find(|lake| lake.level.0 > 20 * UP).unwrap();
    let grid = grid_over(&lake);
    let flooded = surveyed(wild(), &grid).into_iter().filter(|(at, _)| wild().water(*at) == Some(lake.level));
    let (deepest, bed) = flooded.min_by_key(|(_, height)| *height).unwrap();
    let ends = [(deepest, bed - UP), (Position { x: 8100 * METRE, ..deepest }, -5 * UP)];
    let points = ends.map(|(at, height)| Waypoint { at, height: Some(Height(height)) }).into();
    let drained = wild().with_edits([Edit::Path { points, width: 24 * 128 }]).unwrap();
    assert!(
        5 * lake_in(&drained, &grid) < lake_in(wild(), &grid),
        "{} of {}",
        lake_in(&drained, &grid),
        lake_in(wild(), &grid)
    );
}

fn a_dug_pit_is_not_silted_up_and_distant_water_stays() {
    let middle = wild().spawn().unwrap();
    let dug = wild().with_edits([Edit::Raise { at: middle, radius: 30 * 128, by: Height(-8 * UP) }]).unwrap();
    assert!((wild().height(middle).0 - dug.height(middle).0 - 8 * UP).abs() < UP / 4);
    let grid = Grid::island(513, 513).unwrap();
    let [before, after] = [wild(), &dug].map(|world| Cpu::new().fill(world, &grid, Layer::Height));
    let changed = before.mismatches(&after).count();
    assert!((1..100).contains(&changed), "{changed} samples changed");
}

fn a_road_across_a_lake_leaves_water_on_both_sides() {
    let lake = &wild().lakes()[0];
    let places = surveyed(wild(), &grid_over(lake)).into_iter().map(|(at, _)| at);
    let flooded: Vec<Position> = places.filter(|at| wild().water(*at) == Some(lake.level)).collect();
    let middle = flooded[flooded.len() / 2];
    let end = |east: i32| Waypoint {
        at: Position { x: middle.x + east * METRE, ..middle },
        height: Some(Height(lake.level.0 + 2 * UP)),
    };
    let crossed = wild().with_edits([Edit::Path { points: vec![end(-2500), end(2500)], width: 24 * 128 }]).unwrap();
    let (north, south): (Vec<Position>, Vec<Position>) = flooded.iter().partition(|at| at.y < middle.y);
    for side in [north, south] {
        let wet = side.iter().filter(|at| crossed.biome(**at) == Biome::Lake).count();
        assert!(2 * wet > side.len(), "{wet} of {} places are still under water", side.len());
    }
}

fn a_dam_leaves_the_woods_of_other_valleys_alone() {
    let (crossing, dammed) = (river_crossing().0, wild().with_edits([dam()]).unwrap());
    let grid = Grid::island(1025, 1025).unwrap();
    let [before, after] = [wild(), &dammed].map(|world| Cpu::new().fill(world, &grid, Layer::Forest));
    let distances: Vec<f64> = before.mismatches(&after).map(|it| distance(it.position, crossing) / 128.0).collect();
    let farthest = distances.iter().copied().fold(0.0, f64::max);
    assert!((1.0..3000.0).contains(&farthest), "{} samples changed, up to {farthest} m away", distances.len());
}

fn without_rivers_no_silt_settles_behind_an_edit() {
    let aged = World::new(Seed(1234), Preset::Wild.params().with(Param::Rivers, 0).unwrap());
    let crossing = river_crossing().0;
    let hill = Edit::Raise { at: crossing, radius: 200 * 128, by: Height(60 * UP) };
    let grid = square(crossing.x - 800 * METRE, crossing.y - 800 * METRE, 1024, 201);
    let [before, after] =
        [&aged, &aged.with_edits([hill]).unwrap()].map(|world| Cpu::new().fill(world, &grid, Layer::Samples));
    let farthest = before.mismatches(&after).map(|it| distance(it.position, crossing) / 128.0).fold(0.0, f64::max);
    assert!((190.0..=200.0).contains(&farthest), "{farthest} m");
}

fn a_path_of_crowded_points_is_the_path_of_a_few() {
    let (world, grid) = (World::default(), square(-1420 * METRE, -4920 * METRE, 64, 161));
    let paved = |metres: &[i32]| {
        let points: Vec<Position> = metres.iter().map(|east| at(east - 1400, -4900)).collect();
        heights(&world.with_edits([path(&points, 15)]).unwrap(), &grid)
    };
    assert!(paved(&(0..=43).collect::<Vec<_>>()) == paved(&[0, 10, 20, 30, 43]));
    // A path that is shorter than it is wide keeps its ends, and one that comes back keeps its way out.
    assert!(paved(&[0, 1, 2]) == paved(&[0, 2]) && paved(&[0, 2, 0]) == paved(&[0, 2]));
    assert!(paved(&[0, 2]) != heights(&world, &grid));
}

fn edits_that_no_world_can_have_are_refused() {
    let (world, sound) = (World::default(), pad(at(0, 0), 10, Height(0)));
    let refusal = |edit: Edit| world.with_edits([sound.clone(), edit]).unwrap_err().to_string();
    assert_eq!(
        refusal(Edit::Raise { at: at(0, 0), radius: 0, by: Height(1) }),
        "edit 2 is out of range in its \"radius\""
    );
    assert!(refusal(Edit::Raise { at: at(0, 0), radius: 99, by: Height(i32::MIN) }).contains("\"by\""));
    assert!(refusal(pad(Position { x: i32::MAX, y: 0 }, 10, Height(0))).contains("\"at\""));
    assert!(refusal(pad(at(0, 0), 10, Height(i32::MAX))).contains("\"height\""));
    assert!(
        [&[][..], &[at(1, 1)], &[at(1, 1); 2]].iter().all(|points| refusal(path(points, 6)).contains("\"points\""))
    );
    assert_eq!(world.with_edits([path(&[at(-16_000_000, 0), at(16_000_000, 0)], 1)]), Err(InputError::PathsTooLong));
    assert_eq!(world.with_edits(std::iter::repeat(sound.clone())), Err(InputError::TooManyEdits));

    let edited = world.with_edits([sound]).unwrap();
    assert_eq!((edited.checked_code(), world.checked_code()), (Err(InputError::CodeLacksEdits), Ok(world.code())));
    assert!(edited.without_edits() == world);
    let speck = world.with_edits([Edit::Raise { at: at(7, 7), radius: 16, by: Height(1) }]).unwrap();
    assert_ne!(Cpu::new().digest(&speck), Cpu::new().digest(&world));
}

fn a_log_and_a_life_know_their_worlds_edits() {
    let plain = World::new(Seed(3), Preset::Island.params().with(Param::Land, 5).unwrap());
    let world = plain.with_edits([pad(at(6000, 6000), 600, Height(40 * UP))]).unwrap();
    let mut log = WalkLog::new(&world, at(6000, 6000));
    log.push(Stride::new(90, 100).unwrap()).unwrap();
    let log = WalkLog::from_bytes(&log.to_bytes()).unwrap();
    assert_eq!(log.replay(&Ground::for_walkers(&world)).unwrap().feet().height, Height(40 * UP));
    let refusal = log.replay(&Ground::for_walkers(&plain)).unwrap_err().to_string();
    assert!(refusal.ends_with(&world.to_file().name()), "{refusal}");

    let life = Life::from_bytes(&Life::new(&world, 0).unwrap().to_bytes()).unwrap();
    assert!(life.ecosystem().world() == &world && life.ecosystem().parcel(at(6000, 6000)).is_some());
    assert!(Life::new(&plain, 0).unwrap().ecosystem().parcel(at(6000, 6000)).is_none());
}
