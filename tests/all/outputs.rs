//! Works out what `tests/release/outputs.json` holds, with nothing but the API of the release that wrote it.
//!
//! `scripts/record-outputs.rs` builds this file against that release, and `release.rs` against today's code.

use isoterra::{
    Backend, Care, Digest, Ecosystem, Grid, Ground, Height, Heightmap, Layer, Life, LoggedWalker, Point, Position,
    Region, Scatter, Stream, Stride, WalkLog, World,
};
use pollster::block_on;
use serde_json::{Value, json};

/// The layers that `worlds.json` lacks, and those that water and edits change.
const LAYERS: [&str; 10] =
    ["height", "map", "samples", "splat", "water", "flow", "paint", "forest", "slope", "temperature"];

/// The instant at which each life begins.
pub const BIRTH: i64 = 1_800_014_400;

/// World files: two with rivers alone, one with a dam, a pit and a road across its rivers, a small one that is
/// edited and has no rivers, and an endless one.
pub const WORLDS: [&str; 5] = [
    r#"{ "format_version": 1, "code": "iso-1-2kx6ek5fk54e73", "edits": [] }"#,
    r#"{ "format_version": 1, "code": "iso-1-5g9i7dssm3ep7fn384u7", "edits": [] }"#,
    r#"{ "format_version": 1, "code": "iso-1-2kx6ek5fk54e73", "edits": [
        { "kind": "flatten", "at": [1900, -4700], "radius": 80, "height": 30 },
        { "kind": "raise", "at": [1550, -4900], "radius": 260, "by": 90 },
        { "kind": "raise", "at": [2250, -4800], "radius": 150, "by": -20 },
        { "kind": "path", "points": [[1916, -4605], [1950, -4450], [2100, -4350, 41.5], [2050, -4100]], "width": 6 } ] }"#,
    r#"{ "format_version": 1, "code": "iso-1-3sbdix9e8yf", "edits": [
        { "kind": "raise", "at": [-210.5, 96], "radius": 120, "by": 33.25 },
        { "kind": "path", "points": [[-400, -20], [-150, 140], [60, 90]], "width": 3.5 },
        { "kind": "flatten", "at": [-150, 140], "radius": 12, "height": 48 } ] }"#,
    r#"{ "format_version": 1, "code": "iso-1-6kx627pp", "edits": [
        { "kind": "raise", "at": [9000000, -7000000], "radius": 900, "by": 400 } ] }"#,
];

pub fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A list that is too long to keep: its length, the digest of all of it as compact JSON, and its first items.
fn long_list(items: impl IntoIterator<Item = Value>, kept: usize) -> Value {
    let items: Vec<Value> = items.into_iter().collect();
    let digest = Digest::of_bytes(&serde_json::to_vec(&items).unwrap());
    json!({ "count": items.len(), "digest": digest.to_string(), "first": items[..kept.min(items.len())] })
}

fn place(at: Position) -> Value {
    json!([at.x, at.y])
}

fn point(point: Point) -> Value {
    json!([point.position.x, point.position.y, point.height.0])
}

/// The square that reaches so many steps each way from the world's first edit, or else from its spawn point.
fn around_the_focus(world: &World, reach: u32) -> Region {
    let focus = match world.edits().first() {
        Some(isoterra::Edit::Raise { at, .. } | isoterra::Edit::Flatten { at, .. }) => *at,
        _ => world.spawn().unwrap(),
    };
    let corner = Position { x: focus.x - reach as i32, y: focus.y - reach as i32 };
    Region { corner, width: 2 * reach, height: 2 * reach }
}

fn anywhere_in(region: Region, random: &mut Stream) -> Position {
    let (east, south) = (random.below(region.width), random.below(region.height));
    Position { x: region.corner.x + east as i32, y: region.corner.y + south as i32 }
}

fn layers(backend: &Backend, world: &World, grid: Grid, show: fn(&[u8]) -> String) -> Value {
    let layer =
        |name: &str| show(block_on(backend.fill(world, &grid, name.parse::<Layer>().unwrap())).unwrap().bytes());
    LAYERS.iter().map(|name| (*name, layer(name))).collect()
}

fn objects(backend: &Backend, world: &World) -> Value {
    let objects = block_on(backend.objects(world, around_the_focus(world, 30_000)).collect()).unwrap();
    let row = |it: &isoterra::Object| {
        json!([it.id, it.kind.name(), place(it.position), it.height.0, it.yaw, it.centimetres, it.solid_millimetres()])
    };
    long_list(objects.iter().map(row), 20)
}

fn drainage(backend: &Backend, world: &World) -> Value {
    let samples = block_on(backend.fill(world, &Grid::island(97, 65).unwrap(), Layer::Samples)).unwrap();
    let heights = samples.as_samples().unwrap().iter().map(|sample| sample.height());
    let rain = (0..97 * 65).map(|cell| (cell % 251) as u8).collect();
    let drainage = block_on(backend.drain(&Heightmap::new(97, 65, heights).unwrap().with_rain(rain).unwrap())).unwrap();
    let cells = drainage.directions().iter().zip(drainage.flow()).zip(drainage.levels());
    long_list(cells.map(|((direction, flow), level)| json!([direction, flow, level.0])), 0)
}

/// A life of two days, in which each action is tried every four hours, at a place on the spawn point's row.
pub fn life(backend: &Backend, world: &World) -> Option<Life> {
    let mut life = Life::new(world, BIRTH).ok()?;
    let spawn = world.spawn().unwrap();
    for turn in 0..12 {
        for care in Care::all() {
            // A refusal changes nothing, and the log shows which actions were taken.
            life.act(care, Position { x: spawn.x + 40_000 * (turn - 6), y: spawn.y }).ok();
        }
        block_on(life.live(backend, 240)).unwrap();
    }
    Some(life)
}

fn ecosystem(ecosystem: &Ecosystem) -> Value {
    let parcel = |it: isoterra::Parcel| {
        let plants = json!([it.vegetation.name(), it.ceiling.name(), it.growth, it.thirst, it.deadwood]);
        json!([place(it.position), plants, it.soil, it.snow, it.rain, it.stream, it.is_burning, it.ash, it.has_water])
    };
    let weather = ecosystem.weather();
    json!({
        "digest": ecosystem.digest().to_string(),
        "weather": [weather.day, weather.minute, weather.season.name(), weather.is_night, weather.warmth, weather.wind],
        "parcels": long_list(ecosystem.parcels().map(parcel), 5),
    })
}

/// What a backend works out for itself: the water, grids, objects, drainage and a life.
pub fn of_a_backend(backend: &Backend, file: &str) -> Value {
    let world = World::from_file(file).unwrap();
    block_on(backend.prepare(&world)).unwrap();
    let digest = |bytes: &[u8]| Digest::of_bytes(bytes).to_string();
    let river = |river: &isoterra::River| {
        let points = river.points.iter().map(|it| json!([it.position.x, it.position.y, it.level.0, it.width, it.flow]));
        json!({ "mouth": format!("{:?}", river.mouth), "points": long_list(points, 8) })
    };
    let lake = |lake: &isoterra::Lake| {
        let rings = lake.rings.iter().map(|ring| long_list(ring.iter().copied().map(place), 4));
        json!({ "level": lake.level.0, "rings": rings.collect::<Value>() })
    };
    let life = life(backend, &world).map(|life| {
        json!({
            "digest": life.digest().to_string(),
            "stage": life.stage().name(),
            "log": life.log().iter().map(|it| json!([it.tick, it.care.name(), place(it.at)])).collect::<Value>(),
            "ecosystem": ecosystem(life.ecosystem()),
        })
    });
    json!({
        "digest": block_on(backend.digest(&world)).unwrap().to_string(),
        "rivers": long_list(world.rivers().iter().map(river), 4),
        "lakes": long_list(world.lakes().iter().map(lake), 4),
        "whole_grid": layers(backend, &world, Grid::new(around_the_focus(&world, 20_000), 7, 5).unwrap(), hex),
        "near_grid": layers(backend, &world, Grid::new(around_the_focus(&world, 70_000), 131, 97).unwrap(), digest),
        "island_grid": layers(backend, &world, Grid::island(97, 131).unwrap(), digest),
        "objects": objects(backend, &world),
        "drainage": drainage(backend, &world),
        "life": life,
    })
}

/// A walker that goes on from it keeps to that version's rules.
pub fn empty_log_of_version_1(world: &World, start: Position) -> WalkLog {
    let mut bytes = WalkLog::new(world, start).to_bytes();
    bytes.truncate(bytes.len() - 4);
    bytes[4] = 1;
    bytes.extend((Digest::of_bytes(&bytes).0 as u32).to_le_bytes());
    WalkLog::from_bytes(&bytes).unwrap()
}

/// A walk of a minute from a start near the focus, with a new stride every second.
fn walk(ground: &Ground, random: &mut Stream) -> Option<(LoggedWalker, Vec<Value>)> {
    let start = anywhere_in(around_the_focus(ground.world(), 30_000), random);
    let mut walker = LoggedWalker::replay(ground, empty_log_of_version_1(ground.world(), start)).ok()?;
    let mut steps = Vec::new();
    for _ in 0..60 {
        let stride = Stride::new(random.below(360) as i32, 40 + random.below(61)).unwrap();
        for _ in 0..20 {
            let barrier = walker.step(stride).map(|barrier| barrier.name());
            steps.push(json!([point(walker.walker().feet()), barrier]));
        }
    }
    Some((walker, steps))
}

/// The first such walk that has somewhere to start.
pub fn first_walk(world: &World) -> (LoggedWalker, Vec<Value>) {
    let (ground, mut random) = (Ground::for_walkers(world), Stream::from_state(2));
    std::iter::repeat_with(|| walk(&ground, &mut random)).flatten().next().unwrap()
}

/// What no backend takes part in: point queries, a scatter, facts, rays and walks.
pub fn of_a_world(file: &str) -> Value {
    let world = World::from_file(file).unwrap();
    let (near, mut random) = (around_the_focus(&world, 60_000), Stream::from_state(world.seed().0));
    let cover = |it: isoterra::Cover| json!([it.grass, it.rock, it.sand, it.snow, it.forest]);
    let places: Vec<Position> = (0..400).map(|_| anywhere_in(near, &mut random)).collect();
    let queries = places.iter().map(|&at| {
        let water = world.water(at).map(|level| level.0);
        json!([place(at), world.height(at).0, water, world.biome(at).name(), cover(world.cover(at))])
    });
    let scattered = Scatter::new(&world, 5000.0 * world.metres_per_step(), 7).unwrap().places(near).map(|it| {
        json!([it.id, place(it.position), it.yaw, it.roll, it.sample.height().0, cover(it.cover), it.water.is_some()])
    });

    let ground = Ground::new(&world, 300.0 * world.metres_per_step()).unwrap();
    let rays = places.chunks(2).map(|ends| {
        let above = |position, by: i32| Point { position, height: Height(ground.height(position).0 + by) };
        let (from, to) = (above(ends[0], 60_000), above(ends[1], 2000));
        let hit = ground.raycast(from, to).unwrap().map(point);
        json!([point(from), point(to), hit, ground.line_of_sight(to, from).unwrap(), ground.water_depth(ends[0]).0])
    });
    let on_foot = Ground::for_walkers(&world);
    let walks = (0..30).map(|_| {
        walk(&on_foot, &mut random).map_or(
            Value::Null,
            |(walker, steps)| json!({ "end": point(walker.walker().feet()), "steps": long_list(steps, 0) }),
        )
    });
    json!({
        "name": world.to_file().name(),
        "queries": long_list(queries, 20),
        "scatter": long_list(scattered, 10),
        "facts": world.facts().iter().map(|(fact, value)| (fact.name(), value)).collect::<Value>(),
        "rays": long_list(rays, 20),
        "walks": long_list(walks, 10),
    })
}
