//! The 16-bit noise on a grid: a lattice row is worked out once and kept as pairs of i16, so a
//! sample costs two pairwise multiply-adds an octave.

use super::{vector::Vector, width::Width};
use crate::{
    math::{
        halves::Halves,
        hash::hash_lanes,
        lane::{Arithmetic, Lane},
    },
    terrain::{
        lattice::{Octave, locate},
        noise::weights,
    },
};

/// The y weights of a kept row's (value, across) pair: for the north row, and for the south row.
pub(crate) type Down = [i32; 2];

/// The north lattice row of each of a vector of grid rows, and the two parts of their [`Down`].
#[inline(always)]
pub(crate) fn down<L: Lane>(octave: &Octave, y: L) -> (L, [L; 2]) {
    let cell = locate(y, octave, octave.offset_y);
    let y = weights(cell.fraction);
    (cell.index, [y.near.lows(y.near_ramp), y.far.lows(y.far_ramp)])
}

/// An octave's x axis for one vector of columns.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Along<W: Width> {
    pub column: Vector<W>,
    ramps: Vector<W>,
    weights: Vector<W>,
}

impl<W: Width> Along<W> {
    #[inline(always)]
    pub fn new(octave: &Octave, x: Vector<W>) -> Self {
        let cell = locate(x, octave, octave.offset_x);
        let x = weights(cell.fraction);
        Self { column: cell.index, ramps: x.near_ramp.lows(x.far_ramp), weights: x.near.lows(x.far) }
    }

    /// A lattice row as a (value, across) pair, from the [`gradients`] of each lane's cell.
    #[inline(always)]
    pub fn weigh(&self, x: Vector<W>, y: Vector<W>) -> Vector<W> {
        let (value, across) = (x.dot(self.ramps) + 16384, y.dot(self.weights) + 16384);
        ((value >> 15) & 0xffff) | ((across << 1) & !0xffff)
    }

    #[inline(always)]
    pub fn row(&self, row: i32, seed: u32) -> Vector<W> {
        let (x, y) = gradients(self.column, row, seed);
        self.weigh(x, y)
    }
}

/// The x gradients of each cell's west and east points as a pair, and the y gradients likewise.
#[inline(always)]
pub(crate) fn gradients<W: Width>(column: Vector<W>, row: i32, seed: u32) -> (Vector<W>, Vector<W>) {
    let row = column.splat(row);
    let (west, east) = (hash_lanes(column, row, seed), hash_lanes(column + 1, row, seed));
    (west.lows(east), west.highs(east))
}

/// One octave between two kept rows, Q30.
#[inline(always)]
pub(crate) fn noise<W: Width>(north: Vector<W>, south: Vector<W>, down: &Down) -> Vector<W> {
    north.dot(north.splat(down[0])) + south.dot(south.splat(down[1]))
}
