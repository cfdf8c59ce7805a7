//! Times what a game asks of the ground, on one thread: heights, rays and walks.
//!
//! Lengths are metres at the default extent.

use std::hint::black_box;

use glam::DVec2;
use isoterra_render::{scene::metres_per_view_metre, tiles::STEPS_PER_METRE};
use web_time::Instant;

use super::{Spread, fill::MOST_RUNS};
use crate::{Ground, Height, InputError, Point, Position, Stream, Stride, WalkLog, Walker, World};

const SPACING: f64 = 2.0;
pub(crate) const RAY_METRES: f64 = 500.0;
/// The queries lie at random in a square around the spawn point. The near one's tiles fit the
/// processor's own caches, as those around a game's players do. The wide one's fit only the ground's.
pub(crate) const NEAR_METRES: u32 = 250;
pub(crate) const WIDE_METRES: u32 = 1500;
const PLACES: usize = 20_000;
const RAYS: usize = 2_000;
const COLD_RAYS: usize = 20;
/// A ray starts 1.7 m above the ground at both ends, and is lifted by this much until it is clear.
const EYE: Height = Height(6963);
const LIFT: Height = Height(4096);
const REPLAY_SECONDS: u32 = 600;

/// Queries a second.
#[derive(Clone, Copy, Debug)]
pub(crate) struct QueryRates {
    /// `World::height`, for comparison.
    pub world_heights: Spread,
    pub near_heights: Spread,
    pub wide_heights: Spread,
    pub cached_rays: Spread,
    pub cold_rays: Spread,
}

/// How often a second `work` does `count` things.
fn rate(count: usize, mut work: impl FnMut()) -> Spread {
    let run = |_| {
        let start = Instant::now();
        work();
        count as f64 / start.elapsed().as_secs_f64()
    };
    Spread::of((0..MOST_RUNS).map(run).collect())
}

/// A ray that only just clears the ground, which is the slowest kind: no part of it can be skipped early.
fn clear_ray(ground: &Ground, from: Position, degrees: u32) -> Result<[Point; 2], InputError> {
    let way = DVec2::from_angle(f64::from(degrees).to_radians()) * RAY_METRES * STEPS_PER_METRE;
    let to = Position { x: from.x + way.x as i32, y: from.y + way.y as i32 };
    let mut ends = [from, to].map(|position| Point { position, height: Height(ground.height(position).0 + EYE.0) });
    while !ground.line_of_sight(ends[0], ends[1])? {
        for end in ends.iter_mut() {
            end.height.0 += LIFT.0;
        }
    }
    Ok(ends)
}

pub(crate) fn time_queries(world: &World, centre: Position) -> Result<QueryRates, InputError> {
    let ground = Ground::new(world, SPACING * metres_per_view_metre(world))?;
    let mut random = Stream::from_state(1);
    let [near, wide] = [NEAR_METRES, WIDE_METRES].map(|metres| -> Vec<Position> {
        let side = metres * STEPS_PER_METRE as u32;
        let mut around = |middle: i32| middle + random.below(side) as i32 - side as i32 / 2;
        (0..PLACES).map(|_| Position { x: around(centre.x), y: around(centre.y) }).collect()
    });
    let rays = wide[..RAYS].iter().map(|from| clear_ray(&ground, *from, random.below(360)));
    let rays = rays.collect::<Result<Vec<_>, _>>()?;
    let cast = |ground: &Ground, [from, to]: &[Point; 2]| assert_eq!(ground.raycast(*from, *to), Ok(None));
    let emptied = || ground.clone().with_cache_bytes(Ground::DEFAULT_CACHE_BYTES);
    Ok(QueryRates {
        world_heights: rate(PLACES, || near.iter().for_each(|at| _ = black_box(world.height(*at)))),
        near_heights: rate(PLACES, || near.iter().for_each(|at| _ = black_box(ground.height(*at)))),
        wide_heights: rate(PLACES, || wide.iter().for_each(|at| _ = black_box(ground.height(*at)))),
        cached_rays: rate(RAYS, || rays.iter().for_each(|ray| cast(&ground, ray))),
        cold_rays: rate(COLD_RAYS, || rays[..COLD_RAYS].iter().for_each(|ray| cast(&emptied(), ray))),
    })
}

/// A runner who wanders, and turns away from whatever stops them.
#[derive(Debug)]
pub(crate) struct Roamer {
    pub walker: Walker,
    /// The way so far in the world's own metres, as the straight lines of each second.
    pub metres: f64,
    heading: i32,
    random: Stream,
}

impl Roamer {
    pub fn new(world: &World, start: Position) -> Result<Self, InputError> {
        let walker = Walker::new(&Ground::for_walkers(world), start)?;
        Ok(Self { walker, metres: 0.0, heading: 0, random: Stream::from_state(2) })
    }

    /// Runs for a second, and returns the stride of its steps.
    pub fn run(&mut self) -> Result<Stride, InputError> {
        let place = |walker: &Walker| DVec2::from(walker.ground().world().position_metres(walker.position()));
        let (stride, before) = (Stride::new(self.heading, Stride::FULL_PACE.into())?, place(&self.walker));
        (0..Walker::STEPS_PER_SECOND).for_each(|_| _ = self.walker.step(stride));
        let metres = place(&self.walker).distance(before);
        let widest_turn = if metres < 0.5 { 180 } else { 3 };
        self.heading = i32::from(stride.heading()) + self.random.below(2 * widest_turn + 1) as i32 - widest_turn as i32;
        self.metres += metres;
        Ok(stride)
    }
}

/// The metres of a ten-minute run, and how many times faster than that it replays from its bytes on a new ground.
pub(crate) fn time_replay(world: &World, start: Position) -> Result<(f64, Spread), InputError> {
    let (mut roamer, mut log) = (Roamer::new(world, start)?, WalkLog::new(world, start));
    for _ in 0..REPLAY_SECONDS {
        let stride = roamer.run()?;
        (0..Walker::STEPS_PER_SECOND).try_for_each(|_| log.push(stride))?;
    }
    let bytes = log.to_bytes();
    let replay = || WalkLog::from_bytes(&bytes)?.replay(&Ground::for_walkers(world)).map(|walker| walker.feet());
    Ok((roamer.metres, rate(REPLAY_SECONDS as usize, || assert_eq!(replay(), Ok(roamer.walker.feet())))))
}
