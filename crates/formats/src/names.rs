//! The names of an export's files.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use isoterra_core::{Layer, World};

use crate::{choices::WEIGHTS, engine::Engine};

/// One file of a tile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// The layer that was asked for, or a level's heights.
    Main,
    Splat,
    /// One of [`WEIGHTS`].
    Weight(usize),
    /// Terrain3D's control map.
    Control,
    Colour,
    /// One of [`Names::extras`].
    Extra(usize),
    Water,
    Objects,
    /// The whole level's, which come with its first tile.
    Rivers,
}

/// What decides an export's names.
#[derive(Clone, Debug)]
pub(crate) struct Names {
    /// The name that was given, with its extension.
    pub path: PathBuf,
    pub engine: Option<Engine>,
    /// Tiles a side, if the files are named as tiles.
    pub tiles: Option<u32>,
    pub has_objects: bool,
    /// What a recipe adds to a level, as PNGs: [`COLOUR`], or the name of a layer.
    pub extras: Vec<String>,
}

/// What the file of the ground's colour is called.
pub(crate) const COLOUR: &str = "color";

/// [`Names::extras`] for a world's level.
pub(crate) fn extras(world: &World, engine: Option<Engine>) -> Vec<String> {
    let Some(engine) = engine else { return Vec::new() };
    let road = world.has_tracks().then(|| Layer::Road.name());
    let Some(recipe) = world.recipe() else { return Vec::from_iter(road.map(Into::into)) };
    let colour = (recipe.has_look() && matches!(engine, Engine::Unity | Engine::Unreal)).then_some(COLOUR);
    let biomes = (!recipe.biomes().is_empty()).then(|| Layer::Biome.name());
    colour.into_iter().chain(biomes).chain(road).map(Into::into).chain(recipe.layers().iter().cloned()).collect()
}

impl Names {
    /// The files of the tile in a column and a row, with the main one first.
    pub fn parts(&self, place: (u32, u32)) -> Vec<Part> {
        let mut parts = vec![Part::Main];
        let Some(engine) = self.engine else { return parts };
        let weights = (0..WEIGHTS.len()).map(Part::Weight);
        match engine {
            Engine::Unity => parts.push(Part::Splat),
            Engine::Unreal => parts.extend(weights),
            Engine::Terrain3d => parts.extend([Part::Control, Part::Colour]),
            Engine::Godot => parts.extend(weights.chain([Part::Colour])),
        }
        parts.extend((0..self.extras.len()).map(Part::Extra));
        parts.push(Part::Water);
        parts.extend(self.has_objects.then_some(Part::Objects));
        parts.extend((place == (0, 0)).then_some(Part::Rivers));
        parts
    }

    pub fn of(&self, part: Part, place: (u32, u32)) -> PathBuf {
        let tile = self.tile_suffix(place);
        match part {
            Part::Main => self.with(&tile, None),
            Part::Splat => self.with(&format!("_splat{tile}"), Some("png")),
            Part::Weight(index) => self.with(&format!("_{}{tile}", WEIGHTS[index]), Some("png")),
            Part::Control => self.with(&format!("_control{tile}"), Some("exr")),
            Part::Colour => self.with(&format!("_{COLOUR}{tile}"), Some("png")),
            Part::Extra(index) => self.with(&format!("_{}{tile}", self.extras[index]), Some("png")),
            Part::Water => self.with(&format!("_water{tile}"), None),
            Part::Objects => self.with(&format!("_objects{tile}"), Some("csv")),
            Part::Rivers => self.with("_rivers", Some("json")),
        }
    }

    pub fn metadata(&self, place: (u32, u32)) -> PathBuf {
        self.of(Part::Main, place).with_added_extension("json")
    }

    fn tile_suffix(&self, (column, row): (u32, u32)) -> String {
        match (self.tiles, self.engine) {
            (None, _) => String::new(),
            // Unity's z runs north.
            (Some(side), Some(Engine::Unity)) => format!("_{column}_{}", side.saturating_sub(row + 1)),
            (Some(_), _) => format!("_x{column}_y{row}"),
        }
    }

    /// The path with a suffix after its stem, and another extension if one is given.
    pub fn with(&self, suffix: &str, extension: Option<&str>) -> PathBuf {
        let mut name: OsString = self.path.file_stem().unwrap_or_default().into();
        name.push(format!("{suffix}."));
        name.push(extension.map_or(self.path.extension().unwrap_or_default(), AsRef::as_ref));
        self.path.with_file_name(name)
    }
}

/// A path's last part, as text.
pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}
