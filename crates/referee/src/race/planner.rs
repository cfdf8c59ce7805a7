//! Sets a day's course, with a run that proves it can be walked.

use isoterra::{FlowField, Ground, Mover, Passability, Stride, WalkLog, Walker};

use super::{course::Course, judge::follow};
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
/// Metres a second, on level grass.
const RUNNING_SPEED: f64 = 5.0;
/// Flags are tried at every so many cells, where a leg takes up to so many seconds more than it should.
const FLAG_CELLS: usize = 10;
const FRONTIER_SECONDS: f64 = 3.0;

/// A walker that keeps a metre from cliffs and deep water, so that no route needs a gap that a person could not find. It
/// slides round trunks by itself.
fn runner() -> Mover {
    Mover::default().with_objects(false).with_radius(1.0).expect("a metre is in range")
}

/// The places that are just over some seconds from a flow field's goal, each with its own seconds.
fn frontier(field: &FlowField, seconds: f64) -> Vec<(Place, f64)> {
    let (grid, [columns, rows]) = (field.grid(), field.grid().size());
    let cells =
        (0..rows).step_by(FLAG_CELLS).flat_map(|row| (0..columns).step_by(FLAG_CELLS).map(move |column| (column, row)));
    let open = cells.map(|(column, row)| grid.position(column, row)).filter(|at| grid.part(*at) > 0);
    let timed = open.filter_map(|at| Some((Place::of(grid.ground().world(), at), grid.seconds(field.cost(at)?))));
    timed.filter(|(_, own)| (seconds..=seconds + FRONTIER_SECONDS).contains(own)).collect()
}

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
        let (from, seconds) = (walker.position(), leg_ticks as f64 / f64::from(Walker::STEPS_PER_SECOND));
        let margin = world.length(RUNNING_SPEED * (seconds + FRONTIER_SECONDS)).ok()?;
        let grid = Passability::new(ground, Ground::region_around([from; 2], margin.into()), runner()).ok()?;
        let is_apart = |flag: Place| places.iter().all(|place| place.distance(flag) >= LEAST_SPREAD * leg_ticks as f64);
        let mut flags = frontier(&grid.flow_field(from).ok()?, seconds);
        flags.retain(|(flag, _)| is_apart(*flag) && is_open_ground(ground, *flag));
        if flags.is_empty() {
            return None;
        }
        let candidates: Vec<_> = (0..CANDIDATES).map(|_| flags[random.below(flags.len())]).collect();
        let trap = candidates.iter().copied().find(|(flag, seconds)| !reaches_straight(&walker, *flag, TRAP * seconds));
        traps += usize::from(trap.is_some());

        let (flag, _) = trap.unwrap_or(candidates[0]);
        let mut follower = grid.route(from, flag.position(world)).ok()??.follower();
        let strides =
            std::iter::from_fn(|| follower.stride(walker.position()).inspect(|stride| _ = walker.step(*stride)));
        strides.take(2 * leg_ticks).try_for_each(|stride| proof.push(stride)).ok()?;
        places.push(flag);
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

/// Whether running straight at a flag gets there within some seconds.
fn reaches_straight(walker: &Walker, flag: Place, seconds: f64) -> bool {
    let (world, mut walker) = (walker.ground().world(), walker.clone());
    (0..(seconds * f64::from(Walker::STEPS_PER_SECOND)) as usize).any(|_| {
        walker.step(Stride::towards(walker.position(), flag.position(world)));
        Place::of(world, walker.position()).is_within(FLAG_RADIUS, flag)
    })
}
