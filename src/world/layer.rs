//! The layers that a grid can be filled with.

use std::{fmt, str::FromStr};

use super::units::height_u16;
use crate::{
    generator::shade::{map_colour, normal_colour, slope, splat},
    input::{error::InputError, names::by_name},
    math::lane::Lane,
};

/// What a grid is filled with. Every layer is the same, bit for bit, on every backend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// u16: [`Height::to_u16`](crate::Height::to_u16).
    #[default]
    Height,
    /// RGBA: the shaded 2D map, in sRGB.
    Map,
    /// u8: [`Biome::id`](crate::Biome::id).
    Biome,
    /// u8: [`Sample::moisture`](crate::Sample::moisture).
    Moisture,
    /// RGBA: red is east, green north and blue up, with −1 to 1 as 0 to 255.
    Normal,
    /// RGBA: the weights of grass, rock, sand and snow, which add up to 255.
    Splat,
    /// u16: plain 8-octave fbm with a 1,024 m top cell. It depends on the seed alone.
    Fbm,
    /// A whole [`Sample`](crate::Sample), with its height at full precision.
    Samples,
}

const NAMES: [(Layer, &str); 8] = [
    (Layer::Height, "height"),
    (Layer::Map, "map"),
    (Layer::Biome, "biome"),
    (Layer::Moisture, "moisture"),
    (Layer::Normal, "normal"),
    (Layer::Splat, "splat"),
    (Layer::Fbm, "fbm"),
    (Layer::Samples, "samples"),
];

impl Layer {
    /// Every layer.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        NAMES.iter().map(|row| row.0)
    }

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        NAMES[self as usize].1
    }

    /// The size of one value.
    pub fn bytes_per_sample(self) -> usize {
        match self {
            Self::Biome | Self::Moisture => 1,
            Self::Height | Self::Fbm => 2,
            Self::Map | Self::Normal | Self::Splat => 4,
            Self::Samples => 8,
        }
    }

    /// How many samples around a grid it reads.
    pub(crate) fn border(self) -> u32 {
        matches!(self, Self::Map | Self::Normal).into()
    }

    /// Whether it needs more than heights.
    pub(crate) fn needs_surface(self) -> bool {
        !matches!(self, Self::Height | Self::Normal | Self::Fbm)
    }
}

impl FromStr for Layer {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("layer", text, Self::all(), Self::name)
    }
}

impl fmt::Display for Layer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A sample with the heights around it. A layer without a border reads only the first two.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbourhood<L> {
    pub height: L,
    pub surface: L,
    pub west: L,
    pub east: L,
    pub north: L,
    pub south: L,
    pub reciprocal_x: L,
    pub reciprocal_y: L,
}

/// The value of a layer that is worked out from samples, in the low bytes.
#[inline(always)]
pub(crate) fn layer_value<L: Lane>(layer: Layer, at: &Neighbourhood<L>) -> L {
    match layer {
        Layer::Biome => (at.surface >> 8) & 255,
        Layer::Moisture => at.surface & 255,
        Layer::Splat => splat(at.surface),
        Layer::Map | Layer::Normal => {
            let (dx, dy) = (slope(at.west, at.east, at.reciprocal_x), slope(at.north, at.south, at.reciprocal_y));
            let highest = at.west.larger(at.east).larger(at.north).larger(at.south);
            if layer == Layer::Map { map_colour(at.height, at.surface, highest, dx, dy) } else { normal_colour(dx, dy) }
        }
        Layer::Height | Layer::Fbm | Layer::Samples => height_u16(at.height),
    }
}
