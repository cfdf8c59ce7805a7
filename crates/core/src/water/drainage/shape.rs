//! The cells of a grid, and the eight directions between them.

/// The step east and south of each direction, clockwise from east. Even directions are straight.
pub(crate) const STEPS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];
/// In place of a direction: water leaves the grid here.
pub const OUTLET: u8 = 8;
/// In place of a direction, until depressions are resolved: no neighbour is lower.
pub const PIT: u8 = 9;

pub fn opposite(direction: u8) -> u8 {
    direction ^ 4
}

/// The size of a grid. Its cells are numbered row after row, from the north-west.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub fn cells(self) -> usize {
        self.width * self.height
    }

    /// A cell's column and row.
    pub fn place(self, cell: usize) -> [i32; 2] {
        [(cell as u32 % self.width as u32) as i32, (cell as u32 / self.width as u32) as i32]
    }

    /// The cell at a column and a row, if the grid has one.
    pub fn cell(self, [column, row]: [i32; 2]) -> Option<usize> {
        let (column, row) = (column as usize, row as usize);
        (column < self.width && row < self.height).then(|| row * self.width + column)
    }

    pub fn is_border(self, cell: usize) -> bool {
        let (column, row) = (cell % self.width, cell / self.width);
        column == 0 || row == 0 || column + 1 == self.width || row + 1 == self.height
    }

    /// The border's cells, as runs that do not overlap.
    pub fn border(self) -> impl Iterator<Item = std::ops::Range<usize>> {
        let Self { width, height } = self;
        (0..height).flat_map(move |row| {
            let (start, end) = (row * width, (row + 1) * width);
            let is_whole = row == 0 || row + 1 == height || width < 3;
            if is_whole { [start..end, 0..0] } else { [start..start + 1, end - 1..end] }
        })
    }

    /// What each direction adds to a cell's number. [`OUTLET`] and [`PIT`] add nothing.
    #[inline(always)]
    pub fn offsets(self) -> Offsets {
        let mut offsets = [0; 16];
        for (offset, [east, south]) in offsets.iter_mut().zip(STEPS) {
            *offset = south * self.width as i32 + east;
        }
        Offsets(offsets)
    }

    /// The neighbours that a cell has, each with the direction to it.
    pub fn neighbours(self, cell: usize) -> impl Iterator<Item = (u8, usize)> {
        let [column, row] = self.place(cell);
        (0..)
            .zip(STEPS)
            .filter_map(move |(direction, [east, south])| Some((direction, self.cell([column + east, row + south])?)))
    }

    /// The cells within `reach` columns and rows of a place, each with its steps east and south from there.
    pub fn around(self, [column, row]: [i32; 2], reach: i32) -> impl Iterator<Item = (usize, [i32; 2])> {
        let run = move |centre: i32, side: usize| (centre - reach).max(0)..(centre + reach + 1).min(side as i32);
        run(row, self.height).flat_map(move |y| {
            run(column, self.width).map(move |x| (y as usize * self.width + x as usize, [x - column, y - row]))
        })
    }
}

/// See [`Shape::offsets`].
#[derive(Clone, Copy, Debug)]
pub struct Offsets([i32; 16]);

impl Offsets {
    /// The neighbour in a direction, which the cell must have. Without a direction, the cell itself.
    #[inline(always)]
    pub fn step(&self, cell: usize, direction: u8) -> usize {
        cell.wrapping_add_signed(self.0[usize::from(direction & 15)] as isize)
    }
}
