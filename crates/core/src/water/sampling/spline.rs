//! Reads the table's nodes between them, as a quadratic B-spline, whose slope has no jumps.

use crate::{
    math::{fixed::mul, lane::Lane},
    water::drainage::cell::CellSize,
};

/// A place in a cell has this many bits, which are all of those of the coarsest.
pub const PLACE_BITS: u32 = CellSize::COARSEST.0;

/// A position on one axis of the nodes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Knot<L> {
    /// The nearest node.
    pub index: L,
    /// Q24: the weights of the nodes before and after that one.
    before: L,
    after: L,
    /// Q24: from 0, half a cell before the node, to 1.
    fraction: L,
}

impl<L: Lane> Knot<L> {
    /// For a position on an axis of `side` nodes from `first`. One outside is held to the inner nodes.
    #[inline(always)]
    pub fn new(position: L, first: i32, side: i32, cell: CellSize) -> Self {
        let width = cell.steps();
        let offset = position.within(first + width, first + (side - 2) * width) - first + width / 2;
        let gone = (offset & (width - 1)) << (PLACE_BITS - cell.0);
        let left = -gone + (1 << PLACE_BITS);
        Self {
            index: offset >> cell.0,
            before: (left * left) >> 3,
            after: (gone * gone) >> 3,
            fraction: gone << (24 - PLACE_BITS),
        }
    }

    #[inline(always)]
    fn value(&self, [before, own, after]: [L; 3]) -> L {
        own + mul(before - own, self.before) + mul(after - own, self.after)
    }

    /// The change over one cell.
    #[inline(always)]
    fn rate(&self, [before, own, after]: [L; 3]) -> L {
        own - before + mul(after - own - own + before, self.fraction)
    }
}

/// Values at the nine nodes around a position, as rows from the north.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nine<L>(pub [[L; 3]; 3]);

impl<L: Lane> Nine<L> {
    /// `bits` bits of each, from bit `low` up, times 2^`scale`.
    #[inline(always)]
    pub fn field(mut self, low: u32, bits: u32, scale: u32) -> Self {
        for value in self.0.as_flattened_mut() {
            // A field that ends at the top of its word is signed.
            *value = if low + bits == 32 { *value >> low } else { (*value >> low) & ((1 << bits) - 1) } << scale;
        }
        self
    }

    #[inline(always)]
    pub fn value(&self, x: &Knot<L>, y: &Knot<L>) -> L {
        y.value([x.value(self.0[0]), x.value(self.0[1]), x.value(self.0[2])])
    }

    /// The Q24 slope east and south, up to 4 in 1, if the values are heights.
    #[inline(always)]
    pub fn slope(&self, x: &Knot<L>, y: &Knot<L>, cell: CellSize) -> (L, L) {
        let east = y.value([x.rate(self.0[0]), x.rate(self.0[1]), x.rate(self.0[2])]);
        let south = y.rate([x.value(self.0[0]), x.value(self.0[1]), x.value(self.0[2])]);
        // A cell is 2^`bits` height steps wide.
        let bits = cell.0 + 5;
        (east.within(-4 << bits, 4 << bits) << (24 - bits), south.within(-4 << bits, 4 << bits) << (24 - bits))
    }
}
