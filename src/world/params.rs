//! The parameters that shape a world: one table for flags, sliders, URLs and share codes.

use std::{fmt, str::FromStr};

use super::error::InputError;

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
}

const COUNT: usize = 12;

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

    /// Reads a value as people type it, such as `45`, `45%`, `45.0` or a choice's name.
    pub fn parse_value(self, text: &str) -> Result<u32, InputError> {
        let tidy = text.trim().to_ascii_lowercase();
        let unit = if self == Self::Extent { 'm' } else { '%' };
        let number = tidy.strip_suffix(unit).unwrap_or(&tidy).trim_end();
        let whole =
            number.split_once('.').filter(|(_, rest)| rest.bytes().all(|b| b == b'0')).map_or(number, |split| split.0);
        let choice = self.choices().iter().position(|name| *name == tidy).map(|index| index as u32);
        choice
            .or(whole.parse().ok())
            .filter(|value| self.range().contains(value))
            .ok_or_else(|| InputError::Parameter { param: self, given: text.trim().into() })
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

impl FromStr for Param {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("parameter", text, Self::all(), Self::name)
    }
}

/// Finds the item that `text` names, whatever its case and surrounding space.
pub(crate) fn by_name<T: Copy>(
    what: &'static str,
    text: &str,
    items: impl Iterator<Item = T> + Clone,
    name: impl Fn(T) -> &'static str,
) -> Result<T, InputError> {
    items.clone().find(|item| name(*item).eq_ignore_ascii_case(text.trim())).ok_or_else(|| InputError::UnknownName {
        what,
        given: text.trim().into(),
        known: items.map(name).collect::<Vec<_>>().join(", "),
    })
}

/// A named set of parameters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// One island with eroded ranges, plains, beaches and cliffs.
    #[default]
    Island,
    /// Plain fbm in a bowl, with no mountains or erosion.
    Classic,
    /// Many warm islands.
    Archipelago,
    /// A cold island of high mountains.
    Alpine,
    /// Land and sea without an edge.
    Endless,
}

/// A row's index is the preset's id in share codes. The values are in the order of [`TABLE`].
#[rustfmt::skip]
const PRESETS: [(Preset, &str, [u32; COUNT]); 5] = [
    (Preset::Island,      "island",      [33, 65, 35, 60, 50, 45, 10, 54, 52, 10, 0, 16384]),
    (Preset::Classic,     "classic",     [45,  0, 100, 0, 25,  0, 15, 50, 50,  5, 1, 16384]),
    (Preset::Archipelago, "archipelago", [18, 40, 35, 60, 35, 35, 62, 64, 74, 10, 0, 16384]),
    (Preset::Alpine,      "alpine",      [38, 92, 40, 65, 55, 65, 10, 58, 44, 10, 0, 16384]),
    (Preset::Endless,     "endless",     [65, 65, 35, 60, 50, 45, 10, 54, 52, 10, 2, 16384]),
];

impl Preset {
    /// Every preset.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        PRESETS.iter().map(|row| row.0)
    }

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        PRESETS[self as usize].1
    }

    /// Its parameters.
    pub fn params(self) -> Params {
        Params(PRESETS[self as usize].2)
    }
}

impl FromStr for Preset {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("preset", text, Self::all(), Self::name)
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A value for every [`Param`], each within its range.
///
/// ```
/// use isoterra::{Param, Preset};
///
/// let params = Preset::Alpine.params().with(Param::Land, 50)?;
/// assert_eq!(params.get(Param::Land), 50);
/// assert!(params.with(Param::Land, 150).is_err());
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Params([u32; COUNT]);

impl Params {
    /// One parameter's value.
    pub fn get(&self, param: Param) -> u32 {
        self.0[param as usize]
    }

    /// These parameters with one changed, unless the value is out of its range.
    pub fn with(mut self, param: Param, value: u32) -> Result<Self, InputError> {
        if !param.range().contains(&value) {
            return Err(InputError::Parameter { param, given: value.to_string() });
        }
        self.0[param as usize] = value;
        Ok(self)
    }

    /// The preset that differs in the fewest parameters, and the first of those that tie.
    ///
    /// Share codes are written against it, so it is always one of the first five: a new preset
    /// changes no world's code.
    pub fn nearest_preset(&self) -> Preset {
        Preset::all().take(5).min_by_key(|preset| self.changes_from(*preset).count()).unwrap_or_default()
    }

    /// The parameters that differ from a preset's, with their values here.
    pub fn changes_from(&self, preset: Preset) -> impl Iterator<Item = (Param, u32)> + use<> {
        let (own, base) = (*self, preset.params());
        Param::all().map(move |param| (param, own.get(param))).filter(move |(param, value)| base.get(*param) != *value)
    }

    /// Whether land goes on in every direction.
    pub fn is_endless(&self) -> bool {
        self.get(Param::Shape) == SHAPE_ENDLESS
    }
}

impl Default for Params {
    fn default() -> Self {
        Preset::default().params()
    }
}

impl From<Preset> for Params {
    fn from(preset: Preset) -> Self {
        preset.params()
    }
}
