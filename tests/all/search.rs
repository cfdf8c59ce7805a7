//! Facts about worlds, and the search for seeds by them.

use isoterra::{
    Biome, Cpu, Grid, Layer, Param, Position, Preset, Seed, Stream, World,
    search::{Condition, Fact, Search},
};
use serde_json::Value;

use crate::support::{Folder, Picture, heights, random_params, refusal, square, wild};

crate::tests![
    facts_agree_with_a_finer_look_at_the_ground,
    facts_leave_out_erosion_and_scale_with_the_extent,
    finished_facts_describe_the_world_as_it_is,
    no_real_value_is_taken_for_impossible,
    a_search_of_500_seeds_finds_what_brute_force_does,
    the_command_gives_one_order_with_any_threads_and_shards,
    conditions_are_read_as_people_type_them,
    mistyped_and_impossible_conditions_say_so,
];

fn facts_agree_with_a_finer_look_at_the_ground() {
    for (seed, preset) in [(1234, Preset::Island), (7, Preset::Alpine), (5, Preset::Archipelago)] {
        let world = World::new(Seed(seed), preset);
        let (facts, fine) = (world.facts(), Grid::island(513, 513).unwrap());
        let is_near = |fact, value: f64, slack: f64| {
            assert!(
                (f64::from(facts.get(fact)) - value).abs() <= slack,
                "{fact} of {world:?} is not near {value}: {facts:?}"
            );
        };
        let (all, biomes) = (heights(&world, &fine), Cpu::new().fill(&world, &fine, Layer::Biome));
        let (peak, land) =
            (f64::from(*all.iter().max().unwrap()) / 4096.0, all.iter().filter(|it| **it >= 0).count() as f64);
        is_near(Fact::Peak, peak, 0.08 * peak);
        is_near(Fact::Peak, world.metres(world.height(facts.peak)), 0.5);
        is_near(Fact::Land, land * 0.032 * 0.032, 2.0);
        let forest = biomes.bytes().iter().filter(|id| **id == Biome::Forest.id()).count() as f64;
        is_near(Fact::Share(Biome::Forest), 100.0 * forest / land, 2.0);
        assert_eq!(facts.get(Fact::Islands) > 4, preset == Preset::Archipelago, "{facts:?}");

        let Position { x, y } = facts.flat_site.unwrap();
        let site = heights(&world, &square(x - 8192, y - 8192, 1024, 17));
        assert!(site.iter().max().unwrap() - site.iter().min().unwrap() < 20 * 4096 && site.iter().all(|it| *it >= 0));
        assert!(
            facts.bay.is_none_or(|bay| world.biome(bay).is_water())
                && facts.bay.is_some() == (facts.get(Fact::Bays) > 0)
        );
    }
}

fn facts_leave_out_erosion_and_scale_with_the_extent() {
    let world = World::new(Seed(1234), Preset::Wild);
    let facts = world.facts();
    assert!(facts == World::default().facts() && facts == wild().facts() && !world.is_prepared());
    let pinned: Vec<u32> = facts.iter().map(|(_, value)| value).collect();
    assert_eq!(pinned, [1547, 4, 88, 6, 6, 123, 103, 10, 3, 1, 0, 2, 0, 30, 32, 8, 9, 4, 5, 5]);

    let doubled = World::new(Seed(1234), Preset::Island.params().with(Param::Extent, 32_768).unwrap()).facts();
    for (fact, factor) in [(Fact::Peak, 2), (Fact::Coast, 2), (Fact::Land, 4), (Fact::FlatSite, 4), (Fact::Islands, 1)]
    {
        assert!(doubled.get(fact).abs_diff(factor * facts.get(fact)) <= factor / 2, "{fact}");
    }
}

fn finished_facts_describe_the_world_as_it_is() {
    let plain = World::default();
    assert_eq!(plain.finished_facts(), plain.facts());

    // A hill that lies between the samples.
    let at = Position { x: plain.facts().peak.x + 8192, y: plain.facts().peak.y + 8192 };
    let hill = isoterra::Edit::Raise { at, radius: 50 * 128, by: isoterra::Height(500 * 4096) };
    let raised = plain.with_edits([hill]).unwrap();
    let facts = raised.finished_facts();
    assert_eq!((facts.peak, facts.measure(Fact::Peak)), (at, raised.metres(raised.height(at)).round()));
    assert_eq!(raised.facts(), plain.facts());
    assert_ne!(wild().finished_facts(), wild().facts());

    let info = Folder::new().json("info --extent 1024");
    assert!(info["facts"]["land_km2"] == 0 && info["size_m"] == 1024);
    let land = info["finished"]["land_km2"].as_f64().unwrap();
    assert!((256.0 * land / plain.facts().measure(Fact::Land) - 1.0).abs() < 0.03, "{land}");
}

fn no_real_value_is_taken_for_impossible() {
    let mut random = Stream::from_state(6);
    for seed in 0..100 {
        let params = random_params(&mut random);
        let facts = World::new(Seed(seed), params).facts();
        let exact: Vec<Condition> =
            facts.iter().map(|(fact, value)| format!("{fact}={value}").parse().unwrap()).collect();
        assert!(Search::new(params, &exact).unwrap().matches(Seed(seed)));
    }
}

fn a_search_of_500_seeds_finds_what_brute_force_does() {
    let all: Vec<_> = (0..500).map(|seed| World::new(Seed(seed), Preset::Island).facts()).collect();
    for texts in [
        &["peak_m>=1500"][..],
        &["peak_m<1400", "islands>1"],
        &["forest_percent>=20", "flat_km2>=12", "coast_km>=50", "bays!=0"],
    ] {
        let conditions: Vec<Condition> = texts.iter().map(|text| text.parse().unwrap()).collect();
        let is_match = |seed: &u32| conditions.iter().all(|it| it.is_met_by(all[*seed as usize].get(it.fact())));
        let expected: Vec<Seed> = (0..500).filter(is_match).map(Seed).collect();
        assert!((3..450).contains(&expected.len()), "{texts:?} match {}", expected.len());
        assert_eq!(Search::new(Preset::Island, &conditions).unwrap().among(&Cpu::new(), 0..500), expected);
    }
}

fn the_command_gives_one_order_with_any_threads_and_shards() {
    let folder = Folder::new();
    let search = |flags: &str| {
        let found =
            folder.json(&format!("search --where peak_m>=1400 --where islands>=2 --seeds 10..310 --land 28 {flags}"));
        found["results"].as_array().unwrap().clone()
    };
    let all = search("");
    assert!(all.len() > 6 && all.is_sorted_by_key(|result| result["seed"].as_u64()) && all == search("--threads 1"));
    let mut shards: Vec<Value> = (1..=3).flat_map(|shard| search(&format!("--shard {shard}/3"))).collect();
    shards.sort_by_key(|result| result["seed"].as_u64());
    assert_eq!(shards, all);
    assert_eq!(search("--top 5 --sheet a.png"), all[..5]);
    for result in &all[..5] {
        let info = folder.json(&format!("info --code {}", result["code"].as_str().unwrap()));
        assert_eq!((&info["seed"], &info["facts"]), (&result["seed"], &result["facts"]));
    }

    // The fifth map is the second of the second row, and its label is under it.
    let (sheet, fifth) =
        (Picture::decode(&folder.read("a.png")), World::from_code(all[4]["code"].as_str().unwrap()).unwrap());
    let map = Cpu::new().fill(&fifth, &Grid::island(256, 256).unwrap(), Layer::Map);
    assert!(
        (0..)
            .zip(map.bytes().chunks(4))
            .all(|(index, pixel)| sheet.rgb(272 + index % 256, 328 + index / 256) == pixel[..3])
    );
    assert!((0..256 * 50).filter(|index| sheet.rgb(272 + index % 256, 586 + index / 256)[0] > 150).count() > 200);

    let last = folder.run("search --where islands>=0 --seeds 4294967295..4294967296");
    assert!(last.starts_with("4294967295  iso-1-") && last.lines().count() == 1, "{last}");
}

fn conditions_are_read_as_people_type_them() {
    for typed in [" Peak_M >= 1500 ", "peak_m≥1500", "peak_m > = 1500.0", "peak_m>=1500 m", "peak_m=>+1500"] {
        assert_eq!(typed.parse::<Condition>(), "peak_m>=1500".parse(), "{typed}");
    }
    assert_eq!("snow_percent == 5%".parse::<Condition>().unwrap().to_string(), "snow_percent=5");
}

fn mistyped_and_impossible_conditions_say_so() {
    let folder = Folder::new();
    for (flags, expected) in [
        ("--where peek_m>=1500", "unknown fact \"peek_m\": choose from peak_m, islands"),
        ("--where peak_m", "is not a condition"),
        ("--where peak_m>=1,500", "write only the digits"),
        ("--where peak_m>=1.500", "could have thousands or a fraction"),
        ("--where peak_m>=1.5km", "is not a condition"),
        ("--where peak_m>>1500", "is not a condition"),
        ("--where peak_m>=nan", "is not a condition"),
        ("--where peak_m>=9000", "peak_m>=9000 is impossible, since peak_m is one whole number from 0 to 3584"),
        ("--where peak_m>=1500 --extent 4096", "from 0 to 896"),
        ("--where islands<0", "impossible"),
        ("--where islands=1.5", "impossible"),
        ("--where islands>2 --where islands<3", "islands>2 and islands<3 is impossible"),
        ("--where land_km2>=200", "impossible"),
        ("--where snow_percent>=60 --where desert_percent>=60", "add up to more than 100"),
        ("--where islands>=1 --seeds 5..5", "B must be greater"),
        ("--where islands>=1 --seeds 0..4294967297", "give A..B"),
        ("--where islands>=1 --sheet a.jpg", "end the name in .png"),
        ("--where islands>=1 --sheet no/a.png", "its folder is missing"),
    ] {
        let message = refusal(&mut folder.command(&format!("search {flags}")), 2);
        assert!(message.contains(expected), "{flags}: {message}");
    }
    let none = folder.command("search --where peak_m>=3000 --seeds 0..9 --sheet a.png").output().unwrap();
    let message = String::from_utf8(none.stderr).unwrap();
    assert!(none.status.success() && none.stdout.is_empty() && folder.names().is_empty());
    assert!(
        message.contains("0 of 9 seeds match") && message.contains("turned away 9, whose peak_m was from"),
        "{message}"
    );
}
