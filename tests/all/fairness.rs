//! Starts, equal routes, the facts of fairness, and the `arena`.

use isoterra::{
    Biome, Cpu, Fairness, Ground, Mover, Passability, Position, Recipe, Seed, Stream, Walker, World,
    search::{Fact, Search},
};
use serde_json::{Value, json};

use crate::{
    edits::{METRE, UP},
    support::{Folder, heights, square, sweep},
    symmetry::{SYMMETRIES, moved, moves, whole},
};

crate::tests![
    a_route_and_its_image_cost_the_same,
    a_start_is_level_and_dry_after_erosion,
    every_arena_is_playable_and_fair,
    the_highest_cliffs_have_gentle_ramps,
    a_walker_crosses_an_arena_and_its_base_has_cliffs,
    an_uneven_map_is_told_from_an_even_one,
    a_start_in_any_sector_keeps_what_is_built_around_it,
    the_sites_of_a_symmetric_world_are_images,
    fairness_reaches_across_an_edge_that_wraps,
    the_commands_and_the_exports_have_the_starts,
];

fn arena(seed: u32, symmetry: &str, size: u32) -> World {
    let recipe = Recipe::built_in("arena").unwrap().with([("symmetry", symmetry), ("size", &size.to_string())]);
    World::from_recipe(Seed(seed), &recipe.unwrap()).unwrap()
}

fn fact(fairness: &Fairness, name: &str) -> u32 {
    fairness.get(name.parse().unwrap())
}

fn a_route_and_its_image_cost_the_same() {
    let (mut random, mut found) = (Stream::from_state(3), 0);
    for (symmetry, spacing) in SYMMETRIES.into_iter().flat_map(|symmetry| [(symmetry, 1.0), (symmetry, 4.0)]) {
        let (world, mover) = (whole(4, symmetry), Mover::default().with_slope(0.9).unwrap());
        let grid =
            Passability::with_spacing(&Ground::for_walkers(&world), world.whole_region(), mover, spacing).unwrap();
        // Whole metres lie on the lines between cells, and some ends are on a seam or at the centre.
        let mut steps =
            || (random.below(480 * 128) as i32 - 240 * METRE) & [0, -512, -128, -128, -1][random.below(5) as usize];
        for _ in 0..sweep(25, 600) {
            let [from, to] = [(); 2].map(|()| Position { x: steps(), y: steps() });
            let cost = |from, to| grid.route(from, to).unwrap().map(|route| route.cost);
            let own = cost(from, to);
            found += usize::from(own.is_some());
            assert!(
                moves(symmetry).into_iter().all(|by| cost(moved(from, by), moved(to, by)) == own),
                "{symmetry} {from:?} {to:?}"
            );
            assert!(found % 8 > 0 || grid.flow_field(to).unwrap().cost(from) == own);
        }
    }
    assert!(found > 50, "{found}");
}

fn a_start_is_level_and_dry_after_erosion() {
    let text = "size = 1 km; rivers = 90; age = 80; height = 10 m + 60 m * fbm(cell: 400 m)
        start west at (-300 m, random(-100 m, 100 m)), radius: 25 m
        start east at (200 m, 300 m), radius: 20 m, height: 31 m
        start spare at (0 m, 0 m) when copies > 2";
    for (seed, (symmetry, count)) in
        (0..sweep(3, 30)).zip([("none", 2), ("mirror", 4), ("turn4", 9)].into_iter().cycle())
    {
        let world = World::from_recipe(Seed(seed), &Recipe::new(text).unwrap().with([("symmetry", symmetry)]).unwrap())
            .unwrap();
        let starts = world.starts();
        assert_eq!((starts.len(), world.spawn(), world.is_edited()), (count, Some(starts[0].position), false));
        assert_eq!(starts[count / 2].height.0, 31 * UP);
        for start in starts {
            let Position { x, y } = start.position;
            assert!(
                heights(&world, &square(x - 1700, y - 1700, 200, 18)).iter().all(|it| *it == start.height.0),
                "{seed} {start:?}"
            );
            assert_eq!((world.biome(start.position), world.water(start.position)), (Biome::Earth, None), "{seed}");
        }
    }

    let bowl = "size = 400 m; rivers = 100; height = 20 m + 0.1 * distance() + 1 m * fbm(cell: 50 m)";
    let world = |start: &str| World::from_recipe(Seed(1), &Recipe::new(&format!("{bowl}; {start}")).unwrap()).unwrap();
    let (lake, settled) = (world(""), world("start base at (0 m, 0 m), radius: 15 m"));
    let start = settled.starts()[0];
    assert_eq!(start.height.0, lake.water(start.position).unwrap().0 + 2 * UP);
    assert_eq!(settled.water(start.position), None);
}

fn every_arena_is_playable_and_fair() {
    // The full sweep has 200 seeds at the usual size, and 200 of all sizes. In seed 250, two ores shut in a cell between them.
    let sizes = [500, 620, 500, 750, 1500, 500, 2000, 800, 4000];
    let cases = (0..sweep(4, 200))
        .map(|seed| (seed, sizes[seed as usize % 9]))
        .chain((sweep(250, 200)..sweep(251, 400)).map(|seed| (seed, 1000)));
    for (seed, size) in cases {
        let symmetry = SYMMETRIES[seed as usize % 4];
        let world = arena(seed, symmetry, size);
        let (fairness, case) = (Fairness::of(&world, None).unwrap(), format!("{seed} {symmetry} {size}"));
        let (first, players) = (fairness.territories[0], if symmetry.ends_with('4') { 4 } else { 2 });
        assert_eq!((fairness.territories.len(), fairness.cut_off), (players, 0), "{case}");
        for other in &fairness.territories {
            assert_eq!(
                (other.route_metres, other.room, other.resources),
                (first.route_metres, first.room, first.resources),
                "{case}"
            );
        }
        let share = first.room * players as f64 / f64::from(size).powi(2);
        assert!(
            first.resources >= 16 && share > 0.1 && first.route_metres > Some(f64::from(size) / 4.0),
            "{case}: {first:?}"
        );
    }
}

fn the_highest_cliffs_have_gentle_ramps() {
    // The first two seeds had ramps that were too steep for a walker.
    let seeds = [18, 20].into_iter().chain(100..sweep(0, 220));
    for (seed, symmetry) in seeds.zip(["turn2", "turn2", "turn4", "mirror", "mirror4"].into_iter().cycle()) {
        let [size, lane, water, woods] =
            [["500", "12", "0.5", "0.5"], ["500", "30", "1", "1"], ["1000", "12", "0", "1"]]
                [if seed < 100 { 0 } else { seed as usize % 3 }];
        let values = [("cliff", "10"), ("size", size), ("lane", lane), ("water", water), ("woods", woods)];
        let recipe = Recipe::built_in("arena").unwrap().with(values.into_iter().chain([("symmetry", symmetry)]));
        let world = World::from_recipe(Seed(seed), &recipe.unwrap()).unwrap();
        let mover = Mover::default().with_slope(0.7).unwrap();
        let grid = Passability::new(&Ground::for_walkers(&world), world.whole_region(), mover).unwrap();
        let starts: Vec<Position> = world.starts().iter().map(|start| start.position).collect();
        assert_eq!(grid.fairness(&starts).unwrap().cut_off, 0, "{seed} {symmetry} {values:?}");
    }
}

fn a_walker_crosses_an_arena_and_its_base_has_cliffs() {
    for seed in 0..sweep(2, 40) {
        let world = arena(seed, SYMMETRIES[2 + seed as usize % 2], 600);
        let (ground, starts) = (Ground::for_walkers(&world), world.starts());
        let grid = Passability::new(&ground, world.whole_region(), Mover::default()).unwrap();
        let (from, to) = (starts[0].position, starts[1].position);
        let (mut walker, mut follower) =
            (Walker::new(&ground, from).unwrap(), grid.route(from, to).unwrap().unwrap().follower());
        for _ in 0..100_000 {
            follower.stride(walker.position()).map(|stride| walker.step(stride));
        }
        assert!(walker.position().x.abs_diff(to.x) < 256 && walker.position().y.abs_diff(to.y) < 256, "{seed}");

        // Most straight lines out of a base meet a cliff.
        let is_barred = |turn: &u32| {
            let (sine, cosine) = (f64::from(*turn) * 10.0).to_radians().sin_cos();
            let at = |out: i32| Position {
                x: from.x + (f64::from(out * 64) * cosine) as i32,
                y: from.y + (f64::from(out * 64) * sine) as i32,
            };
            (50..150).any(|out| world.slope(at(out)).steepest() > 4096)
        };
        assert!((0..36).filter(is_barred).count() >= 27, "{seed}");
    }
}

fn an_uneven_map_is_told_from_an_even_one() {
    // A wall that leaves the western start a third of the plain, a gap in it, and a pit with a resource in it.
    let text = "size = 300 m
        param gap = 10 m in 0 m .. 10 m
        height = 9 m + if(abs(x + 50 m) < 2 m and abs(y) >= gap, 9 m, 0 m) - if(distance((100 m, 100 m)) < 20 m, 8 m, 0 m)
        forest = 0; moisture = 0.4
        start west at (-100 m, 0 m), radius: 0 m
        start east at (0 m, 0 m), radius: 0 m
        resource near every 4 m around west, count: 3, distance: 10 m
        resource far every 4 m around east, count: 4, distance: 10 m
        resource lost every 4 m around (100 m, 100 m), distance: 0 m
        scatter decor every 30 m";
    let recipe = Recipe::new(text).unwrap();
    let of = |recipe: &Recipe| Fairness::of(&World::from_recipe(Seed(1), recipe).unwrap(), None).unwrap();
    let open = of(&recipe);
    let names = ["starts", "cut_off", "resources", "resource_balance_percent", "route_balance_percent", "room_ha"];
    assert_eq!(names.map(|name| fact(&open, name)), [2, 1, 3, 75, 100, 3]);
    assert!(
        (99..=106).contains(&fact(&open, "route_m")) && (46..=53).contains(&fact(&open, "room_balance_percent")),
        "{open:?}"
    );
    let shut = of(&recipe.with([("gap", "0 m")]).unwrap());
    assert_eq!((fact(&shut, "cut_off"), shut.territories[0].route_metres), (10, None));
    assert_eq!(fact(&shut, "route_balance_percent"), 0);

    let natural = Recipe::built_in("isle").unwrap().with([("size", "600 m"), ("hills", "0.4")]).unwrap();
    let world = |seed| World::from_recipe(seed, &natural).unwrap();
    let search = Search::like(world(Seed(0)).definition(), &["room_balance_percent >= 70".parse().unwrap()]).unwrap();
    let is_even = |seed: &Seed| fact(&Fairness::of(&world(*seed), Some(2)).unwrap(), "room_balance_percent") >= 70;
    let expected: Vec<Seed> = (0..6).map(Seed).filter(is_even).collect();
    assert!((1..6).contains(&expected.len()), "{expected:?}");
    assert_eq!(search.among(&Cpu::new(), 0..6), expected);
}

fn written(text: &str, values: &[(&str, &str)]) -> World {
    World::from_recipe(Seed(3), &Recipe::new(text).unwrap().with(values.iter().copied()).unwrap()).unwrap()
}

fn a_start_in_any_sector_keeps_what_is_built_around_it() {
    let text = "size = 400 m; height = 10 m + 40 m * cone(30 m, at: here - west)
        start west at (-120 m, -70 m), radius: 0 m
        start opposite at copy(1, west), radius: 0 m";
    for (symmetry, count) in [("none", 1), ("mirror", 2), ("mirror4", 4), ("turn2", 2), ("turn4", 4)] {
        let starts = written(text, &[("symmetry", symmetry)]).starts();
        assert!(starts.iter().any(|start| start.position == Position { x: -120 * METRE, y: -70 * METRE }));
        assert_eq!(starts.iter().map(|start| start.height.0).collect::<Vec<_>>(), vec![50 * UP; count], "{symmetry}");
    }
}

fn the_sites_of_a_symmetric_world_are_images() {
    for (symmetry, players) in [("turn2", 2), ("mirror", 4), ("turn4", 4)] {
        let world = written("size = 500 m; height = 20 m + 8 m * fbm(cell: 200 m)", &[("symmetry", symmetry)]);
        let fairness = Fairness::of(&world, Some(players)).unwrap();
        let sites: Vec<Position> = fairness.territories.iter().map(|it| it.start.position).collect();
        assert_eq!(sites.len(), players as usize);
        assert!(sites.iter().all(|at| sites.contains(&moved(*at, moves(symmetry)[0]))), "{symmetry} {sites:?}");
        assert!(symmetry == "mirror" || fact(&fairness, "room_balance_percent") == 100, "{fairness:?}");
    }
}

fn fairness_reaches_across_an_edge_that_wraps() {
    let text = "size = 200 m; height = 9 m; forest = 0; moisture = 0.4
        start east at (70 m, 0 m), radius: 0 m
        start west at (-70 m, 0 m), radius: 0 m
        resource gold every 4 m around (90 m, 0 m), distance: 0 m";
    for (wrap, metres) in [("none", 140), ("x", 60), ("xy", 60)] {
        let fairness = Fairness::of(&written(text, &[("wrap", wrap)]), Some(2)).unwrap();
        assert!((metres..metres + 6).contains(&fact(&fairness, "route_m")), "{wrap} {fairness:?}");
        assert_eq!(fairness.territories.iter().map(|it| it.resources).collect::<Vec<_>>(), [1, 0]);
        let room: f64 = fairness.territories.iter().map(|it| it.room).sum();
        assert!((36_000.0..40_500.0).contains(&room), "{wrap} {room}");
    }
}

fn the_commands_and_the_exports_have_the_starts() {
    let (folder, world) = (Folder::new(), arena(5, "turn4", 500));
    let flags = format!("--code {} --backend cpu", world.code());
    let point = |[x, y, z]: [f64; 3]| json!({ "x": x, "y": y, "z": z });
    let starts: Value = world.starts().into_iter().map(|start| point(world.point_metres(start))).collect();
    assert_eq!(folder.json(&format!("sites {flags}"))["sites"], starts);
    let fairness = &folder.json(&format!("info {flags}"))["fairness"];
    assert!(
        Fact::of_fairness().all(|fact| fairness[fact.name()].is_u64())
            && fairness["territories"][3]["x"] == starts[3]["x"]
    );
    let found = folder.json("search --recipe arena --set size=500 --seeds 0..2 --where cut_off=0");
    assert_eq!(found["results"][1]["fairness"]["room_balance_percent"], 100);

    for engine in ["unreal", "unity", "godot", "terrain3d"].into_iter().take(sweep(1, 4) as usize) {
        let name = |name: &String| name.starts_with(&format!("{engine}.")) && name.ends_with(".json");
        folder.run(&format!("export {flags} --for {engine} -o {engine}"));
        let (metadata, [x, _, _]) =
            (folder.read_json(&folder.names().into_iter().find(name).unwrap()), world.point_metres(world.starts()[1]));
        let level = &metadata["level"];
        assert_eq!(metadata["starts"], starts);
        assert_eq!(
            level["starts"][1]["x"],
            (x - level["origin_m"][0].as_f64().unwrap()) * level["units_per_metre"].as_f64().unwrap()
        );
    }
    folder.run(&format!("export {flags} --size 65 -o map.tmj"));
    assert_eq!(folder.read_json("map.tmj")["layers"][1]["objects"][3]["name"], "start_4");
    folder.run(&format!("export {flags} --size 65 -o scene.glb"));
    assert!(String::from_utf8_lossy(&folder.read("scene.glb")).contains(r#""name":"start_4""#));
}
