//! The grid that routes are found on, and the cost of each step across it.

use isoterra_core::Position;

use crate::ground::spacing::Spacing;

/// The steps from a cell, as columns and rows. Ties between routes go to the earlier.
pub(super) const STEPS: [[i32; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
/// What a straight step and a diagonal one cost on level grass.
pub(super) const LENGTHS: [u32; 2] = [70, 99];
/// The [`Cell::slowness`] of grass.
pub(super) const GRASS: u32 = 32;
pub(super) const DEAREST_STEP: u32 = 4095;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cell {
    /// Its height, in the cost of climbing to it: 1.25 times that of as long a step, which is the mean of a walker's way
    /// up and way down. It wraps round, since only differences between neighbours are read.
    pub level: i16,
    /// The time that its biome takes, or 0 if it is not passable.
    pub slowness: u8,
    /// A bit for each of [`STEPS`] that can be taken from it.
    pub ways: u8,
}

impl Cell {
    /// The cost of a way of some length to a neighbour, which is the same in both directions.
    #[inline(always)]
    pub fn cost_to(self, other: Self, length: u32) -> u32 {
        let effort = length + u32::from(self.level.wrapping_sub(other.level).unsigned_abs());
        (effort * (u32::from(self.slowness) + u32::from(other.slowness)) / (2 * GRASS)).min(DEAREST_STEP)
    }
}

/// Where a grid's cells lie. They are numbered row after row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub spacing: Spacing,
    /// The first cell's column and row among all those of that spacing.
    pub first: [i64; 2],
    pub size: [usize; 2],
    /// Whether its world has a symmetry, which it must then keep.
    pub is_symmetric: bool,
}

impl Layout {
    pub fn count(&self) -> usize {
        self.size[0] * self.size[1]
    }

    pub fn place(&self, cell: usize) -> [i32; 2] {
        [(cell % self.size[0]) as i32, (cell / self.size[0]) as i32]
    }

    pub fn cell(&self, [column, row]: [i32; 2]) -> Option<usize> {
        let [column, row] = [column as usize, row as usize];
        (column < self.size[0] && row < self.size[1]).then(|| row * self.size[0] + column)
    }

    /// The column and row that hold a position, which the grid may not have.
    pub fn place_of(&self, at: Position) -> [i32; 2] {
        [0, 1].map(|axis| (self.spacing.cell(at.wide()[axis]) - self.first[axis]).clamp(-1 << 24, 1 << 24) as i32)
    }

    /// That place, and with a symmetry those of the other cells whose edge the position is on.
    pub fn places_at(&self, at: Position) -> impl Iterator<Item = [i32; 2]> + use<> {
        let before = Position {
            x: at.x.saturating_sub(self.is_symmetric.into()),
            y: at.y.saturating_sub(self.is_symmetric.into()),
        };
        let ([west, north], [east, south]) = (self.place_of(before), self.place_of(at));
        (north..=south).flat_map(move |row| (west..=east).map(move |column| [column, row]))
    }

    pub fn middle(&self, place: [i32; 2]) -> Position {
        let [x, y] = [0, 1].map(|axis| {
            let index = self.first[axis] + i64::from(place[axis]);
            ((self.spacing.vertex(index) + self.spacing.vertex(index + 1)) >> 1) as i32
        });
        Position { x, y }
    }

    /// A cell's side in position steps.
    pub fn side(&self) -> i64 {
        self.spacing.vertex(1)
    }

    /// What each of [`STEPS`] adds to a cell's number.
    pub fn offsets(&self) -> [isize; 8] {
        STEPS.map(|[east, south]| east as isize + south as isize * self.size[0] as isize)
    }
}

/// Gives each passable cell its ways. A diagonal step needs both cells beside it, so no route cuts a corner.
pub(super) fn connect(layout: &Layout, cells: &mut [Cell]) {
    let width = layout.size[0];
    let open = |cells: &[Cell], row: usize| -> Vec<u8> {
        let own = (0..width).map(|column| cells.get(row * width + column).is_some_and(|cell| cell.slowness > 0).into());
        [0].into_iter().chain(own).chain([0]).collect()
    };
    let (mut above, mut own) = (vec![0; width + 2], open(cells, 0));
    for row in 0..layout.size[1] {
        let below = open(cells, row + 1);
        for (at, cell) in cells[row * width..][..width].iter_mut().enumerate() {
            let [east, south, west, north] = [own[at + 2], below[at + 1], own[at], above[at + 1]];
            let southern = (east & south & below[at + 2]) << 4 | (west & south & below[at]) << 5;
            let northern = (west & north & above[at]) << 6 | (east & north & above[at + 2]) << 7;
            cell.ways = own[at + 1] * (east | south << 1 | west << 2 | north << 3 | southern | northern);
        }
        (above, own) = (own, below);
    }
}
