//! Sets a day's course, with a run that proves it can be walked.

use isoterra::{Ground, WalkLog, Walker};

use super::{
    course::Course,
    judge::follow,
    routes::{Routes, place_of, step_towards},
};
use crate::{place::Place, random::Random};

const FLAGS: usize = 4;
const FLAG_RADIUS: f64 = 5.0;
/// The steepest ground around a flag: 35°.
const STEEPEST_FLAG: u32 = 2868;
/// How many places are tried for each flag.
const CANDIDATES: usize = 120;
/// A leg rewards a good route if running straight takes this many times as long.
const TRAP: f64 = 1.2;
/// A course should have this many such legs.
pub(super) const TRAPS_WANTED: usize = 2;
/// The best of this many courses is taken if none has enough of them.
const MOST_COURSES: usize = 40;
/// Most starts are refused at once, for being at sea.
const MOST_STARTS: usize = 10_000;
/// A flag is at least this far from the others, in metres for each tick of a leg. A run on grass makes 0.25.
const LEAST_SPREAD: f64 = 0.11;

/// A course, and how it was proved.
pub struct ProvenCourse {
    pub course: Course,
    pub proof: WalkLog,
    /// The legs on which running straight is a mistake.
    pub traps: usize,
}

/// A course that takes about so many seconds. It is `None` only for a world with no room for one.
pub fn plan(ground: &Ground, seconds: u32, random: &mut Random) -> Option<ProvenCourse> {
    let leg_ticks = (seconds * Walker::STEPS_PER_SECOND) as usize / FLAGS;
    let mut best: Option<ProvenCourse> = None;
    for plan in (0..MOST_STARTS).filter_map(|_| plan_from_anywhere(ground, leg_ticks, random)).take(MOST_COURSES) {
        if plan.traps >= TRAPS_WANTED {
            return Some(plan);
        }
        best = best.filter(|best| best.traps >= plan.traps).or(Some(plan));
    }
    best
}

fn plan_from_anywhere(ground: &Ground, leg_ticks: usize, random: &mut Random) -> Option<ProvenCourse> {
    let (world, start) = (ground.world(), random.place());
    let at = start.position(world);
    if world.water(at).is_some() {
        return None;
    }
    let mut walker = Walker::new(ground, at).ok().filter(|walker| walker.position() == at)?;
    let (mut places, mut proof, mut traps) = (vec![start], WalkLog::new(world, at), 0);
    for _ in 0..FLAGS {
        let routes = Routes::search(&walker, leg_ticks);
        let is_apart = |flag: Place| places.iter().all(|place| place.distance(flag) >= LEAST_SPREAD * leg_ticks as f64);
        let is_good = |flag: Place| is_apart(flag) && is_open_ground(ground, flag);
        let nodes: Vec<_> = routes.frontier.iter().copied().filter(|node| is_good(routes.place(*node))).collect();
        if nodes.is_empty() {
            return None;
        }
        let candidates: Vec<_> = (0..CANDIDATES).map(|_| nodes[random.below(nodes.len())]).collect();
        let is_trap = |node: &[i32; 2]| {
            !reaches_straight(&walker, routes.place(*node), (TRAP * routes.ticks_to(*node) as f64) as usize)
        };
        let trap = candidates.iter().copied().find(is_trap);
        traps += usize::from(trap.is_some());

        let node = trap.unwrap_or(candidates[0]);
        let (arrived, strides) = routes.route_to(node);
        strides.into_iter().try_for_each(|stride| proof.push(stride)).ok()?;
        places.push(routes.place(node));
        walker = arrived;
    }
    let course = Course { start, flags: places.split_off(1), radius: FLAG_RADIUS, par_ticks: 0 };
    let par_ticks = follow(&course, ground, &proof, proof.steps()).ok()?.len() as u32;
    Some(ProvenCourse { course: Course { par_ticks, ..course }, proof, traps })
}

/// Whether a place and the edge of its circle are dry and no cliff, so that a flag there can be reached from any side.
fn is_open_ground(ground: &Ground, flag: Place) -> bool {
    let around = [(0.0, 0.0), (1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)];
    around.into_iter().all(|(east, south)| {
        let at = flag.moved(east * FLAG_RADIUS, south * FLAG_RADIUS).position(ground.world());
        ground.water_depth(at).0 == 0 && ground.slope(at).steepest() <= STEEPEST_FLAG
    })
}

/// Whether running straight at a flag gets there within some ticks.
fn reaches_straight(walker: &Walker, flag: Place, ticks: usize) -> bool {
    let mut walker = walker.clone();
    (0..ticks).any(|_| {
        step_towards(&mut walker, flag);
        place_of(&walker).is_within(FLAG_RADIUS, flag)
    })
}
