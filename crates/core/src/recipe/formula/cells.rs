//! Cellular noise: each cell of a lattice holds one point, and a position finds the nearest two.

use super::{coordinate::Place, scalar::root};
use crate::math::{both::Both, hash::hash_each, lane::Arithmetic};

/// Turns 16 signed bits into Q28 cells within ±0.4.
const JITTER: i32 = 3277;
/// Q28: 1.1², the least squared distance of a point outside the nine cells. No distance counts as more,
/// so a point that is not looked at leaves no step in the ground.
const FARTHEST: i32 = 324_700_000;
/// The greatest of [`distances`].
pub const GREATEST_DISTANCE: i32 = 18_456_000;

/// The point of one of the nine cells around a position.
#[derive(Clone, Copy, Debug)]
pub struct Point<L> {
    hash: L,
    /// The Q30 cells east to it, and the Q28 square of those.
    east: L,
    square: L,
    /// The Q30 cells south to it from the middle of the position's cell.
    south: L,
}

/// The points around a place in a row of cells, from the north-west. A grid keeps them for many samples.
#[inline(always)]
pub fn around<L: Arithmetic>(x: Place<L>, row: L, seed: L) -> [Point<L>; 9] {
    let mut points = [Point { hash: seed, east: seed, square: seed, south: seed }; 9];
    for index in 0..9 {
        let (right, down) = (index % 3 - 1, index / 3 - 1);
        let hash = hash_each(x.index + right, row + down, seed);
        let east = (((hash << 16) >> 16) * JITTER + (-(x.centred >> 4) + (right << 28))) << 2;
        let south = ((hash >> 16) * JITTER + (down << 28)) << 2;
        points[index as usize] = Point { hash, east, square: east.mul_high(east), south };
    }
    points
}

impl<L: Arithmetic> Point<L> {
    /// The Q30 cells south to it from a place in the cell, and the Q28 square of the whole way.
    #[inline(always)]
    fn seen_from(&self, centred: L) -> (L, L) {
        let south = self.south - ((centred >> 4) << 2);
        (south, self.square + south.mul_high(south))
    }
}

/// The Q24 cells to the nearest point, and to the next nearest. `centred` is the place down the cell.
#[inline(always)]
pub fn distances<L: Arithmetic>(points: &[Point<L>; 9], centred: L) -> [L; 2] {
    let (mut near, mut far) = (centred.splat(FARTHEST), centred.splat(FARTHEST));
    for point in points {
        let (_, square) = point.seen_from(centred);
        (near, far) = (near.smaller(square), far.smaller(near.larger(square)));
    }
    let Both(near, far) = (root(Both(near, far)) + 2) >> 2;
    [near, far]
}

/// The Q24 offsets east and south to the nearest point, the same to the next nearest, and the nearest one's hash.
/// Of equals, the first from the north-west counts. A point beyond [`FARTHEST`] has offsets and a hash of 0.
#[inline(always)]
pub fn nearest<L: Arithmetic>(points: &[Point<L>; 9], centred: L) -> [L; 5] {
    let zero = centred.splat(0);
    // Each is a squared distance and the two offsets.
    let (mut near, mut far, mut own) = ([zero + FARTHEST, zero, zero], [zero + FARTHEST, zero, zero], zero);
    for point in points {
        let (south, square) = point.seen_from(centred);
        let (found, least, next) = ([square, point.east, south], near[0], far[0]);
        own = square.if_less(least, point.hash, own);
        for part in 0..3 {
            far[part] = square.if_less(least, near[part], square.if_less(next, found[part], far[part]));
            near[part] = square.if_less(least, found[part], near[part]);
        }
    }
    [near[1] >> 6, near[2] >> 6, far[1] >> 6, far[2] >> 6, own]
}
