//! What [`Params`] and a share code hold of a recipe, and what any world's parameters say of its size and its heights.

use sha2::{Digest as _, Sha256};

use super::{
    Recipe,
    settings::{FIRST_PARAMETER, STORED, Setting, Values},
};
use crate::{
    fold::sector::Fold,
    input::{
        param::{Param, SHAPE_ENDLESS, SHAPE_OPEN},
        params::Params,
    },
    math::digest::Digest,
    terrain::scale::HeightScale,
    world::units::{HEIGHT_STEPS_PER_STEP, Position},
};

/// The most parameters of a built-in recipe.
const MOST_PARAMETERS: usize = 12;
/// The settings that are also parameters of the presets, and are kept as those.
const WATER: [(Setting, Param); 2] = [(Setting::Rivers, Param::Rivers), (Setting::Age, Param::Age)];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Text {
    /// A built-in recipe's id, and its parameters' values.
    BuiltIn(usize, [i32; MOST_PARAMETERS]),
    /// The start of the SHA-256 of any other, with its images and its parameters' values.
    Other(Digest),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ShortRecipe {
    pub text: Text,
    /// Those of [`WATER`] are 0.
    settings: [i32; STORED],
}

impl Recipe {
    fn short_text(&self) -> Text {
        let values = &self.values.0[FIRST_PARAMETER..];
        let Some(id) = self.built_in_index() else {
            let hash = Sha256::new()
                .chain_update(self.whole_hash())
                .chain_update(bytemuck::cast_slice::<_, u8>(values))
                .finalize();
            return Text::Other(Digest(u64::from_be_bytes(hash[..8].try_into().expect("a hash is longer"))));
        };
        let mut parameters = [0; MOST_PARAMETERS];
        parameters[..values.len()].copy_from_slice(values);
        Text::BuiltIn(id, parameters)
    }

    /// The parameters of its worlds.
    #[doc(hidden)]
    pub fn params(&self) -> Params {
        Params::of_recipe(self.short_text(), &self.values)
    }
}

impl Params {
    fn of_recipe(text: Text, values: &Values) -> Self {
        let (mut params, mut settings) = (Self::default(), *values.0.first_chunk().expect("the settings come first"));
        for (setting, param) in WATER {
            params.values[param as usize] = std::mem::take(&mut settings[setting as usize]) as u32;
        }
        params.values[Param::Shape as usize] = if values.get(Setting::Size) == 0 { SHAPE_ENDLESS } else { SHAPE_OPEN };
        Self { recipe: Some(ShortRecipe { text, settings }), ..params }
    }

    /// Those that a share code names: a built-in recipe's id or another's digest, and the slots that differ from the
    /// defaults. `None` unless every value is one that could have been set.
    pub(crate) fn with_slots(text: Result<usize, Digest>, slots: &[(usize, i32)]) -> Option<Self> {
        let plain = match text {
            Ok(id) => Recipe::numbered(id)?,
            Err(_) => Recipe::new("height = 0 m").ok()?,
        };
        let mut changed = plain.clone();
        for (slot, value) in slots {
            *changed.values.0.get_mut(*slot)? = *value;
        }
        // Only values that read back from their own text are in range, and have no stray slot.
        let recipe = plain.with(changed.values()).ok().filter(|read| *read == changed)?;
        Some(Self::of_recipe(text.map_or_else(Text::Other, |_| recipe.short_text()), &recipe.values))
    }

    /// Some values with these settings, and with the parameters of a built-in recipe.
    fn over(&self, short: &ShortRecipe, mut values: Values) -> Values {
        values.0[..STORED].copy_from_slice(&short.settings);
        WATER.into_iter().for_each(|(setting, param)| values.set(setting, self.get(param) as i32));
        if let Text::BuiltIn(_, parameters) = short.text {
            values.0[FIRST_PARAMETER..].iter_mut().zip(parameters).for_each(|(slot, value)| *slot = value);
        }
        values
    }

    /// The slots of [`Params::with_slots`].
    pub(crate) fn slots(&self) -> Vec<(usize, i32)> {
        let Some(short) = &self.recipe else { return Vec::new() };
        let defaults = self.recipe_among([]).map_or_else(Values::default, |recipe| recipe.program().defaults.clone());
        let values = self.over(short, defaults.clone()).0.into_iter().enumerate();
        values.filter(|(slot, value)| defaults.0[*slot] != *value).collect()
    }

    /// Their recipe with their values, if it is built in or one of some others.
    #[doc(hidden)]
    pub fn recipe_among<'a>(&self, known: impl IntoIterator<Item = &'a Recipe>) -> Option<Recipe> {
        let short = self.recipe.as_ref()?;
        let mut recipe = match short.text {
            Text::BuiltIn(id, _) => Recipe::numbered(id)?,
            Text::Other(_) => known.into_iter().find(|recipe| recipe.short_text() == short.text)?.clone(),
        };
        recipe.values = self.over(short, recipe.values);
        Some(recipe)
    }

    /// Whether they are a recipe's.
    pub fn has_recipe(&self) -> bool {
        self.recipe.is_some()
    }

    /// The digest of their recipe, if it is one that no share code can hold.
    #[doc(hidden)]
    pub fn own_recipe(&self) -> Option<Digest> {
        if let Text::Other(digest) = self.recipe?.text { Some(digest) } else { None }
    }

    fn setting(&self, setting: Setting) -> Option<i32> {
        self.recipe.map(|recipe| recipe.settings[setting as usize])
    }

    /// The position steps across the world's square, unless it is endless.
    #[doc(hidden)]
    pub fn width(&self) -> Option<u32> {
        let width =
            self.setting(Setting::Size).map_or(Position::ISLAND_STEPS, |size| (size / HEIGHT_STEPS_PER_STEP) as u32);
        (!self.is_endless()).then_some(width)
    }

    /// The same, or that of the part of an endless world which stands for it in maps and facts.
    #[doc(hidden)]
    pub fn shown_width(&self) -> u32 {
        self.width().unwrap_or(Position::ISLAND_STEPS)
    }

    /// The world's symmetry and its wrapping.
    #[doc(hidden)]
    pub fn fold(&self) -> Fold {
        match [Setting::Symmetry, Setting::Wrap].map(|setting| self.setting(setting).unwrap_or(0) as usize) {
            [0, 0] => Fold::NONE,
            [symmetry, wrap] => Fold::new(symmetry, wrap, self.shown_width() as i32),
        }
    }

    /// The scale of heights as people read them, in which the sea is at 0.
    fn stated_scale(&self) -> HeightScale {
        let ends = self.setting(Setting::Low).zip(self.setting(Setting::High));
        ends.map_or(HeightScale::USUAL, |(low, high)| HeightScale::spanning(low, high))
    }

    /// The height that the world's steps count from. Every stage takes ground below 0 for the sea's, so a world
    /// without a sea counts from its lowest height.
    #[doc(hidden)]
    pub fn datum(&self) -> i32 {
        if self.setting(Setting::IsDry) == Some(1) { self.stated_scale().lowest } else { 0 }
    }

    /// The scale of the world's own steps.
    #[doc(hidden)]
    pub fn height_scale(&self) -> HeightScale {
        self.stated_scale().above(self.datum())
    }
}
