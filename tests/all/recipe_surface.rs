//! What a recipe says of the finished ground: paint, colours, rain and hardness, and a game's own layers, biomes and objects.

use std::fs;

use isoterra::{
    Backend, Biome, Cpu, Grid, Ground, Kind, Layer, Object, Position, Recipe, Region, Seed, Stride, Walker, World,
};
use isoterra_core::{surface::scatter::lattice::Plot, world::objects::ObjectRecord};
use pollster::block_on;

use crate::{
    random_recipes::random_surface,
    recipe_language::{metres_at, world_of},
    scatter::{least_distance, sorted, splits_give_the_whole, square},
    support::{Folder, GPU, Picture, agree, cpu_backends, gpu_backends, gpus_for_long_work, sweep},
};

crate::tests![
    random_surfaces_agree_on_every_backend: GPU,
    a_game_s_own_things_agree_on_every_backend_with_water_and_edits: GPU,
    the_widest_scatters_agree_on_every_backend: GPU,
    given_paint_lies_over_the_usual_and_the_biome_follows_it,
    colours_reach_the_map,
    rules_read_the_ground_after_water_and_edits,
    the_first_biome_that_holds_wins_and_only_on_land,
    facts_give_the_share_of_each_own_biome,
    a_condition_is_1_or_0_in_a_product_and_in_min_and_max,
    own_objects_keep_their_spacing_and_their_rules,
    any_split_of_a_region_gives_the_own_objects_of_the_whole,
    one_more_scatter_moves_no_other,
    a_walker_is_slowed_by_own_biomes_and_stopped_by_own_objects,
    streams_run_dry_without_rain_and_hard_ground_stands,
    each_fault_in_a_rule_is_named,
    own_things_reach_every_export_and_level,
];

/// A valley with a brook and a shore, and one of each statement.
const GAME: &str = "size = 600 m; rivers = 90; age = 40
    let rough = fbm(cell: 90 m, octaves: 3)
    height      = 0.12 * abs(x) - 0.04 * (y - 200 m) + 3 m * rough
    rain        = 1.5 + rough
    hardness    = x > 100 m
    rock        = max(rock, smoothstep(0.2, 0.4, rough))
    rock_colour = curve(strata(altitude, thick: 3 m), [(0, #803020), (1, #e0c090)])
    layer ore   = smoothstep(0, 0.5, rough) * (1 - flow)
    biome swamp when depth > -1.5 m, colour: #204060, speed: 40%
    scatter crystal every 9 m when ore > 0.2, size: 1 m .. 2 m, colour: #a040ff
    scatter lily every 4 m when depth > 0 m, chance: 50%, model: reeds
    scatter tower every 150 m, size: 20 m, model: snag";

fn samples(world: &World, grid: &Grid) -> Vec<isoterra::Sample> {
    Cpu::new().fill(world, grid, Layer::Samples).as_samples().unwrap().into()
}

fn own_objects(world: &World, region: Region, name: &str) -> Vec<Object> {
    sorted(world.objects(region).filter(|object| object.scatter.is_some() && world.object_name(object) == name))
}

fn scatter_alike(backends: &[Backend], world: &World, region: Region) -> usize {
    let expected: Vec<Object> = block_on(Backend::Reference.objects(world, region).collect()).unwrap();
    for backend in backends {
        assert!(block_on(backend.objects(world, region).collect()).unwrap() == expected, "{world:?} on {backend}");
    }
    expected.iter().filter(|object| object.scatter.is_some()).count()
}

fn random_surfaces_agree_on_every_backend() {
    let (cpus, gpus, mut objects) = (cpu_backends(), gpu_backends(), 0);
    for seed in 0..sweep(30, 600) {
        let world = world_of(&random_surface(seed));
        // A software driver takes seconds over a recipe's kernels.
        let gpu = (seed % sweep(30, 10) == 0).then(|| gpus[seed as usize / 10 % 2].clone());
        let backends: Vec<_> = cpus.iter().cloned().chain(gpu).collect();
        let corner = [-90_001, Position::LIMIT - 200_000][seed as usize % 2];
        let grid = Grid::new(square(corner, -70_003, 180_017), 37, 29).unwrap();
        for layer in [Layer::Samples, Layer::Paint, Layer::Forest, Layer::Map, Layer::OwnColour, Layer::Mask(0)] {
            agree(&backends, &world, &grid, layer);
        }
        objects += scatter_alike(&backends, &world, square(corner, 500, 5_000));
    }
    assert!(objects > 100, "{objects}");
}

fn a_game_s_own_things_agree_on_every_backend_with_water_and_edits() {
    let edits = r#"[{ "kind": "flatten", "at": [60, 0], "radius": 25, "height": 16 }, { "kind": "raise", "at": [-60, 50], "radius": 40, "by": 9 }]"#;
    let (world, backends) =
        (world_of(GAME).with_json_edits(edits).unwrap(), [cpu_backends(), gpus_for_long_work()].concat());
    for layer in [Layer::Samples, Layer::Paint, Layer::Map, Layer::OwnColour, Layer::Mask(0)] {
        agree(&backends, &world, &world.whole_grid(67, 45).unwrap(), layer);
    }
    assert!(scatter_alike(&backends, &world, world.region(-90.0, -40.0, 180.0, 280.0).unwrap()) > 50);
}

/// From 362 m, the square of a spacing does not fit a word.
fn the_widest_scatters_agree_on_every_backend() {
    for metres in [400, 8192] {
        let world = world_of(&format!("height = 9 m; scatter post every {metres} m"));
        let plots = [(0, 0), (-1, -1), (9, -20)].map(|(column, row)| Plot { scatter: 1, column, row });
        let objects = |records: Vec<ObjectRecord>| -> Vec<Object> {
            records.into_iter().filter_map(|record| record.object(&world.object_lattices())).collect()
        };
        let expected = objects(plots.iter().flat_map(|plot| world.records(*plot, None)).collect());
        assert!(expected.len() > 1500 && objects(Cpu::new().records(&world, &plots, None).concat()) == expected);
        for backend in gpus_for_long_work() {
            let Backend::Gpu(gpu) = &backend else { unreachable!() };
            assert!(objects(block_on(gpu.records(&world, &plots)).unwrap()) == expected, "{metres} m on {backend}");
        }
    }
}

fn given_paint_lies_over_the_usual_and_the_biome_follows_it() {
    let at = Position::default();
    let with = |rules: &str| world_of(&format!("height = 90 m; moisture = 0.6; temperature = 0.6; {rules}"));
    let cover = |rules: &str| {
        let it = with(rules).cover(at);
        [it.grass, it.rock, it.sand, it.snow]
    };
    assert_eq!(cover(""), [255, 0, 0, 0]);
    assert_eq!(cover("sand = 20%"), [204, 0, 51, 0]);
    assert_eq!(cover("grass = 1; sand = 1; rock = 0.5; snow = 0.2"), [0, 102, 102, 51]);
    assert_eq!(cover("rock = 9; snow = x > 1 m"), [0, 255, 0, 0]);
    assert_eq!(cover("rock = rock + 0.4"), [153, 102, 0, 0]);
    assert_eq!([with("forest = 0.6"), with("forest = 0")].map(|world| world.cover(at).forest), [153, 0]);

    let wood = square(-9_000, -9_000, 18_000);
    let trees = |world: &World| world.objects(wood).filter(|it| it.kind.class() == isoterra::Class::Tree).count();
    assert!(trees(&with("forest = 1")) > 200 && trees(&with("forest = 0")) + trees(&with("sand = 1")) == 0);
    assert_eq!(
        ["rock = 1", "snow = 1", "sand = 1"].map(|it| with(it).biome(at)),
        [Biome::Rock, Biome::Snow, Biome::Desert]
    );
}

fn colours_reach_the_map() {
    let map = |rules: &str| -> [i32; 3] {
        let world = world_of(&format!("height = 90 m; forest = 0; {rules}"));
        let raster = Cpu::new().fill(&world, &world.whole_grid(3, 3).unwrap(), Layer::Map);
        raster.bytes().first_chunk::<3>().unwrap().map(i32::from)
    };
    for material in ["grass", "rock", "sand", "snow"] {
        let [red, green, blue] = map(&format!("{material} = 1; {material}_colour = #c02060"));
        assert!(
            (red - 0xc0).abs() < 30 && (green - 0x20).abs() < 15 && (blue - 0x60).abs() < 20,
            "{red} {green} {blue}"
        );
    }
    let same = [
        "#804020",
        "mix(#000000, #ff8040, 0.502)",
        "rgb(0.502, 0.251, 0.1255)",
        "if(altitude > 0 m, #804020, #ffffff)",
    ];
    assert!(
        same.iter().all(|it| map(&format!("sand = 1; sand_colour = {it}")) == map("sand = 1; sand_colour = #804020"))
    );
    // After a value, such a mark begins a comment.
    assert_eq!(map("sand = 1 #c02060"), map("sand = 1"));
}

fn rules_read_the_ground_after_water_and_edits() {
    let text =
        "size = 600 m; rivers = 90; age = 40; height = 0.12 * abs(x) - 0.04 * (y - 200 m) + 3 m * fbm(cell: 90 m)
        layer high = altitude / 100 m; layer steep = slope; layer wet = depth / 4 m + 0.5; layer stream = flow";
    let world =
        world_of(text).with_json_edits(r#"[{ "kind": "raise", "at": [90, 0], "radius": 80, "by": 30 }]"#).unwrap();
    let grid = world.whole_grid(61, 61).unwrap();
    let fill = |name: &str| Cpu::new().fill(&world, &grid, world.layer(name).unwrap());
    assert_eq!(fill("stream").bytes(), fill("flow").bytes());
    let (high, mut wet, mut sloping) = (fill("high"), 0, 0);
    for index in 0..61 * 61 {
        let (x, y) = (f64::from(index % 61) * 10.0 - 300.0, f64::from(index / 61) * 10.0 - 300.0);
        let (at, height) = (world.position(x, y).unwrap(), metres_at(&world, x, y));
        let is_near = |name: &str, share: f64| {
            (f64::from(world.mask(name, at).unwrap()) - 255.0 * share.clamp(0.0, 1.0)).abs() <= 1.0
        };
        assert!(is_near("high", height / 100.0), "{x}, {y}");
        // On a stream's banks the slope is an estimate.
        let slope = f64::from(world.slope(at).steepest()) / 4096.0;
        sloping += i32::from((f64::from(world.mask("steep", at).unwrap()) / 255.0 - slope).abs() < 0.05);
        assert_eq!(world.mask("high", at).unwrap(), high.bytes()[index as usize]);
        match world.water(at) {
            Some(level) => {
                assert!(is_near("wet", (world.metres(level) - height) / 4.0 + 0.5), "{x}, {y}");
                wet += 1;
            }
            None => assert!(world.mask("wet", at).unwrap() <= 128, "{x}, {y}"),
        }
    }
    assert!(wet > 20 && sloping > 3000, "{wet}, {sloping}");
}

fn the_first_biome_that_holds_wins_and_only_on_land() {
    let world = world_of(
        "height = 0.1 * x + 20 m
        biome crater when distance() < 50 m, colour: #102030
        biome tundra when y > 0 m
        biome waste when x < 300 m, colour: #405060
        layer inside = waste",
    );
    let found = [(0.0, 9.0), (0.0, 90.0), (0.0, -90.0), (-900.0, -90.0)].map(|(x, y)| {
        let at = world.position(x, y).unwrap();
        let biome = world.biome_of(world.sample(at));
        (biome.name.as_str(), biome.id, world.mask("inside", at).unwrap())
    });
    assert_eq!(found, [("crater", 32, 0), ("tundra", Biome::Tundra.id(), 0), ("waste", 33, 255), ("ocean", 0, 0)]);
}

fn own_objects_keep_their_spacing_and_their_rules() {
    for (metres, corner) in
        [(3.0, -9_000), (7.3, Position::LIMIT - 90_000), (40.0, -90_000), (8192.0, -Position::LIMIT)]
    {
        let world = world_of(&format!("size = endless; height = 9 m; scatter post every {metres} m, size: 1 m .. 2 m"));
        // Cell by cell, since the usual objects of so wide a square would take hours.
        let [column, row] = world.object_lattice(1).cell_at([corner; 2]);
        let posts = sorted((0..3600).filter_map(|index| world.object_in(1, [column + index % 60, row + index / 60])));
        let least = least_distance(posts.iter().map(|post| post.position)) * world.metres_per_step();
        assert!((metres..1.05 * metres).contains(&least) && posts.len() > 400, "{} at {least} m", posts.len());
        assert!(posts.windows(2).all(|pair| pair[0].id < pair[1].id && pair[1].id < 1 << 53));
        let sizes: Vec<_> = posts.iter().map(|post| world.size_metres(post)).collect();
        assert!(sizes.iter().all(|size| (1.0..=2.0).contains(size)) && sizes.iter().any(|size| *size > 1.9));
    }
    let pad = r#"[{ "kind": "flatten", "at": [150, -100], "radius": 60, "height": 30 }]"#;
    let (plain, whole) = (world_of(GAME), square(-38_400, -38_400, 76_800));
    let world = plain.with_json_edits(pad).unwrap();
    let is_on_pad = |object: &Object| {
        (f64::from(object.position.x) - 19_200.0).hypot(f64::from(object.position.y) + 12_800.0) < 7_000.0
    };
    let (crystals, lilies) = (own_objects(&world, whole, "crystal"), own_objects(&world, whole, "lily"));
    assert!(crystals.len() > 100 && lilies.len() > 50 && own_objects(&plain, whole, "crystal").iter().any(is_on_pad));
    for it in &crystals {
        assert!(
            world.mask("ore", it.position).unwrap() >= 51 && world.water(it.position).is_none() && !is_on_pad(it),
            "{it:?}"
        );
        assert_eq!((it.kind, it.height), (Kind::Crystal, world.height(it.position)));
    }
    assert!(lilies.iter().all(|lily| lily.kind == Kind::Reeds && world.water(lily.position).is_some()));
}

fn any_split_of_a_region_gives_the_own_objects_of_the_whole() {
    let endless = world_of("size = endless; height = 9 m; forest = 0; scatter post every 3 m; scatter mast every 77 m");
    splits_give_the_whole(&world_of(GAME), square(-15_000, 0, 30_000));
    splits_give_the_whole(&endless, square(-Position::LIMIT, 2_040_000_000, 30_000));
}

fn one_more_scatter_moves_no_other() {
    let places = |others: &str| {
        let world = world_of(&format!("height = 9 m\n{others}\nscatter post every 9 m, chance: 30%"));
        own_objects(&world, square(0, 0, 20_000), "post").iter().map(|it| (it.position, it.yaw)).collect::<Vec<_>>()
    };
    assert!(places("").len() > 20 && places("") == places("scatter mast every 9 m; layer ore = fbm()"));
}

fn a_walker_is_slowed_by_own_biomes_and_stopped_by_own_objects() {
    let plain = "height = 90 m; grass = 1; forest = 0; moisture = 0.4; temperature = 0.55";
    let walk = |world: &World, from: Position| {
        let ground = Ground::for_walkers(world);
        let mut walker = Walker::new(&ground, from).unwrap();
        let barriers = (0..60).filter(|_| walker.step(Stride::new(90, 100).unwrap()).is_some()).count();
        (f64::from(walker.feet().position.x - from.x), barriers)
    };
    let way = |speed: &str| {
        walk(&world_of(&format!("{plain}; biome bog when x < 1 km, colour: #204060{speed}")), Position::default()).0
    };
    assert!((0.37..0.43).contains(&(way(", speed: 40%") / way(""))), "{} and {}", way(", speed: 40%"), way(""));

    for (model, is_solid) in [("boulder", true), ("reeds", false)] {
        let world = world_of(&format!("{plain}; scatter thing every 90 m, size: 6 m, model: {model}"));
        let at = own_objects(&world, square(0, 0, 30_000), "thing")[0].position;
        assert_eq!(walk(&world, Position { x: at.x - 500, ..at }).1 > 0, is_solid, "{model}");
    }
}

fn streams_run_dry_without_rain_and_hard_ground_stands() {
    let valleys =
        "size = 500 m; sea = none; height = 60 m - 0.1 * y + 0.2 * abs(abs(x) - 120 m) + 3 m * fbm(cell: 90 m)";
    let sides = |rule: &str| {
        let world = world_of(&format!("{valleys}; rivers = 90; {rule}"));
        let rivers = world.rivers();
        [-1, 1].map(|side| rivers.iter().flat_map(|river| &river.points).any(|it| it.position.x.signum() == side))
    };
    assert_eq!([sides(""), sides("rain = x > 0 m"), sides("rain = 0")], [[true; 2], [false, true], [false; 2]]);

    let hollow = "size = 400 m; rivers = 90; height = 30 m - 20 m * smoothstep(90 m, 20 m, distance())";
    assert_eq!([1, 0].map(|rain| world_of(&format!("{hollow}; rain = {rain}")).lakes().is_empty()), [false, true]);

    let worn = |rule: &str| {
        let [young, old] = [0, 100].map(|age| world_of(&format!("{valleys}; age = {age}; {rule}")));
        let grid = young.whole_grid(41, 41).unwrap();
        let pairs = samples(&young, &grid).into_iter().zip(samples(&old, &grid));
        pairs.map(|(young, old)| f64::from(young.height().0.abs_diff(old.height().0))).sum::<f64>()
    };
    let [soft, firm, hard] = ["hardness = 0", "hardness = 0.5", "hardness = 1"].map(worn);
    assert!(soft == worn("") && (0.3..0.7).contains(&(firm / soft)) && hard < 0.05 * soft, "{soft}, {firm}, {hard}");
}

fn facts_give_the_share_of_each_own_biome() {
    let world = world_of(
        "size = 1 km; height = 50 m
        biome east when x > 250 m, colour: #102030
        biome rest when x < 0 m, colour: #302010",
    );
    assert_eq!(world.facts().own_biomes().collect::<Vec<_>>(), [("east", 25), ("rest", 50)]);
}

fn a_condition_is_1_or_0_in_a_product_and_in_min_and_max() {
    let world = world_of(
        "height = 8 m * (x > 0 m)
        layer raised = max(0.2, x > 0 m)
        layer lowered = min(x > 0 m, 0.2)",
    );
    let found = [-100.0, 100.0].map(|x| {
        let at = world.position(x, 0.0).unwrap();
        (world.metres(world.height(at)), ["raised", "lowered"].map(|layer| world.mask(layer, at).unwrap()))
    });
    assert_eq!(found, [(0.0, [51, 0]), (8.0, [255, 51])]);
}

fn each_fault_in_a_rule_is_named() {
    let many =
        |count: u32, line: &str| (0..count).map(|it| line.replace('N', &it.to_string())).collect::<Vec<_>>().join("\n");
    for (rule, expected) in [
        ("rock = 3 m", "a number from 0 to 1 or a condition"),
        ("rock_colour = 0.5", "must be a colour"),
        ("rock_colour = #c864", "colour"),
        ("rock_colour = red", "`#c86432`"),
        ("rock_colour = rgb(200, 100, 50)", "`#c86432`"),
        ("rock_colour = rgb(0, 100, 50)", "from 0 to 1"),
        ("scatter post every 9 m when beach", "built-in biome"),
        ("moisture = slope", "slope"),
        ("layer Height = 1", "already"),
        ("layer ore = 1; layer ORE = 0", "already"),
        ("biome swamp when x > 0 m", "needs a colour"),
        ("biome lake when x > 0 m", "only water"),
        ("biome bog when 1, colour: #102030", "condition"),
        ("biome bog when x > 0 m, colour: #102030, sped: 50%", "speed"),
        ("scatter post every 1 m", "3 m"),
        ("scatter post every 9 m, model: oka", "oak"),
        ("scatter post every 9 m, size: 3 m .. 1 m", "lower end first"),
        ("scatter post every 9 m, size: 200 m", "inside each other"),
        ("scatter post when x > 0 m", "every"),
        (&many(16, "scatter postN every 9 m"), "at most 15"),
        (&many(33, "layer oreN = 1"), "at most 32"),
        (&many(33, "biome bogN when x > N m, colour: #102030"), "at most 32"),
    ] {
        let message =
            Recipe::new(&format!("height = 9 m\n{rule}")).err().unwrap_or_else(|| panic!("{rule}")).to_string();
        assert!(message.contains(expected), "{rule}: {message}");
    }
    let world = World::from_recipe(Seed(1), &Recipe::new(GAME).unwrap()).unwrap();
    assert!(world.layer("oar").unwrap_err().to_string().contains("ore"));
    assert!(World::default().mask("ore", Position::default()).unwrap_err().to_string().contains("none"));
}

fn own_things_reach_every_export_and_level() {
    let (folder, world, flags) = (Folder::new(), world_of(GAME), "--recipe game.iso --seed 7");
    fs::write(folder.path("game.iso"), GAME).unwrap();
    let grid = world.whole_grid(33, 33).unwrap();
    let [ore, biomes] = [Layer::Mask(0), Layer::Biome].map(|layer| Cpu::new().fill(&world, &grid, layer));
    assert!(biomes.bytes().contains(&32));
    let text = |name: &str| String::from_utf8_lossy(&folder.read(name)).into_owned();

    folder.run(&format!("export {flags} --layer ORE --size 33 -o ore.png"));
    assert_eq!(Picture::decode(&folder.read("ore.png")).bytes, ore.bytes());
    for name in ["things.csv", "things.geojson --layer objects", "things.glb --size 33 --objects all"] {
        folder.run(&format!("export {flags} --region=-60,-60,120,120 -o {name}"));
        assert!(text(name.split(' ').next().unwrap()).contains("crystal"), "{name}");
    }
    folder.run(&format!("export {flags} --size 33 -o map.tmj"));
    let map = folder.read_json("map.tmj");
    let class = |tile: &serde_json::Value| &map["tilesets"][0]["tiles"][tile.as_u64().unwrap() as usize - 1]["type"];
    for (tile, id) in map["layers"][0]["data"].as_array().unwrap().iter().zip(biomes.bytes()) {
        assert_eq!(class(tile), world.biomes().find(|biome| biome.id == *id).unwrap().name.as_str());
    }
    for engine in ["unity", "godot"] {
        folder.run(&format!("export {flags} --size 33 --for {engine} -o {engine}"));
        let mut pictures =
            ["ore", "biome", "color"].map(|it| Picture::decode(&folder.read(&format!("{engine}_{it}.png"))));
        assert_eq!([&pictures[0].bytes, &pictures[1].bytes], [ore.bytes(), biomes.bytes()], "{engine}");
        pictures[2].bytes.dedup();
        assert!(
            pictures[2].bytes.len() > 1000 && text(&format!("{engine}_objects.csv")).contains(",tower,"),
            "{engine}"
        );
    }
    for metadata in ["ore.png.json", "unity.raw.json"] {
        assert_eq!(folder.json(&format!("info --world {metadata}"))["id"], world.id().to_string(), "{metadata}");
    }
    let sample = folder.json(&format!("sample 0 100 {flags}"));
    let at = world.position(0.0, 100.0).unwrap();
    assert_eq!(sample["biome"], world.biome_of(world.sample(at)).name.as_str());
    assert_eq!(sample["layers"]["ore"], world.mask("ore", at).unwrap());
}
