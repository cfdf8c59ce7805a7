//! Cuts a grid's memory into blocks that threads can fill side by side.

use crate::world::{grid::Grid, layer::Layer};

/// A block's kept lattice rows fit the first-level cache, and its samples the second.
const TERRAIN_SIZE: (u32, u32) = (256, 256);
/// The fbm keeps only lattice rows. Its samples are so cheap that it takes many to repay a block's set-up.
const FBM_SIZE: (u32, u32) = (320, 1024);

pub(super) struct Block<'a> {
    pub grid: Grid,
    pub layer: Layer,
    pub rows: Vec<&'a mut [u8]>,
}

pub(super) fn split<'a>(grid: &Grid, layer: Layer, bytes: &'a mut [u8]) -> Vec<Block<'a>> {
    let row_bytes = grid.width() as usize * layer.bytes_per_sample();
    let (width, height) = if layer == Layer::Fbm { FBM_SIZE } else { TERRAIN_SIZE };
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
