//! The squares of a quadtree over a ground's cells.

/// A tile has 2 to this power cells on a side.
pub(super) const TILE_LEVEL: u32 = 5;

/// A square of 2^`level` cells a side. Up to a tile's size, its corner is a multiple of its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Square {
    /// The column and row of its north-west cell.
    pub corner: [i64; 2],
    pub level: u32,
}

impl Square {
    /// The tile that holds a cell.
    pub fn tile_at(cell: [i64; 2]) -> Self {
        Self { corner: cell.map(|index| index >> TILE_LEVEL << TILE_LEVEL), level: TILE_LEVEL }
    }

    /// A square of whole tiles that holds two cells.
    pub fn around(a: [i64; 2], b: [i64; 2]) -> Self {
        let apart = a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1]));
        let half = apart.next_power_of_two().ilog2().max(TILE_LEVEL);
        Self { corner: [0, 1].map(|axis| a[axis].min(b[axis]) >> half << half), level: half + 1 }
    }

    /// The cells along its side.
    pub fn side(self) -> i64 {
        1 << self.level
    }

    pub fn quarter(self, is_east: bool, is_south: bool) -> Self {
        let ([column, row], half) = (self.corner, self.side() / 2);
        Self { corner: [column + half * i64::from(is_east), row + half * i64::from(is_south)], level: self.level - 1 }
    }

    pub fn quarters(self) -> [Self; 4] {
        [0, 1, 2, 3].map(|index| self.quarter(index & 1 != 0, index & 2 != 0))
    }
}
