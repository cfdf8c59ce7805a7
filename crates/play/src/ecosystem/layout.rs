//! Where the cells of the grid lie, on the island and in memory.

use isoterra_core::{Position, World};

/// The cells along a side. Their middles span the world's square, and so are 64 m apart on the default island.
pub const SIDE: usize = 257;
/// The most cells in a vector.
pub(super) const WIDEST_VECTOR: usize = 16;
/// A row in memory. It ends in enough sea that no vector reaches the next row.
pub const STRIDE: usize = SIDE + WIDEST_VECTOR - 1;
/// The words of a plane, which has one for each cell and a spare row.
pub const PLANE: usize = STRIDE * (SIDE + 1);

/// The way to each neighbour, in the order of drainage's directions: east, and then clockwise.
pub const NEIGHBOURS: [i32; 8] = {
    let south = STRIDE as i32;
    [1, south + 1, south, south - 1, -1, -south - 1, -south, -south + 1]
};

pub(crate) fn index(column: usize, row: usize) -> usize {
    row * STRIDE + column
}

/// The column and row of a cell.
pub fn place(index: usize) -> [usize; 2] {
    [index % STRIDE, index / STRIDE]
}

/// The position steps between a world's cells.
pub fn spacing(world: &World) -> i32 {
    world.whole_region().width as i32 / (SIDE as i32 - 1)
}

/// The middle of a cell.
pub fn position(world: &World, index: usize) -> Position {
    let [x, y] = place(index).map(|count| (count as i32 - SIDE as i32 / 2) * spacing(world));
    Position { x, y }
}

/// The cell that holds a position, if the grid reaches it.
pub(crate) fn index_at(world: &World, at: Position) -> Option<usize> {
    let spacing = i64::from(spacing(world));
    let [column, row] = at.wide().map(|steps| {
        let count = (steps + spacing / 2).div_euclid(spacing) + SIDE as i64 / 2;
        usize::try_from(count).ok().filter(|count| *count < SIDE)
    });
    Some(index(column?, row?))
}

/// The cells whose middles are within `radius` cells, and a half, of one cell's.
pub(crate) fn disc(centre: usize, radius: usize) -> impl Iterator<Item = usize> {
    let [column, row] = place(centre);
    let around = move |middle: usize| middle.saturating_sub(radius)..(middle + radius + 1).min(SIDE);
    around(row).flat_map(move |y| {
        let is_within = move |x: &usize| x.abs_diff(column).pow(2) + y.abs_diff(row).pow(2) <= radius * (radius + 1);
        around(column).filter(is_within).map(move |x| index(x, y))
    })
}
