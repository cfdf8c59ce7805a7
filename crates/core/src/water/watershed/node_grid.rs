//! The square of nodes that is eroded, and the plane geometry of the stages that work on it.

use std::sync::LazyLock;

use crate::{
    terrain::{lattice::Octave, noise::noise},
    water::{
        drainage::{cell::CellSize, shape::Shape},
        sampling::spline::{Knot, Nine},
    },
};

/// Position steps in a metre.
pub(crate) const METRE: i32 = 128;
/// The changes to the ground fade out over this many cells inside the node grid's border.
pub(super) const MARGIN: i32 = 8;
/// The greatest reach of a disc, in cells or in standard cells.
pub(super) const WIDEST_DISC: i32 = 47;
/// A world has up to this many cells a side, unless even the coarsest cells are too narrow for that.
const USUAL_CELLS: u32 = 1024;

/// An x and a y in position steps.
pub(crate) type Coordinates = [i32; 2];

/// A square of nodes. Only the sector that a symmetric world erodes may be longer on one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeGrid {
    pub shape: Shape,
    /// The north-west node.
    pub corner: Coordinates,
    pub cell: CellSize,
}

impl NodeGrid {
    pub const fn new(corner: Coordinates, side: usize, cell: CellSize) -> Self {
        Self { shape: Shape { width: side, height: side }, corner, cell }
    }

    /// The cells of a world that is some position steps wide.
    pub fn cell_for(width: u32) -> CellSize {
        CellSize(width.div_ceil(USUAL_CELLS).next_power_of_two().ilog2()).clamp(CellSize::FINEST, CellSize::COARSEST)
    }

    /// A world's square with a margin around it, so that rivers run on past the map's edge.
    pub fn covering(width: u32) -> Self {
        let cell = Self::cell_for(width);
        let reach = width.div_ceil(2 << cell.0) as i32 + MARGIN;
        Self::new([-reach * cell.steps(); 2], 2 * reach as usize + 1, cell)
    }

    /// The same with a second margin. A lake that reaches the outer one is banked up there, out of the world's square.
    pub fn widened(self) -> Self {
        let corner = self.corner.map(|steps| steps - MARGIN * self.cell.steps());
        Self::new(corner, self.shape.width + 2 * MARGIN as usize, self.cell)
    }

    /// The same square in standard cells, if its own are finer.
    pub(super) fn no_finer_than_standard(self) -> Self {
        let side = self.cell.per_cell(self.shape.width as i32) as usize + 2;
        if self.cell < CellSize::STANDARD { Self::new(self.corner, side, CellSize::STANDARD) } else { self }
    }

    /// The positions of the columns (axis 0) or of the rows (axis 1).
    pub fn lines(&self, axis: usize) -> Vec<i32> {
        (0..[self.shape.width, self.shape.height][axis] as i32)
            .map(|index| self.corner[axis] + index * self.cell.steps())
            .collect()
    }

    pub fn position(&self, cell: usize) -> Coordinates {
        let [column, row] = self.shape.place(cell);
        [self.corner[0] + (column << self.cell.0), self.corner[1] + (row << self.cell.0)]
    }

    /// The cell whose node is at a position.
    pub fn node_at(&self, [x, y]: Coordinates) -> usize {
        ((y - self.corner[1]) >> self.cell.0) as usize * self.shape.width
            + ((x - self.corner[0]) >> self.cell.0) as usize
    }

    pub fn cells_from_border(&self, cell: usize) -> i32 {
        let [column, row] = self.shape.place(cell);
        column.min(row).min(self.shape.width as i32 - 1 - column).min(self.shape.height as i32 - 1 - row)
    }

    /// The column and row of the node nearest to a place, which the node grid may not have.
    pub fn nearest(&self, at: Coordinates) -> [i32; 2] {
        [0, 1].map(|axis| (at[axis] - self.corner[axis] + self.cell.steps() / 2) >> self.cell.0)
    }

    /// A plane's value between its nodes, as samples will read it.
    pub fn read<T: Copy + Into<i32>>(&self, plane: &[T], at: Coordinates) -> i32 {
        let sides @ [side, _] = [self.shape.width, self.shape.height];
        let [x, y] = [0, 1].map(|axis| Knot::new(at[axis], self.corner[axis], sides[axis] as i32, self.cell));
        let first = (y.index as usize - 1) * side + x.index as usize - 1;
        Nine([0, 1, 2].map(|row| [0, 1, 2].map(|column| plane[first + row * side + column].into()))).value(&x, &y)
    }

    /// The cells nearer than `radius` to a node, each with its distance. Both are in 256ths of a cell.
    pub fn disc(&self, centre: [i32; 2], radius: i32) -> impl Iterator<Item = (usize, i32)> + use<> {
        self.within(centre, (radius >> 8).min(WIDEST_DISC)).filter(move |(_, distance)| *distance < radius)
    }

    /// The same in 256ths of a standard cell, for what has one size on the ground whatever the grid.
    pub fn true_disc(&self, centre: [i32; 2], radius: i32) -> impl Iterator<Item = (usize, i32)> + use<> {
        let (cell, reach) = (self.cell, radius.clamp(0, WIDEST_DISC * 256 + 255) as usize);
        let cells = self.within(centre, if radius < 0 { -1 } else { cell.across(reach) as i32 >> 8 });
        cells
            .map(move |(near, distance)| (near, cell.per_cell(distance)))
            .filter(move |(_, distance)| *distance < radius)
    }

    /// The square of cells that reaches some way from a node, each with its distance in 256ths of a cell.
    fn within(&self, centre: [i32; 2], reach: i32) -> impl Iterator<Item = (usize, i32)> + use<> {
        const SIDE: i32 = WIDEST_DISC + 1;
        static DISTANCES: LazyLock<Vec<i32>> =
            LazyLock::new(|| (0..SIDE * SIDE).map(|index| length([index % SIDE * 256, index / SIDE * 256])).collect());
        let distances = &DISTANCES[..];
        self.shape.around(centre, reach).map(move |(cell, [east, south])| {
            (
                cell,
                if reach < SIDE {
                    distances[(south.abs() * SIDE + east.abs()) as usize]
                } else {
                    length([east << 8, south << 8])
                },
            )
        })
    }
}

/// The length of a vector, rounded down.
pub(crate) fn length([x, y]: Coordinates) -> i32 {
    let square = i64::from(x).pow(2) + i64::from(y).pow(2);
    // The float is only a guess, within 1 of the root. It is several times as quick as `isqrt`.
    let guess = (square as f64).sqrt() as i64;
    (guess - i64::from(guess * guess > square) + i64::from((guess + 1) * (guess + 1) <= square)) as i32
}

/// The vector from one place to another.
pub(crate) fn between(from: Coordinates, to: Coordinates) -> Coordinates {
    [to[0] - from[0], to[1] - from[1]]
}

/// `value` × `part` / `whole`, rounded towards 0. A `whole` under 1 counts as 1.
pub(crate) fn share(value: i32, part: i32, whole: i32) -> i32 {
    (i64::from(value) * i64::from(part) / i64::from(whole.max(1))) as i32
}

/// The vector of some length that points as `vector` does.
pub(crate) fn resized(vector: Coordinates, to: i32) -> Coordinates {
    let from = length(vector);
    vector.map(|part| share(part, to, from))
}

/// 0 at `from` and 256 at `to`, and no further beyond them. Either may be the greater.
pub(super) fn ramp(value: i32, from: i32, to: i32) -> i32 {
    ((i64::from(value) - i64::from(from)) * 256 / i64::from(to - from)).clamp(0, 256) as i32
}

/// [`ramp`], level at both ends.
pub(super) fn ease(value: i32, from: i32, to: i32) -> i32 {
    let t = ramp(value, from, to);
    (t * t * (768 - 2 * t)) >> 16
}

/// Smooth noise, mostly within ±100 and always within ±256. Its cells are 2^`shift` position steps wide.
pub(super) fn wobble(salt: u32, shift: u32, [x, y]: Coordinates) -> i32 {
    let octave = Octave {
        seed: salt,
        cells: 1,
        shift,
        offset_x: 1 << (shift - 2),
        offset_y: 1 << (shift - 1),
        ..Octave::default()
    };
    noise(&octave, x, y) >> 22
}

#[test]
fn a_length_is_the_exact_root() {
    for x in (0..1 << 30).step_by(99_991).chain([(1 << 30) - 1]) {
        for y in [0, 1, x / 3, x] {
            assert_eq!(i64::from(length([x, -y])), (i64::from(x).pow(2) + i64::from(y).pow(2)).isqrt());
        }
    }
}
