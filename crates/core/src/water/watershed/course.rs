//! A river as a line of points, and the ways in which such a line is smoothed and spaced.

use super::node_grid::{Coordinates, METRE, between, length, resized, share};
use crate::{math::fixed::height_mm, water::sampling::hydrology::Segment};

/// The distance between a river's points, before it is bent.
pub(super) const SPACING: i32 = 6 * METRE;
/// The water runs this far below the ground of its nodes.
pub(super) const FREEBOARD: i32 = height_mm(700);

/// A point on a river's centre line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CoursePoint {
    pub at: Coordinates,
    /// The height of the water.
    pub level: i32,
    /// The height that the water would have if it had no falls, which the banks follow.
    pub bank: i32,
    /// The standard cells that drain through it.
    pub flow: i32,
    /// In position steps.
    pub half_width: i32,
    /// Whether it lies in a lake or the sea, and so has no banks.
    pub is_still: bool,
}

/// What a river runs into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mouth {
    /// The sea.
    Sea,
    /// A lake.
    Lake,
    /// Another river.
    River,
    /// The edge of the map, where land reaches it.
    Edge,
}

impl Mouth {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Sea => "sea",
            Self::Lake => "lake",
            Self::River => "river",
            Self::Edge => "edge",
        }
    }
}

/// One river from its source to its mouth. Its level never rises.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Course {
    pub points: Vec<CoursePoint>,
    pub mouth: Mouth,
}

impl CoursePoint {
    /// The point `part` / `whole` of the way to another.
    pub(super) fn towards(self, other: Self, part: i32, whole: i32) -> Self {
        let mix = |own: i32, others: i32| own + share(others - own, part, whole);
        Self {
            at: [mix(self.at[0], other.at[0]), mix(self.at[1], other.at[1])],
            level: mix(self.level, other.level),
            bank: mix(self.bank, other.bank),
            flow: mix(self.flow, other.flow),
            half_width: mix(self.half_width, other.half_width),
            is_still: self.is_still && other.is_still,
        }
    }

    pub(super) fn distance(&self, other: &Self) -> i32 {
        length(between(self.at, other.at))
    }

    /// How far a place lies in the direction from here to another point.
    pub(super) fn ahead(&self, other: &Self, at: Coordinates) -> i32 {
        let (way, offset) = (between(self.at, other.at), between(self.at, at));
        (way[0] * offset[0] + way[1] * offset[1]) / self.distance(other).max(1)
    }

    /// The water's fall from here to another point, in 256ths.
    pub(super) fn steepness(&self, other: &Self) -> i32 {
        share(self.level - other.level, 8, self.distance(other))
    }
}

/// The points some way before and after one, or the line's ends.
pub(super) fn span(points: &[CoursePoint], index: usize, reach: usize) -> (&CoursePoint, &CoursePoint) {
    (&points[index.saturating_sub(reach)], &points[(index + reach).min(points.len() - 1)])
}

/// Moves each inner point half of the way to the middle of its neighbours, where `allows` the new point.
pub(super) fn smooth(points: &mut [CoursePoint], allows: impl Fn(usize, &CoursePoint) -> bool) {
    let mut before = points[0];
    for index in 1..points.len() - 1 {
        let own = points[index];
        let moved =
            CoursePoint { is_still: own.is_still, ..own.towards(before.towards(points[index + 1], 1, 2), 1, 2) };
        if allows(index, &moved) {
            points[index] = moved;
        }
        before = own;
    }
}

/// The same line with its points about [`SPACING`] apart. Its ends stay.
pub(super) fn respaced(points: &[CoursePoint]) -> Vec<CoursePoint> {
    let total: i32 = points.windows(2).map(|pair| pair[0].distance(&pair[1])).sum();
    let gaps = (total / SPACING).max(1);
    let (mut spaced, mut passed) = (Vec::with_capacity(gaps as usize + 1), 0);
    for pair in points.windows(2) {
        let gap = pair[0].distance(&pair[1]);
        while spaced.len() < gaps as usize && share(total, spaced.len() as i32, gaps) <= passed + gap {
            spaced.push(pair[0].towards(pair[1], share(total, spaced.len() as i32, gaps) - passed, gap));
        }
        passed += gap;
    }
    spaced.extend(points.last());
    spaced
}

impl Course {
    pub(super) fn segments(&self) -> impl Iterator<Item = Segment> {
        /// Walls are no higher than those of a fall of 3 in 1.
        const STEEPEST: i32 = 3 * 256;
        let steepness: Vec<i32> =
            self.points.windows(2).map(|pair| pair[0].steepness(&pair[1]).min(STEEPEST)).collect();
        self.points.windows(2).enumerate().map(move |(index, pair)| {
            let (from, mut to) = (pair[0], pair[1]);
            if self.mouth == Mouth::River && index + 2 == self.points.len() {
                // It narrows inside the other river, so that the water there has that river's level.
                to.half_width /= 3;
            }
            let ([east, south], length) = (resized(between(from.at, to.at), 1 << 14), from.distance(&to));
            // The pool below a fall has some of its walls and its foam.
            let above = steepness[index.saturating_sub(1)] / 3;
            Segment {
                x: from.at[0],
                y: from.at[1],
                east,
                south,
                length,
                level: from.level,
                // Samples multiply this by the length. Only a cliff that edits have made, of over 2 km, could overflow that.
                fall: share((from.level - to.level).min(i32::MAX >> 8), 256, length),
                bank: from.bank,
                bank_fall: share(from.bank - to.bank, 256, length).min(STEEPEST * 32),
                half_width: from.half_width,
                widening: share(to.half_width - from.half_width, 4096, length),
                steepness: steepness[index].max(above),
                hold: if from.is_still && to.is_still { 0 } else { 256 },
            }
        })
    }
}
