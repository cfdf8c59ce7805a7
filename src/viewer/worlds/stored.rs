//! One of My worlds as versioned JSON. `docs/viewer.md` lays it out.

use isoterra_core::world::{
    edit::list::Rules,
    file::{EditInMetres, FindImage, edits_in_metres},
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::kept::{Kept, Step};
use crate::{
    Code, Definition, Params, WorldFile,
    viewer::{settings::StoredName, shaping::sketch::Line},
};

const VERSION: u32 = 1;

/// Lengths are metres at the default extent, so that a change of extent changes no stroke.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum StoredStep<Edits> {
    Stroke(Edits),
    Line(Line),
    Clear,
    Upgrade,
    Terrain(String),
}

/// A world without edits as its share code, or as its world file if no code can hold its recipe.
fn write_terrain(terrain: &Definition) -> String {
    if terrain.params().own_recipe().is_some() {
        WorldFile::from(terrain.clone()).to_string()
    } else {
        terrain.code().to_string()
    }
}

fn read_terrain(text: &str, find: FindImage<'_>) -> Option<Definition> {
    if text.starts_with('{') {
        WorldFile::read_with_images(text, find).ok().map(Into::into)
    } else {
        text.parse::<Code>().ok().map(Into::into)
    }
}

/// The parameters in whose metres the strokes are stored. A world's terrains all have the same heights.
fn units_of(start: &Definition) -> Params {
    if start.recipe().is_some() { start.params() } else { Params::default() }
}

#[derive(Deserialize, Serialize)]
struct Stored<Edits> {
    version: u32,
    key: String,
    /// The name of the revision that this one replaces.
    replaces: Option<String>,
    name: Option<String>,
    code: String,
    /// Whether its first strokes are from a file of version 1.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    old_rules: bool,
    seed_name: Option<StoredName>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    draft: Option<String>,
    life: Option<String>,
    changed: i64,
    deleted: Option<i64>,
    done: usize,
    steps: Vec<StoredStep<Edits>>,
}

/// The text of a revision that replaces another, or that is its world's first.
pub(super) fn write(kept: &Kept, replaces: Option<&str>) -> String {
    let step = |step: &Step| match step {
        Step::Stroke(edits) => StoredStep::Stroke(edits_in_metres(&units_of(&kept.start), edits.iter())),
        Step::Line(line) => StoredStep::Line(line.clone()),
        Step::Clear => StoredStep::Clear,
        Step::Upgrade => StoredStep::Upgrade,
        Step::Terrain(terrain) => StoredStep::Terrain(write_terrain(terrain)),
    };
    let stored: Stored<Vec<EditInMetres>> = Stored {
        version: VERSION,
        key: kept.key.to_string(),
        replaces: replaces.map(Into::into),
        name: kept.name.clone(),
        code: write_terrain(&kept.start),
        old_rules: kept.rules == Rules::V1,
        seed_name: StoredName::of(&kept.seed_name),
        draft: kept.draft.clone(),
        life: kept.life.clone(),
        changed: kept.changed,
        deleted: kept.deleted,
        done: kept.done,
        steps: kept.steps.iter().map(step).collect(),
    };
    serde_json::to_string(&stored).expect("memory takes any JSON")
}

/// A world, and the name of the revision that it replaces. `None` if it is damaged or from a newer release.
pub(super) fn read(text: &str, find: FindImage<'_>) -> Option<(Kept, Option<String>)> {
    let stored: Stored<&RawValue> = serde_json::from_str(text).ok()?;
    if stored.version != VERSION || stored.done > stored.steps.len() {
        return None;
    }
    let start = read_terrain(&stored.code, find)?;
    let step = |step: &StoredStep<&RawValue>| match step {
        StoredStep::Stroke(edits) => {
            Some(Step::Stroke(WorldFile::read_edits(units_of(&start), edits.get()).ok()?.into()))
        }
        StoredStep::Line(line) => line.is_sound().then(|| Step::Line(line.clone())),
        StoredStep::Clear => Some(Step::Clear),
        StoredStep::Upgrade => Some(Step::Upgrade),
        StoredStep::Terrain(text) => Some(Step::Terrain(read_terrain(text, find)?.with_seed(start.seed()).into())),
    };
    let steps = stored.steps.iter().map(step).collect::<Option<_>>()?;
    let seed_name = stored.seed_name.and_then(|name| name.naming(start.seed())).unwrap_or_default();
    let rules = if stored.old_rules { Rules::V1 } else { Rules::V2 };
    let mut kept = Kept::of_steps(stored.key.parse().ok()?, (start, rules), seed_name, steps, stored.done);
    (kept.name, kept.life, kept.changed, kept.deleted) = (stored.name, stored.life, stored.changed, stored.deleted);
    kept.draft = stored.draft;
    kept.is_sound().then_some((kept, stored.replaces))
}
