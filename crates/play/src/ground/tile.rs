//! A square of a ground's vertices, with a pyramid of their least and greatest heights.

use isoterra_core::{
    Cpu, Sample, World,
    world::stages::{Spot, Want},
};

use super::{
    cell::Vertex,
    spacing::Spacing,
    square::{Square, TILE_LEVEL},
};

const CELLS: usize = 1 << TILE_LEVEL;
const VERTICES: usize = CELLS + 1;
/// The squares of a tile that are larger than a cell.
const SQUARES: usize = (CELLS * CELLS - 1) / 3;

/// The least and the greatest of some heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    /// The bounds of no heights.
    pub const EMPTY: Self = Self { low: i32::MAX, high: i32::MIN };

    pub fn with(self, height: i32) -> Self {
        self.join(Self { low: height, high: height })
    }

    pub fn join(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }
}

#[derive(Debug)]
pub(super) struct Tile {
    /// Each is row after row. They are kept apart so that a query for heights touches little memory.
    heights: [i32; VERTICES * VERTICES],
    depths: [i32; VERTICES * VERTICES],
    speeds: [u8; VERTICES * VERTICES],
    /// The whole tile first, and then each finer level, row after row.
    pyramid: [Bounds; SQUARES],
}

impl Tile {
    /// The memory that one takes.
    pub const BYTES: usize = size_of::<Self>();

    pub fn new(world: &World, spacing: Spacing, square: Square) -> Self {
        let spots = Cpu::new().spots(world, &spacing.grid(square.corner, [VERTICES as u32; 2]), Want::Surface);
        let mut tile = Self { heights: [0; _], depths: [0; _], speeds: [0; _], pyramid: [Bounds::EMPTY; _] };
        for (index, Spot { height, surface, depth, .. }) in spots.into_iter().enumerate() {
            (tile.heights[index], tile.depths[index]) = (height, depth);
            tile.speeds[index] = world.biome_of(Sample { height, surface }).speed;
        }
        tile.measure(square);
        tile
    }

    /// Fills in the pyramid for a square and all that it holds.
    fn measure(&mut self, square: Square) -> Bounds {
        if square.level == 0 {
            return self.bounds(square);
        }
        let bounds = square.quarters().into_iter().fold(Bounds::EMPTY, |all, quarter| all.join(self.measure(quarter)));
        self.pyramid[self.place_in_pyramid(square)] = bounds;
        bounds
    }

    fn place_in_pyramid(&self, square: Square) -> usize {
        let across = CELLS >> square.level;
        let [column, row] = square.corner.map(|index| (index as usize % CELLS) >> square.level);
        (across * across - 1) / 3 + row * across + column
    }

    /// The bounds of one of its squares.
    pub fn bounds(&self, square: Square) -> Bounds {
        if square.level == 0 {
            self.corners(square.corner).iter().fold(Bounds::EMPTY, |bounds, vertex| bounds.with(vertex.height))
        } else {
            self.pyramid[self.place_in_pyramid(square)]
        }
    }

    /// The corners of one of its cells, by that cell's column and row in the whole ground.
    #[inline(always)]
    pub fn corners(&self, indices: [i64; 2]) -> [Vertex; 4] {
        let [column, row] = [indices[0] as usize % CELLS, indices[1] as usize % CELLS];
        let vertex = |at: usize| Vertex { height: self.heights[at], depth: self.depths[at], speed: self.speeds[at] };
        let first = row * VERTICES + column;
        [vertex(first), vertex(first + 1), vertex(first + VERTICES), vertex(first + VERTICES + 1)]
    }
}
