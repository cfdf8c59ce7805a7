//! A recipe's world is a whole world: its names and files, its settings, its scale, and all that is done with it.

use std::fs;

use isoterra::{
    Biome, Care, Cpu, Ecosystem, Grid, Ground, Layer, Position, Preset, Recipe, Seed, Stride, WalkLog, Walker, World,
    WorldFile, search::Fact,
};

use crate::{
    recipe_language::{metres_at, world_of},
    support::{Folder, heights, refusal, repository, square, streaks, sweep},
};

crate::tests![
    a_code_holds_a_built_in_recipe_with_its_values_and_only_names_another,
    the_id_follows_what_a_recipe_says_and_not_its_layout,
    the_stored_forms_of_a_recipe_open_as_they_were_written,
    each_fault_in_a_world_file_s_recipe_is_named,
    island_is_the_presets_generator,
    the_settings_give_the_sea_the_land_and_the_range_of_heights,
    a_height_alone_is_painted_and_wooded,
    an_isle_has_brooks_beaches_and_no_snow,
    the_same_land_has_like_rivers_at_any_size,
    a_lake_at_the_edge_has_no_bank_in_the_square_and_the_spawn_keeps_clear_of_it,
    fine_octaves_hide_the_rounding_of_short_ones,
    a_recipe_s_world_takes_edits_a_walker_and_a_life,
    every_command_takes_a_recipe,
    a_faulty_recipe_is_refused_with_its_line_and_nothing_is_written,
    save_replaces_no_file_whose_contents_would_be_lost,
];

fn built_in(seed: u32, name: &str, values: &[(&str, &str)]) -> World {
    World::from_recipe(Seed(seed), &Recipe::built_in(name).unwrap().with(values.iter().copied()).unwrap()).unwrap()
}

/// The percentage of a world's square that each sample of some kind takes.
fn percent(world: &World, counts: impl Fn(&isoterra::Sample) -> bool) -> f64 {
    let samples = Cpu::new().fill(world, &world.whole_grid(200, 200).unwrap(), Layer::Samples);
    samples.as_samples().unwrap().iter().filter(|sample| counts(sample)).count() as f64 / 400.0
}

fn a_code_holds_a_built_in_recipe_with_its_values_and_only_names_another() {
    let values =
        [("depth", "333.3 m"), ("ledges", "0.0001"), ("size", "128 km"), ("heights", "-1 km .. 2 km"), ("rivers", "3")];
    for count in 0..=values.len() {
        let world = built_in(u32::MAX, "canyon", &values[..count]);
        assert_eq!(World::from_code(&world.code().to_string()).unwrap().id(), world.id(), "{count}");
    }
    let own = world_of("height = 9 m * fbm()");
    assert!(World::from_code(&own.code().to_string()).unwrap_err().to_string().contains("world's file"));
    // A copy of a built-in recipe is that recipe.
    let copy = world_of(&format!("# Mine.\r\n{}", Recipe::built_in("isle").unwrap().text().replace(" = ", "=")));
    assert_eq!(copy.code(), built_in(copy.seed().0, "isle", &[]).code());
}

fn the_id_follows_what_a_recipe_says_and_not_its_layout() {
    let text = "param tall = 9 m in 0 m .. 99 m\nheight = tall * fbm()";
    let world = world_of(text);
    assert_eq!(world_of(&format!("\n# A note.\n{}\n", text.replace(" * ", "*"))).id(), world.id());
    let set = |name, value| World::from_recipe(world.seed(), &world.recipe().unwrap().with([(name, value)]).unwrap());
    let others =
        [world_of(&text.replace("fbm", "billow")), set("tall", "9.001 m").unwrap(), set("size", "9 km").unwrap()];
    assert!(others.iter().all(|other| other.id() != world.id() && other.code() != world.code()));
    assert_eq!(set("tall", "0.009 km").unwrap().id(), world.id());
}

fn the_stored_forms_of_a_recipe_open_as_they_were_written() {
    let stored = |name: &str| fs::read(repository(&format!("tests/release/{name}"))).unwrap();
    let file = WorldFile::from_bytes(&stored("world-2.json")).unwrap();
    assert_eq!(file.to_string().as_bytes(), stored("world-2.json"));
    let world = World::from(file.definition());
    assert_eq!(Cpu::new().digest(&world).to_string(), "83fa49ef731ba8ec");
    assert_eq!(world.recipe().unwrap().unchanged(), Recipe::from_bytes(&stored("recipe-1.iso")).unwrap());
    assert_eq!(
        World::from_code("iso-1-j392iiiijr4i3iiiik5q5mh").unwrap().id(),
        built_in(7, "canyon", &[("depth", "400 m"), ("size", "5 km")]).id()
    );

    let folder = Folder::new();
    fs::write(folder.path("recipe-3.r16.json"), stored("recipe-3.r16.json")).unwrap();
    folder.run(&format!("export -o again.r16 {}", folder.read_json("recipe-3.r16.json")["flags"].as_str().unwrap()));
    assert!(folder.read("again.r16") == stored("recipe-3.r16"));
    let edits = r#"[{ "kind": "flatten", "at": [0, 0], "radius": 9, "height": 50 }]"#;
    let old = World::from_file(&format!(
        r#"{{ "format_version": 1, "code": "iso-1-j392iiiijr4i3iiiik5q5mh", "edits": {edits} }}"#
    ))
    .unwrap();
    assert_eq!(World::from_file(&old.to_file().to_string()).unwrap(), old);
    let typed = World::default().to_file().to_string().replace("[]", edits);
    assert_eq!(World::from_file(&typed).unwrap().definition().edit_rules(), 2, "{typed}");
}

fn each_fault_in_a_world_file_s_recipe_is_named() {
    let file = r#"{ "format_version": 2, "seed": 7, "recipe": ["param tall = 9 m in 0 m .. 99 m", "height = tall"], "set": { "tall": 20 } }"#;
    assert_eq!(metres_at(&World::from_file(file).unwrap(), 0.0, 0.0), 20.0);
    for (right, same) in
        [(": 7,", ": 7.0,"), (": 7,", ": 0.7e1,"), (": 7,", ": \"7\","), ("20 }", "2e1 }"), ("20 }", "\"0.02 km\" }")]
    {
        assert_eq!(file.replacen(right, same, 1).parse::<WorldFile>(), file.parse(), "{same}");
    }
    let faults = [
        ("= tall\"", "= tal\"", "did you mean `tall`"),
        ("20 }", "200 }", "99 m"),
        ("\"tall\":", "\"tal\":", "no such parameter"),
        ("20 }", "20, \"tall\": 21 }", "set twice"),
        ("\"height = tall\"", "\"language = 2\"", "newer release"),
        ("\"height = tall\"", "7", "recipe"),
        (r#"["param tall = 9 m in 0 m .. 99 m", "height = tall"]"#, "\"wild\"", "It is a preset"),
        ("\"seed\": 7,", "", "seed"),
        (": 2,", ": 1,", "format_version"),
    ];
    for (right, wrong, expected) in faults {
        let message = file.replacen(right, wrong, 1).parse::<WorldFile>().unwrap_err().to_string();
        assert!(message.contains(expected), "{wrong}: {message}");
    }
}

fn island_is_the_presets_generator() {
    let (recipe, grid) = (world_of("height = island()"), Grid::island(99, 99).unwrap());
    assert!(heights(&recipe, &grid) == heights(&World::new(recipe.seed(), Preset::Island), &grid));
}

fn the_settings_give_the_sea_the_land_and_the_range_of_heights() {
    let with = |settings: &str| world_of(&format!("size = 20 km; {settings}; height = 300 m * fbm(cell: 3 km)"));
    for share in [10.0, 75.0] {
        let land = percent(&with(&format!("land = {share}")), |sample| sample.height().is_land());
        assert!((land - share).abs() < 1.0, "{land}");
    }
    assert_eq!(metres_at(&with("sea = 40 m"), 7.0, 9.0), metres_at(&with("sea = 0 m"), 7.0, 9.0) - 40.0);
    assert_eq!(percent(&with("sea = none"), |sample| [Biome::Ocean, Biome::Shallows].contains(&sample.biome())), 0.0);

    let deep = world_of("heights = -11 km .. 9 km; height = 2 * x");
    assert_eq!([-8000.0, 8000.0].map(|x| metres_at(&deep, x, 0.0)), [-11_000.0, 9000.0]);
    let grid = Grid::new(deep.region(-8000.0, 0.0, 16_000.0, 16_000.0).unwrap(), 3, 3).unwrap();
    let raster = Cpu::new().fill(&deep, &grid, Layer::Height);
    let [low, sea, high] = *raster.as_u16().unwrap().first_chunk().unwrap();
    assert!(low == 0 && i32::from(sea) == deep.sea_level_u16() && high > 65_400, "{low}, {sea}, {high}");
    assert!((deep.metres(deep.height_from_u16(high)) - 9000.0).abs() < 0.16);
}

fn a_height_alone_is_painted_and_wooded() {
    let world =
        world_of("height = 3000 m * smoothstep(1300 m, 400 m, distance()) - 0.02 * distance() + 35 m + 9 m * fbm()");
    for biome in [Biome::Shallows, Biome::Beach, Biome::Forest, Biome::Rock, Biome::Snow] {
        assert!(percent(&world, |sample| sample.biome() == biome) > 0.0, "{biome}");
    }
    assert!(world.objects(world.region(1300.0, -300.0, 300.0, 600.0).unwrap()).count() > 100);
}

fn an_isle_has_brooks_beaches_and_no_snow() {
    for seed in 0..sweep(2, 30) {
        let world = built_in(seed, "isle", &[]);
        let rivers = world.rivers();
        let points = rivers.iter().flat_map(|river| &river.points);
        let mut widths: Vec<f64> = points.map(|point| f64::from(point.width) * world.metres_per_step()).collect();
        widths.sort_by(f64::total_cmp);
        assert!((0.5..2.0).contains(&widths[widths.len() / 2]), "{seed}: {} m", widths[widths.len() / 2]);
        let share = |biome| percent(&world, |sample| sample.biome() == biome);
        // The beaches' width in metres, if they ran all round.
        let width = share(Biome::Beach) * 10.0 / world.facts().measure(Fact::Coast);
        assert!((4.0..40.0).contains(&width) && share(Biome::Snow) == 0.0, "{seed}: {width} m");
    }
}

fn the_same_land_has_like_rivers_at_any_size() {
    // One valley, with more or less sea around it.
    let widest = |size: &str| {
        let text =
            "rivers = 60; height = 0.1 * abs(x) - 0.03 * (y - 600 m) - 400 m * smoothstep(700 m, 900 m, distance())";
        let world = world_of(&format!("size = {size}; {text} + 2 m * fbm(cell: 200 m)"));
        world.rivers().iter().flat_map(|river| &river.points).map(|point| point.width).max().unwrap()
    };
    let (small, large) = (f64::from(widest("2 km")), f64::from(widest("9 km")));
    assert!((0.75..1.33).contains(&(small / large)), "{small} and {large}");
}

fn a_lake_at_the_edge_has_no_bank_in_the_square_and_the_spawn_keeps_clear_of_it() {
    let world =
        world_of("size = 300 m; rivers = 90; height = 30 m - 20 m * smoothstep(90 m, 20 m, distance((120 m, 0 m)))");
    assert!(world.water(world.position(150.0, 0.0).unwrap()).is_some() && metres_at(&world, 150.0, 0.0) < 12.0);
    for seed in 0..20 {
        let flat =
            World::from_recipe(Seed(seed), &Recipe::new("size = 32 m; height = 9 m; moisture = 0.3").unwrap()).unwrap();
        let (x, y) = flat.position_metres(flat.spawn().unwrap());
        assert!(x.abs().max(y.abs()) <= 13.0, "{x}, {y}");
    }
}

fn fine_octaves_hide_the_rounding_of_short_ones() {
    // In each, the widest octave that has 16-bit weights is as strong as it can be.
    for (noise, limit) in [("20 m * fbm(cell: 64 m, octaves: 1)", 2.0), ("3000 m * fbm(cell: 8192 m, octaves: 9)", 6.0)]
    {
        let world = world_of(&format!("heights = -4 km .. 4 km; height = {noise}"));
        let values: Vec<f64> =
            heights(&world, &square(Position::LIMIT - 40_000, 7, 31, 513)).into_iter().map(f64::from).collect();
        let figures = streaks(&values, 513);
        println!("{noise} has streaks of {figures:.2?} height steps");
        assert!(figures.iter().all(|figure| *figure < limit), "{noise}: {figures:?}");
    }
}

fn a_recipe_s_world_takes_edits_a_walker_and_a_life() {
    let plain =
        world_of("size = 600 m; heights = 0 m .. 9 km; height = 5 km + 4 m * fbm(cell: 200 m); temperature = 0.6");
    let world =
        plain.with_json_edits(r#"[{ "kind": "flatten", "at": [20, 0], "radius": 30, "height": 5003 }]"#).unwrap();
    assert_eq!((metres_at(&world, 20.0, 0.0), metres_at(&world, 250.0, 0.0)), (5003.0, metres_at(&plain, 250.0, 0.0)));
    assert_eq!(World::from_file(&world.to_file().to_string()).unwrap().id(), world.id());

    let (ground, start) = (Ground::for_walkers(&world), world.position(20.0, 0.0).unwrap());
    let (mut walker, mut log) = (Walker::new(&ground, start).unwrap(), WalkLog::new(&world, start));
    for stride in [Stride::new(90, 100).unwrap(); 200] {
        walker.step(stride);
        log.push(stride).unwrap();
    }
    let stored = WalkLog::from_bytes(&log.to_bytes()).unwrap();
    assert!(walker.feet().position != start && stored.replay(&ground).unwrap().feet() == walker.feet());
    assert!(stored.replay(&Ground::for_walkers(&world_of("size = 600 m; height = 5 m"))).is_err());

    let mut life = Ecosystem::new(&world).unwrap();
    assert!(life.tend(Care::Plant, world.position(-150.0, 90.0).unwrap()).unwrap() > 0);
    life.advance(20);
    let mut again = Ecosystem::from_bytes(&life.to_bytes()).unwrap();
    life.advance(5);
    again.advance(5);
    assert_eq!(again.digest(), life.digest());
}

fn with_hills() -> Folder {
    let folder = Folder::new();
    fs::copy(repository("tests/release/recipe-1.iso"), folder.path("my hills.iso")).unwrap();
    folder
}

fn every_command_takes_a_recipe() {
    let (folder, flags) = (with_hills(), "--recipe my~hills.iso --seed 7 --set tall=0.1km --set size=800");
    let recipe = Recipe::from_bytes(&folder.read("my hills.iso")).unwrap().with([("tall", "100"), ("size", "800")]);
    let world = World::from_recipe(Seed(7), &recipe.unwrap()).unwrap();
    let digest = Cpu::new().digest(&world).to_string();
    folder.run(&format!("save {flags} -o hills.json"));
    folder.run("export --world hills.json --size 33 -o hills.r16");
    for flags in [flags, "--world hills.json", "--world hills.r16.json"] {
        let info = folder.json(&format!("info {flags}"));
        assert_eq!((&info["digest"], &info["size_m"]), (&digest.as_str().into(), &800.into()), "{flags}");
    }
    assert_eq!(
        folder.read("hills.r16"),
        Cpu::new().fill(&world, &world.whole_grid(33, 33).unwrap(), Layer::Height).bytes()
    );
    assert_eq!(folder.json(&format!("sample 30 -40 {flags}"))["height_m"], metres_at(&world, 30.0, -40.0));
    for output in ["a.tif", "a.exr", "a.glb", "a.tmj", "unity --for unity", "godot --for godot"] {
        folder.run(&format!("export {flags} --size 33 -o {output}"));
    }
    folder.run(&format!("export {flags} -o rivers.geojson"));
    folder.run(&format!("life new hills.isolife {flags}"));
    let peak = world.facts().get(Fact::Peak);
    let found =
        folder.run(&format!("search {} --seeds 7..8 --where peak_m={peak} --json", flags.replace("--seed 7", "")));
    assert!(found.contains(&world.code().to_string()), "{found}");

    let listed = folder.json("recipes")["recipes"].as_array().unwrap().clone();
    assert_eq!(
        listed.iter().map(|it| it["name"].as_str().unwrap()).collect::<Vec<_>>(),
        Recipe::names().collect::<Vec<_>>()
    );
    assert_eq!(folder.run("recipes Canyon"), Recipe::built_in("canyon").unwrap().text());
}

fn a_faulty_recipe_is_refused_with_its_line_and_nothing_is_written() {
    let folder = with_hills();
    fs::write(folder.path("bad.iso"), "size = 1 km\nheight = 9 m + fbm()\n").unwrap();
    let output = folder.command("export --recipe bad.iso -o a.png").output().unwrap();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.code() == Some(2) && message.contains("line 2") && message.contains("9 m + fbm()\n"),
        "{message}"
    );
    for (flags, expected) in [
        ("--recipe canion", "canyon"),
        ("--recipe missing.iso", "missing.iso"),
        ("--recipe bad", "bad.iso"),
        ("--world bad.iso", "--recipe"),
        ("--recipe canyon --set dept=3", "depth"),
        ("--recipe canyon --set depth=9km", "600 m"),
        ("--recipe canyon --set depth", "="),
        ("--recipe canyon --mountains 3", "mountains"),
        ("--recipe canyon --preset wild", "preset"),
        ("--set depth=3", "recipe"),
    ] {
        let message = refusal(&mut folder.command(&format!("export {flags} -o a.png")), 2);
        assert!(message.contains(expected), "{flags}: {message}");
    }
    assert_eq!(folder.names(), ["bad.iso", "my hills.iso"]);
}

fn save_replaces_no_file_whose_contents_would_be_lost() {
    let folder = with_hills();
    let edited = fs::read_to_string(repository("tests/release/world-2.json")).unwrap();
    let newer = edited.replace("\"format_version\": 2", "\"format_version\": 99");
    let own = r#"{ "format_version": 2, "seed": 1, "recipe": "height = 9 m" }"#;
    for (text, flag) in [(&edited[..], ""), (own, ""), ("{ \"name\": \"my game\" }", ""), (&newer, "--overwrite")] {
        fs::write(folder.path("a.json"), text).unwrap();
        refusal(&mut folder.command(&format!("save --recipe isle -o a.json {flag}")), 2);
        assert_eq!(folder.read("a.json"), text.as_bytes());
    }
    fs::write(folder.path("a.json"), edited).unwrap();
    folder.run("save --world a.json --set tall=50 -o a.json");
    assert_eq!(folder.json("info --world a.json")["edits"], 1);
}
