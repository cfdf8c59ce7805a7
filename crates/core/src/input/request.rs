//! Settles which world is meant by flags, by a link's parameters, or by the text in a seed field.

use std::str::FromStr;

use super::{
    code::Code,
    day::{Day, Zone},
    error::InputError,
    excerpt::excerpt,
    param::Param,
    params::{Params, Preset},
    pasted::{Pasted, resembles_number, world_among_words},
};
use crate::{
    image::Image,
    recipe::{Recipe, error::RecipeError},
    world::definition::Definition,
};

/// What a person calls a world's seed.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Name {
    /// Its digits.
    #[default]
    Number,
    /// The text that was hashed, as it was typed.
    Text(String),
    /// The day whose seed it is, and the zone in which that day was taken.
    Day(Day, Zone),
}

/// A world, with the name by which it was asked for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NamedWorld {
    pub code: Code,
    pub name: Name,
}

impl From<Code> for NamedWorld {
    fn from(code: Code) -> Self {
        Self { code, name: Name::Number }
    }
}

impl NamedWorld {
    /// The zone in which its day was taken, if it is a day's world.
    pub fn zone(&self) -> Option<&Zone> {
        if let Name::Day(_, zone) = &self.name { Some(zone) } else { None }
    }

    /// Reads a seed field: a share code, a link, or a seed to use with `params`.
    ///
    /// `now` is in seconds since 1970. Only a link to today's world needs it.
    pub fn from_text(text: &str, params: Params, now: Option<i64>) -> Result<Self, InputError> {
        match Self::with_recipe_from_text(text, params, now)? {
            (world, None) => Ok(world),
            (_, Some(_)) => Err(RecipeError::NotInCode.into()),
        }
    }

    /// The same, which also takes a link that holds a recipe of its own, and gives that.
    pub fn with_recipe_from_text(
        text: &str,
        params: Params,
        now: Option<i64>,
    ) -> Result<(Self, Option<Recipe>), InputError> {
        match Pasted::read(text)? {
            Pasted::Number(_) => Ok((Code::new(text.parse()?, params).into(), None)),
            Pasted::Text(_) => {
                Ok((Self { code: Code::new(text.parse()?, params), name: Name::Text(text.trim().into()) }, None))
            }
            Pasted::Code(code) => Ok((Code::decode(&code)?.into(), None)),
            Pasted::Link(pairs) => {
                let mut request = WorldRequest::default();
                for (key, value) in pairs {
                    if matches!(key.as_str(), "seed" | "code") && matches!(Pasted::read(&value), Ok(Pasted::Link(_))) {
                        return Err(InputError::LinkInLink);
                    }
                    request.read_pair(&key, &value)?;
                }
                let (world, definition) = request.define(&Self::default(), now)?;
                let definition = definition.within_cost_limit()?;
                Ok((world, definition.recipe().filter(|recipe| recipe.name().is_none()).cloned()))
            }
        }
    }

    /// What to tell a person whose seed looks like a number, a code, an id or a world file and was hashed as text, or
    /// whose world ignores some of its parameters.
    pub fn note(&self) -> Option<String> {
        match &self.name {
            Name::Text(text) if resembles_number(text) => Some(format!(
                "{text:?} was read as text, which gives seed {}; for a number, write only its digits",
                self.code.seed
            )),
            Name::Text(text) if text.len() == 64 && text.bytes().all(|byte| byte.is_ascii_hexdigit()) => Some(
                "that was read as a seed's text; an id cannot open its world, but a share code or a world file can"
                    .into(),
            ),
            Name::Text(text) if text.starts_with('{') && text.contains("format_version") => Some(
                "that was read as a seed's text; to get the world that it describes, open it as a world file".into(),
            ),
            Name::Text(text) if world_among_words(text).is_some() => Some(format!(
                "that has other words beside a share code or a link, so all of it was read as a seed's text; to open that world, give only {}",
                world_among_words(text)?
            )),
            Name::Number | Name::Text(_) | Name::Day(..) => self.code.params.note().map(Into::into),
        }
    }
}

impl Code {
    /// Reads what someone typed or pasted in a seed field: a share code, a link to the page, or a
    /// seed to use with `params`.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::{Code, Preset, Seed};
    ///
    /// let read = |text| Code::from_seed_or_code(text, Preset::Island);
    /// assert_eq!(read("7"), Ok(Code::new(Seed(7), Preset::Island)));
    /// assert_eq!(read("Code: `iso-1-5kx6z7pw`."), Ok(Code::new(Seed(1234), Preset::Alpine)));
    /// assert_eq!(read("https://example.com/?seed=7&preset=alpine"), Ok(Code::new(Seed(7), Preset::Alpine)));
    /// ```
    pub fn from_seed_or_code(text: &str, params: impl Into<Params>) -> Result<Self, InputError> {
        Ok(NamedWorld::from_text(text, params.into(), None)?.code)
    }

    /// Reads a seed field with options by name: `preset`, and any [`Param`], which overrides the preset or the code.
    /// It also takes `recipe` with a built-in one's name, and `set` with values for that, such as `size = 2 km`.
    ///
    /// With the code comes anything that the person should be told, such as that `1,234` was read as
    /// text. `now` is in seconds since 1970, and only a link to today's world needs it.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::{Code, Param};
    ///
    /// let (code, note) = Code::from_options("atoll", [("land", "20"), ("preset", "wild")], None)?;
    /// assert_eq!((code.params.get(Param::Land), code.params.has_rivers(), note), (20, true, None));
    /// # Ok::<(), isoterra::InputError>(())
    /// ```
    pub fn from_options<'a>(
        text: &str,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
        now: Option<i64>,
    ) -> Result<(Self, Option<String>), InputError> {
        let (definition, note) = Definition::from_options(text, options, now)?;
        if definition.params().own_recipe().is_some() {
            Err(RecipeError::NotInCode.into())
        } else {
            Ok((definition.code(), note))
        }
    }
}

impl Definition {
    /// [`Code::from_options`], whose `recipe` can also be a recipe's text.
    pub fn from_options<'a>(
        text: &str,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
        now: Option<i64>,
    ) -> Result<(Self, Option<String>), InputError> {
        Self::from_inputs(text, options, |_| Ok(Vec::new()), now)
    }

    /// The same with images, which `images` makes once it is told the recipe.
    #[doc(hidden)]
    pub fn from_inputs<'a>(
        text: &str,
        options: impl IntoIterator<Item = (&'a str, &'a str)>,
        images: impl FnOnce(Option<&Recipe>) -> Result<Vec<(String, Image)>, InputError>,
        now: Option<i64>,
    ) -> Result<(Self, Option<String>), InputError> {
        let mut request = WorldRequest { seed: Some(text.into()), ..WorldRequest::default() };
        for (name, value) in options {
            match name.trim().to_ascii_lowercase().as_str() {
                "preset" => request.preset = Some(value.parse()?),
                "recipe" => request.recipe = Some(value.parse()?),
                "set" => request.set.extend(assignments(value)?),
                _ => {
                    let param: Param = name.parse()?;
                    request.params.push((param, param.parse_value(value)?));
                }
            }
        }
        request.images = images(request.recipe.as_ref())?;
        let (named, definition) = request.define(&NamedWorld::default(), now)?;
        Ok((definition.within_cost_limit()?, misspelling_in(text).or_else(|| named.note())))
    }
}

/// The names and values in text such as `depth = 300 m; size = 2 km`.
pub fn assignments(text: &str) -> Result<Vec<(String, String)>, InputError> {
    let split = |assignment: &str| match assignment.split_once('=') {
        Some((name, value)) => Ok((name.trim().into(), value.trim().into())),
        None => Err(RecipeError::Setting {
            name: excerpt(assignment),
            problem: "write a name, `=` and a value, as in `size=2km`".into(),
        }
        .into()),
    };
    text.split(';').filter(|assignment| !assignment.trim().is_empty()).map(split).collect()
}

/// The keys of a link that say which world it is, beside the parameters' names.
const WORLD_KEYS: [&str; 8] = ["seed", "daily", "tz", "code", "edits", "preset", "recipe", "set"];

/// Keys that other sites add, and that are one slip from ours.
const COMMON_KEYS: [&str; 4] = ["lang", "page", "mode", "share"];

/// What to tell a person whose link has a key that is nearly one of a world's, or of `others`. Keys that are
/// like none of them, such as a campaign's tags, belong to somebody else.
pub fn misspelling(key: &str, others: &[&'static str]) -> Option<String> {
    let known = WORLD_KEYS.into_iter().chain(Param::all().map(Param::name)).chain(others.iter().copied());
    let (slips, meant) = known.map(|name| (strsim::osa_distance(key, name), name)).min()?;
    let is_near = slips > 0
        && slips <= meant.len().div_ceil(4)
        && meant.len() > 2
        && meant != "set"
        && !COMMON_KEYS.contains(&key);
    is_near.then(|| format!("a link has no {key:?}: did you mean {meant:?}?"))
}

/// [`misspelling`], for the first such key in text that is a link.
pub fn misspelling_in(text: &str) -> Option<String> {
    match Pasted::read(text) {
        Ok(Pasted::Link(pairs)) => pairs.iter().find_map(|(key, _)| misspelling(key, &[])),
        Ok(Pasted::Number(_) | Pasted::Code(_) | Pasted::Text(_)) | Err(_) => None,
    }
}

/// Whether text is a share code or a link, which hold every parameter, and not only a seed.
pub fn is_whole_world(text: &str) -> bool {
    matches!(Pasted::read(text), Ok(Pasted::Code(_) | Pasted::Link(_)))
}

impl FromStr for Code {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if is_whole_world(text) {
            Self::from_seed_or_code(text, Params::default())
        } else {
            Err(InputError::MistypedCode)
        }
    }
}

/// The day that `--daily` or a link asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WhichDay {
    Today,
    On(Day),
}

impl FromStr for WhichDay {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.trim().eq_ignore_ascii_case("today") { Ok(Self::Today) } else { text.parse().map(Self::On) }
    }
}

/// Everything that flags or a link can say about a world.
#[derive(Clone, Debug, Default)]
pub struct WorldRequest {
    /// A seed, a share code or a link, as it was typed.
    pub seed: Option<String>,
    pub daily: Option<WhichDay>,
    pub zone: Option<Zone>,
    pub code: Option<Code>,
    pub preset: Option<Preset>,
    pub recipe: Option<Recipe>,
    /// The recipe of `code`, if that one is not built in.
    pub recipe_of_code: Option<Recipe>,
    /// Values for the recipe, whether that is given or comes with a code.
    pub set: Vec<(String, String)>,
    /// Images for it, by their names.
    pub images: Vec<(String, Image)>,
    /// Each overrides the preset or the code.
    pub params: Vec<(Param, u32)>,
}

impl WorldRequest {
    /// Takes in one of a link's parameters. A key that says nothing of a world, such as a campaign
    /// tag, is no fault.
    pub fn read_pair(&mut self, key: &str, value: &str) -> Result<(), InputError> {
        match key {
            "seed" => {
                Code::from_seed_or_code(value, Params::default())?;
                self.seed = Some(value.into());
            }
            "daily" if value.trim().is_empty() => self.daily = Some(WhichDay::Today),
            "daily" => self.daily = Some(value.parse()?),
            "tz" => self.zone = Some(value.parse()?),
            "code" => self.code = Some(value.parse()?),
            "edits" => return Err(InputError::LinkLacksEdits),
            "preset" => self.preset = Some(value.parse()?),
            "recipe" => self.recipe = Some(Recipe::built_in(value)?),
            Recipe::LINK_KEY => self.recipe = Some(Recipe::new(&Recipe::unpack(value)?)?),
            "set" => self.set.extend(assignments(value)?),
            _ => {
                if let Ok(param) = key.parse::<Param>() {
                    self.params.push((param, param.parse_value(value)?));
                }
            }
        }
        Ok(())
    }

    /// The world that is asked for. `unnamed` stands where no seed is, and `now` is in seconds since 1970.
    pub fn resolve(&self, unnamed: &NamedWorld, now: Option<i64>) -> Result<NamedWorld, InputError> {
        Ok(self.define(unnamed, now)?.0)
    }

    /// The same with its definition, which holds a recipe that no code can.
    pub fn define(&self, unnamed: &NamedWorld, now: Option<i64>) -> Result<(NamedWorld, Definition), InputError> {
        let has_code = self.code.is_some() || self.seed.as_deref().is_some_and(is_whole_world);
        if self.recipe.is_some() && (has_code || self.preset.is_some()) {
            return Err(RecipeError::TwoSources.into());
        }
        let chosen = self.recipe.as_ref().map(Recipe::params).or(self.preset.map(Preset::params));
        let (params, mut linked) = (chosen.unwrap_or_default(), None);
        let mut world = match (&self.seed, self.daily, self.code) {
            (None, None, None) => {
                let params = chosen.unwrap_or(unnamed.code.params);
                NamedWorld { code: Code::new(unnamed.code.seed, params), name: unnamed.name.clone() }
            }
            (Some(text), None, None) => {
                let world;
                (world, linked) = NamedWorld::with_recipe_from_text(text, params, now)?;
                world
            }
            (None, Some(which), None) => {
                let zone = self.zone.clone().unwrap_or_default();
                let day = match which {
                    WhichDay::On(day) => day,
                    WhichDay::Today => zone.day_at(now.ok_or(InputError::UndatedLink)?)?,
                };
                NamedWorld { code: Code::new(day.seed(), params), name: Name::Day(day, zone) }
            }
            (None, None, Some(code)) => code.into(),
            _ => return Err(InputError::TwoSeeds),
        };
        if self.preset.is_some() && has_code {
            return Err(InputError::PresetWithCode);
        }
        let mut recipe = world.code.params.recipe_among(self.recipe.iter().chain(&self.recipe_of_code).chain(&linked));
        if !self.set.is_empty() || !self.images.is_empty() {
            let changed = recipe.ok_or(RecipeError::NothingToSet)?.with_inputs(&self.images, &self.set)?;
            (world.code.params, recipe) = (changed.params(), Some(changed));
        }
        for &(param, value) in &self.params {
            world.code.params = world.code.params.with(param, value)?;
        }
        let definition = Definition::among(world.code, &recipe);
        Ok((world, definition))
    }
}
