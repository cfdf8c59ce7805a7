//! Digs: that they add up, fill from the water beside them, and leave the rest of a world's work alone.

use isoterra::{Biome, Cpu, Edit, EditError, Ground, Height, Layer, Position, Stream, World};

use crate::{
    crossings::highest_wall,
    edits::{METRE, UP, at, distance},
    support::{heights, square, sweep, wild},
};

crate::tests![
    a_dig_is_as_deep_as_it_says_and_stays_within_its_radius,
    digs_add_up_in_any_order_and_leave_their_predecessors_alone,
    what_is_dug_beside_water_fills_and_leaves_no_wall,
    a_ground_keeps_the_tiles_that_a_dig_does_not_touch,
    the_most_digs_fit_a_file_and_one_more_is_refused,
];

fn dig(at: Position, radius: u32, by: i32) -> Edit {
    Edit::Dig { at, radius, by: Height(by) }
}

fn a_dig_is_as_deep_as_it_says_and_stays_within_its_radius() {
    let (plain, mut random) = (World::default(), Stream::from_state(1));
    for _ in 0..sweep(40, 1000) {
        let middle = Position { x: random.below(100_000) as i32 - 50_000, y: random.below(100_000) as i32 - 50_000 };
        let radius = 16 + (random.below(131_000) >> random.below(13));
        let world = plain.with_edits([dig(middle, radius, -10 * UP)]).unwrap();
        let depth = plain.height(middle).0 - world.height(middle).0;
        assert!((UP * 975 / 100..=10 * UP).contains(&depth), "{depth} at a radius of {radius}");
        let grid = square(middle.x - radius as i32 * 5 / 4, middle.y - radius as i32 * 5 / 4, radius / 16, 41);
        let [before, after] = [&plain, &world].map(|world| Cpu::new().fill(world, &grid, Layer::Samples));
        assert!(before.mismatches(&after).all(|it| distance(it.position, middle) < radius.into()));
        assert!(world.biome(middle) == Biome::Earth || world.height(middle).0 < 0);
    }
}

fn digs_add_up_in_any_order_and_leave_their_predecessors_alone() {
    let (plain, mut random, grid) = (World::default(), Stream::from_state(2), square(-1500, -1500, 37, 81));
    let mut within = |most: u32| random.below(2 * most) as i32 - most as i32;
    // So many lie on each other that their tiles go from lists to sums.
    let digs: Vec<Edit> = (0..300)
        .map(|_| dig(Position { x: within(900), y: within(900) }, (400 + within(300)) as u32, within(2000)))
        .collect();
    let (bare, mut sums, mut world, mut kept) = (heights(&plain, &grid), vec![0; 81 * 81], plain.clone(), Vec::new());
    for (count, dig) in digs.iter().enumerate() {
        let alone = heights(&plain.with_edits([dig.clone()]).unwrap(), &grid);
        sums.iter_mut().zip(alone.iter().zip(&bare)).for_each(|(sum, (alone, bare))| *sum += alone - bare);
        world = world.with_edits([dig.clone()]).unwrap();
        kept.extend((count % 60 == 0).then(|| (world.clone(), heights(&world, &grid))));
    }
    let all = heights(&world, &grid);
    // Each lattice's sum is rounded once, and each dig alone is.
    assert!(all.iter().zip(&bare).zip(&sums).all(|((all, bare), sum)| (all - bare - sum).abs() < 30) && all != bare);
    assert!(heights(&plain.with_edits(digs.iter().rev().cloned()).unwrap(), &grid) == all);
    assert!(kept.iter().all(|(earlier, then)| heights(earlier, &grid) == *then));
    let reopened = World::from_file(&world.to_file().to_string()).unwrap();
    assert!(
        reopened == world
            && reopened.code() == world.code()
            && reopened.digs().eq(&digs)
            && heights(&reopened, &grid) == all
    );
}

fn what_is_dug_beside_water_fills_and_leaves_no_wall() {
    let (rivers, mut random, mut filled, count) = (wild().rivers(), Stream::from_state(3), 0, sweep(25, 500));
    let runs = rivers.iter().flat_map(|river| river.points.windows(3));
    let gentle: Vec<_> = runs.filter(|run| run[2].level.0 > UP && run[0].level.0 - run[2].level.0 < UP / 2).collect();
    for _ in 0..count {
        let [before, point, after] = *gentle[random.below(gentle.len() as u32) as usize] else { unreachable!() };
        let way = [before.position.y - after.position.y, after.position.x - before.position.x];
        let bank = (1..).map(|part| Position {
            x: point.position.x + way[0] * part / 12,
            y: point.position.y + way[1] * part / 12,
        });
        let bank = bank.filter(|at| wild().water(*at).is_none()).nth(1).unwrap();
        let world = wild().with_edits([dig(bank, 4 * 128, point.level.0 - UP - wild().height(bank).0)]).unwrap();
        assert!(std::ptr::eq(world.stages.hydrology(), wild().stages.hydrology()));
        filled += u32::from(world.water(bank).is_some_and(|level| (level.0 - point.level.0).abs() < UP));
        let [before, after] = [wild(), &world].map(|world| highest_wall(world, bank, 6, |_| true).0);
        assert!(after <= before.max(UP / 2), "{after} in {}", world.to_file());
    }
    assert!(10 * filled >= 8 * count, "{filled} of {count}");

    let lake = &wild().lakes()[0];
    let shore = lake.rings[0][0];
    let dry = (-4..=4)
        .flat_map(|east| (-4..=4).map(move |south| Position { x: shore.x + east * METRE, y: shore.y + south * METRE }));
    let beach = dry.max_by_key(|at| wild().height(*at)).unwrap();
    let world = wild().with_edits([dig(beach, 3 * 128, lake.level.0 - UP - wild().height(beach).0)]).unwrap();
    assert_eq!((wild().water(beach), world.water(beach)), (None, Some(lake.level)));
}

fn a_ground_keeps_the_tiles_that_a_dig_does_not_touch() {
    let (first, middle) = (Ground::for_walkers(wild()), at(1808, -4688));
    let survey = |ground: &Ground| -> Vec<Height> {
        (0..128 * 128).map(|index| ground.height(at(1760 + index % 128, -4736 + index / 128))).collect()
    };
    let (before, bytes) = (survey(&first), first.cached_bytes());
    let world = wild().with_edits([dig(middle, 256, -UP)]).unwrap();
    let second = first.for_world(&world);
    assert!(
        survey(&second) == survey(&Ground::for_walkers(&world))
            && survey(&second) != before
            && survey(&first) == before
    );
    assert_eq!(second.cached_bytes(), bytes / 16 * 17, "of 16 tiles, one is new");
}

fn the_most_digs_fit_a_file_and_one_more_is_refused() {
    // Each number is as long as one can be.
    let longest = dig(Position { x: -Position::LIMIT + 1, y: -Position::LIMIT + 1 }, 131_071, -2_097_151);
    let one = World::default().definition().with_edits([longest.clone()]).unwrap();
    let full = one.with_edits(vec![longest.clone(); Edit::MAX_DIGS - 1]).unwrap();
    assert_eq!(full.with_edits([longest]), Err(EditError::TooManyDigs.into()));
    let line = isoterra::WorldFile::from(one).to_string().lines().find(|line| line.contains("dig")).unwrap().len() + 2;
    assert!(line * Edit::MAX_DIGS < isoterra::WorldFile::MAX_BYTES, "{line}");
}
