//! The rows of a block that go through a formula together.

use crate::{
    math::{both::Both, lane::Arithmetic},
    simd::{
        vector::Vector,
        width::{MOST_LANES, Width},
    },
};

/// Whether rows go two at a time. A row that is one register of AVX-512 leaves the processor waiting on each product.
pub const fn takes_two_rows<W: Width>() -> bool {
    Vector::<W::Simd>::LANES == MOST_LANES
}

/// The first row of a batch and its last, which may be the same.
pub type Span = [usize; 2];

/// One row's vector, or two rows'.
pub trait Batch<W: Width>: Arithmetic {
    const ROWS: usize;

    /// From what `row` gives for 0, and for 1 if there is a second.
    fn from_fn(row: impl Fn(usize) -> Vector<W>) -> Self;

    fn row(self, index: usize) -> Vector<W>;

    /// The batches of a block with this many rows. An odd one at the end goes with itself.
    #[inline(always)]
    fn spans(rows: usize) -> impl Iterator<Item = Span> {
        (0..rows).step_by(Self::ROWS).map(move |first| [first, (first + Self::ROWS).min(rows) - 1])
    }
}

impl<W: Width> Batch<W> for Vector<W> {
    const ROWS: usize = 1;

    #[inline(always)]
    fn from_fn(row: impl Fn(usize) -> Self) -> Self {
        row(0)
    }

    #[inline(always)]
    fn row(self, _: usize) -> Self {
        self
    }
}

impl<W: Width> Batch<W> for Both<Vector<W>> {
    const ROWS: usize = 2;

    #[inline(always)]
    fn from_fn(row: impl Fn(usize) -> Vector<W>) -> Self {
        Self(row(0), row(1))
    }

    #[inline(always)]
    fn row(self, index: usize) -> Vector<W> {
        if index == 0 { self.0 } else { self.1 }
    }
}
