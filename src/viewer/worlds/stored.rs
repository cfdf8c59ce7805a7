//! One of My worlds as versioned JSON. `docs/viewer.md` lays it out.

use isoterra_core::{
    input::request::NamedWorld,
    world::file::{EditInMetres, edits_in_metres},
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use super::kept::{Kept, Step};
use crate::{Code, Definition, Params, WorldFile, viewer::settings::StoredName};

const VERSION: u32 = 1;

/// Lengths are metres at the default extent, so that a change of extent changes no stroke.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum StoredStep<Edits> {
    Stroke(Edits),
    Clear,
    /// A share code.
    Terrain(String),
}

#[derive(Deserialize, Serialize)]
struct Stored<Edits> {
    version: u32,
    key: String,
    /// The name of the revision that this one replaces.
    replaces: Option<String>,
    name: Option<String>,
    code: String,
    seed_name: Option<StoredName>,
    life: Option<String>,
    changed: i64,
    deleted: Option<i64>,
    done: usize,
    steps: Vec<StoredStep<Edits>>,
}

/// The text of a revision that replaces another, or that is its world's first.
pub(super) fn write(kept: &Kept, replaces: Option<&str>) -> String {
    let step = |step: &Step| match step {
        Step::Stroke(edits) => {
            StoredStep::Stroke(edits_in_metres(&Definition::of_checked(Code::default(), edits.clone())))
        }
        Step::Clear => StoredStep::Clear,
        Step::Terrain(params) => StoredStep::Terrain(Code::new(kept.start.code.seed, *params).to_string()),
    };
    let stored: Stored<Vec<EditInMetres>> = Stored {
        version: VERSION,
        key: kept.key.to_string(),
        replaces: replaces.map(Into::into),
        name: kept.name.clone(),
        code: kept.start.code.to_string(),
        seed_name: StoredName::of(&kept.start.name),
        life: kept.life.clone(),
        changed: kept.changed,
        deleted: kept.deleted,
        done: kept.done,
        steps: kept.steps.iter().map(step).collect(),
    };
    serde_json::to_string(&stored).expect("memory takes any JSON")
}

/// A world, and the name of the revision that it replaces. `None` if it is damaged or from a newer release.
pub(super) fn read(text: &str) -> Option<(Kept, Option<String>)> {
    let stored: Stored<&RawValue> = serde_json::from_str(text).ok()?;
    if stored.version != VERSION || stored.done > stored.steps.len() {
        return None;
    }
    let step = |step: &StoredStep<&RawValue>| match step {
        StoredStep::Stroke(edits) => {
            Some(Step::Stroke(WorldFile::read_edits(Params::default(), edits.get()).ok()?.into()))
        }
        StoredStep::Clear => Some(Step::Clear),
        StoredStep::Terrain(code) => Some(Step::Terrain(code.parse::<Code>().ok()?.params)),
    };
    let (steps, code) = (stored.steps.iter().map(step).collect::<Option<_>>()?, stored.code.parse::<Code>().ok()?);
    let start = NamedWorld { code, name: stored.seed_name.and_then(|name| name.naming(code.seed)).unwrap_or_default() };
    let mut kept = Kept::of_steps(stored.key.parse().ok()?, start, steps, stored.done);
    (kept.name, kept.life, kept.changed, kept.deleted) = (stored.name, stored.life, stored.changed, stored.deleted);
    kept.is_sound().then_some((kept, stored.replaces))
}
