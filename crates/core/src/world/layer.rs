//! The layers that a grid can be filled with.

use std::{fmt, str::FromStr};

use super::{
    grid::Grid,
    stages::{Spot, Want},
};
use crate::{
    input::{error::InputError, names::by_name},
    math::{
        fixed::ONE,
        lane::{Lane, outlined},
    },
    recipe::formula::surface::packed,
    surface::{
        cover::paint,
        shade::{map_colour, normal_colour, own_colour, slope, slope_angle, splat},
    },
    terrain::config::TerrainConfig,
    water::sampling::map::paint_water,
};

/// The square of the steepest slope that is passable, in steps of 1/4096: 45°.
pub const STEEPEST_SQUARE: i32 = 4096 * 4096;

/// Deeper water cannot be waded.
pub const WADING_MILLIMETRES: i64 = 1_200;

/// What a grid is filled with. Every layer is the same, bit for bit, on every backend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Layer {
    /// u16: [`World::height_to_u16`](crate::World::height_to_u16).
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
    /// RGBA: the weights of grass, rock, sand and snow for each biome, unblended. [`Layer::Paint`] looks better.
    Splat,
    /// u16: plain 8-octave fbm with a 1,024 m top cell. It depends on the seed alone, and on any `symmetry` or `wrap`.
    Fbm,
    /// A whole [`Sample`](crate::Sample), with its height at full precision.
    Samples,
    /// u16: the surface of the sea, a lake or a river on the scale of `Height`, and 0 where the ground is dry.
    Water,
    /// u8: the ground that drains through each place. It gains 12.75 for each doubling from 256 m²,
    /// is blurred over about 30 m, and is 0 in the open sea and in a world with neither rivers nor an age.
    Flow,
    /// RGBA: the blended weights of grass, rock, sand and snow, which add up to 255. See [`Cover`](crate::Cover).
    Paint,
    /// u8: [`Cover::forest`](crate::Cover::forest).
    Forest,
    /// u8: the angle of the ground between each sample's neighbours, with 0° to 90° as 0 to 255.
    Slope,
    /// u8: [`Sample::temperature`](crate::Sample::temperature).
    Temperature,
    /// u8: 255 on a path or a road, fading to 0 at its verge. Those of a world file of version 1 have none.
    Road,
    /// u8: 255 where a walker can stand, and 0 on a cliff or in deep water. Each sample is judged by the triangle to
    /// its south-east, so at a spacing of 1 m it is the walker's own ground. With a symmetry, all four triangles around
    /// it count. Trunks and boulders are not in it.
    Passable,
    /// u8: one of a recipe's own, by its index in [`Recipe::layers`](crate::Recipe::layers), with 0 to 1 as 0 to 255.
    /// [`World::layer`](crate::World::layer) finds it by its name. It is 0 in a world that has no such layer.
    Mask(u8),
    /// RGBA: the colours that a recipe gives to the ground, premultiplied by their share of it.
    #[doc(hidden)]
    OwnColour,
}

const NAMES: [(Layer, &str); 16] = [
    (Layer::Height, "height"),
    (Layer::Map, "map"),
    (Layer::Biome, "biome"),
    (Layer::Moisture, "moisture"),
    (Layer::Normal, "normal"),
    (Layer::Splat, "splat"),
    (Layer::Fbm, "fbm"),
    (Layer::Samples, "samples"),
    (Layer::Water, "water"),
    (Layer::Flow, "flow"),
    (Layer::Paint, "paint"),
    (Layer::Forest, "forest"),
    (Layer::Slope, "slope"),
    (Layer::Temperature, "temperature"),
    (Layer::Road, "road"),
    (Layer::Passable, "passable"),
];

impl Layer {
    /// Every layer that all worlds have.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        NAMES.iter().map(|row| row.0)
    }

    /// Its lower-case name. That of any [`Layer::Mask`] is `mask`: see [`World::layer_name`](crate::World::layer_name).
    pub fn name(self) -> &'static str {
        let own = if self == Self::OwnColour { "own_colour" } else { "mask" };
        NAMES.iter().find(|row| row.0 == self).map_or(own, |row| row.1)
    }

    /// What a kernel knows it by.
    #[doc(hidden)]
    pub fn number(self) -> u32 {
        NAMES.iter().position(|row| row.0 == self).unwrap_or(NAMES.len() + usize::from(self == Self::OwnColour)) as u32
    }

    /// The size of one value.
    pub fn bytes_per_sample(self) -> usize {
        match self {
            Self::Biome | Self::Moisture | Self::Flow | Self::Forest | Self::Slope | Self::Temperature => 1,
            Self::Road | Self::Passable | Self::Mask(_) => 1,
            Self::Height | Self::Fbm | Self::Water => 2,
            Self::Map | Self::Normal | Self::Splat | Self::Paint | Self::OwnColour => 4,
            Self::Samples => 8,
        }
    }

    /// The size of a grid's values.
    pub fn bytes_for(self, grid: &Grid) -> u64 {
        grid.sample_count() * self.bytes_per_sample() as u64
    }

    /// How many samples around a grid it reads.
    #[doc(hidden)]
    pub fn border(self) -> u32 {
        matches!(self, Self::Map | Self::Normal | Self::Slope | Self::Passable).into()
    }

    /// What it needs beside the ground and the water.
    #[doc(hidden)]
    pub fn want(self) -> Want {
        match self {
            Self::Height | Self::Normal | Self::Fbm | Self::Water | Self::Slope | Self::Passable => Want::Nothing,
            Self::Map | Self::Biome | Self::Moisture | Self::Splat | Self::Samples | Self::Temperature => Want::Surface,
            Self::Paint | Self::Forest | Self::Road | Self::Mask(_) | Self::OwnColour => Want::Cover,
            Self::Flow => Want::Flow,
        }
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

/// A sample with the heights around it. A layer without a border reads only the first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Neighbourhood<L> {
    pub centre: Spot<L>,
    pub west: L,
    pub east: L,
    pub north: L,
    pub south: L,
    pub reciprocal_x: L,
    pub reciprocal_y: L,
}

/// The value of a layer that is worked out from samples, in the low bytes.
#[inline(always)]
pub(crate) fn layer_value<L: Lane>(layer: Layer, config: &TerrainConfig, at: &Neighbourhood<L>) -> L {
    let scale = &config.scale;
    let Spot { height, surface, flow, depth, course, cover, colours } = at.centre;
    match layer {
        Layer::Biome => (surface >> 8) & 255,
        Layer::Moisture => surface & 255,
        Layer::Flow => flow,
        Layer::Road => (flow >> 8) & 255,
        Layer::Passable => {
            // The reciprocals are those of two spacings.
            let (mut from, mut east, mut south) = (height, at.east, at.south);
            if config.fold.is_symmetric() {
                from = height.splat(0);
                east = (at.east - height).magnitude().larger((at.west - height).magnitude());
                south = (at.south - height).magnitude().larger((at.north - height).magnitude());
            }
            let east = slope(from, east, at.reciprocal_x).within(-ONE, ONE) >> 11;
            let south = slope(from, south, at.reciprocal_y).within(-ONE, ONE) >> 11;
            let (zero, is_gentle) = (height.splat(0), east * east + south * south - STEEPEST_SQUARE);
            is_gentle.larger(depth - config.wading).if_below(1, zero + 255, zero)
        }
        Layer::Temperature => (surface >> 16) & 255,
        Layer::Mask(_) => colours[0],
        Layer::OwnColour => packed(own_colour(cover, colours)),
        Layer::Splat if at.centre.has_look() => paint(cover),
        Layer::Splat => splat(surface),
        Layer::Paint => paint(cover),
        Layer::Forest => cover.shr_unsigned(24),
        Layer::Water => depth.if_below(1, depth.splat(0), scale.to_u16(height + depth)),
        Layer::Map | Layer::Normal | Layer::Slope => {
            let (mut across, mut down) = ([at.west, at.east], [at.north, at.south]);
            if layer == Layer::Slope && config.fold.is_symmetric() {
                // A rise and a fall are rounded differently.
                across = [at.west.smaller(at.east), at.west.larger(at.east)];
                down = [at.north.smaller(at.south), at.north.larger(at.south)];
            }
            let (dx, dy) = (slope(across[0], across[1], at.reciprocal_x), slope(down[0], down[1], at.reciprocal_y));
            if layer == Layer::Normal {
                return outlined!(dx, normal_colour(dx, dy));
            } else if layer == Layer::Slope {
                return outlined!(dx, slope_angle(dx, dy));
            }
            let highest = at.west.larger(at.east).larger(at.north).larger(at.south);
            let colour = outlined!(dx, map_colour(&at.centre, highest, dx, dy));
            outlined!(dx, paint_water(colour, height, (surface >> 8) & 255, depth, course, at.reciprocal_x))
        }
        Layer::Height | Layer::Fbm | Layer::Samples => scale.to_u16(height),
    }
}
