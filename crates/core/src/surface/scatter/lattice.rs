//! Places that keep their distance from each other, and that any region can find by itself.
//!
//! Each cell of a lattice hashes one candidate and a priority. A candidate stands unless another
//! within the spacing has a priority as high. That needs no order, so every backend agrees.

use crate::math::hash::hash2;

/// The cells along the side of a plot, which is the unit in which places are worked out.
pub const PLOT_CELLS: i32 = 64;
/// A candidate can be within the spacing of those this many cells away.
pub const RIVAL_REACH: i32 = 2;
/// The cells along the side of a plot with all that can crowd it.
const BORDERED: i32 = PLOT_CELLS + 2 * RIVAL_REACH;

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

#[derive(Clone, Copy, Debug)]
struct Candidate {
    at: [i32; 2],
    priority: u32,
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

    fn crowds(&self, rival: &Candidate, own: &Candidate) -> bool {
        let [east, south] = [0, 1].map(|axis| i64::from(rival.at[axis] - own.at[axis]));
        rival.priority >= own.priority && east * east + south * south < i64::from(self.spacing).pow(2)
    }

    /// The position of one cell's candidate, if it stands.
    pub fn place(&self, [column, row]: [i32; 2]) -> Option<[i32; 2]> {
        let own = self.candidate(column, row);
        rivals().all(|[east, south]| !self.crowds(&self.candidate(column + east, row + south), &own)).then_some(own.at)
    }

    /// The positions of the candidates that stand in a plot, by their cells from the north-west.
    pub fn places(&self, plot: Plot) -> Vec<[i32; 2]> {
        let [left, top] = [plot.column, plot.row].map(|index| index * PLOT_CELLS - RIVAL_REACH);
        let candidates: Vec<Candidate> = (0..BORDERED * BORDERED)
            .map(|index| self.candidate(left + index % BORDERED, top + index / BORDERED))
            .collect();
        let around: Vec<i32> = rivals().map(|[east, south]| south * BORDERED + east).collect();
        let inside = || RIVAL_REACH..RIVAL_REACH + PLOT_CELLS;
        let cells = inside().flat_map(|row| inside().map(move |column| row * BORDERED + column));
        let stands = |cell: &i32| {
            let own = &candidates[*cell as usize];
            around.iter().all(|offset| !self.crowds(&candidates[(cell + offset) as usize], own))
        };
        cells.filter(stands).map(|cell| candidates[cell as usize].at).collect()
    }

    /// 32 random bits for a place. Each `draw` gives others.
    pub fn roll(&self, [x, y]: [i32; 2], draw: u32) -> u32 {
        hash2(x, y, self.seed.wrapping_add(1 + draw))
    }
}
