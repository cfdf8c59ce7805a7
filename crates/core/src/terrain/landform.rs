//! Gradient noise in Q24 with its slope, for octaves that are kilometres wide.
//!
//! It is the noise of [`noise`](super::noise), in the same order. Sixteen bits would leave steps
//! of centimetres on a mountain, which show as a plaid at half a metre a sample.

use super::{
    lattice::{Cell, Octave, locate},
    noise::gradient,
};
use crate::math::{
    fixed::{ONE, mul},
    lane::Lane,
};

/// The Q24 weights on one axis, or their derivatives. The near line's weight is 1 − `far`.
#[derive(Clone, Copy, Debug)]
pub struct WideWeights<L> {
    pub far: L,
    pub near_ramp: L,
    pub far_ramp: L,
}

/// The weights on one axis, and their rates of change per cell.
#[derive(Clone, Copy, Debug)]
pub struct WideAxis<L> {
    pub weights: WideWeights<L>,
    pub rates: WideWeights<L>,
}

/// The noise along a lattice row and its slope across the row, and the rate of each along x.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WideRow<L> {
    pub value: L,
    pub across: L,
    pub value_rate: L,
    pub across_rate: L,
}

#[inline(always)]
pub fn wide_axis<L: Lane>(t: L) -> WideAxis<L> {
    let square = mul(t, t);
    let s = mul(mul(square, t), square * 6 - t * 15 + 10 * ONE);
    let rate = mul((t - square) * 5, (t - square) * 6);
    let (ramp, ramp_rate) = (mul(s, t), mul(rate, t) + s);
    WideAxis {
        weights: WideWeights { far: s, near_ramp: t - ramp, far_ramp: ramp - s },
        rates: WideWeights { far: rate, near_ramp: -ramp_rate + ONE, far_ramp: ramp_rate - rate },
    }
}

#[inline(always)]
fn wide_row<L: Lane>(i: L, j: L, seed: L, x: &WideAxis<L>) -> WideRow<L> {
    let (west, east) = (gradient(i, j, seed), gradient(i + 1, j, seed));
    let (west_x, east_x, change_y) = (west.0 << 9, east.0 << 9, (east.1 - west.1) << 9);
    WideRow {
        value: mul(west_x, x.weights.near_ramp) + mul(east_x, x.weights.far_ramp),
        across: (west.1 << 9) + mul(change_y, x.weights.far),
        value_rate: mul(west_x, x.rates.near_ramp) + mul(east_x, x.rates.far_ramp),
        across_rate: mul(change_y, x.rates.far),
    }
}

/// The part of a sample that changes between two rows.
#[inline(always)]
fn between<L: Lane>(change: L, north_across: L, south_across: L, y: &WideWeights<L>) -> L {
    mul(change, y.far) + mul(north_across, y.near_ramp) + mul(south_across, y.far_ramp)
}

/// One octave, Q24 in [−1, 1].
#[inline(always)]
pub(crate) fn wide_value<L: Lane>([north, south]: &[WideRow<L>; 2], y: &WideAxis<L>) -> L {
    north.value + between(south.value - north.value, north.across, south.across, &y.weights)
}

/// One octave's share of the slope east and south.
#[inline(always)]
pub(crate) fn wide_slope<L: Lane>([north, south]: &[WideRow<L>; 2], y: &WideAxis<L>, gain: L) -> (L, L) {
    let change = south.value_rate - north.value_rate;
    let dx = north.value_rate + between(change, north.across_rate, south.across_rate, &y.weights);
    let dy = between(south.value - north.value, north.across, south.across, &y.rates);
    (mul(dx, gain), mul(dy, gain))
}

/// The lattice rows north and south of a place.
#[inline(always)]
pub(crate) fn wide_rows<L: Lane>(x: Cell<L>, north: L, seed: L) -> [WideRow<L>; 2] {
    let along = wide_axis(x.fraction);
    [wide_row(x.index, north, seed, &along), wide_row(x.index, north + 1, seed, &along)]
}

#[inline(always)]
fn rows_at(octave: &Octave, x: i32, y: i32) -> ([WideRow<i32>; 2], WideAxis<i32>) {
    let (x, y) = (locate(x, octave, octave.offset_x), locate(y, octave, octave.offset_y));
    (wide_rows(x, y.index, octave.seed as i32), wide_axis(y.fraction))
}

/// A sum of octaves, each half as strong as the last: Q24 in (−2, 2).
pub(crate) fn landform(octaves: &[Octave], x: i32, y: i32) -> i32 {
    octaves.iter().rev().fold(0, |sum, octave| {
        let (rows, down) = rows_at(octave, x, y);
        (sum >> 1) + wide_value(&rows, &down)
    })
}

/// The slope of [`landform`] east and south, Q24 per 1,024 m.
pub(crate) fn landform_slope(octaves: &[Octave], x: i32, y: i32) -> (i32, i32) {
    octaves.iter().fold((0, 0), |sum, octave| {
        let (rows, down) = rows_at(octave, x, y);
        let (dx, dy) = wide_slope(&rows, &down, octave.slope_gain);
        (sum.0 + dx, sum.1 + dy)
    })
}
