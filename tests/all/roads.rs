//! Roads that find their way, and the sites that they join.

use isoterra::{
    Biome, Edit, EditError, Ground, Height, Layer, Mouth, Mover, Near, Passability, Position, Preset, Seed, SiteSearch,
    Stride, Walker, World,
};

use crate::{
    edits::{UP, at, distance, pad},
    support::{Folder, GPU, agree, cpu_backends, gpus_for_long_work, refusal, square, sweep, wild},
};

crate::tests![
    roads_between_sites_are_walked_within_their_grade,
    the_manuals_road_is_walked_from_its_village_to_its_harbour,
    a_ford_and_a_culvert_agree_on_every_backend: GPU,
    a_road_up_a_mountain_takes_switchbacks,
    a_road_fords_a_wide_river_and_has_a_culvert_for_a_brook,
    a_road_ends_on_an_earlier_ones_bank_and_never_runs_over_itself,
    a_road_with_no_way_is_refused_and_a_successor_keeps_the_laid_ones,
    roads_on_top_of_each_other_cost_more_than_roads_apart,
    sites_are_level_dry_apart_and_by_their_water,
];

/// Runs a walker along some points. It gives the steepest grade that it met over 4 m, or where it got stuck.
pub fn walked(ground: &Ground, line: &[Position]) -> Result<f64, (f64, f64)> {
    let (world, mut walker) = (ground.world(), Walker::new(ground, line[0]).unwrap());
    let mut trail = vec![(0.0, world.metres(walker.feet().height))];
    for goal in line {
        let mut patience = (distance(walker.position(), *goal) / 128.0 * 30.0) as u32 + 30;
        while distance(walker.position(), *goal) > 32.0 {
            let from = walker.position();
            patience = patience.checked_sub(1).ok_or(world.position_metres(from))?;
            walker.step(Stride::towards(from, *goal));
            trail.push((
                trail[trail.len() - 1].0 + distance(from, walker.position()) / 128.0,
                world.metres(walker.feet().height),
            ));
        }
    }
    let grade = |(index, (along, up)): (usize, &(f64, f64))| {
        let (later, height) = trail[index..].iter().find(|(later, _)| later - along >= 4.0)?;
        Some((height - up).abs() / (later - along))
    };
    Ok(trail.iter().enumerate().filter_map(grade).fold(0.0, f64::max))
}

/// Each of a world's fords, and whether its river's middle is wet at every quarter metre for 12 m each way.
fn fords(plain: &World, world: &World) -> Vec<((f64, f64), bool)> {
    let sampled = |line: &[Position]| -> Vec<Position> {
        let between = |pair: &[Position]| {
            let (from, to, count) = (pair[0], pair[1], distance(pair[0], pair[1]) as i32 / 32 + 1);
            let part = move |from: i32, to: i32, step: i32| from + (to - from) * step / count;
            (0..count).map(move |step| Position { x: part(from.x, to.x, step), y: part(from.y, to.y, step) })
        };
        line.windows(2).flat_map(between).collect()
    };
    let is_wet = |at: &Position| world.water(*at).is_some();
    let mut wet: Vec<Position> = lines(world).iter().flat_map(|line| sampled(line)).filter(is_wet).collect();
    wet.dedup_by(|next, first| distance(*first, *next) < 40.0 * 128.0);
    let middles: Vec<Position> = (world.rivers().iter())
        .flat_map(|river| sampled(&river.points.iter().map(|point| point.position).collect::<Vec<_>>()))
        .collect();
    let is_open = |ford: Position| {
        middles.iter().filter(|at| distance(ford, **at) < 12.0 * 128.0 && plain.water(**at).is_some()).all(is_wet)
    };
    wet.into_iter().map(|ford| (world.position_metres(ford), is_open(ford))).collect()
}

fn road(from: Position, to: Position, grade: u32) -> Edit {
    Edit::Road { from, to, width: 6 * 128, grade }
}

fn lines(world: &World) -> Vec<Vec<Position>> {
    world.roads().iter().map(|road| road.iter().map(|point| point.position).collect()).collect()
}

fn length(line: &[Position]) -> f64 {
    line.windows(2).map(|pair| distance(pair[0], pair[1]) / 128.0).sum()
}

/// A full run has 20 seeds, with sites all over the island.
fn roads_between_sites_are_walked_within_their_grade() {
    let mut faults = Vec::new();
    for seed in (1234..).take(sweep(1, 20) as usize) {
        let plain = if seed == 1234 { wild().clone() } else { World::new(Seed(seed), Preset::Wild) };
        let region = if sweep(0, 1) == 1 {
            plain.whole_region()
        } else {
            plain.region(1200.0, -5200.0, 1500.0, 1500.0).unwrap()
        };
        let grid = Passability::with_spacing(&Ground::for_walkers(&plain), region, Mover::default(), 4.0).unwrap();
        let sites = grid.sites(SiteSearch::new(&plain, 5, 25.0, None).unwrap());
        assert_eq!(sites.len(), 5, "seed {seed}");
        // They make a ring through the sites in the order found, so they cross each other.
        let pads = sites.iter().map(|site| pad(site.position, 25, site.height));
        let roads = (0..5).map(|index| road(sites[index].position, sites[(index + 1) % 5].position, 12));
        let world = plain.with_edits(pads.chain(roads)).unwrap();
        let (ground, lines) = (Ground::for_walkers(&world), lines(&world));
        let walks: Vec<_> = lines.iter().map(|line| (length(line).round(), walked(&ground, line))).collect();
        if !walks.iter().all(|(_, walk)| walk.is_ok_and(|grade| grade <= 0.125)) {
            faults.push(format!("seed {seed}: {walks:.3?}\n"));
        }

        // The roads have moved no river, and each still has its water beyond them.
        let unpaved = plain.with_edits(world.edits()[..5].to_vec()).unwrap();
        assert!(world.rivers() == unpaved.rivers());
        let fords = fords(&unpaved, &world);
        assert!(fords.iter().all(|(_, is_open)| *is_open), "seed {seed}: {fords:?}");
        for river in world.rivers().iter().filter(|river| river.mouth != Mouth::Edge) {
            let lost = river
                .points
                .iter()
                .filter(|it| world.water(it.position).is_none() && unpaved.water(it.position).is_some());
            let is_by_road =
                |at: Position| lines.iter().any(|line| line.iter().any(|it| distance(*it, at) < 80.0 * 128.0));
            assert!(lost.map(|point| point.position).all(is_by_road), "seed {seed}");
        }
    }
    assert!(faults.is_empty(), "{}", faults.concat());
}

fn manuals_file() -> &'static str {
    include_str!("../../docs/edits.md").split("```json\n").nth(1).unwrap().split("```").next().unwrap()
}

fn a_ford_and_a_culvert_agree_on_every_backend() {
    let world = World::from_file(manuals_file()).unwrap();
    for corner in [at(1872, -4547), at(1778, -4618)] {
        agree(
            &[cpu_backends(), gpus_for_long_work()].concat(),
            &world,
            &square(corner.x, corner.y, 24, 129),
            Layer::Samples,
        );
    }
}

fn the_manuals_road_is_walked_from_its_village_to_its_harbour() {
    let file = manuals_file();
    let world = World::from_file(file).unwrap();
    let (ground, line) = (Ground::for_walkers(&world), &lines(&world)[0]);
    assert!(file.lines().count() <= 10 && walked(&ground, line).unwrap() <= 0.125);
    assert!(matches!(fords(wild(), &world)[..], [(_, true)]), "it has one ford, and no half of another");
    let [village, harbour] = [line[0], line[line.len() - 1]];
    assert_eq!([village, harbour].map(|at| world.metres(ground.height(at))), [27.5, 2.0]);
    assert!((0..100).any(|west| world.biome(Position { x: harbour.x - 128 * west, ..harbour }) == Biome::Shallows));
}

fn slope_of(recipe: &str) -> World {
    World::from_recipe(Seed(1), &format!("size = 2 km; {recipe}").parse().unwrap()).unwrap()
}

fn a_road_up_a_mountain_takes_switchbacks() {
    let plain = slope_of("height = 20 m + clamp(0.4 * x, 0 m, 120 m) + 2 m * fbm(cell: 100 m)");
    let world = plain.with_edits([road(at(-50, 0), at(350, 0), 8)]).unwrap();
    let line = &lines(&world)[0];
    let steepest = walked(&Ground::for_walkers(&world), line).unwrap();
    assert!(steepest <= 0.083 && (1500.0..2400.0).contains(&length(line)), "{steepest} over {} m", length(line));
    let earthworks = line.iter().map(|at| (world.height(*at).0 - plain.height(*at).0).abs());
    assert!(earthworks.max().unwrap() < 8 * UP);
    assert_eq!([line[0], line[line.len() - 1]], [at(-50, 0), at(350, 0)]);
}

fn a_road_fords_a_wide_river_and_has_a_culvert_for_a_brook() {
    let rivers = wild().rivers();
    let mut depths = [Vec::new(), Vec::new()];
    for (widths, depths) in [6 * 128..30 * 128, 0..4 * 128].into_iter().zip(&mut depths) {
        let runs = rivers.iter().flat_map(|river| river.points.chunks_exact(9));
        let gentle = runs.filter(|run| {
            widths.contains(&run[4].width) && run[8].level.0 > UP && run[0].level.0 - run[8].level.0 < UP
        });
        for run in gentle.filter(|run| wild().biome(run[4].position) == Biome::River).step_by(3).take(4) {
            let (middle, way) =
                (run[4].position, [run[0].position.y - run[8].position.y, run[8].position.x - run[0].position.x]);
            let [from, to] = [-1, 1].map(|side| Position { x: middle.x + side * way[0], y: middle.y + side * way[1] });
            let world = wild().with_edits([road(from, to, 12)]).unwrap();
            assert!(walked(&Ground::for_walkers(&world), &lines(&world)[0]).unwrap() <= 0.125);
            let depth = |at: &Position| world.water(*at).map_or(0, |level| level.0 - world.height(*at).0);
            depths.push(lines(&world)[0].iter().map(depth).max().unwrap());
        }
    }
    let [fords, culverts] = &depths;
    assert!(fords.iter().any(|depth| *depth > 0) && fords.iter().all(|depth| *depth < UP / 4), "{depths:?}");
    assert_eq!(culverts, &[0; 4]);
}

fn a_road_ends_on_an_earlier_ones_bank_and_never_runs_over_itself() {
    let on_a_bank = [road(at(1450, -4900), at(2450, -4100), 12), road(at(1450, -4891), at(2450, -4109), 12)];
    // The second's cheapest way up this cliff passes 24 m over itself.
    let on_a_cliff = [road(at(1796, 2606), at(1735, 2708), 12), road(at(1812, 2617), at(1685, 2641), 12)];
    for roads in [on_a_bank, on_a_cliff] {
        let world = wild().with_edits(roads).unwrap();
        let walk = walked(&Ground::for_walkers(&world), &lines(&world)[1]);
        assert!(walk.is_ok_and(|grade| grade <= 0.125), "{walk:?}");
    }
}

fn a_road_with_no_way_is_refused_and_a_successor_keeps_the_laid_ones() {
    let plain = slope_of("height = 20 m + clamp(100 * x, 0 m, 900 m)");
    let cliff = road(at(-1, 0), at(2, 0), 5);
    assert_eq!(
        plain.with_edits([pad(at(-500, 0), 5, Height(UP)), cliff]),
        Err(EditError::NoWay { number: 2, grade: 5 }.into())
    );

    let world = plain.with_edits([road(at(-500, 0), at(-100, 200), 12)]).unwrap();
    let later = World::from(&world.definition().with_edits([pad(at(-700, 0), 5, Height(UP))]).unwrap());
    assert!(!later.is_prepared() && world.with_only(later.definition().edits.clone()).is_prepared());
    assert_eq!(later.roads(), world.roads());
}

fn roads_on_top_of_each_other_cost_more_than_roads_apart() {
    let cost = |count: i32, gap: i32| {
        let roads = (0..count).map(|index| road(at(0, index * gap), at(500, index * gap), 12));
        wild().definition().with_edits(roads).map(|definition| definition.cost())
    };
    assert_eq!([cost(20, 100), cost(20, 1)], [Ok(20 * 5), Ok(20 * 5 + 19 * 20 / 2)]);
    assert!(cost(10_000, 1).unwrap_err().to_string().contains("cost is at least 518"));
}

fn sites_are_level_dry_apart_and_by_their_water() {
    let (world, folder) = (wild(), Folder::new());
    let grid = Passability::with_spacing(
        &Ground::for_walkers(world),
        world.region(1000.0, -5600.0, 2000.0, 2000.0).unwrap(),
        Mover::default(),
        4.0,
    )
    .unwrap();
    for (near, water) in
        [(None, None), (Some(Near::Coast), Some(Biome::Shallows)), (Some(Near::River), Some(Biome::River))]
    {
        let sites = grid.sites(SiteSearch::new(world, 3, 20.0, near).unwrap());
        assert_eq!(sites.len(), 3, "{near:?}");
        for (site, next) in sites.iter().zip(sites.iter().cycle().skip(1)).map(|(a, b)| (a.position, b.position)) {
            assert!(distance(site, next) > 200.0 * 128.0 && grid.connects(site, next).unwrap());
            let around = |metres: i32| {
                let ways = (-metres..=metres).flat_map(move |east| (-metres..=metres).map(move |south| (east, south)));
                ways.filter(move |(x, y)| x * x + y * y <= metres * metres)
                    .map(move |(x, y)| Position { x: site.x + 128 * x, y: site.y + 128 * y })
            };
            assert!(
                around(20)
                    .all(|at| world.water(at).is_none() && (world.height(at).0 - world.height(site).0).abs() < 6 * UP)
            );
            assert!(water.is_none_or(|water| around(85).any(|at| world.biome(at) == water)), "{near:?} at {site:?}");
        }
    }
    let found = folder.json("sites --count 2 --radius 10 --region 1500,-4900,500,500");
    assert!(found["sites"].as_array().unwrap().len() == 2 && found["sites"][1]["z"].as_f64().unwrap() > 0.0);
    assert!(refusal(&mut folder.command("sites --region 8000,8000,100,100"), 1).contains("room for 0 of 5"));
}
