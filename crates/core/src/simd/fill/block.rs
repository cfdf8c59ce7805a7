//! Cuts a grid's memory into blocks that threads can fill side by side.

use std::ops::Range;

use crate::{
    simd::{prefetch::prefetch, width::MOST_LANES},
    world::{grid::Grid, layer::Layer},
};

/// About the most columns and rows of a block. Its samples fit the second-level cache.
const TERRAIN_SIZE: (u32, u32) = (256, 256);
/// The fbm keeps only lattice rows. Its samples are so cheap that it takes many to repay a block's set-up.
const FBM_SIZE: (u32, u32) = (2048, 512);
/// A block of fbm is filled in panels of this many columns. A panel's kept lattice rows take 16 KiB,
/// which is half of a first-level cache.
pub(super) const PANEL: usize = 256;
/// How far below the row being written the output is fetched into the cache.
const ROWS_AHEAD: usize = 4;

pub(super) struct Block<'a> {
    pub grid: Grid,
    pub layer: Layer,
    pub rows: Vec<&'a mut [u8]>,
}

impl Block<'_> {
    /// Starts to fetch some bytes of a row a little below `row`, which will be written soon.
    #[inline(always)]
    pub fn prefetch_below(&self, row: usize, bytes: Range<usize>) {
        if let Some(below) = self.rows.get(row + ROWS_AHEAD) {
            prefetch(&below[bytes]);
        }
    }
}

/// Shares a grid out evenly, so that a side of 2ⁿ + 1 leaves no sliver that costs a block's set-up.
fn block_size(grid: &Grid, layer: Layer) -> (u32, u32) {
    let (usual, step) = if layer == Layer::Fbm { (FBM_SIZE, PANEL as u32) } else { (TERRAIN_SIZE, MOST_LANES as u32) };
    let share = |side: u32, usual: u32| side.div_ceil(((side + usual * 3 / 4) / usual).max(1));
    // With its border, a block fills whole vectors.
    let border = 2 * layer.border();
    ((share(grid.width(), usual.0) + border).next_multiple_of(step) - border, share(grid.height(), usual.1))
}

pub(super) fn split<'a>(grid: &Grid, layer: Layer, bytes: &'a mut [u8]) -> Vec<Block<'a>> {
    let row_bytes = grid.width() as usize * layer.bytes_per_sample();
    let (width, height) = block_size(grid, layer);
    let mut blocks = Vec::new();
    for (top, band) in (0..).step_by(height as usize).zip(bytes.chunks_mut(height as usize * row_bytes)) {
        let (first, rows) = (blocks.len(), top..grid.height().min(top + height));
        blocks.extend((0..grid.width()).step_by(width as usize).map(|left| Block {
            grid: grid.part(left..grid.width().min(left + width), rows.clone()),
            layer,
            rows: Vec::with_capacity(rows.len()),
        }));
        for row in band.chunks_mut(row_bytes) {
            for (block, part) in
                blocks[first..].iter_mut().zip(row.chunks_mut(width as usize * layer.bytes_per_sample()))
            {
                block.rows.push(part);
            }
        }
    }
    blocks
}
