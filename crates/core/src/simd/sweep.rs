//! Runs a stencil along part of a row, a vector at a time.

use std::ops::Range;

use fearless_simd::Simd;

use super::vector::Vector;
use crate::water::drainage::{
    shape::Shape,
    stencil::{Cells, Stencil},
};

/// Inner cells that lie side by side in one row.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub row: usize,
    pub columns: Range<usize>,
}

impl Run {
    pub fn cells(&self, shape: Shape) -> Range<usize> {
        self.row * shape.width + self.columns.start..self.row * shape.width + self.columns.end
    }
}

/// Writes the stencil's values for a run into `line`, which stands for the run's whole row.
#[inline(always)]
pub(super) fn sweep_run<S: Simd>(simd: S, shape: Shape, stencil: &impl Stencil, run: &Run, line: &mut [i32]) {
    let (Run { row, columns }, lanes) = (run, Vector::<S>::LANES);
    if shape.width < lanes + 2 {
        return columns.clone().for_each(|column| line[column] = stencil.apply(&Cells::one(shape, column, *row)));
    }
    let counting = Vector::counting(simd);
    for column in columns.clone().step_by(lanes) {
        // A vector may cover inner cells outside the run, but never the border.
        let column = column.min(shape.width - 1 - lanes);
        let first = row * shape.width + column;
        let cells = Cells { width: shape.width, first, columns: counting + column as i32, row: *row as i32 };
        stencil.apply(&cells).store(&mut line[column..]);
    }
}
