//! How a whole grid is split into tiles.

use std::{ops::Range, str::FromStr};

use isoterra_core::{Grid, InputError, Region, input::names::by_name};

/// Whether neighbouring tiles repeat their edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    Shared,
    Apart,
}

impl Edges {
    pub fn name(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Apart => "apart",
        }
    }
}

impl FromStr for Edges {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("kind of edge", text, [Self::Shared, Self::Apart].into_iter(), Self::name)
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    /// Tiles a side.
    pub count: u32,
    pub edges: Edges,
}

impl Tiling {
    /// The samples that neighbours have in common.
    fn overlap(self) -> u32 {
        (self.edges == Edges::Shared).into()
    }

    /// The side of the whole grid whose tiles have this side.
    pub fn whole_side(self, tile_side: u32) -> u32 {
        self.count * (tile_side - self.overlap()) + self.overlap()
    }

    /// The least side, from this one up, whose tiles are equal.
    pub fn even_side(self, whole_side: u32) -> u32 {
        (whole_side - self.overlap()).next_multiple_of(self.count) + self.overlap()
    }

    /// The columns or rows of a tile, with `overlap` of the next tile's if there is one.
    fn run(self, samples: u32, index: u32, overlap: u32) -> Range<u32> {
        let start = |index: u32| index * (samples - self.overlap()) / self.count;
        start(index)..samples.min(start(index + 1) + overlap)
    }

    pub fn tile(self, whole: &Grid, column: u32, row: u32) -> Result<Grid, InputError> {
        match self.edges {
            Edges::Shared => whole.tile(self.count, column, row),
            Edges::Apart if self.count > whole.width().min(whole.height()) / 2 => {
                Err(InputError::tiling(whole.width().min(whole.height()) / 2))
            }
            Edges::Apart => whole.window(self.run(whole.width(), column, 0), self.run(whole.height(), row, 0)),
        }
    }

    /// A tile's ground up to where the next tiles begin, so that no object falls between them.
    pub fn ground(self, whole: &Grid, column: u32, row: u32) -> Region {
        whole.part(self.run(whole.width(), column, 1), self.run(whole.height(), row, 1)).region()
    }
}
