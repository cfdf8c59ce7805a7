//! What an export of a grid can be asked for.

use std::str::FromStr;

use isoterra_core::{InputError, Layer, input::names::by_name};

use crate::{
    ExportError, Format,
    engine::Engine,
    range::HeightRange,
    tiling::{Edges, Tiling},
};

/// The channels of `paint`.
pub const WEIGHTS: [&str; 4] = ["grass", "rock", "sand", "snow"];

pub(super) fn unsuitable(message: impl Into<String>) -> ExportError {
    ExportError::Unsuitable(message.into())
}

/// A value of `--objects`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhichObjects {
    All,
    None,
}

impl WhichObjects {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::All => "all",
            Self::None => "none",
        }
    }
}

impl FromStr for WhichObjects {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("choice of objects", text, [Self::All, Self::None].into_iter(), Self::name)
    }
}

/// What was asked for, beside the world, the grid and the path.
#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub layer: Layer,
    /// One of [`WEIGHTS`], in place of the whole `paint` layer.
    pub weight: Option<usize>,
    pub engine: Option<Engine>,
    /// Tiles a side, if the files are named as tiles.
    pub tiles: Option<u32>,
    pub edges: Option<Edges>,
    pub range: Option<HeightRange>,
    /// Without a choice, a level or a mesh has its objects unless they are very many.
    pub objects: Option<WhichObjects>,
}

impl Choices {
    pub fn tiling(&self) -> Tiling {
        let usual = self.engine.map_or(Edges::Shared, |engine| engine.edges()[0]);
        Tiling { count: self.tiles.unwrap_or(1), edges: self.edges.unwrap_or(usual) }
    }

    /// Refuses a choice that means nothing in a format.
    pub(super) fn check(&self, format: Format) -> Result<(), ExportError> {
        let is_16_bit =
            matches!(format, Format::Png | Format::R16) && matches!(self.layer, Layer::Height | Layer::Water);
        if self.weight.is_some() && format != Format::Png {
            Err(unsuitable("a single weight is a grey image: end the name in .png"))
        } else if self.range.is_some() && !is_16_bit {
            Err(unsuitable("--height-range is for 16-bit heights or water: end the name in .r16, .raw or .png"))
        } else if self.objects.is_some() && self.engine.is_none() && format != Format::Glb {
            Err(unsuitable("--objects is for a .glb or --for; for the objects alone, end the name in .csv"))
        } else {
            Ok(())
        }
    }
}
