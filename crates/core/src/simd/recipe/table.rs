//! The gradients of the few cells that some warped samples lie in, each hashed once.

use fearless_simd::Simd;

use crate::{
    math::lane::Arithmetic,
    recipe::formula::{
        fractal::sides,
        noise::{Noise, Side},
    },
    simd::{vector::Vector, width::Width},
};

#[inline(always)]
fn picked<W: Width>(cell: Vector<W>, side: &Side<Vector<W::Simd>>) -> Side<Vector<W>> {
    [cell.permute(side[0]), cell.permute(side[1]), cell.permute(side[2]), cell.permute(side[3])]
}

/// The sides of as many cells as a register has lanes, in rows from the north-west.
pub struct Table<S: Simd> {
    /// The first column, and how many there are.
    columns: [i32; 2],
    north: i32,
    sides: [Side<Vector<S>>; 2],
}

impl<S: Simd> Table<S> {
    #[inline(always)]
    pub fn new<N: Noise>(simd: S, columns @ [west, width]: [i32; 2], north: i32, seed: i32) -> Self {
        let cell = Vector::counting(simd);
        let row = (cell * (256 / width + 1)) >> 8;
        Self { columns, north, sides: sides::<N, _>(cell - row * width + west, row + north, cell.splat(seed)) }
    }

    #[inline(always)]
    pub fn holds(&self, [first, count]: [i32; 2], [north, height]: [i32; 2]) -> bool {
        let ([west, width], below) = (self.columns, north + height - self.north);
        let fits = i64::from(below) * i64::from(width) <= Vector::<S>::LANES as i64;
        first >= west && first + count <= west + width && north >= self.north && fits
    }

    #[inline(always)]
    pub fn sides<W: Width<Simd = S>>(&self, column: Vector<W>, row: Vector<W>) -> [Side<Vector<W>>; 2] {
        let [west, width] = self.columns;
        let cell = row * width + column - (self.north * width + west);
        [picked(cell, &self.sides[0]), picked(cell, &self.sides[1])]
    }
}
