//! Which tiles a view needs and where they are kept. Nothing here touches a GPU.

pub mod bounds;
pub mod difference;
pub mod key;
pub mod lod;
pub mod map;
pub mod slots;
pub mod units;

use isoterra_core::{Grid, Param, Params, Position};

// A tile's layout.

pub(crate) const CELLS_PER_SIDE: u32 = 128;
/// There is a texel at each corner of each cell.
pub const TEXELS_PER_SIDE: u32 = CELLS_PER_SIDE + 1;
/// The texels with a border of one, for their slopes.
pub const SAMPLES_PER_SIDE: u32 = TEXELS_PER_SIDE + 2;
/// Every second texel is a vertex of the mesh.
pub const VERTICES_PER_SIDE: u32 = CELLS_PER_SIDE / 2 + 1;
/// The extra vertices on each side, whose heights let shadows in from outside the tile.
pub const APRON: u32 = 16;
/// The vertices with their apron.
pub const HEIGHTS_PER_SIDE: u32 = VERTICES_PER_SIDE + 2 * APRON;

/// The landscape's finest level, whose samples are a quarter of a metre apart.
pub const FINEST: u32 = 5;
/// Its coarsest level, whose tiles are 16 km wide.
pub const COARSEST: u32 = 14;

/// Views work in metres at the default extent, whatever the world's.
pub const STEPS_PER_METRE: f64 = 128.0;

/// How far from the centre a world has anything but deep sea, in metres on each axis. An endless
/// world has no such bound, and a recipe's land goes on beyond its size.
pub fn island_reach(params: &Params) -> Option<f64> {
    let reach = if params.get(Param::Land) > 50 { 16_384.0 } else { 12_288.0 };
    (!params.is_endless() && !params.has_recipe()).then_some(reach)
}

/// A square of 128 cells, whose samples are 2^`level` position steps apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub level: u32,
    pub column: i32,
    pub row: i32,
}

impl Tile {
    /// The side of a level's tiles in metres.
    pub fn side(level: u32) -> f64 {
        f64::from(CELLS_PER_SIDE << level) / STEPS_PER_METRE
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
        Position {
            x: self.column * (CELLS_PER_SIDE << self.level) as i32,
            y: self.row * (CELLS_PER_SIDE << self.level) as i32,
        }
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
        Grid::spaced(self.corner(), 1 << self.level, TEXELS_PER_SIDE)
    }

    /// Its texels' positions, with a border of one.
    pub fn sample_grid(self) -> Grid {
        self.grid().grown(1)
    }

    /// Its mesh vertices, with their apron.
    pub fn apron_grid(self) -> Grid {
        Grid::spaced(self.corner(), 2 << self.level, VERTICES_PER_SIDE).grown(APRON)
    }
}

/// The sRGB colour that a tile has half of where a walker cannot stand. The open sea keeps its own.
pub const BARRIER_RGB: u32 = 0xd0_1848;
