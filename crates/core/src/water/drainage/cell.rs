//! The width of a grid's cells. The water's constants are for cells of 16 m, and are brought to other cells here.

use crate::water::sampling::hydrology::CELL_SHIFT;

/// Cells are 2^this position steps wide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct CellSize(pub u32);

/// A value times 2^`power`, rounded down.
fn doubled(value: i64, power: i32) -> i64 {
    if power < 0 { value >> -power } else { value << power }
}

impl CellSize {
    /// 2 m, 16 m and 64 m.
    pub const FINEST: Self = Self(8);
    pub const STANDARD: Self = Self(CELL_SHIFT);
    pub const COARSEST: Self = Self(13);

    pub const fn steps(self) -> i32 {
        1 << self.0
    }

    /// How many times the standard cell is doubled to give it.
    fn doublings(self) -> i32 {
        self.0 as i32 - CELL_SHIFT as i32
    }

    /// An amount for one of these cells, from that for a standard one. So also some of these cells' length in standard ones.
    pub fn per_cell(self, amount: i32) -> i32 {
        doubled(amount.into(), self.doublings()) as i32
    }

    /// How many of these are as long as some standard cells.
    pub fn across(self, standard: usize) -> usize {
        doubled(standard as i64, -self.doublings()) as usize
    }

    /// How many of these cover as much as some standard cells, and the other way round.
    pub fn covering(self, standard: usize) -> usize {
        doubled(standard as i64, -2 * self.doublings()) as usize
    }

    pub fn in_standard(self, cells: u64) -> u64 {
        doubled(cells as i64, 2 * self.doublings()) as u64
    }

    /// The fewest cells in a stream's catchment or in a lake, where that is some standard cells. A finer grid shows
    /// smaller ones, but only in proportion to its cells' width, and a coarser one needs as many cells.
    pub fn least(self, standard: usize) -> usize {
        self.across(standard).max(standard)
    }
}
