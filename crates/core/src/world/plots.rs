//! The plots of a scatter's lattice that a region meets, and the ids of their cells.

use super::{grid::Region, units::Position};
use crate::{
    input::error::InputError,
    surface::scatter::lattice::{Lattice, Plot},
};

/// The most plots whose places are gathered in one list. A plot has about 680, and the default island 11,000 plots.
const MOST_LISTED: u64 = 12_000;

impl Region {
    /// Whether a position is inside, or on the west or north edge. So neighbours share no position.
    pub fn holds(&self, at: Position) -> bool {
        let is_within = |start: i32, length: u32, at: i32| at >= start && at.abs_diff(start) < length;
        is_within(self.corner.x, self.width, at.x) && is_within(self.corner.y, self.height, at.y)
    }
}

/// The plots that meet a region within the world's limit, row after row from the north-west.
#[derive(Clone, Debug)]
pub struct Plots {
    columns: std::ops::Range<i32>,
    last_row: i32,
    next: Plot,
}

impl Plots {
    pub fn new(lattice: &Lattice, region: Region) -> Self {
        let limit = i64::from(Position::LIMIT);
        let plot_at = |steps: i64| steps.clamp(-limit, limit).div_euclid(lattice.plot_side().into()) as i32;
        let run = |start: i32, length: u32| (plot_at(start.into()), plot_at(i64::from(start) + i64::from(length) - 1));
        let ((left, right), (top, bottom)) = (run(region.corner.x, region.width), run(region.corner.y, region.height));
        Self { columns: left..right + 1, last_row: bottom, next: Plot { column: left, row: top } }
    }

    /// Refuses so many that a list of their places could take all the memory there is.
    pub fn check_count(&self) -> Result<(), InputError> {
        if self.remaining() > MOST_LISTED { Err(InputError::TooManyPlaces) } else { Ok(()) }
    }

    /// How many are still to come.
    pub fn remaining(&self) -> u64 {
        let rows = u64::try_from(self.last_row + 1 - self.next.row).unwrap_or(0);
        (rows * self.columns.len() as u64).saturating_sub(self.next.column.abs_diff(self.columns.start).into())
    }
}

impl Iterator for Plots {
    type Item = Plot;

    fn next(&mut self) -> Option<Plot> {
        let plot = (self.remaining() > 0).then_some(self.next)?;
        self.next = if plot.column + 1 < self.columns.end {
            Plot { column: plot.column + 1, ..plot }
        } else {
            Plot { column: self.columns.start, row: plot.row + 1 }
        };
        Some(plot)
    }
}

/// A number below 2⁵⁰ for the cell that holds a position: its row, and then its column, in 25 bits each.
pub(super) fn cell_id(lattice: &Lattice, at: [i32; 2]) -> u64 {
    let [column, row] = lattice.cell_at(at).map(|index| (index + (1 << 24)) as u64 & ((1 << 25) - 1));
    row << 25 | column
}
