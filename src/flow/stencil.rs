//! Formulas that work out a cell from its eight neighbours.

use super::shape::{STEPS, Shape};
use crate::math::{hash::hash_lanes, lane::Lane};

/// One inner cell of a grid, or a few side by side in a row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cells<L> {
    pub width: usize,
    /// The number of the first cell.
    pub first: usize,
    pub columns: L,
    pub row: i32,
}

impl Cells<i32> {
    pub fn one(shape: Shape, column: usize, row: usize) -> Self {
        Self { width: shape.width, first: row * shape.width + column, columns: column as i32, row: row as i32 }
    }
}

impl<L: Lane> Cells<L> {
    /// Their own values in a plane, which has a value for each cell of the grid.
    #[inline(always)]
    pub fn own(&self, plane: &[i32]) -> L {
        self.columns.read(&plane[self.first..])
    }

    /// The values of their neighbours in a direction.
    #[inline(always)]
    pub fn beside(&self, plane: &[i32], direction: usize) -> L {
        let [east, south] = STEPS[direction];
        self.columns.read(&plane[self.first.wrapping_add_signed((south * self.width as i32 + east) as isize)..])
    }

    /// A hashed number from 0 to 63 for each.
    #[inline(always)]
    pub fn chance(&self, salt: u32) -> L {
        hash_lanes(self.columns, self.columns.splat(self.row), salt) & 63
    }
}

/// A formula for the inner cells of a grid.
pub(crate) trait Stencil {
    fn apply<L: Lane>(&self, cells: &Cells<L>) -> L;
}
