//! The ground as an exported grid has it, which on a coarse grid is metres from the true ground.

use std::collections::HashMap;

use isoterra_core::{Grid, Position, World};

use crate::range::HeightRange;

/// The vertices that are remembered. Objects come a plot at a time, so only the latest are asked for again.
const MOST_REMEMBERED: usize = 1 << 16;

/// The line along which a cell is split into two triangles, with north up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Diagonal {
    /// From the south-west corner to the north-east.
    Rising,
    /// From the north-west corner to the south-east.
    Falling,
}

/// How a file keeps a height.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Storage {
    Float,
    /// Sixteen bits, on the world's own scale unless there is a range.
    Whole(Option<HeightRange>),
}

#[derive(Debug)]
pub(crate) struct Triangles<'a> {
    world: &'a World,
    grid: Grid,
    storage: Storage,
    vertices: HashMap<[u32; 2], f64>,
}

impl<'a> Triangles<'a> {
    pub fn new(world: &'a World, grid: Grid, storage: Storage) -> Self {
        Self { world, grid, storage, vertices: HashMap::new() }
    }

    /// The metres that the file gives a vertex.
    fn vertex(&mut self, place @ [column, row]: [u32; 2]) -> f64 {
        let Self { world, grid, storage, vertices } = self;
        if vertices.len() >= MOST_REMEMBERED {
            vertices.clear();
        }
        *vertices.entry(place).or_insert_with(|| {
            let height = world.height(grid.position(column, row));
            match *storage {
                Storage::Float => world.metres(height),
                Storage::Whole(None) => world.metres(world.height_from_u16(world.height_to_u16(height))),
                Storage::Whole(Some(range)) => {
                    let [low, high] = range.metres(world);
                    low + (high - low) * f64::from(range.value(height)) / f64::from(u16::MAX)
                }
            }
        })
    }

    /// The height in metres at a position on the grid.
    pub fn metres(&mut self, at: Position, diagonal: Diagonal) -> f64 {
        let (corner, grid) = (self.grid.position(0, 0), self.grid);
        let locate = |steps: u32, spacing: f64, vertices: u32| {
            let cells = f64::from(steps) / spacing;
            let cell = (cells as u32).min(vertices - 2);
            (cell, cells - f64::from(cell))
        };
        let (column, east) = locate(at.x.abs_diff(corner.x), grid.spacing().0, grid.width());
        let (row, south) = locate(at.y.abs_diff(corner.y), grid.spacing().1, grid.height());
        // A falling diagonal is a rising one with west and east swapped.
        let (across, [near, far]) = match diagonal {
            Diagonal::Rising => (east, [column, column + 1]),
            Diagonal::Falling => (1.0 - east, [column + 1, column]),
        };
        let corners = if across + south <= 1.0 {
            [([near, row], 1.0 - across - south), ([far, row], across), ([near, row + 1], south)]
        } else {
            [([far, row + 1], across + south - 1.0), ([far, row], 1.0 - south), ([near, row + 1], 1.0 - across)]
        };
        corners.into_iter().map(|(place, weight)| self.vertex(place) * weight).sum()
    }
}
