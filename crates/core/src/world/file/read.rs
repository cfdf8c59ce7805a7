//! Reads a world file, or the world out of an export's metadata.

use std::collections::HashSet;

use serde::{Deserialize, de::IgnoredAny};
use serde_json::value::RawValue;

use super::{FindImage, read_edits};
use crate::{
    image,
    input::{
        code::Code,
        error::{EditError, InputError},
        excerpt::excerpt,
        json::Json,
    },
    recipe::{Recipe, error::RecipeError, images::MOST_SAMPLES},
    world::{
        definition::Definition,
        edit::list::{Edits, Rules},
    },
};

/// The latest version of a world file's keys. It adds recipes to the first, and has other rules for edits.
pub(super) const VERSION: u32 = 2;
/// The latest version of an export's metadata.
pub const METADATA_VERSION: u32 = 3;

/// The keys that say what a file is. They are read first, since a newer file may have others that are not known.
#[derive(Deserialize)]
struct Header<'a> {
    #[serde(borrow)]
    format_version: Option<&'a RawValue>,
    layer: Option<&'a RawValue>,
    flags: Option<&'a RawValue>,
    world: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File<'a> {
    #[serde(rename = "format_version")]
    _version: IgnoredAny,
    #[serde(borrow)]
    code: Option<&'a RawValue>,
    seed: Option<&'a RawValue>,
    recipe: Option<&'a RawValue>,
    set: Option<&'a RawValue>,
    images: Option<&'a RawValue>,
    edits: Option<&'a RawValue>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
#[expect(dead_code, reason = "only the world is read, and the other keys are listed so that a mistyped one is refused")]
struct Metadata<'a> {
    format_version: IgnoredAny,
    #[serde(borrow)]
    code: &'a RawValue,
    edits: Option<&'a RawValue>,
    seed: Option<&'a RawValue>,
    recipe: Option<&'a RawValue>,
    set: Option<&'a RawValue>,
    images: Option<&'a RawValue>,
    georeference: Option<IgnoredAny>,
    layer: Option<IgnoredAny>,
    size: Option<IgnoredAny>,
    region_m: Option<IgnoredAny>,
    spacing_m: Option<IgnoredAny>,
    sea_level_u16: Option<IgnoredAny>,
    metres_per_u16: Option<IgnoredAny>,
    first_row: Option<IgnoredAny>,
    engine: Option<IgnoredAny>,
    level: Option<IgnoredAny>,
    extras: Option<IgnoredAny>,
    own_biomes: Option<IgnoredAny>,
    tile: Option<IgnoredAny>,
    flags: Option<IgnoredAny>,
}

fn newer(json: Json<'_>) -> InputError {
    let (line, column) = json.place();
    InputError::NewerWorldFile { line, column }
}

fn check_version(json: Json<'_>, latest: u32) -> Result<(), InputError> {
    match json.number().filter(|version| *version >= 1.0 && version.fract() == 0.0) {
        Some(version) if version > latest.into() => Err(newer(json)),
        Some(_) => Ok(()),
        None => Err(json.fault(format_args!("format_version must be a whole number from 1 to {latest}"))),
    }
}

fn code(json: Json<'_>) -> Result<Code, InputError> {
    match json.string().map(|text| text.parse()) {
        Some(Ok(code)) => Ok(code),
        Some(Err(InputError::NewerCode)) => Err(newer(json)),
        Some(Err(error)) => Err(json.fault(error)),
        None => Err(json.fault("code must be a share code in quotes, which `isoterra info` prints")),
    }
}

/// A recipe with the images that a file lists, in the order of their statements.
fn with_images(recipe: &Recipe, list: Option<Json<'_>>, find: FindImage<'_>) -> Result<Recipe, InputError> {
    let headers = list.map_or(Ok(Vec::new()), |list| {
        let headers = list.parsed::<Vec<image::Header>>().filter(|headers| headers.len() == recipe.images().count());
        let samples = |header: &image::Header| u64::from(header.columns) * u64::from(header.rows);
        let headers = headers.filter(|all| all.iter().map(samples).fold(0, u64::saturating_add) <= MOST_SAMPLES);
        headers.ok_or_else(|| list.fault("images must be as a .isoworld has them: give files with --image"))
    })?;
    let images = recipe.images().zip(headers).map(|((name, _), header)| Ok((name.into(), find(name, header)?)));
    let recipe = recipe.with_only_images(&images.collect::<Result<Vec<_>, InputError>>()?)?;
    recipe.check_images()?;
    Ok(recipe)
}

/// A recipe's world, from the keys of [`RecipeKeys`](super::write::RecipeKeys) and a seed.
fn recipe_world(
    seed: Json<'_>,
    recipe: Json<'_>,
    [set, images]: [Option<Json<'_>>; 2],
    find: FindImage<'_>,
) -> Result<Definition, InputError> {
    let lines = || recipe.list()?.into_iter().map(Json::string).collect::<Option<Vec<_>>>();
    let compiled = match recipe.string().map(|text| text.parse()).or_else(|| Some(Recipe::new(&lines()?.join("\n")))) {
        Some(Ok(compiled)) => compiled,
        Some(Err(RecipeError::Newer)) => return Err(newer(recipe)),
        Some(Err(error)) => return Err(recipe.fault(format_args!("in the recipe, {error}"))),
        None => {
            return Err(
                recipe.fault("recipe must be a built-in one's name, or a recipe's text, or a list of its lines")
            );
        }
    };
    let values = set.map(|set| set.members("set")).transpose()?.unwrap_or_default();
    let mut names = HashSet::new();
    if let Some((name, value)) = values.iter().find(|(name, _)| !names.insert(name.trim())) {
        return Err(value.fault(format_args!("`{}` is set twice", excerpt(name))));
    }
    let compiled = with_images(&compiled, images, find)?
        .with_only(values.iter().map(|(name, value)| (name, value.scalar())))
        .map_err(|error| set.unwrap_or(recipe).fault(error))?;
    // 7.0 is the number 7, though as text it would be hashed.
    let whole = seed.number().filter(|number| number.fract() == 0.0).map(|number| number.to_string());
    let text = seed.string().or(whole).ok_or_else(|| seed.fault("seed must be a whole number, or text in quotes"))?;
    Ok(Definition::among(Code::new(text.parse().map_err(|error| seed.fault(error))?, compiled.params()), [&compiled]))
}

/// The name that a tile's metadata gives in place of its edits.
pub(super) fn name_of_world_file(text: &str) -> Option<String> {
    let json = Json::of(text).ok()?;
    let header: Header = json.fields("").ok()?;
    check_version(json.part(header.format_version?), METADATA_VERSION).ok()?;
    json.part(header.world.filter(|_| header.flags.is_some())?).string()
}

pub(super) fn file(text: &str, find: FindImage<'_>) -> Result<Definition, InputError> {
    const WHAT: &str = "a world file";
    let json = Json::of(text)?;
    let header: Header = json.fields(WHAT)?;
    let is_metadata = header.layer.is_some() && header.flags.is_some();
    let version = header.format_version.map(|raw| json.part(raw));
    version.map(|it| check_version(it, if is_metadata { METADATA_VERSION } else { VERSION })).transpose()?;
    if let Some(name) = header.world.filter(|_| is_metadata).map(|raw| json.part(raw)) {
        let quoted = name.string().unwrap_or_default();
        return Err(name.fault(format_args!("this export's world is in {quoted:?}, beside it: open that file")));
    }
    let keys = if is_metadata {
        // Its seed is for people, and so is its code if it has a recipe.
        let it: Metadata = json.fields("an export's metadata")?;
        [Some(it.code).filter(|_| it.recipe.is_none()), it.recipe.and(it.seed), it.recipe, it.set, it.images, it.edits]
    } else {
        json.fields::<File>(WHAT).map(|it| [it.code, it.seed, it.recipe, it.set, it.images, it.edits])?
    };
    let Some(version) = version else { return Err(json.fault("format_version must be a number")) };
    let [raw_code, seed, recipe, set, images, raw_edits] = keys.map(|raw| Some(json.part(raw?)));
    let world = match (raw_code, seed, recipe) {
        (None, _, Some(_)) if version.number() == Some(1.0) => {
            return Err(version.fault("a recipe needs a format_version of 2"));
        }
        (None, Some(seed), Some(recipe)) => recipe_world(seed, recipe, [set, images], find)?,
        (Some(raw), None, None) if set.or(images).is_none() => code(raw)?.into(),
        _ => {
            let at = raw_code.and(seed.or(recipe).or(set).or(images)).unwrap_or(json);
            return Err(at.fault("a world file has a `code`, or else a `seed` and a `recipe` with any `set`: `isoterra save` writes one to start from"));
        }
    };
    let Some(raw) = raw_edits else { return Ok(world) };
    let last_with_old_rules = if is_metadata { 2.0 } else { 1.0 };
    let is_later = version.number() > Some(last_with_old_rules);
    let rules = if is_later || world.recipe().is_some() { Rules::V2 } else { Rules::V1 };
    let edits = read_edits::edits(raw, world.params())?;
    if let Some((number, (_, json))) =
        (1..).zip(&edits).find(|(_, (edit, _))| rules == Rules::V1 && edit.needs_upgrade())
    {
        return Err(json.fault(EditError::NeedsUpgrade { number }));
    }
    let edits = Edits::default().then(edits.into_iter().map(|(edit, _)| edit), &world.params());
    Ok(world.with_only(edits.map_err(|error| raw.fault(error))?.under(rules)))
}
