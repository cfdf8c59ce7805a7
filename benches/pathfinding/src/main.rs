//! Routes beside the `pathfinding` crate's A*, and digs: `scripts/release-check routes`. All of it is on one thread.

use std::{hint::black_box, num::NonZeroUsize, time::Instant};

use isoterra::{Cpu, Edit, Ground, Height, Mover, Passability, Position, Preset, Seed, Stream, World};

const SIDE: u32 = 2049;
const PAIRS: usize = 15;

/// Some work's result, and its milliseconds.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64() * 1e3)
}

fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The peer gets our steps and costs, and the octile distance at the cheapest of them.
fn peer_cost(grid: &Passability, [from, to]: [u32; 2], [straight, diagonal]: [u32; 2]) -> Option<u32> {
    let steps = |cell: &u32| {
        let (mut steps, mut count) = ([(0, 0); 8], 0);
        grid.for_each_step(*cell as usize, |next, cost| (steps[count], count) = ((next as u32, cost), count + 1));
        steps.into_iter().take(count)
    };
    let least = |cell: &u32| {
        let [across, down] = [(cell % SIDE).abs_diff(to % SIDE), (cell / SIDE).abs_diff(to / SIDE)];
        across.min(down) * diagonal + across.abs_diff(down) * straight
    };
    pathfinding::prelude::astar(&from, steps, least, |cell| *cell == to).map(|(_, cost)| cost)
}

fn routes(seed: u32, spacing: f64) {
    let (world, mut random) = (World::new(Seed(seed), Preset::Wild), Stream::from_state(seed));
    let (side, cpu) = (f64::from(SIDE) * spacing, Cpu::new().with_threads(NonZeroUsize::MIN));
    let region = world.region(-1024.0 * spacing, -1024.0 * spacing, side - 0.5, side - 0.5).unwrap();
    black_box(world.rivers());
    let ground = Ground::for_walkers(&world);
    let (grid, made) = timed(|| Passability::on(&cpu, &ground, region, Mover::default(), Some(spacing)).unwrap());
    assert_eq!(grid.size(), [SIDE; 2]);

    let mut cheapest = [u32::MAX; 2];
    for cell in 0..grid.parts().len() {
        grid.for_each_step(cell, |next, cost| {
            let is_diagonal = usize::from(![1, SIDE as usize].contains(&next.abs_diff(cell)));
            cheapest[is_diagonal] = cheapest[is_diagonal].min(cost);
        });
    }
    let (part, place) = (|cell: u32| grid.parts()[cell as usize], |cell: u32| grid.position(cell % SIDE, cell / SIDE));
    // The ends are at least half of the grid apart.
    let mut pairs = |is_connected: bool| -> Vec<[u32; 2]> {
        let any = std::iter::repeat_with(|| [(); 2].map(|()| random.below(SIDE * SIDE)));
        let far = any.filter(|[a, b]| (a % SIDE).abs_diff(b % SIDE).max((a / SIDE).abs_diff(b / SIDE)) > SIDE / 2);
        far.filter(|&[a, b]| part(a) > 0 && part(b) > 0 && (part(a) == part(b)) == is_connected).take(PAIRS).collect()
    };
    let (long, cut_off) = (pairs(true), pairs(false));
    let ours = |[from, to]: [u32; 2]| timed(|| grid.route(place(from), place(to)).unwrap().map(|route| route.cost));
    let unprepared = median(long.iter().map(|pair| ours(*pair).1));
    let ((), prepared) = timed(|| grid.prepare());
    let field = timed(|| grid.flow_field(place(long[0][0]))).1;
    println!(
        "seed {seed}, cells of {spacing} m: grid {made:.0} ms, prepare {prepared:.0} ms, flow field {field:.0} ms"
    );
    println!("  a long route, unprepared: {unprepared:.1} ms");
    for (name, pairs) in [("a long route", long), ("no way", cut_off)] {
        let race = |pair: [u32; 2]| {
            let ((own, own_time), (peer, peer_time)) = (ours(pair), timed(|| peer_cost(&grid, pair, cheapest)));
            assert_eq!(own, peer);
            [own_time, peer_time, peer_time / own_time]
        };
        let times: Vec<[f64; 3]> = pairs.into_iter().map(race).collect();
        let [own, peer, ratio] = [0, 1, 2].map(|column| median(times.iter().map(|row| row[column])));
        let worst = times.iter().map(|row| row[2]).fold(f64::MAX, f64::min);
        println!("  {name}: {own:.4} ms, pathfinding {peer:.1} ms, {ratio:.0} times (at worst {worst:.0})");
    }
}

/// Digs of 1 to 5 m in radius, in a square kilometre with rivers.
fn digs(count: usize) {
    let (plain, mut random) = (World::new(Seed(1234), Preset::Wild), Stream::from_state(1));
    let corner = plain.position(1500.0, -5000.0).unwrap();
    let mut any = || {
        let at = Position { x: corner.x + random.below(128_000) as i32, y: corner.y + random.below(128_000) as i32 };
        (Edit::Dig { at, radius: 128 + random.below(512), by: Height(-1000) }, at)
    };
    let world = plain.with_edits((0..count).map(|_| any().0)).unwrap();
    let ground = Ground::for_walkers(&world);
    black_box(world.rivers());
    let mut dig_and = |query: &dyn Fn(&World, Position) -> Height| {
        let time = |(dig, at)| timed(|| query(&world.with_edits([dig]).unwrap(), at)).1;
        median(std::iter::repeat_with(&mut any).take(999).map(time))
    };
    let point = dig_and(&|world, at| world.water(at).unwrap_or_else(|| world.height(at)));
    let collision = dig_and(&|world, at| ground.for_world(world).height(at));
    let (text, saved) = timed(|| world.to_file().to_string());
    drop((plain, world, ground));
    let opened = timed(|| World::from_file(&text).unwrap().height(corner)).1;
    println!("after {count} digs: a dig and a query {point:.4} ms, on a Ground {collision:.4} ms");
    println!("  saved in {saved:.0} ms, opened and queried in {opened:.0} ms");
}

fn main() {
    for (seed, spacing) in [(1234, 1.0), (7, 2.0), (99, 4.0)] {
        routes(seed, spacing);
    }
    digs(100);
    digs(100_000);
}
