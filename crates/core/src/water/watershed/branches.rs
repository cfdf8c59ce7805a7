//! Splits a large river into several channels where it crosses its delta.

use super::{
    bends::Valley,
    course::{Course, CoursePoint, FREEBOARD, Mouth, SPACING},
    network::Network,
    node_grid::{between, resized, share, wobble},
};
use crate::{math::fixed::height_mm, water::sampling::hydrology::CELL};

/// A river of this much flow splits where it crosses ground lower than this on its way to the sea.
const DELTA_FLOW: i32 = 5_000;
const DELTA_GROUND: i32 = height_mm(2_200);
const LONGEST_BRANCH: usize = 110;

/// The channels into which a large river splits on its delta.
pub(super) fn branches(valley: &Valley<'_>, network: &Network, trunk: &[CoursePoint]) -> Vec<Course> {
    let low = trunk.iter().rev().take_while(|point| valley.ground(point.at) < DELTA_GROUND).take(70).count();
    if low < 20 || trunk[trunk.len() - 1].flow < DELTA_FLOW {
        return Vec::new();
    }
    let start = trunk.len() - low;
    let forks = [(start + low / 8, 1), (start + low / 3, -1), (start + low * 3 / 5, 1)];
    let mut branches: Vec<Course> = Vec::new();
    for (index, side) in forks {
        let others = || trunk.iter().chain(branches.iter().flat_map(|branch| &branch.points));
        let is_clear = |point: &CoursePoint| {
            others().all(|other| point.distance(other) > point.half_width + other.half_width + CELL / 2)
        };
        let found = branch(valley, network, trunk, index, side).filter(|points| points.iter().skip(8).all(is_clear));
        branches.extend(found.map(|points| Course { points, mouth: Mouth::Sea }));
    }
    branches
}

/// A channel from a point of the trunk to one side, if it finds the sea across low ground.
fn branch(
    valley: &Valley<'_>,
    network: &Network,
    trunk: &[CoursePoint],
    fork: usize,
    side: i32,
) -> Option<Vec<CoursePoint>> {
    let first = CoursePoint { half_width: trunk[fork].half_width / 2, flow: trunk[fork].flow / 4, ..trunk[fork] };
    let [east, south] = between(first.at, trunk[trunk.len() - 1].at);
    let mut heading = [east - side * south, south + side * east];
    let mut points = vec![first];
    while points.len() < LONGEST_BRANCH {
        let last = points[points.len() - 1];
        let ground = valley.ground(last.at);
        if ground > DELTA_GROUND + FREEBOARD || network.touch(&last, CELL / 2, i32::MAX).is_some() {
            return None;
        } else if ground < -FREEBOARD {
            // The water falls evenly to the last shore that it crosses, and its last segment is level.
            let last_dry = points.iter().rposition(|point| valley.ground(point.at) >= 0)?;
            let shore = (last_dry + 1).min(points.len() - 2) as i32;
            for (point, index) in points.iter_mut().zip(0..) {
                point.level = share(first.level, (shore - index).max(0), shore);
                (point.bank, point.is_still) = (point.level, point.level == 0);
            }
            return (shore > 8).then_some(points);
        }
        let ([east, south], turn) = (resized(heading, SPACING), wobble(valley.settings.salt ^ 8, 12, last.at));
        heading = [east - south * turn / 400, south + east * turn / 400];
        points.push(CoursePoint { at: [last.at[0] + east, last.at[1] + south], ..last });
    }
    None
}
