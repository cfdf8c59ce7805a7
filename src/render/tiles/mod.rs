//! Which tiles a view needs and where they are kept. Nothing here touches a GPU.

pub(crate) mod bounds;
pub(crate) mod lod;
pub(crate) mod map;
pub(crate) mod slots;

use crate::world::{code::Code, grid::Grid, units::Position};

// A tile's layout, as in shaders/render/tile.wgsl.
pub(crate) const CELLS: u32 = 128;
pub(crate) const TEXELS: u32 = CELLS + 1;
pub(crate) const SAMPLES: u32 = TEXELS + 2;
pub(crate) const VERTICES: u32 = CELLS / 2 + 1;
pub(crate) const APRON: u32 = 16;
pub(crate) const HEIGHTS: u32 = VERTICES + 2 * APRON;

/// Views work in metres at the default extent, whatever the world's.
pub(crate) const STEPS_PER_METRE: f64 = 128.0;

/// A square of 128 cells, whose samples are 2^`level` position steps apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tile {
    pub level: u32,
    pub column: i32,
    pub row: i32,
}

impl Tile {
    /// The side of a level's tiles in metres.
    pub fn side(level: u32) -> f64 {
        f64::from(CELLS << level) / STEPS_PER_METRE
    }

    /// The tiles of a level that meet a rectangle in metres, and lie inside the world.
    pub fn covering(level: u32, low: [f64; 2], high: [f64; 2]) -> impl Iterator<Item = Self> {
        let side = Self::side(level);
        let limit = (f64::from(Position::LIMIT) / STEPS_PER_METRE / side) as i32;
        let run = move |axis: usize| {
            ((low[axis] / side).floor() as i32).max(-limit)..((high[axis] / side).ceil() as i32).min(limit)
        };
        run(1).flat_map(move |row| run(0).map(move |column| Self { level, column, row }))
    }

    pub fn corner(self) -> Position {
        Position { x: self.column * (CELLS << self.level) as i32, y: self.row * (CELLS << self.level) as i32 }
    }

    /// The north-west and south-east corners in metres.
    pub fn rectangle(self) -> ([f64; 2], [f64; 2]) {
        let at = |offset: i32| {
            [self.column + offset, self.row + offset].map(|index| f64::from(index) * Self::side(self.level))
        };
        (at(0), at(1))
    }

    pub fn parent(self) -> Self {
        Self { level: self.level + 1, column: self.column >> 1, row: self.row >> 1 }
    }

    /// Its place in its parent: bit 0 is east, and bit 1 south.
    pub fn quadrant(self) -> u32 {
        (self.column & 1 | (self.row & 1) << 1) as u32
    }

    pub fn child(self, quadrant: u32) -> Self {
        Self {
            level: self.level - 1,
            column: 2 * self.column + (quadrant & 1) as i32,
            row: 2 * self.row + (quadrant >> 1) as i32,
        }
    }

    /// Its texels' positions.
    pub fn grid(self) -> Grid {
        Grid::spaced(self.corner(), 1 << self.level, TEXELS)
    }

    /// Its mesh vertices, with their apron.
    pub fn apron_grid(self) -> Grid {
        Grid::spaced(self.corner(), 2 << self.level, VERTICES).grown(APRON)
    }
}

/// Whose tile it is. The backend is part of it, so that two backends are really compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Source {
    pub code: Code,
    pub on_gpu: bool,
}
