//! The way along a cliff or a shore that a walker has met at a slant.
//!
//! The edge of either is a row of teeth, one for each triangle, so no single step shows where it runs. A detour steps
//! out from between the teeth, and then runs some metres along them.

use std::sync::LazyLock;

use isoterra_core::math::sorting::sort_by_rank;

use super::{
    compass::{Direction, UNIT, along, dot, towards},
    footing::{Barrier, FULL_STEP},
    life_size::{FinePosition, METRE},
};

/// How far a detour runs once it is clear.
const RUN: i64 = 4 * METRE;
/// It is over once the way ahead is open for this far.
const CLEAR_WAY: i64 = 12 * METRE;
/// It runs no more than this many degrees from where the walker was heading, and with its sidestep no more than the second.
const WIDEST_TURNS: [i32; 2] = [70, 80];
/// Its sidestep takes a walker back by at most this, which is the depth of a tooth.
const LONGEST_RETREAT: i64 = 3 * METRE / 2;
/// One that follows another has at most this much less of each step than the first had.
const MOST_LOST_SHARE: i64 = UNIT / 5;
/// A line is open if a person can stand at places this far apart on it.
const PROBE_SPACING: i64 = METRE / 8;
/// It is given up when the heading has changed by more than this many degrees. One out of the corner between an object
/// and a barrier holds for longer, since whoever steers at a near place would steer straight back in.
const MOST_DRIFTS: [i32; 2] = [15, 100];
/// The room that a walker keeps from a barrier that it is following.
const BERTH: i64 = METRE / 2;

/// Where a detour turns and ends, as lengths ahead and to the right.
type Legs = [[i64; 2]; 2];

/// Every detour to the right. Those that get farthest ahead for their length come first.
static SHAPES: LazyLock<Vec<Legs>> = LazyLock::new(|| {
    let leg = |turn: i32, length: i64| towards(90 + turn).map(|part| part * length / UNIT);
    let sidesteps =
        [45, 90, 135].into_iter().flat_map(|angle| [1, 2, 3, 5].map(move |halves| (angle, halves * METRE / 2)));
    let mut shapes = Vec::new();
    for (angle, length) in [(0, 0)].into_iter().chain(sidesteps) {
        for turn in (0..=WIDEST_TURNS[0]).step_by(5) {
            let (corner, run) = (leg(turn + angle, length), leg(turn, RUN));
            let end = [corner[0] + run[0], corner[1] + run[1]];
            if along(end)[0] >= leg(WIDEST_TURNS[1], UNIT)[0] && corner[0] >= -LONGEST_RETREAT {
                shapes.push((-end[0] * UNIT / (length + RUN), [corner, end]));
            }
        }
    }
    sort_by_rank(&mut shapes, |(rank, _)| [*rank, 0]);
    shapes.into_iter().map(|(_, legs)| legs).collect()
});

/// Whether a person can stand at the end of a straight line, and all the way there.
fn is_open(from: FinePosition, to: FinePosition, can_stand: impl Fn(FinePosition) -> bool) -> bool {
    let count = (to[0] - from[0]).abs().max((to[1] - from[1]).abs()) / PROBE_SPACING + 1;
    let place = |part: i64| [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * part / count);
    can_stand(to) && (1..count).all(|part| can_stand(place(part)))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Detour {
    /// What it goes round.
    pub barrier: Barrier,
    heading: i32,
    /// 1 if it turns to the right, and −1 if to the left.
    side: i64,
    /// Where it turns, until the walker has got there.
    corner: Option<FinePosition>,
    end: FinePosition,
    /// The part of each step that is left after turning aside, in [`UNIT`]s.
    pub share: i64,
    /// That of the first of the detours that have followed each other.
    first_share: i64,
}

/// The place that is some lengths ahead of another, and to one side.
fn beyond(from: FinePosition, [east, south]: Direction, side: i64, [ahead, aside]: [i64; 2]) -> FinePosition {
    [from[0] + (ahead * east - side * aside * south) / UNIT, from[1] + (ahead * south + side * aside * east) / UNIT]
}

impl Detour {
    /// The first that is open from a place, to the right before the left.
    pub fn find(
        from: FinePosition,
        heading: i32,
        barrier: Barrier,
        can_stand: impl Fn(FinePosition) -> bool,
    ) -> Option<Self> {
        let none = Self { barrier, heading, side: 1, corner: None, end: from, share: 0, first_share: 0 };
        none.first_open(from, &[1, -1], 0, can_stand).map(|found| Self { first_share: found.share, ..found })
    }

    /// The one that follows it on the same side, clear of the slopes at the barrier's foot. There is none if it would turn
    /// much farther aside than the first did, at some other barrier.
    pub fn next(&self, from: FinePosition, can_stand: impl Fn(FinePosition) -> bool) -> Option<Self> {
        if self.barrier == Barrier::Object {
            return None;
        }
        let next = self.first_open(from, &[self.side], BERTH, can_stand);
        next.filter(|next| next.share >= self.first_share - MOST_LOST_SHARE)
    }

    /// `berth` is the room that it must have towards the barrier, for half a run before its end and after it.
    fn first_open(
        &self,
        from: FinePosition,
        sides: &[i64],
        berth: i64,
        can_stand: impl Fn(FinePosition) -> bool,
    ) -> Option<Self> {
        let ahead = towards(self.heading);
        SHAPES.iter().flat_map(|legs| sides.iter().map(move |side| (legs, *side))).find_map(|(legs, side)| {
            let [corner, end] = legs.map(|leg| beyond(from, ahead, side, leg));
            let near_end = |lengths| beyond(end, along([end[0] - corner[0], end[1] - corner[1]]), side, lengths);
            let has_berth = || is_open(near_end([-RUN / 2, -berth]), near_end([RUN / 2, -berth]), &can_stand);
            // Else a walker that meets a wall head on would back off and run at it, again and again.
            let leads_on = || legs[0][0] >= 0 || can_stand(near_end([RUN / 4, 0]));
            let has_room = || leads_on() && (berth == 0 || has_berth());
            let is_open =
                can_stand(end) && has_room() && is_open(from, corner, &can_stand) && is_open(corner, end, &can_stand);
            is_open.then(|| Self {
                side,
                corner: Some(corner).filter(|it| *it != from),
                end,
                share: along(legs[1])[0],
                ..*self
            })
        })
    }

    /// Whether it runs within 2° of the heading.
    pub fn is_straight(&self) -> bool {
        self.share > UNIT - UNIT / 1600
    }

    pub fn suits(&self, heading: i32) -> bool {
        let most = MOST_DRIFTS[usize::from(self.barrier == Barrier::Object)];
        (heading - self.heading + most).rem_euclid(360) <= 2 * most
    }

    /// Whether a walker at a place can leave it, and go straight on.
    pub fn is_over(&self, at: FinePosition, can_stand: impl Fn(FinePosition) -> bool) -> bool {
        let ahead = |length: i64, berth: i64| beyond(at, towards(self.heading), self.side, [length, -berth]);
        self.corner.is_none()
            && is_open(ahead(RUN, BERTH), ahead(CLEAR_WAY, BERTH), &can_stand)
            && is_open(at, ahead(RUN, 0), &can_stand)
    }

    /// Where one step from a place leads, and what is then left of the detour. `length` is that of a step in a direction.
    pub fn step(self, from: FinePosition, length: impl Fn(Direction) -> i64) -> (FinePosition, Option<Self>) {
        let aim = self.corner.unwrap_or(self.end);
        let way = [aim[0] - from[0], aim[1] - from[1]];
        let (direction, length) = (along(way), length(along(way)));
        let (place, left) =
            ([0, 1].map(|axis| from[axis] + direction[axis] * length / UNIT), dot(way, direction) / UNIT - length);
        match self.corner {
            Some(corner) if left <= 0 => (corner, Some(Self { corner: None, ..self })),
            Some(_) => (place, Some(self)),
            None => (place, (left > FULL_STEP).then_some(self)),
        }
    }
}
