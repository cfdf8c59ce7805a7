//! Prints `tests/release/worlds.json`. `scripts/release-check vectors` builds this against the
//! released commit and compares, so the file holds what that release computes and nothing else.

use isoterra::{Backend, Code, Digest, Grid, Layer, Param, Preset, Seed, World};
use serde_json::{Value, json};

const LAYERS: [&str; 8] = ["height", "map", "biome", "moisture", "normal", "splat", "fbm", "samples"];
const PRESETS: [&str; 5] = ["island", "classic", "archipelago", "alpine", "endless"];

/// Worlds away from the presets: a seed, a preset, and the parameters that differ from it.
const ODD_WORLDS: [(&str, &str, &[(&str, u32)]); 7] = [
    ("0", "island", &[("land", 99), ("mountains", 100), ("hills", 100), ("erosion", 100), ("roughness", 100)]),
    ("4294967295", "island", &[("land", 7), ("mountains", 0), ("erosion", 0), ("cliffs", 100), ("octaves", 1)]),
    ("treasure island", "alpine", &[("temperature", 0), ("moisture", 100), ("extent", 1000)]),
    ("오늘의 지도", "archipelago", &[("breakup", 100), ("temperature", 100), ("moisture", 0), ("extent", 16)]),
    ("2026-10-02", "classic", &[("erosion", 37), ("mountains", 53), ("octaves", 7), ("extent", 999_983)]),
    ("-5", "endless", &[("land", 83), ("breakup", 71), ("cliffs", 0), ("roughness", 0)]),
    ("🏝", "endless", &[("hills", 0), ("mountains", 100), ("temperature", 31), ("extent", 5000)]),
];

/// Text whose seed must stay, though it resembles a number, a share code or a link.
const SEED_TEXTS: [&str; 24] = [
    "0042",
    "+42",
    "４２",
    "-2147483648",
    "  FooBar ",
    "I\u{302}LE",
    "👩\u{200d}👩\u{200d}👧",
    "1\u{fe0f}\u{20e3}",
    "zero\u{200b}width",
    "\u{feff}atoll",
    "1,234",
    "#1234",
    "0x4d2",
    "1234.0",
    "1234.",
    "\"1234\"",
    "\u{2013}5",
    "\"atoll\"",
    "north\u{2014}south",
    "code: red",
    "\"iso-metric\"",
    "(iso-8859-1)",
    "https://example.com/islands?page=2",
    "https://example.com/?code=abc",
];

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// Every layer over a region in metres, each as `show` writes its bytes.
fn layers(world: &World, region: [f64; 4], size: [u32; 2], show: fn(&[u8]) -> String) -> Value {
    let grid = grid(world, region, size);
    let layer = |name: &str| {
        let layer: Layer = name.parse().unwrap();
        show(pollster::block_on(Backend::Reference.fill(world, &grid, layer)).unwrap().bytes())
    };
    json!({ "region": region, "size": size, "layers": LAYERS.iter().map(|name| (*name, layer(name))).collect::<Value>() })
}

fn grid(world: &World, [x, y, width, height]: [f64; 4], size: [u32; 2]) -> Grid {
    Grid::new(world.region(x, y, width, height).unwrap(), size[0], size[1]).unwrap()
}

fn point(world: &World, [x, y]: [f64; 2]) -> Value {
    let at = world.position(x, y).unwrap();
    let (sample, slope, normal) = (world.sample(at), world.slope(at), world.normal(at));
    json!({
        "at": [x, y],
        "position": [at.x, at.y],
        "height_steps": sample.height().0,
        "height_u16": sample.height().to_u16(),
        "biome": sample.biome().name(),
        "moisture": sample.moisture(),
        "temperature": sample.temperature(),
        "steepness": sample.steepness(),
        "slope": [slope.east, slope.south, slope.steepest()],
        "normal": [normal.east, normal.up, normal.south],
    })
}

fn mesh(world: &World, region: [f64; 4]) -> Value {
    let size = [4, 3];
    let mesh = pollster::block_on(Backend::Reference.mesh(world, &grid(world, region, size))).unwrap();
    let floats = |values: &[[f32; 3]]| values.as_flattened().iter().map(|x| hex(&x.to_le_bytes())).collect::<String>();
    json!({
        "region": region,
        "size": size,
        "origin": [mesh.origin.x, mesh.origin.y],
        "positions": floats(&mesh.positions),
        "normals": floats(&mesh.normals),
        "colours": hex(mesh.colours.as_flattened()),
        "indices": mesh.indices,
    })
}

fn world(seed: &str, preset: &str, changes: &[(&str, u32)]) -> Value {
    let mut params = preset.parse::<Preset>().unwrap().params();
    for (name, value) in changes {
        params = params.with(name.parse().unwrap(), *value).unwrap();
    }
    let world = World::from(Code::from_seed_or_code(seed, params).unwrap());
    let spawn = world.spawn().unwrap();

    // Places are whole 64ths of a metre, so that every JSON reader gets the same numbers.
    let extent = f64::from(params.get(Param::Extent));
    let metres = |share: f64| (share * extent * 64.0).round() / 64.0;
    let (x, y) = world.position_metres(spawn);
    let (x, y) = (x / extent, y / extent);
    let island = [-0.5, -0.5, 1.0, 1.0].map(metres);
    let inland = [-0.31, -0.27, 0.6, 0.55].map(metres);
    let by_the_spawn = [x, y, 0.004, 0.003].map(metres);
    let far_out = [610.3, -875.1, 0.9, 0.7].map(metres);
    let places = [[0.0, 0.0], [x, y], [0.113, -0.071], [-0.209, 0.157], [0.49, 0.49], [-975.0, 333.3]];
    let digest = |bytes: &[u8]| Digest::of_bytes(bytes).to_string();
    json!({
        "seed_text": seed,
        "preset": preset,
        "changes": changes.iter().copied().collect::<Value>(),
        "seed": world.seed().0,
        "code": world.code().to_string(),
        "digest": pollster::block_on(Backend::Reference.digest(&world)).unwrap().to_string(),
        "spawn": [spawn.x, spawn.y],
        "points": places.map(|place| point(&world, place.map(metres))),
        "whole_grids": [layers(&world, inland, [9, 7], hex), layers(&world, by_the_spawn, [5, 3], hex)],
        "hashed_grids": [layers(&world, island, [129, 129], digest), layers(&world, far_out, [67, 45], digest)],
        "mesh": mesh(&world, by_the_spawn),
    })
}

fn main() {
    let presets = PRESETS.map(|preset| world("1234", preset, &[]));
    let odd = ODD_WORLDS.map(|(seed, preset, changes)| world(seed, preset, changes));
    let seeds = SEED_TEXTS.map(|text| json!({ "text": text, "seed": text.parse::<Seed>().unwrap().0 }));
    // One row to a line keeps the file short and its differences readable.
    let lines = |rows: &[Value]| rows.iter().map(Value::to_string).collect::<Vec<_>>().join(",\n");
    println!("{{\"seeds\": [\n{}\n],\n\"worlds\": [\n{},\n{}\n]}}", lines(&seeds), lines(&presets), lines(&odd));
}
