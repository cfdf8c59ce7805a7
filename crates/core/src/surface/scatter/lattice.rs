//! Places that keep their distance from each other, and that any region can find by itself.
//!
//! Each cell of a lattice hashes one candidate and a priority. A candidate stands unless another
//! within the spacing has a priority as high. That needs no order, so every backend agrees.

use crate::{fold::sector::Fold, math::hash::hash2};

/// The cells along the side of a plot, which is the unit in which places are worked out.
pub const PLOT_CELLS: i32 = 64;
/// A candidate can be within the spacing of those this many cells away.
pub const RIVAL_REACH: i32 = 2;

/// Lengths are position steps.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Lattice {
    pub cell: i32,
    pub spacing: i32,
    pub seed: u32,
}

/// A square of [`PLOT_CELLS`] cells a side, counted from the world's centre.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plot {
    /// Whose lattice it is of: 0 for the usual trees, shrubs and boulders, and from 1 for the scatters of a recipe.
    pub scatter: u8,
    pub column: i32,
    pub row: i32,
}

impl Plot {
    /// Its north-west cell, and its south-east one.
    pub fn cells(self) -> [[i32; 2]; 2] {
        [0, PLOT_CELLS - 1].map(|within| [self.column, self.row].map(|index| index * PLOT_CELLS + within))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub at: [i32; 2],
    pub priority: u32,
}

/// How far east and south of a cell the others are whose candidates can crowd its own.
fn rivals() -> impl Iterator<Item = [i32; 2]> {
    (-RIVAL_REACH..=RIVAL_REACH)
        .flat_map(|south| (-RIVAL_REACH..=RIVAL_REACH).map(move |east| [east, south]))
        .filter(|way| *way != [0, 0])
}

impl Lattice {
    /// A cell's diagonal is just under the spacing. So a candidate has as many rivals wherever it
    /// lies in its cell, and the cells leave no trace in the pattern.
    pub fn new(spacing: i32, seed: u32) -> Self {
        Self { cell: (spacing * 45) >> 6, spacing, seed }
    }

    /// The side of a plot.
    pub fn plot_side(&self) -> i32 {
        self.cell * PLOT_CELLS
    }

    /// The column and row of the cell that holds a position.
    pub fn cell_at(&self, at: [i32; 2]) -> [i32; 2] {
        at.map(|steps| steps.div_euclid(self.cell))
    }

    fn candidate(&self, column: i32, row: i32) -> Candidate {
        let jitter = hash2(column, row, self.seed);
        let within = |bits: u32| ((i64::from(bits) * i64::from(self.cell)) >> 16) as i32;
        Candidate {
            at: [column * self.cell + within(jitter & 0xffff), row * self.cell + within(jitter >> 16)],
            priority: hash2(column, row, !self.seed),
        }
    }

    pub(super) fn crowds(&self, rival: &Candidate, own: &Candidate) -> bool {
        let [east, south] = [0, 1].map(|axis| i64::from(rival.at[axis] - own.at[axis]));
        rival.priority >= own.priority && east * east + south * south < i64::from(self.spacing).pow(2)
    }

    /// The position of one cell's candidate, if it stands.
    fn place(&self, [column, row]: [i32; 2]) -> Option<[i32; 2]> {
        let own = self.candidate(column, row);
        rivals().all(|[east, south]| !self.crowds(&self.candidate(column + east, row + south), &own)).then_some(own.at)
    }

    /// The candidates that stand in the cells from one to another, by their cells from the north-west.
    pub(super) fn standing(&self, [first, last]: [[i32; 2]; 2]) -> Vec<Candidate> {
        let [width, height] = [0, 1].map(|axis| (last[axis] - first[axis] + 1).max(0) + 2 * RIVAL_REACH);
        if width.min(height) == 2 * RIVAL_REACH {
            return Vec::new();
        }
        let mut candidates = Vec::with_capacity((width * height) as usize);
        for row in first[1] - RIVAL_REACH..=last[1] + RIVAL_REACH {
            candidates.extend((0..width).map(|column| self.candidate(first[0] - RIVAL_REACH + column, row)));
        }
        let around: Vec<i32> = rivals().map(|[east, south]| south * width + east).collect();
        let inside = |side: i32| RIVAL_REACH..side - RIVAL_REACH;
        let cells = inside(height).flat_map(|row| inside(width).map(move |column| row * width + column));
        let stands = |cell: &i32| {
            let own = &candidates[*cell as usize];
            around.iter().all(|offset| !self.crowds(&candidates[(cell + offset) as usize], own))
        };
        cells.filter(stands).map(|cell| candidates[cell as usize]).collect()
    }

    /// The positions of those candidates. In a folded world they are the images of the sector's.
    pub fn places(&self, fold: &Fold, cells: [[i32; 2]; 2]) -> Vec<[i32; 2]> {
        if !fold.is_none() {
            self.folded_places(fold, self.corners(cells))
        } else if cells[0] == cells[1] {
            self.place(cells[0]).into_iter().collect()
        } else {
            self.standing(cells).into_iter().map(|candidate| candidate.at).collect()
        }
    }

    /// The first position of one cell, and the last of another.
    pub fn corners(&self, [first, last]: [[i32; 2]; 2]) -> [[i32; 2]; 2] {
        [first.map(|index| index * self.cell), last.map(|index| (index + 1) * self.cell - 1)]
    }

    /// 32 random bits for a place. Each `draw` gives others.
    pub fn roll(&self, [x, y]: [i32; 2], draw: u32) -> u32 {
        hash2(x, y, self.seed.wrapping_add(1 + draw))
    }
}
