//! The plots of a scatter's lattice that a region meets, and the ids of their cells.

use std::{ops::Range, sync::Arc};

use super::{World, edit::pieces::Layout, grid::Region, units::Position};
use crate::{
    fold::sector::Fold,
    input::error::InputError,
    math::sorting::sort_by_rank,
    surface::scatter::lattice::{Lattice, Plot},
    terrain::coast::land_reach,
    water::{sampling::hydrology::CELL, watershed::node_grid::NodeGrid},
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

/// A rectangle's north-west and south-east corners, in position steps.
type Corners = [[i64; 2]; 2];

/// Some plots of one or more lattices within the world's limit, row after row from the north-west.
#[derive(Clone, Debug)]
pub struct Plots {
    /// A scatter, a row of its lattice and some columns of that, in order.
    runs: Arc<[(u8, i32, Range<i32>)]>,
    /// The run that the next plot is in, and how many of its plots have been given.
    next: (usize, i32),
    remaining: u64,
}

impl Plots {
    /// Those that meet a region.
    pub fn new(lattice: &Lattice, scatter: u8, region: Region) -> Self {
        Self::meeting(lattice, scatter, region, [[[i64::MIN; 2], [i64::MAX; 2]]].into_iter())
    }

    /// Those that meet a region within any of some rectangles.
    fn meeting(lattice: &Lattice, scatter: u8, region: Region, rectangles: impl Iterator<Item = Corners>) -> Self {
        let limit = i64::from(Position::LIMIT);
        let plot_at = |steps: i64| steps.clamp(-limit, limit).div_euclid(lattice.plot_side().into()) as i32;
        let spans = [(region.corner.x, region.width), (region.corner.y, region.height)];
        let mut runs = Vec::new();
        for [low, high] in rectangles {
            let [columns, rows] = [0, 1].map(|axis| {
                let (start, length) = (i64::from(spans[axis].0), i64::from(spans[axis].1));
                let (first, last) = (low[axis].max(start), high[axis].min(start + length - 1));
                if first <= last { plot_at(first)..plot_at(last) + 1 } else { 0..0 }
            });
            runs.extend(rows.filter(|_| !columns.is_empty()).map(|row| (row, columns.clone())));
        }
        sort_by_rank(&mut runs, |(row, columns)| [(*row).into(), columns.start.into()]);
        runs.dedup_by(|(row, columns), (last_row, last)| {
            let joins = row == last_row && columns.start <= last.end;
            if joins {
                last.end = last.end.max(columns.end);
            }
            joins
        });
        Self::of_runs(runs.into_iter().map(|(row, columns)| (scatter, row, columns)).collect())
    }

    fn of_runs(runs: Arc<[(u8, i32, Range<i32>)]>) -> Self {
        Self { remaining: runs.iter().map(|(.., columns)| columns.len() as u64).sum(), runs, next: (0, 0) }
    }

    /// Refuses so many that a list of their places could take all the memory there is.
    pub fn check_count(&self) -> Result<(), InputError> {
        if self.remaining > MOST_LISTED { Err(InputError::TooManyPlaces) } else { Ok(()) }
    }

    /// How many are still to come.
    pub fn remaining(&self) -> u64 {
        self.remaining
    }
}

impl Iterator for Plots {
    type Item = Plot;

    fn next(&mut self) -> Option<Plot> {
        let (run, given) = self.next;
        let (scatter, row, columns) = self.runs.get(run)?;
        let column = columns.start + given;
        self.next = if column + 1 < columns.end { (run, given + 1) } else { (run + 1, 0) };
        self.remaining -= 1;
        Some(Plot { scatter: *scatter, column, row: *row })
    }
}

impl World {
    /// The plots of a region in which an object can stand: none of the open sea around an island, but for edits there.
    #[doc(hidden)]
    pub fn object_plots(&self, region: Region) -> Plots {
        let Some(reach) = land_reach(&self.stages.source.config).filter(|_| self.recipe().is_none()) else {
            let each =
                (0..).zip(self.object_lattices()).map(|(scatter, lattice)| Plots::new(&lattice, scatter, region));
            return Plots::of_runs(each.flat_map(|plots| plots.runs.to_vec()).collect());
        };
        // Silt can make land anywhere on the node grid.
        let reach = i64::from(reach.max(-NodeGrid::covering(Position::ISLAND_STEPS).corner[0] + 2 * CELL));
        let is_on_island = |corners: &Corners| corners.as_flattened().iter().all(|steps| steps.abs() <= reach);
        let pieces = Layout::without_roads(&self.definition.edits, Fold::NONE).pieces;
        let edited = pieces.iter().map(|piece| [piece.low, piece.high].map(|corner| corner.map(i64::from)));
        let offshore = edited.filter(|corners| !is_on_island(corners));
        Plots::meeting(&self.object_lattice(0), 0, region, offshore.chain([[[-reach; 2], [reach; 2]]]))
    }
}

/// A number for the cell that holds a position: its row, and then its column, in so many bits each.
pub(super) fn cell_id(lattice: &Lattice, at: [i32; 2], bits: u32) -> u64 {
    let [column, row] = lattice.cell_at(at).map(|index| (index + (1 << (bits - 1))) as u64 & ((1 << bits) - 1));
    row << bits | column
}
