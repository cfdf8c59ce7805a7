//! The table of parameters, from which flags, sliders, links and share codes are all built.

use std::fmt;

/// One parameter of a world. Every value is a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Param {
    /// The share of the map above the sea, in percent.
    Land,
    /// The height and spread of mountain ranges.
    Mountains,
    /// The height of the rolling ground between ranges.
    Hills,
    /// The depth of valleys and gullies.
    Erosion,
    /// The raggedness of the coast and the ground.
    Roughness,
    /// How much of the coast is cliff rather than beach.
    Cliffs,
    /// From one large landmass to many small ones.
    Breakup,
    /// From desert to rainforest.
    Moisture,
    /// From ice to tropics.
    Temperature,
    /// The number of noise octaves in the coastline.
    Octaves,
    /// 0 keeps the land inside the map, 1 lets it reach the edge, and 2 has no edge.
    Shape,
    /// The island's width in metres. It rescales the units and changes no integer.
    Extent,
    /// How much of the drainage shows as rivers and lakes. An endless world has none.
    Rivers,
    /// How far water has cut its valleys. An endless world has no such valleys.
    Age,
}

pub(super) const COUNT: usize = 14;

struct Spec {
    param: Param,
    name: &'static str,
    min: u32,
    max: u32,
    help: &'static str,
}

const fn spec(param: Param, name: &'static str, min: u32, max: u32, help: &'static str) -> Spec {
    Spec { param, name, min, max, help }
}

/// A row's index is the parameter's id in share codes, so new rows go last.
const TABLE: [Spec; COUNT] = [
    spec(Param::Land, "land", 1, 99, "Percent of the map above the sea"),
    spec(Param::Mountains, "mountains", 0, 100, "Height and spread of mountain ranges"),
    spec(Param::Hills, "hills", 0, 100, "Height of the rolling ground between ranges"),
    spec(Param::Erosion, "erosion", 0, 100, "Depth of valleys and gullies"),
    spec(Param::Roughness, "roughness", 0, 100, "Raggedness of the coast and the ground"),
    spec(Param::Cliffs, "cliffs", 0, 100, "How much of the coast is cliff rather than beach"),
    spec(Param::Breakup, "breakup", 0, 100, "From one large landmass to many small ones"),
    spec(Param::Moisture, "moisture", 0, 100, "From desert to rainforest"),
    spec(Param::Temperature, "temperature", 0, 100, "From ice to tropics"),
    spec(Param::Octaves, "octaves", 1, 10, "Noise octaves in the coastline"),
    spec(Param::Shape, "shape", 0, 2, "Land stays inside the map, may reach its edge, or has no edge"),
    spec(Param::Extent, "extent", 16, 1_000_000, "Width of the island in metres; rescales all three axes"),
    spec(Param::Rivers, "rivers", 0, 100, "How much of the drainage shows as rivers and lakes"),
    spec(Param::Age, "age", 0, 100, "How far water has cut its valleys"),
];

pub(crate) const SHAPE_OPEN: u32 = 1;
pub(crate) const SHAPE_ENDLESS: u32 = 2;

impl Param {
    /// Every parameter.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        TABLE.iter().map(|spec| spec.param)
    }

    /// Its name as a flag and as a URL parameter.
    pub fn name(self) -> &'static str {
        TABLE[self as usize].name
    }

    /// What it does, in a line.
    pub fn help(self) -> &'static str {
        TABLE[self as usize].help
    }

    /// The values that it takes.
    pub fn range(self) -> std::ops::RangeInclusive<u32> {
        TABLE[self as usize].min..=TABLE[self as usize].max
    }

    /// The names of its values from 0, if it is a choice rather than an amount.
    pub fn choices(self) -> &'static [&'static str] {
        if self == Self::Shape { &["island", "open", "endless"] } else { &[] }
    }

    /// The unit to show after its value, with any space before it.
    #[doc(hidden)]
    pub fn unit(self) -> &'static str {
        if self == Self::Extent { " m" } else { "" }
    }

    /// A value as flags and links spell it: a choice's name, or else digits.
    #[doc(hidden)]
    pub fn spell(self, value: u32) -> String {
        self.choices().get(value as usize).map_or_else(|| value.to_string(), |name| (*name).into())
    }

    /// What it accepts, to finish the sentence "it takes …".
    pub(crate) fn accepts(self) -> String {
        match self.choices() {
            [] => format!("a whole number from {} to {}", self.range().start(), self.range().end()),
            names => format!("one of {}", names.join(", ")),
        }
    }
}

impl fmt::Display for Param {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
