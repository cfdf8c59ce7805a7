//! `WorldId`: the hash of a world's whole definition. `docs/generator.md` lays out the text that is hashed.

use std::fmt::{self, Write};

use sha2::{Digest, Sha256};

use super::{
    definition::Definition,
    edit::{Edit, Waypoint, list::Rules},
};
use crate::input::params::Preset;

/// The SHA-256 of a world's [`Definition`]. It prints as 64 hex digits.
///
/// Equal ids mean the same world in every respect, even if a stranger chose one of them, so an id can key a cache.
/// It is the same in every release.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct WorldId(pub(crate) [u8; 32]);

/// Writes a line for each part of a definition. A part that is at its default has none, so that a later
/// release can add parts and change no id.
fn write_canonical(definition: &Definition, out: &mut String) -> fmt::Result {
    writeln!(out, "isoterra world\nseed {}", definition.seed().0)?;
    match definition.recipe() {
        Some(recipe) => {
            writeln!(out, "recipe {}", WorldId(recipe.text_hash()))?;
            recipe.changes().iter().try_for_each(|(name, value)| writeln!(out, "set {name} {value}"))?;
            for (name, image) in recipe.images() {
                image.map_or(Ok(()), |image| writeln!(out, "image {name} {}", image.id()))?;
            }
        }
        None => definition
            .params()
            .changes_from(Preset::Island)
            .try_for_each(|(param, value)| writeln!(out, "{param} {value}"))?,
    }
    if definition.edits.rules() == Rules::V1 {
        writeln!(out, "rules 1")?;
    }
    for edit in definition.edits.iter() {
        let options = edit.options();
        options.edge.map_or(Ok(()), |edge| write!(out, "edge {edge} "))?;
        let switches = [("keep ", options.keep), ("erode ", options.erode), ("once ", options.once)];
        out.extend(switches.into_iter().filter_map(|(word, is_set)| is_set.then_some(word)));
        match edit.plain() {
            Edit::Raise { at, radius, by } => writeln!(out, "raise {},{} {radius} {}", at.x, at.y, by.0)?,
            Edit::Flatten { at, radius, height } => writeln!(out, "flatten {},{} {radius} {}", at.x, at.y, height.0)?,
            Edit::Path { points, width } => {
                write!(out, "path")?;
                for Waypoint { at, height } in points {
                    match height {
                        Some(height) => write!(out, " {},{},{}", at.x, at.y, height.0)?,
                        None => write!(out, " {},{}", at.x, at.y)?,
                    }
                }
                writeln!(out, " {width}")?;
            }
            Edit::Pad { outline, height } => {
                write!(out, "pad")?;
                outline.iter().try_for_each(|at| write!(out, " {},{}", at.x, at.y))?;
                writeln!(out, " {}", height.0)?;
            }
            Edit::Road { from, to, width, grade } => {
                writeln!(out, "road {},{} {},{} {width} {grade}", from.x, from.y, to.x, to.y)?;
            }
            Edit::Dig { at, radius, by } => writeln!(out, "dig {},{} {radius} {}", at.x, at.y, by.0)?,
            Edit::With { .. } => unreachable!("options are not nested"),
        }
    }
    Ok(())
}

impl WorldId {
    pub(super) fn of(definition: &Definition) -> Self {
        let mut text = String::new();
        write_canonical(definition, &mut text).expect("a string takes any text");
        Self(Sha256::digest(text).into())
    }

    /// Its bytes, in the order in which they print.
    pub fn to_bytes(self) -> [u8; 32] {
        self.0
    }
}

impl fmt::Display for WorldId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}

impl fmt::Debug for WorldId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WorldId({self})")
    }
}
