//! Work that is bounded: by the job, or by a limit that refuses it at once.

use std::fs;

use isoterra::{Backend, Cpu, Definition, Digest, Edit, Height, Life, Position, Preset, Region, Seed, Stream, World};
use isoterra_core::water::drainage::{reference::Reference, solver::FlowSolver};
use serde_json::json;

use crate::support::{Folder, cpus, random_params, refusal, sweep, undrained};

crate::tests![
    a_dear_file_or_save_is_refused_until_the_limit_is_raised,
    roads_that_overlap_cost_in_proportion_to_their_number,
    a_paths_points_meet_the_ground_that_all_earlier_edits_left,
    edits_reshape_a_grid_alike_on_every_simd_level,
    a_check_does_not_believe_any_age,
    objects_are_not_looked_for_in_the_open_sea,
];

/// A path of the greatest width that crosses the island so many times.
fn zigzag(crossings: i32) -> String {
    let points: Vec<_> = (0..=crossings).map(|index| [9000 * (index % 2 * 2 - 1); 2]).collect();
    let edits = [json!({ "kind": "path", "points": points, "width": 2048 })];
    json!({ "format_version": 1, "code": World::default().code().to_string(), "edits": edits }).to_string()
}

fn a_dear_file_or_save_is_refused_until_the_limit_is_raised() {
    let folder = Folder::new();
    fs::write(folder.path("dear.json"), zigzag(49_000)).unwrap();
    let message = refusal(&mut folder.command("sample 0 0 --world dear.json"), 2);
    assert!(message.contains("49000") && message.contains("limit is 500"), "{message}");
    folder.run("sample 0 0 --world dear.json --cost-limit 49000");

    fs::write(folder.path("cheap.json"), zigzag(20)).unwrap();
    assert_eq!(folder.json("info --world cheap.json")["cost"], 20);
    folder.run("life new a.isolife --world cheap.json");
    assert!(refusal(&mut folder.command("life status a.isolife --cost-limit 19"), 2).contains("cost"));

    let hill = Edit::Raise { at: Position::default(), radius: *Edit::RADII.end(), by: Height(1) };
    assert!(World::default().with_edits(vec![hill.clone(); 500]).is_ok());
    assert!(World::default().with_edits(vec![hill; 501]).unwrap_err().to_string().contains("cost"));
}

/// Edits of every kind in a square that reaches so many steps each way.
fn crowded(random: &mut Stream, count: usize, reach: u32, are_all_roads: bool) -> Vec<Edit> {
    let mut edits = Vec::new();
    for _ in 0..count {
        let kind = if are_all_roads { 2 } else { random.below(4) };
        let (size, height) = (256 + random.below(768), Height(random.below(400_000) as i32));
        let mut place = || {
            let [x, y] = [(); 2].map(|()| random.below(2 * reach) as i32 - reach as i32);
            Position { x, y }
        };
        edits.push(match kind {
            0 => Edit::Raise { at: place(), radius: 4 * size, by: height },
            1 => Edit::Flatten { at: place(), radius: size, height },
            _ => Edit::Path { points: [place(), place(), place()].map(Into::into).into(), width: size },
        });
    }
    edits
}

/// The cost counts the very steps that loading takes.
fn roads_that_overlap_cost_in_proportion_to_their_number() {
    let cost = |count| {
        let roads = crowded(&mut Stream::from_state(1), count, 12_800, true);
        Definition::new(Seed(1), Preset::Wild).with_edits(roads).unwrap().cost()
    };
    let (some, four_times) = (cost(2_500), cost(10_000));
    assert!(some > 0 && four_times <= 5 * some && four_times < 100, "{some}, {four_times}");
}

fn a_paths_points_meet_the_ground_that_all_earlier_edits_left() {
    let mut random = Stream::from_state(2);
    let world = World::default().with_edits(crowded(&mut random, 600, 12_800, false)).unwrap();
    let (table, mut skipped) = (world.stages.edit_table().unwrap(), 0);
    for _ in 0..3000 {
        let (at, ground) = ([(); 2].map(|()| random.below(30_000) as i32 - 15_000), random.below(400_000) as i32);
        assert_eq!(table.height_before(usize::MAX, at, ground), table.height(at, ground), "{at:?}");
        skipped += table.list_at(at).len() - table.deciding_before(usize::MAX, at).1;
    }
    assert!(skipped > 100_000);
}

fn edits_reshape_a_grid_alike_on_every_simd_level() {
    let world = World::default().with_edits(crowded(&mut Stream::from_state(3), 200, 40_000, false)).unwrap();
    let lines = |count: i32| (0..count).map(|index| 1024 * (index - count / 2)).collect::<Vec<_>>();
    let (columns, rows, table) = (lines(99), lines(83), world.stages.edit_table().unwrap());
    let plain: Vec<i32> = (0..99 * 83).collect();
    let mut expected = plain.clone();
    Reference.apply_edits(table, &columns, &rows, &mut expected);
    assert_ne!(expected, plain);
    for cpu in cpus() {
        let mut heights = plain.clone();
        cpu.solver().apply_edits(table, &columns, &rows, &mut heights);
        assert!(heights == expected, "{cpu:?}");
    }
}

fn a_check_does_not_believe_any_age() {
    let (folder, life) = (Folder::new(), Life::new(&World::from_code("iso-1-2c264u2w").unwrap(), 0).unwrap());
    let mut bytes = life.to_bytes();
    // The tick comes just before the cells, which are followed by the checksum.
    let (end, cells) = (bytes.len() - 8, 12 * life.ecosystem().census().land as usize);
    bytes[end - cells - 4..][..4].copy_from_slice(&4_000_000_000_u32.to_le_bytes());
    let sum = Digest::of_bytes(&bytes[..end]).0.to_le_bytes();
    bytes[end..].copy_from_slice(&sum);
    fs::write(folder.path("old.isolife"), &bytes).unwrap();
    assert!(refusal(&mut folder.command("life check old.isolife"), 1).contains("claims 2777778 days"));
    assert!(refusal(&mut folder.command("life check old.isolife --max-days 3000000"), 1).contains("edited"));
}

fn objects_are_not_looked_for_in_the_open_sea() {
    let wide = World::default().region(-8e6, -8e6, 16e6, 16e6).unwrap();
    let batches = |world: &World, region| Backend::Cpu(Cpu::new()).objects(world, region).batches_left();
    assert!(batches(&World::default(), wide) < 2 * batches(&World::default(), Region::ISLAND));

    // An islet that an edit raises far out still has its objects.
    let at = World::default().position(5e6, -3e6).unwrap();
    let islet = World::default().with_edits([Edit::Raise { at, radius: 128 * 700, by: Height(4096 * 400) }]).unwrap();
    let around = islet.region(4e6, -4e6, 2e6, 2e6).unwrap();
    assert!(islet.objects(around).next().is_some());

    let mut random = Stream::from_state(4);
    for _ in 0..sweep(30, 500) {
        let world = World::new(Seed(random.next_u32()), undrained(random_params(&mut random)));
        for _ in 0..200 {
            let [x, y] = [(); 2].map(|()| random.below(6 << 20) as i32 - (3 << 20));
            let spot = Region { corner: Position { x, y }, width: 1, height: 1 };
            assert!(batches(&world, spot) == 1 || !world.height(spot.corner).is_land(), "{world:?} at {x}, {y}");
        }
    }
    let mut endless =
        Folder::new().command("export -o a.csv --preset endless --region -8000km,-8000km,16000km,16000km");
    assert!(refusal(endless.current_dir(std::env::temp_dir()), 2).contains("smaller --region"));
}
