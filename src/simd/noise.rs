//! The 16-bit noise on a grid: a lattice row is worked out once and kept as pairs of i16, so a
//! sample costs two pairwise multiply-adds an octave.

use fearless_simd::Simd;

use super::vector::Vector;
use crate::{
    generator::{
        lattice::{Octave, locate},
        noise::weights,
    },
    math::{hash::hash_lanes, lane::Lane},
};

/// No lattice has this row, so an octave that holds it has kept nothing.
pub(crate) const NO_ROW: i32 = i32::MIN;

/// The low halves of two values as one.
#[inline(always)]
fn pair<L: Lane>(low: L, high: L) -> L {
    (low & 0xffff) | (high << 16)
}

/// An octave's y axis at one grid row, or at a vector of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Down<L> {
    pub row: L,
    /// The weights of a kept row's (value, across) pair, for the north row and the south row.
    pub near: L,
    pub far: L,
}

impl<L: Lane> Down<L> {
    #[inline(always)]
    pub fn new(octave: &Octave, y: L) -> Self {
        let cell = locate(y, octave, octave.offset_y);
        let y = weights(cell.fraction);
        Self { row: cell.index, near: pair(y.near, y.near_ramp), far: pair(y.far, y.far_ramp) }
    }
}

/// An octave's x axis for one vector of columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Along<S: Simd> {
    pub column: Vector<S>,
    ramps: Vector<S>,
    weights: Vector<S>,
}

impl<S: Simd> Along<S> {
    #[inline(always)]
    pub fn new(octave: &Octave, x: Vector<S>) -> Self {
        let cell = locate(x, octave, octave.offset_x);
        let x = weights(cell.fraction);
        Self { column: cell.index, ramps: pair(x.near_ramp, x.far_ramp), weights: pair(x.near, x.far) }
    }

    /// A lattice row as a (value, across) pair, from the [`gradients`] of each lane's cell.
    #[inline(always)]
    pub fn weigh(&self, x: Vector<S>, y: Vector<S>) -> Vector<S> {
        let (value, across) = (x.dot(self.ramps) + 16384, y.dot(self.weights) + 16384);
        ((value >> 15) & 0xffff) | ((across << 1) & !0xffff)
    }

    #[inline(always)]
    pub fn row(&self, row: i32, seed: u32) -> Vector<S> {
        let (x, y) = gradients(self.column, row, seed);
        self.weigh(x, y)
    }
}

/// The x gradients of each cell's west and east points as a pair, and the y gradients likewise.
#[inline(always)]
pub(crate) fn gradients<S: Simd>(column: Vector<S>, row: i32, seed: u32) -> (Vector<S>, Vector<S>) {
    let row = column.splat(row);
    let (west, east) = (hash_lanes(column, row, seed), hash_lanes(column + 1, row, seed));
    (pair(west, east), west.shr_unsigned(16) | (east & !0xffff))
}

/// One octave between two kept rows, Q30.
#[inline(always)]
pub(crate) fn noise<S: Simd>([north, south]: &[Vector<S>; 2], near: i32, far: i32) -> Vector<S> {
    north.dot(north.splat(near)) + south.dot(south.splat(far))
}
