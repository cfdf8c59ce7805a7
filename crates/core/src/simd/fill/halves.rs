//! Fills the south of a symmetric grid from its north.

use crate::{
    fold::sector::Fold,
    world::{
        grid::{Axis, Grid},
        layer::Layer,
        stages::Stages,
    },
};

fn is_centred(axis: &Axis) -> bool {
    let positions: Vec<i32> = axis.positions().collect();
    positions.iter().zip(positions.iter().rev()).all(|(first, last)| first.checked_neg() == Some(*last))
}

/// A grid's northern half with its middle row, if the rest of a layer is a copy of that.
pub(super) fn northern(stages: &Stages, grid: &Grid, layer: Layer) -> Option<Grid> {
    let fold = &stages.source.config.fold;
    let is_copied = (fold.turns() || fold.copies == 4)
        && !matches!(layer, Layer::Map | Layer::Normal)
        && stages.digs.is_empty()
        && stages.edit_table().is_none_or(|table| !table.has_copies())
        && grid.height() > 2
        && is_centred(&grid.grown(1).rows)
        && (!fold.turns() || is_centred(&grid.grown(1).columns));
    is_copied.then(|| grid.part(0..grid.width(), 0..grid.height().div_ceil(2)))
}

/// Writes the rest from that half.
pub(super) fn copy_south(fold: &Fold, grid: &Grid, layer: Layer, bytes: &mut [u8]) {
    let (size, rows) = (layer.bytes_per_sample(), grid.height().div_ceil(2) as usize);
    let length = size * grid.width() as usize;
    let (north, south) = bytes.split_at_mut(rows * length);
    for (from, to) in north.chunks(length).zip(south.chunks_mut(length).rev()) {
        to.copy_from_slice(from);
        if fold.turns() {
            to.reverse();
            to.chunks_exact_mut(size).for_each(<[u8]>::reverse);
        }
    }
}
