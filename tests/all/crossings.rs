//! How edits meet rivers and each other under the rules of version 2, and that files of version 1 keep theirs.

use isoterra::{
    Biome, Cpu, Edit, EditError, Grid, Ground, Height, InputError, Layer, Position, Region, RiverPoint, Stream,
    Waypoint, World,
};

use crate::{
    edits::{METRE, UP, at, distance, pad, path},
    roads::walked,
    support::{Folder, heights, refusal, square, sweep, wild},
};

crate::tests![
    the_village_road_crosses_its_river,
    pads_and_paths_on_streams_leave_no_wall_of_water,
    a_small_edit_changes_nothing_beyond_its_reach,
    a_hairpin_keeps_its_grade_all_the_way_across,
    an_outline_is_level_inside_and_nothing_beyond_its_edge,
    an_edge_sets_the_reach_and_keep_leaves_the_woods,
    an_eroded_edit_is_cut_by_rivers,
    a_path_has_a_weight_of_its_own_in_every_level,
    a_file_of_version_1_keeps_its_rules_until_it_is_upgraded,
];

const VILLAGE: &str = include_str!("../release/village-1.json");

fn the_village_road_crosses_its_river() {
    let old = World::from_file(VILLAGE).unwrap();
    let (new, line) = (old.upgraded(), [at(1916, -4605), at(1950, -4450), at(2100, -4350), at(2050, -4100)]);
    assert!(walked(&Ground::for_walkers(&old), &line).is_err());
    let steepest = walked(&Ground::for_walkers(&new), &line).unwrap();
    assert!(steepest < 0.2, "{steepest}");
    let crossing = at(1925, -4561);
    let over = (0..40).map(|part| Position { x: at(1921, 0).x + 28 * part, y: at(0, -4582).y + 128 * part });
    assert!(
        over.clone().all(|at| new.water(at).is_none())
            && over.clone().any(|at| new.height(at).0 - old.height(at).0 > 5 * UP)
    );
    let points = new.rivers().into_iter().flat_map(|river| river.points);
    let beside: Vec<_> =
        points.filter(|it| (12.0..40.0).contains(&(distance(it.position, crossing) / 128.0))).collect();
    let wet = |side: i32| {
        beside.iter().filter(|it| (it.position.x - crossing.x) * side > 0 && new.water(it.position).is_some()).count()
    };
    assert!(wet(1) > 1 && wet(-1) > 1, "the river is on both sides");
}

/// The most height steps by which fresh water stands over dry ground next to it, among places half a metre apart within some
/// metres of a middle, where `counts` holds for the dry place. A waterfall, whose current is the swiftest, is no wall.
pub fn highest_wall(world: &World, middle: Position, reach: i32, counts: impl Fn(Position) -> bool) -> (i32, Position) {
    let side = 4 * reach as u32 + 1;
    let grid = square(middle.x - reach * METRE, middle.y - reach * METRE, 64, side);
    let spots = Cpu::new().spots(world, &grid, isoterra_core::world::stages::Want::Nothing);
    let mut highest = (0, middle);
    for (column, row) in (1..side - 1).flat_map(|row| (1..side - 1).map(move |column| (column, row))) {
        let (own, place) = ((row * side + column) as usize, grid.position(column, row));
        for wet in [own - 1, own + 1, own - side as usize, own + side as usize].map(|next| spots[next]) {
            let wall = wet.height + wet.depth - spots[own].height;
            let [.., east, south] = wet.course.to_le_bytes().map(|part| f64::from(part as i8));
            if spots[own].depth <= 0 && wet.depth > 0 && east.hypot(south) < 120.0 && wall > highest.0 && counts(place)
            {
                highest = (wall, place);
            }
        }
    }
    highest
}

fn on_a_stream(points: &[RiverPoint], random: &mut Stream) -> RiverPoint {
    points[random.below(points.len() as u32) as usize]
}

fn stream_points() -> Vec<RiverPoint> {
    wild().rivers().into_iter().flat_map(|river| river.points).filter(|point| point.level.0 > UP).collect()
}

fn pads_and_paths_on_streams_leave_no_wall_of_water() {
    let (points, mut random) = (stream_points(), Stream::from_state(36));
    let mut cases = vec![(at(677, 2108), pad(at(677, 2108), 20, Height(65 * UP)), 45)];
    for index in 0..sweep(30, 500) {
        let RiverPoint { position, level, .. } = on_a_stream(&points, &mut random);
        let mut within = |metres: i32| random.below(2 * metres as u32 * 128) as i32 - metres * METRE;
        let middle = Position { x: position.x + within(6), y: position.y + within(6) };
        let (way, rise, size) = ([within(70), within(70)], within(3) * 32, within(12).unsigned_abs() / 128);
        let ends = [-1, 1].map(|side| Position { x: middle.x + side * way[0], y: middle.y + side * way[1] });
        // Outside a full run, few are large enough to have the rivers found again.
        let radius = if sweep(0, 1) == 1 || index % 15 == 0 { 3 + 3 * size } else { 3 + size * 2 / 3 };
        cases.push(match index % 5 {
            0..=1 => (middle, pad(middle, radius, Height(level.0 + rise)), 2 * radius as i32 + 5),
            2 => (middle, Edit::Road { from: ends[0], to: ends[1], width: (3 + size / 2) * 128, grade: 12 }, 45),
            _ => (middle, path(&ends, 3 + size / 2), 45),
        });
    }
    let mut faults = Vec::new();
    for (middle, edit, reach) in &cases {
        let world = match wild().with_edits([edit.clone()]) {
            Err(InputError::Edit(EditError::NoWay { .. })) => continue,
            world => world.unwrap(),
        };
        // Only ground that the edit has shaped counts.
        let table = world.stages.edit_table().unwrap();
        let is_shaped = |at: Position| table.height([at.x, at.y], Height::MIN.0) != Height::MIN.0;
        let (wall, place) = highest_wall(&world, *middle, *reach, is_shaped);
        if wall > UP / 4 {
            faults.push(format!(
                "{:.2} m at {:?} in {}",
                world.metres(Height(wall)),
                world.position_metres(place),
                world.to_file()
            ));
        }
    }
    assert!(faults.is_empty(), "{} of {}: {}", faults.len(), cases.len(), faults.concat());
}

fn a_small_edit_changes_nothing_beyond_its_reach() {
    let (points, mut random) = (stream_points(), Stream::from_state(37));
    let mut cases = vec![(at(784, -1744), Edit::Raise { at: at(784, -1744), radius: 256, by: Height(-UP) }, 2)];
    for index in 0..sweep(30, 500) {
        let RiverPoint { position, level, .. } = on_a_stream(&points, &mut random);
        // Each is on a node.
        let (middle, size) = (Position { x: position.x & !2047, y: position.y & !2047 }, 1 + random.below(11));
        let by = Height(random.below(10 * UP as u32) as i32 - 5 * UP);
        cases.push(match index % 4 {
            0 => (middle, Edit::Raise { at: middle, radius: 2 * size * 128, by }, 2 * size),
            1 => (middle, pad(middle, size, Height(level.0 + by.0)), 2 * size),
            2 => (middle, path(&[middle, Position { x: middle.x + 128, ..middle }], size), 3 * size + 1),
            _ => (middle, Edit::Dig { at: middle, radius: 3 * size * 128, by }, 3 * size),
        });
    }
    for (middle, edit, reach) in cases {
        let world = wild().with_edits([edit]).unwrap();
        assert!(world.is_prepared() && std::ptr::eq(world.stages.hydrology(), wild().stages.hydrology()));
        let grid = square(middle.x - 48 * METRE, middle.y - 48 * METRE, 128, 97);
        for layer in [Layer::Samples, Layer::Water, Layer::Paint] {
            let [before, after] = [wild(), &world].map(|world| Cpu::new().fill(world, &grid, layer));
            assert!(
                before.mismatches(&after).all(|it| distance(it.position, middle) <= f64::from(reach * 128)),
                "{}",
                world.to_file()
            );
        }
    }
    // Nor does a large one that is too shallow to turn any water.
    let shallow =
        wild().with_edits([Edit::Raise { at: at(784, -1744), radius: 200 * 128, by: Height(UP / 2) }]).unwrap();
    assert!(std::ptr::eq(shallow.stages.hydrology(), wild().stages.hydrology()));
}

fn a_hairpin_keeps_its_grade_all_the_way_across() {
    let plain = World::default();
    for degrees in [20.0_f64, 45.0, 90.0, 131.0, 160.0] {
        let end = (1900.0 - 100.0 * degrees.to_radians().cos(), -4700.0 + 100.0 * degrees.to_radians().sin());
        let corners = [(1800.0, -4700.0), (1900.0, -4700.0), end];
        let point = |index: usize| Waypoint {
            at: plain.position(corners[index].0, corners[index].1).unwrap(),
            height: Some(Height((30 + 10 * index as i32) * UP)),
        };
        let world = plain.with_edits([Edit::Path { points: (0..3).map(point).collect(), width: 6 * 128 }]).unwrap();
        let grid = square(1850 * METRE, -4710 * METRE, 32, 321);
        let heights = heights(&world, &grid);
        let is_on_leg = |leg: usize, cell: u32| {
            let (x, y) = world.position_metres(grid.position(cell % 321, cell / 321));
            let [from, to, own] = [corners[leg], corners[leg + 1], (x, y)].map(glam::DVec2::from);
            own.distance(from.lerp(to, ((own - from).dot(to - from) / 1e4).clamp(0.0, 1.0))) < 2.99
        };
        let cells =
            (0..320 * 321).filter(|cell| (0..2).any(|leg| [0, 1, 321].iter().all(|next| is_on_leg(leg, cell + next))));
        let rise = |cell: u32, next: u32| f64::from(heights[(cell + next) as usize] - heights[cell as usize]) / 1024.0;
        let steepest = cells.map(|cell| rise(cell, 1).hypot(rise(cell, 321))).fold(0.0, f64::max);
        assert!((0.1..0.14).contains(&steepest), "{steepest} at a bend of {degrees}°");
    }
}

fn an_outline_is_level_inside_and_nothing_beyond_its_edge() {
    let (plain, mut random) = (World::default(), Stream::from_state(38));
    for round in 0..sweep(12, 300) {
        // A star, whose sides are of every length and bearing, or a rectangle, whose corners are on the grid's rows.
        let (size, count) = (20.0 + f64::from(random.below(300)), 3 + random.below(12));
        let star = (0..count).map(|corner| {
            let radius = size * f64::from(30 + random.below(70)) / 100.0;
            glam::DVec2::from_angle(std::f64::consts::TAU * f64::from(corner) / f64::from(count)) * radius
        });
        let rectangle = [(-1.0, -0.5), (-1.0, 0.5), (1.0, 0.5), (1.0, -0.5)].map(|it| glam::DVec2::from(it) * size);
        let corners: Vec<_> = if round % 4 == 0 { rectangle.into() } else { star.collect() };
        let edge = 1 + random.below(30);
        let outline = corners.iter().map(|it| plain.position(it.x, it.y).unwrap()).collect();
        let world = plain.with_edits([Edit::Pad { outline, height: Height(3000 * UP) }.with_edge(edge * 128)]).unwrap();
        let grid = Grid::new(plain.region(-1.5 * size, -1.5 * size, 3.0 * size, 3.0 * size).unwrap(), 97, 97).unwrap();
        for ((index, before), after) in (0..).zip(heights(&plain, &grid)).zip(heights(&world, &grid)) {
            let own = glam::DVec2::from(plain.position_metres(grid.position(index % 97, index / 97)));
            let sides = || corners.iter().zip(corners.iter().cycle().skip(1));
            let crosses = |(a, b): &(&glam::DVec2, &glam::DVec2)| {
                (a.y > own.y) != (b.y > own.y) && own.x < a.x + (own.y - a.y) / (b.y - a.y) * (b.x - a.x)
            };
            let gaps = sides().map(|(a, b)| {
                own.distance(a.lerp(*b, ((own - a).dot(b - a) / a.distance_squared(*b)).clamp(0.0, 1.0)))
            });
            match (sides().filter(crosses).count() % 2, gaps.fold(f64::MAX, f64::min) / f64::from(edge)) {
                (1, _) => assert_eq!(after, 3000 * UP, "{own} in round {round}"),
                (_, 1.01..) => assert_eq!(after, before, "{own} in round {round}"),
                (_, 0.1..0.9) => assert!(before < after && after < 3000 * UP, "{own} in round {round}"),
                _ => {}
            }
        }
    }
}

fn an_edge_sets_the_reach_and_keep_leaves_the_woods() {
    let (plain, middle) = (World::default(), Position { x: 260_000, y: -540_000 });
    let (level, grid) =
        (Height(plain.height(middle).0 + 2 * UP), square(middle.x - 12_800, middle.y - 12_800, 128, 201));
    let mesa = Edit::Raise { at: middle, radius: 44 * 128, by: Height(2 * UP) };
    for edit in [pad(middle, 40, level), mesa, path(&[middle, Position { x: middle.x + 1, ..middle }], 80)] {
        let world = plain.with_edits([edit.with_edge(4 * 128)]).unwrap();
        let [before, after] = [&plain, &world].map(|world| Cpu::new().fill(world, &grid, Layer::Samples));
        let farthest = before.mismatches(&after).map(|it| distance(it.position, middle) / 128.0).fold(0.0, f64::max);
        assert!((43.0..=44.1).contains(&farthest), "{farthest} m in {}", world.to_file());
    }
    let region = Region { corner: Position { x: middle.x - 3000, y: middle.y - 3000 }, width: 6000, height: 6000 };
    let [bare, kept] =
        [pad(middle, 40, level), pad(middle, 40, level).keeping()].map(|edit| plain.with_edits([edit]).unwrap());
    let (before, after): (Vec<_>, Vec<_>) = (plain.objects(region).collect(), kept.objects(region).collect());
    assert!(bare.objects(region).count() == 0 && before.len() > 20 && after.iter().all(|it| it.height == level));
    assert!(10 * before.iter().filter(|old| after.iter().any(|new| new.id == old.id)).count() >= 9 * before.len());
    assert_ne!(kept.biome(middle), Biome::Earth);
}

fn an_eroded_edit_is_cut_by_rivers() {
    let isle = World::from_recipe(
        7.into(),
        &"size = 2 km; rivers = 60; age = 60; height = 30 m - 0.03 * distance()".parse().unwrap(),
    )
    .unwrap();
    let hill = Edit::Raise { at: at(0, 0), radius: 600 * 128, by: Height(300 * UP) };
    let [smooth, eroded] = [hill.clone(), hill.eroded()].map(|edit| isle.with_edits([edit]).unwrap());
    // The heights round a ring on its flank.
    let spread = |world: &World| {
        let ring = (0..360).map(|degrees| glam::DVec2::from_angle(f64::from(degrees).to_radians()) * 450.0);
        let heights: Vec<f64> =
            ring.map(|it| world.metres(world.height(world.position(it.x, it.y).unwrap()))).collect();
        crate::support::deviation(&heights)
    };
    assert!(spread(&eroded) > 3.0 * spread(&smooth), "{} and {}", spread(&eroded), spread(&smooth));
    assert!(eroded.height(at(0, 0)).0 > 150 * UP);
    // A later edit shares that erosion, and the file gives the same world.
    let village = eroded.with_edits([pad(at(500, 100), 2, Height(20 * UP))]).unwrap();
    assert!(village.is_prepared() && village.cache_key() != smooth.cache_key());
    assert_eq!(
        Cpu::new().digest(&World::from_file(&village.to_file().to_string()).unwrap()),
        Cpu::new().digest(&village)
    );
}

fn a_path_has_a_weight_of_its_own_in_every_level() {
    let world = World::default().with_edits([path(&[at(1800, -4700), at(1900, -4700)], 6)]).unwrap();
    assert_eq!([0, 2, 5].map(|south| world.cover(at(1850, south - 4700)).road), [255, 255, 0]);
    let folder = Folder::new();
    std::fs::write(folder.path("w.json"), world.to_file().to_string()).unwrap();
    folder.run("export --world w.json -o l --for unity --region 1834,-4716,32,32 --size 33 --objects none");
    let road = crate::support::Picture::decode(&folder.read("l_road.png"));
    assert_eq!([0, 16, 32].map(|row| road.bytes[33 * row + 16]), [0, 255, 0]);
    assert_eq!(World::from_file(&String::from_utf8(folder.read("l.raw.json")).unwrap()).unwrap(), world);
}

fn a_file_of_version_1_keeps_its_rules_until_it_is_upgraded() {
    let (old, stroke) = (World::from_file(VILLAGE).unwrap(), pad(at(0, 0), 5, Height(UP)));
    let new = World::from_file(&VILLAGE.replace("\"format_version\": 1", "\"format_version\": 2")).unwrap();
    assert_eq!([&old.upgraded(), &wild().with_edits(old.edits().to_vec()).unwrap()], [&new; 2]);
    assert!(old != new && old.code() != new.code());
    for (world, version) in [(&old, 1), (&new, 2)] {
        let later = world.with_edits([stroke.clone()]).unwrap();
        assert_eq!(later.definition().edit_rules(), version);
        assert!(later.to_file().to_string().contains(&format!("\"format_version\": {version}")));
    }
    let dig = Edit::Dig { at: at(0, 0), radius: 256, by: Height(-UP) };
    assert_eq!(old.with_edits([dig]), Err(EditError::NeedsUpgrade { number: 5 }.into()));

    let folder = Folder::new();
    std::fs::write(folder.path("v.json"), VILLAGE).unwrap();
    std::fs::write(folder.path("bad.json"), VILLAGE.replace("\"width\"", "\"keep\": true, \"width\"")).unwrap();
    assert!(refusal(&mut folder.command("info --world bad.json"), 2).contains("format_version to 2"));
    for (flag, expected) in [("", &old), ("--upgrade", &new)] {
        folder.run(&format!("save --world v.json -o v.json {flag}"));
        assert_eq!(&World::from_bytes(&folder.read("v.json")).unwrap(), expected);
    }
}
