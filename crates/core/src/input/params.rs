//! Values for the parameters: how they are read, a whole set of them, and the presets.

use std::{fmt, str::FromStr};

use super::{
    error::InputError,
    excerpt::excerpt,
    measure::{LENGTH, Units, whole_number},
    names::by_name,
    param::{COUNT, Param, SHAPE_ENDLESS},
};
use crate::recipe::{error::RecipeError, settings::NO_EDGE, short::ShortRecipe};

impl Param {
    /// Reads a value as people type it, such as `45`, `45%`, `45.0`, `16 km` or a choice's name.
    pub fn parse_value(self, text: &str) -> Result<u32, InputError> {
        let choice = self.choices().iter().position(|name| name.eq_ignore_ascii_case(text.trim()));
        let units: Units = if self == Self::Extent { LENGTH } else { &[("%", 0)] };
        choice
            .map(|index| index as u32)
            .or_else(|| whole_number(text, units))
            .filter(|value| self.range().contains(value))
            .ok_or_else(|| InputError::Parameter { param: self, given: excerpt(text) })
    }
}

impl FromStr for Param {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("parameter", text, Self::all(), Self::name)
    }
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
    /// The island with rivers, lakes, and the valleys that they have cut.
    Wild,
}

/// Share codes are written against this many presets, the first ones.
pub(super) const CODED_PRESETS: usize = 5;

/// A row's index is the preset's id in share codes. The values are in the order of [`Param::all`].
#[rustfmt::skip]
const PRESETS: [(Preset, &str, [u32; COUNT]); 6] = [
    (Preset::Island,      "island",      [33, 65, 35, 60, 50, 45, 10, 54, 52, 10, 0, 16384,  0,  0]),
    (Preset::Classic,     "classic",     [45,  0, 100, 0, 25,  0, 15, 50, 50,  5, 1, 16384,  0,  0]),
    (Preset::Archipelago, "archipelago", [18, 40, 35, 60, 35, 35, 62, 64, 74, 10, 0, 16384,  0,  0]),
    (Preset::Alpine,      "alpine",      [38, 92, 40, 65, 55, 65, 10, 58, 44, 10, 0, 16384,  0,  0]),
    (Preset::Endless,     "endless",     [65, 65, 35, 60, 50, 45, 10, 54, 52, 10, 2, 16384,  0,  0]),
    (Preset::Wild,        "wild",        [33, 65, 35, 60, 50, 45, 10, 54, 52, 10, 0, 16384, 50, 50]),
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
        Params { values: PRESETS[self as usize].2, recipe: None }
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
/// Those of a recipe's world stand for that recipe too, as its [`Code`](crate::Code) does. Of their values only
/// `rivers` and `age` can be changed, and only those and `shape` mean anything.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Param, Preset};
///
/// let params = Preset::Alpine.params().with(Param::Land, 50)?;
/// assert_eq!(params.get(Param::Land), 50);
/// assert!(params.with(Param::Land, 150).is_err());
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Params {
    pub(crate) values: [u32; COUNT],
    pub(crate) recipe: Option<ShortRecipe>,
}

impl Params {
    /// One parameter's value.
    pub fn get(&self, param: Param) -> u32 {
        self.values[param as usize]
    }

    /// These parameters with one changed, unless the value is out of its range.
    pub fn with(mut self, param: Param, value: u32) -> Result<Self, InputError> {
        if !param.range().contains(&value) {
            return Err(InputError::Parameter { param, given: value.to_string() });
        }
        if self.recipe.is_some() && value != self.get(param) {
            if ![Param::Rivers, Param::Age].contains(&param) {
                return Err(RecipeError::PresetParameter { name: param.name() }.into());
            } else if self.is_endless() {
                return Err(RecipeError::Setting { name: param.name().into(), problem: NO_EDGE.into() }.into());
            }
        }
        self.values[param as usize] = value;
        Ok(self)
    }

    /// The preset that differs in the fewest parameters, and the first of those that tie.
    ///
    /// Share codes are written against it, so it is always one of the first five: a new preset
    /// changes no world's code.
    pub fn nearest_preset(&self) -> Preset {
        self.nearest_of(Preset::all().take(CODED_PRESETS))
    }

    /// The preset by which links and the panel call these parameters. It may be any.
    #[doc(hidden)]
    pub fn named_preset(&self) -> Preset {
        self.nearest_of(Preset::all())
    }

    /// The first of some presets that differs in the fewest parameters.
    fn nearest_of(&self, presets: impl Iterator<Item = Preset>) -> Preset {
        presets.min_by_key(|preset| self.changes_from(*preset).count()).unwrap_or_default()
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

    /// Whether the world is drained as a whole, for its rivers or its age. An endless one never is.
    pub fn has_drainage(&self) -> bool {
        self.asks_for_drainage() && !self.is_endless()
    }

    /// Whether the world can have rivers and lakes.
    pub fn has_rivers(&self) -> bool {
        self.get(Param::Rivers) > 0 && !self.is_endless()
    }

    fn asks_for_drainage(&self) -> bool {
        self.get(Param::Rivers) > 0 || self.get(Param::Age) > 0
    }

    /// These parameters with the rivers of `wild`, and its age unless they have one; or with neither.
    #[doc(hidden)]
    pub fn with_rivers(mut self, on: bool) -> Self {
        let on = on && !(self.recipe.is_some() && self.is_endless());
        for param in [Param::Rivers, Param::Age] {
            let own = Some(self.get(param)).filter(|value| *value > 0);
            self.values[param as usize] = if on { own.unwrap_or(Preset::Wild.params().get(param)) } else { 0 };
        }
        self
    }

    /// What to tell a person who has set parameters that this world ignores.
    #[doc(hidden)]
    pub fn note(&self) -> Option<&'static str> {
        (self.asks_for_drainage() && self.is_endless()).then_some(
            "an endless world has no rivers and no age: water needs an edge to drain to, so both are ignored",
        )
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
