//! Where an edited world's hydrology buffer differs from its origin's, so that a cache can keep the rest.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::node_grid::NodeGrid;
use crate::water::sampling::hydrology::{DRY, HEADER_WORDS, NODE_WORDS, RECORD_ALIGN, SEGMENT_WORDS};

/// Differences are noted by blocks of this many cells a side.
const BLOCK: usize = 16;

/// A hash of each block's differences, which is 0 if it has none.
#[derive(Debug)]
pub struct Difference {
    grid: NodeGrid,
    /// For each corner of the blocks, row after row: the wrapped sum of the hashes to its north-west.
    sums: Vec<u64>,
}

/// All that samples read of one node, without the places in the table at which it is kept.
fn contents(table: &[i32], cell: usize) -> ([i32; 4], impl Iterator<Item = &[i32]>) {
    let node = &table[HEADER_WORDS + NODE_WORDS * cell..][..NODE_WORDS];
    let record = node[2] >> 8;
    let (lake, starts) = match &table[record as usize * RECORD_ALIGN..] {
        [lake, count, starts @ ..] if record > DRY => (*lake, &starts[..*count as usize]),
        _ => (-1 - record, &[][..]),
    };
    ([node[0], node[1], node[2] & 255, lake], starts.iter().map(|start| &table[*start as usize..][..SEGMENT_WORDS]))
}

impl Difference {
    pub(super) fn new(grid: &NodeGrid, table: &[i32], origin: &[i32]) -> Self {
        let mut difference = Self { grid: *grid, sums: Vec::new() };
        let stride = difference.stride();
        let mut sums = vec![0_u64; stride * stride];
        for cell in 0..grid.shape.cells() {
            let ((words, segments), (old_words, old_segments)) = (contents(table, cell), contents(origin, cell));
            if words != old_words || segments.ne(old_segments) {
                let mut hasher = DefaultHasher::new();
                (cell, words).hash(&mut hasher);
                contents(table, cell).1.for_each(|segment| segment.hash(&mut hasher));
                let [column, row] = grid.shape.place(cell).map(|index| index as usize / BLOCK + 1);
                sums[row * stride + column] = sums[row * stride + column].wrapping_add(hasher.finish());
            }
        }
        for index in (stride..sums.len()).filter(|index| index % stride > 0) {
            let before = sums[index - 1].wrapping_add(sums[index - stride]).wrapping_sub(sums[index - stride - 1]);
            sums[index] = sums[index].wrapping_add(before);
        }
        difference.sums = sums;
        difference
    }

    /// The corners of blocks in a row.
    fn stride(&self) -> usize {
        self.grid.shape.width.div_ceil(BLOCK) + 1
    }

    /// A hash of the differences that samples in a rectangle can read. It has its north-west and south-east corners.
    pub fn within(&self, [low, high]: [[i32; 2]; 2]) -> u64 {
        // A sample reads nodes up to two cells away.
        let line = |axis: usize, at: i32, cells: i32| {
            let cell = (at >> self.grid.cell.0) - (self.grid.corner[axis] >> self.grid.cell.0) + cells;
            (cell.max(0) as usize / BLOCK).min(self.stride() - 1)
        };
        let [west, north] = [0, 1].map(|axis| line(axis, low[axis], -2));
        let [east, south] = [0, 1].map(|axis| line(axis, high[axis], 2 + BLOCK as i32));
        let strip =
            |row: usize| self.sums[row * self.stride() + east].wrapping_sub(self.sums[row * self.stride() + west]);
        strip(south).wrapping_sub(strip(north))
    }
}
