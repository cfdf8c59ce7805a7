//! Fills one half of a symmetric grid from the other.

use crate::world::{
    grid::{Axis, Grid},
    layer::Layer,
    stages::Stages,
};

/// The half of a grid of which the rest is a copy. It has the middle row or column too.
#[derive(Clone, Copy)]
pub(super) enum Half {
    North { is_turned: bool },
    West,
}

fn is_centred(axis: &Axis) -> bool {
    let positions: Vec<i32> = axis.positions().collect();
    positions.iter().zip(positions.iter().rev()).all(|(first, last)| first.checked_neg() == Some(*last))
}

/// Reverses a row of samples of some size.
fn reverse(row: &mut [u8], size: usize) {
    row.reverse();
    row.chunks_exact_mut(size).for_each(<[u8]>::reverse);
}

impl Half {
    pub fn of(stages: &Stages, grid: &Grid, layer: Layer) -> Option<Self> {
        let fold = &stages.source.config.fold;
        let has_symmetry = fold.is_symmetric()
            && !matches!(layer, Layer::Map | Layer::Normal)
            && stages.digs.is_empty()
            && stages.edit_table().is_none_or(|table| !table.has_copies());
        if !has_symmetry {
            return None;
        }
        let (Grid { columns, rows }, is_turned) = (grid.grown(1), fold.turns());
        let (across, down) = (grid.width() > 2 && is_centred(&columns), grid.height() > 2 && is_centred(&rows));
        if down && if is_turned { across } else { fold.copies == 4 } {
            Some(Self::North { is_turned })
        } else {
            (across && !is_turned).then_some(Self::West)
        }
    }

    pub fn part(self, grid: &Grid) -> Grid {
        match self {
            Self::North { .. } => grid.part(0..grid.width(), 0..grid.height().div_ceil(2)),
            Self::West => grid.part(0..grid.width().div_ceil(2), 0..grid.height()),
        }
    }

    /// Makes the bytes of a whole grid from those of its [`Half::part`], with which they begin.
    pub fn complete(self, grid: &Grid, layer: Layer, bytes: &mut [u8]) {
        let (part, size) = (self.part(grid), layer.bytes_per_sample());
        let [length, filled] = [grid, &part].map(|grid| size * grid.width() as usize);
        match self {
            Self::North { is_turned } => {
                let (north, south) = bytes.split_at_mut(part.height() as usize * length);
                for (from, to) in north.chunks(length).zip(south.chunks_mut(length).rev()) {
                    to.copy_from_slice(from);
                    if is_turned {
                        reverse(to, size);
                    }
                }
            }
            Self::West => {
                for row in (0..grid.height() as usize).rev() {
                    bytes.copy_within(row * filled..(row + 1) * filled, row * length);
                    let row = &mut bytes[row * length..][..length];
                    row.copy_within(..length - filled, filled);
                    reverse(&mut row[filled..], size);
                }
            }
        }
    }
}
