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

    /// The values of their neighbours, by direction.
    #[inline(always)]
    pub fn around(&self, plane: &[i32]) -> [L; 8] {
        let count = self.columns.samples().len();
        let block = &plane[self.first - self.width - 1..][..2 * self.width + count + 2];
        let rows = [&block[..count + 2], &block[self.width..][..count + 2], &block[2 * self.width..][..count + 2]];
        let mut values = [self.columns; 8];
        for (value, [east, south]) in values.iter_mut().zip(STEPS) {
            *value = self.columns.read(&rows[(south + 1) as usize][(east + 1) as usize..]);
        }
        values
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
