//! Gradient noise with 16-bit weights, for the `fbm` layer and for fine detail.
//!
//! A sample interpolates along x on two lattice rows, rounds each to 16 bits, and then combines
//! the rows with y weights. That order lets a grid keep a row for every sample between two rows.

use super::lattice::{Cell, Octave, locate};
use crate::math::{hash::hash_each, lane::Lane};

/// The Q15 weights of a cell's near and far lattice line, on one axis. Each fits an i16.
#[derive(Clone, Copy, Debug)]
pub struct Weights<L> {
    pub near: L,
    pub far: L,
    /// Each weight times the signed distance from its line.
    pub near_ramp: L,
    pub far_ramp: L,
}

/// The noise along a lattice row, and its slope across the row. Both are Q15 and fit an i16.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Row<L> {
    pub value: L,
    pub across: L,
}

/// The quintic 6t⁵ − 15t⁴ + 10t³ in Q15, within 0.6 of a step. Truncating it leaves a plaid.
#[inline(always)]
pub fn fade<L: Lane>(t: L) -> L {
    let w = t * (-t + 32768);
    let a = (w + 4096) >> 13;
    let g = (w + ((a * a) >> 4) * 3 + 2048) >> 12;
    t + ((g * (t - 16384) + 65536) >> 17)
}

#[inline(always)]
pub fn weights<L: Lane>(fraction: L) -> Weights<L> {
    let t = (fraction + 256) >> 9;
    let s = fade(t);
    let ramp = (s * t + 16384) >> 15;
    Weights { near: (-s + 32768).at_most(32767), far: s.at_most(32767), near_ramp: t - ramp, far_ramp: ramp - s }
}

/// A lattice point's gradient, Q15 in [−1, 1): x is the hash's low half and y its high half.
#[inline(always)]
pub(crate) fn gradient<L: Lane>(i: L, j: L, seed: L) -> (L, L) {
    let hash = hash_each(i, j, seed);
    ((hash << 16) >> 16, hash >> 16)
}

#[inline(always)]
fn row<L: Lane>(i: L, j: L, seed: L, x: &Weights<L>) -> Row<L> {
    let (west, east) = (gradient(i, j, seed), gradient(i + 1, j, seed));
    Row {
        value: (west.0 * x.near_ramp + east.0 * x.far_ramp + 16384) >> 15,
        across: (west.1 * x.near + east.1 * x.far + 16384) >> 15,
    }
}

/// One octave at a place on its lattice, Q30 in [−1, 1].
#[inline(always)]
pub(crate) fn noise_in_cell<L: Lane>(x: Cell<L>, y: Cell<L>, seed: L) -> L {
    let (along, down) = (weights(x.fraction), weights(y.fraction));
    let north = row(x.index, y.index, seed, &along);
    let south = row(x.index, y.index + 1, seed, &along);
    (north.value * down.near + north.across * down.near_ramp) + (south.value * down.far + south.across * down.far_ramp)
}

/// One octave at a position, Q30 in [−1, 1].
pub(crate) fn noise(octave: &Octave, x: i32, y: i32) -> i32 {
    noise_in_cell(locate(x, octave, octave.offset_x), locate(y, octave, octave.offset_y), octave.seed as i32)
}

/// A sum of octaves, each half as strong as the last: Q24 in (−2, 2).
pub(crate) fn fbm(octaves: &[Octave], x: i32, y: i32) -> i32 {
    // Finest first, so that one constant shift does all the halving.
    octaves.iter().rev().fold(0, |sum, octave| (sum >> 1) + noise(octave, x, y)) >> 6
}

/// Spreads an fbm's whole range over 0 to 65,535, rounded.
#[inline(always)]
pub(crate) fn fbm_u16<L: Lane>(fbm: L) -> L {
    (fbm + 2 * (1 << 24) + 512) >> 10
}
