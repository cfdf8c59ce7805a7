//! Where the edits of a symmetric world lie.
//!
//! Samples read edits in the sector, so that an edit's images are exact. One that is made only once needs each copy of the
//! sector to have edits of its own. Those of each copy are kept far to the south of the world, and are read there.

use crate::fold::sector::Fold;

/// In position steps: how far apart the copies are kept. It is a multiple of every dig's tile.
pub const COPY_STRIDE: i32 = 1 << 28;
/// No edit of a symmetric world lies farther from the centre than a quarter of that, which is 524 km.
pub const FARTHEST_EDIT: i32 = COPY_STRIDE / 4;

/// The row at which a copy keeps a row of the sector.
#[inline(always)]
pub fn copy_row(y: i32, copy: u32) -> i32 {
    y.clamp(-COPY_STRIDE / 2, COPY_STRIDE / 2) + (copy as i32 + 1) * COPY_STRIDE
}

/// The row of the sector that such a row stands for. Any row near the world stands for itself.
pub fn sector_row(y: i32) -> i32 {
    (y + COPY_STRIDE / 2).rem_euclid(COPY_STRIDE) - COPY_STRIDE / 2
}

/// The row at which digs are read. They are always kept apart, so that one which is made once costs no more than another.
#[inline(always)]
pub fn dig_row(fold: &Fold, y: i32, copy: u32) -> i32 {
    if fold.is_symmetric() { copy_row(y, copy) } else { y }
}
