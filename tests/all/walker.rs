//! What a walker may do, and the walks that every machine must repeat.

use isoterra::{
    Barrier, Biome, Class, Grid, Ground, Height, InputError, Object, Point, Position, Preset, Region, Seed, Stream,
    Stride, WalkLog, Walker, World, hash2,
};
use serde_json::Value;

use crate::outputs::empty_log_of_version_1;
use crate::{
    ground::{sized, within},
    support::{sweep, wild},
};

crate::tests![
    a_thousand_walks_and_their_rays_match_the_vectors,
    no_step_ends_where_a_person_cannot_stand_or_goes_too_far,
    no_heading_is_faster_than_another,
    climbs_and_rough_country_are_slower,
    trunks_and_boulders_are_walked_round,
    deep_water_and_cliffs_stop_a_walker_who_can_then_go_back,
    a_walker_starts_near_where_it_is_put_or_says_why_not,
];

fn stride(heading: i32, pace: u32) -> Stride {
    Stride::new(heading, pace).unwrap()
}

fn metres_between(world: &World, a: Position, b: Position) -> f64 {
    f64::from(a.x - b.x).hypot(f64::from(a.y - b.y)) * world.metres_per_step()
}

fn around(centre: Position, reach: u32) -> Region {
    let corner = Position { x: centre.x - reach as i32, y: centre.y - reach as i32 };
    Region { corner, width: 2 * reach, height: 2 * reach }
}

/// A start within 2²⁰ steps of a centre where a person can stand, and its walker.
fn somewhere(ground: &Ground, centre: i32, random: &mut Stream) -> (Position, Walker) {
    loop {
        let [x, y] = [0, 1].map(|_| centre + random.below(1 << 21) as i32 - (1 << 20));
        // Most of the sea is passed over without making its tiles.
        if ground.world().height(Position { x, y }).0 > -20_000
            && let Ok(walker) = Walker::new(ground, Position { x, y })
        {
            return (Position { x, y }, walker);
        }
    }
}

/// Ten legs of up to two seconds each. `tests/web/ground.test.mjs` draws the same.
fn random_strides(random: &mut Stream) -> Vec<Stride> {
    let mut leg = |_| {
        let (heading, pace) = (random.below(360), random.below(150).min(100));
        vec![stride(heading as i32, pace); 1 + random.below(40) as usize]
    };
    (0..10).flat_map(&mut leg).collect()
}

fn fold(hash: u32, point: Point) -> u32 {
    hash2(point.height.0, 0, hash2(point.position.x, point.position.y, hash))
}

fn a_thousand_walks_and_their_rays_match_the_vectors() {
    assert_walks("walks", true, 10);
    assert_walks("walks_2", false, 3);
}

fn assert_walks(key: &str, is_old: bool, count: usize) {
    let vectors: Value = serde_json::from_str(include_str!("../vectors.json")).unwrap();
    let rows = vectors[key].as_array().unwrap();
    let found = rows.iter().map(|row| {
        let world = World::from_code(row["code"].as_str().unwrap()).unwrap();
        let world = if world == *wild() { wild().clone() } else { world };
        let (ground, mut random) = (Ground::for_walkers(&world), Stream::from_state(world.seed().0));
        let coarse = Ground::new(&world, 300.5 * world.metres_per_step()).unwrap();
        let (mut steps, mut logs, mut rays) = (0, 0, 0);
        for _ in 0..100 {
            let (start, _) = somewhere(&ground, row["centre"].as_i64().unwrap() as i32, &mut random);
            let mut log = if is_old { empty_log_of_version_1(&world, start) } else { WalkLog::new(&world, start) };
            let mut walker = log.walker(&ground).unwrap();
            let eye = walker.eye();
            for stride in random_strides(&mut random) {
                walker.step(stride);
                log.push(stride).unwrap();
                steps = fold(steps, walker.feet());
            }
            let bytes = log.to_bytes();
            assert_eq!(WalkLog::from_bytes(&bytes).unwrap().replay(&ground).unwrap().feet(), walker.feet());
            logs = bytes.iter().fold(logs, |hash, byte| hash2((*byte).into(), 0, hash));
            let target = Point { position: within(&mut random, around(walker.position(), 1 << 13)), ..walker.feet() };
            rays = fold(rays, coarse.raycast(eye, target).unwrap().unwrap_or(target));
        }
        serde_json::json!({ "code": row["code"], "centre": row["centre"], "steps": steps, "logs": logs, "rays": rays })
    });
    let found: Vec<Value> = found.collect();
    assert!(rows.len() == count && found == *rows, "{}", Value::from(found));
}

fn no_step_ends_where_a_person_cannot_stand_or_goes_too_far() {
    let worlds = [wild().clone(), World::new(Seed(2), Preset::Alpine), sized(3, Preset::Island, 1024)];
    let (mut random, mut steps_beside_something) = (Stream::from_state(8), 0);
    for world in worlds.into_iter().chain([sized(5, Preset::Archipelago, 131_072)]) {
        let (ground, slack) = (Ground::for_walkers(&world), 1.5 * world.metres_per_step());
        for _ in 0..sweep(60, 3000) {
            let (_, mut walker) = somewhere(&ground, 0, &mut random);
            let reach = (70.0 / world.metres_per_step()) as u32;
            let solids: Vec<_> = (world.objects(around(walker.position(), reach)))
                .filter_map(|it| Some((it.position, f64::from(it.solid_millimetres()?) / 1000.0 + 0.3)))
                .collect();
            for stride in random_strides(&mut random) {
                let before = walker.position();
                walker.step(stride);
                let at = walker.position();
                assert_eq!(walker.feet().height, ground.height(at));
                assert_eq!(ground.line_of_sight(walker.feet(), walker.eye()), Ok(true));
                assert!(ground.slope(at).steepest() <= 4096 && world.metres(ground.water_depth(at)) <= 1.2);
                assert!(metres_between(&world, before, at) <= 0.0025 * f64::from(stride.pace()) + slack);
                let gaps = solids.iter().map(|(centre, radius)| metres_between(&world, at, *centre) - radius);
                let gap = gaps.fold(f64::MAX, f64::min);
                assert!(gap > -slack, "{world:?} at {at:?}");
                steps_beside_something += u32::from(gap < 0.1);
            }
        }
    }
    assert!(steps_beside_something > 50, "{steps_beside_something}");
}

/// The metres a second of one step of a run.
fn speed(ground: &Ground, start: Position, heading: i32) -> f64 {
    let mut walker = Walker::new(ground, start).unwrap();
    walker.step(stride(heading, 100));
    20.0 * metres_between(ground.world(), start, walker.position())
}

/// The ground of a small island, whose positions are half a millimetre apart and so show small differences.
fn fine_ground() -> Ground {
    Ground::for_walkers(&sized(1234, Preset::Island, 1024))
}

/// A place in a biome with nothing in the way, whose ground rises eastwards by about `rise` in 4096.
fn clearing(ground: &Ground, biome: Biome, rise: i32, tolerance: i32) -> Position {
    let (world, mut random) = (ground.world(), Stream::from_state(9));
    let suits = |at: &Position| {
        let (slope, near) = (ground.slope(*at), Grid::new(around(*at, 2048), 3, 3).unwrap());
        let is_open = |at| world.biome(at) == biome && Walker::new(ground, at).is_ok_and(|it| it.position() == at);
        (slope.east - rise).abs().max(slope.south.abs()) <= tolerance
            && (0..9).all(|index| is_open(near.position(index % 3, index / 3)))
            && world.objects(around(*at, 5000)).all(|it| it.solid_millimetres().is_none())
    };
    (0..5_000_000).map(|_| within(&mut random, Region::ISLAND)).find(suits).unwrap()
}

fn no_heading_is_faster_than_another() {
    let ground = fine_ground();
    let start = clearing(&ground, Biome::Grassland, 0, 12);
    let speeds: Vec<f64> = (0..360).map(|heading| speed(&ground, start, heading)).collect();
    assert!(speeds.iter().all(|speed| (4.95..5.007).contains(speed)), "{speeds:?}");
}

fn climbs_and_rough_country_are_slower() {
    let ground = fine_ground();
    let hillside = clearing(&ground, Biome::Grassland, 1024, 40);
    let [up, down, across] = [90, 270, 0].map(|heading| speed(&ground, hillside, heading));
    assert!((3.28..3.39).contains(&up) && (4.41..4.48).contains(&down) && across > 4.89, "{up}, {down}, {across}");
    for (biome, expected) in [(Biome::Forest, 4.25), (Biome::Marsh, 2.75), (Biome::Shallows, 2.0)] {
        let start = clearing(&ground, biome, 0, 100);
        let best = (0..36).map(|tens| speed(&ground, start, 10 * tens)).fold(0.0, f64::max);
        assert!((best / expected - 1.0).abs() < 0.01, "{best} in {biome}");
    }
}

fn trunks_and_boulders_are_walked_round() {
    let world = World::default();
    let ground = Ground::for_walkers(&world);
    let is_open = |object: &Object| {
        let others = world.objects(around(object.position, 700)).filter(|it| it.solid_millimetres().is_some());
        let range = ground.height_range(around(object.position, 700)).unwrap();
        others.count() == 1 && range.end().0 - range.start().0 < 3 * 4096 && range.start().is_land()
    };
    for class in [Class::Tree, Class::Rock, Class::Shrub] {
        let objects = world.objects(world.region(1000.0, -5000.0, 3000.0, 3000.0).unwrap());
        let chosen = |it: &Object| it.kind.class() == class && (class == Class::Shrub || is_open(it));
        let mut met = 0;
        for Object { position: centre, .. } in objects.filter(chosen).take(20) {
            // It heads for the very middle, from 2.3 m to the west.
            let start = Position { x: centre.x - 300, ..centre };
            let Some(mut walker) = Walker::new(&ground, start).ok().filter(|it| it.position() == start) else {
                continue;
            };
            let way = (0..60).map(|_| {
                walker.step(stride(90, 100));
                walker.position()
            });
            let nearest = way.map(|at| metres_between(&world, at, centre)).fold(f64::MAX, f64::min);
            if class == Class::Shrub {
                met += u32::from(nearest < 0.13);
            } else {
                assert!(nearest > 0.35 && walker.position().x > centre.x + 200, "{class} at {centre:?}: {nearest}");
                met += 1;
            }
        }
        assert!(met >= 15, "{met} of {class}");
    }
}

fn deep_water_and_cliffs_stop_a_walker_who_can_then_go_back() {
    let (ground, mut random) = (Ground::for_walkers(wild()), Stream::from_state(11));
    let [mut by_water, mut by_cliffs, mut came_back] = [0; 3];
    for _ in 0..60 {
        let ((_, mut walker), heading) = (somewhere(&ground, 0, &mut random), random.below(360) as i32);
        let mut is_stopped = |heading| {
            let before = walker.position();
            let barriers = [(); 20].map(|()| walker.step(stride(heading, 100)));
            (walker.position() == before).then_some((before, barriers[19]))
        };
        let Some((at, barrier)) = (0..200).find_map(|_| is_stopped(heading)) else { continue };
        let near: Vec<_> = (0..1000).map(|_| within(&mut random, around(at, 34))).collect();
        if barrier == Some(Barrier::Water) {
            assert!(near.iter().any(|at| ground.water_depth(*at) > Height(4915)), "{at:?}");
            by_water += 1;
        } else if barrier == Some(Barrier::Cliff) {
            assert!(near.iter().any(|at| ground.slope(*at).steepest() > 4096), "{at:?}");
            by_cliffs += 1;
        }
        came_back += u32::from(is_stopped(heading + 180).is_none());
    }
    assert!(
        by_water >= 5 && by_cliffs >= 5 && came_back >= by_water.max(by_cliffs),
        "{by_water}, {by_cliffs}, {came_back}"
    );
}

fn a_walker_starts_near_where_it_is_put_or_says_why_not() {
    for (seed, extent) in (0..sweep(20, 500)).zip([16_384, 16, 1024, 5000, 1_000_000].into_iter().cycle()) {
        let world = sized(seed, Preset::Island, extent);
        assert!(Walker::new(&Ground::for_walkers(&world), world.spawn().unwrap()).is_ok(), "{world:?}");
    }
    let world = World::default();
    let ground = Ground::new(&world, 1.0).unwrap();
    let tree =
        world.objects(world.region(1900.0, -4400.0, 99.0, 99.0).unwrap()).find(|it| it.kind.class() == Class::Tree);
    let tree = tree.unwrap().position;
    let beside = Walker::new(&ground, tree).unwrap().position();
    assert!((0.4..1.1).contains(&metres_between(&world, tree, beside)));
    assert_eq!(Walker::new(&ground, beside).unwrap().position(), beside);

    // There is a level triangle here, with cliffs all round it.
    let ledge = world.position(1428.0, 1675.0).unwrap();
    assert!(
        Walker::new(&ground, ledge).ok().is_none_or(|walker| metres_between(&world, ledge, walker.position()) > 1.5)
    );

    let refusal = |ground: &Ground, x| Walker::new(ground, Position { x, y: x }).unwrap_err();
    assert_eq!([1 << 20, i32::MAX, i32::MIN].map(|x| refusal(&ground, x)), [const { InputError::NowhereToStand }; 3]);
    assert_eq!(refusal(&Ground::new(&world, 2.0).unwrap(), 0), InputError::NotWalkersGround);
    assert_eq!(Stride::new(-90, 100), Stride::new(630, 100));
    assert_eq!(Stride::new(0, 101).unwrap_err().to_string(), "a pace is from 0 to 100, not 101");
}
