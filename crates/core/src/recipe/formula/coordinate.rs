//! Coordinates: whole position steps, which wrap at ±16,777 km, and 0 to 31 height steps beyond them.
//!
//! Without that fine part a warp would move in steps of 8 mm, which show as grain on a slope.

use super::scalar::product;
use crate::math::lane::Arithmetic;

pub type Coordinate<L> = [L; 2];

/// The position steps of the longest length.
pub const LONGEST: i32 = (1 << 26) - 1;

/// `steps` and a length beyond them.
#[inline(always)]
fn carried<L: Arithmetic>(steps: L, length: L) -> Coordinate<L> {
    [steps.wrap_sum(length >> 5), length & 31]
}

#[inline(always)]
pub fn of_length<L: Arithmetic>(length: L) -> Coordinate<L> {
    [length >> 5, length & 31]
}

/// The same as a length, which saturates at 524 km.
#[inline(always)]
pub fn to_length<L: Arithmetic>([steps, fine]: Coordinate<L>) -> L {
    (steps.within(-LONGEST, LONGEST) << 5)
        + steps.if_below(-LONGEST, fine.splat(0), steps.if_below(LONGEST + 1, fine, fine.splat(31)))
}

#[inline(always)]
pub fn sum<L: Arithmetic>(a: Coordinate<L>, b: Coordinate<L>) -> Coordinate<L> {
    carried(a[0].wrap_sum(b[0]), a[1] + b[1])
}

#[inline(always)]
pub fn difference<L: Arithmetic>(a: Coordinate<L>, b: Coordinate<L>) -> Coordinate<L> {
    carried(a[0].wrap_difference(b[0]), a[1] - b[1])
}

/// Its product with a Q24 number, within a height step and a half.
#[inline(always)]
pub fn stretched<L: Arithmetic>([steps, fine]: Coordinate<L>, factor: L) -> Coordinate<L> {
    let (high, low) = (steps.mul_high(factor), steps.wrap_product(factor));
    carried((high << 8) | low.shr_unsigned(24), (low.shr_unsigned(19) & 31) + product::<L, false>(fine, factor, 24))
}

/// The finest lattice, whose cells are a quarter of a metre wide.
pub const MOST_FREQUENCY: i32 = 1 << 27;

/// A place on one axis of a lattice.
#[derive(Clone, Copy, Debug)]
pub struct Place<L> {
    pub index: L,
    /// Q32 cells from the middle of the cell, in [−½, ½). It is as exact 16,000 km out as at the centre.
    pub centred: L,
}

/// Where a coordinate lies on a lattice that has `frequency` cells in 2³² position steps, and is moved by `offset` steps.
#[inline(always)]
pub fn locate<L: Arithmetic>([steps, fine]: Coordinate<L>, frequency: L, offset: L) -> Place<L> {
    let steps = steps.wrap_sum(offset);
    let (index, coarse) = (steps.mul_high(frequency), steps.wrap_product(frequency) ^ i32::MIN);
    let centred = coarse.wrap_sum(fine * (frequency >> 5));
    Place { index: index + centred.if_less(coarse, index.splat(1), index.splat(0)), centred }
}
