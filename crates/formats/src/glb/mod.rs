//! Binary glTF: the textured ground, its water and its objects, in metres with y up.

mod document;
mod models;
mod objects;
mod scene;
mod terrain;
mod textures;
mod water;

use std::io::{Seek, Write};

use isoterra_backend::Backend;
use isoterra_core::{Grid, World};
use serde_json::json;

use self::{document::Document, scene::Scene};
use crate::ExportError;

pub(super) use self::objects::has_few_objects;

/// `progress` is told how far the work is, as a number of the grid's rows.
pub(super) fn write(
    out: impl Write + Seek,
    backend: &Backend,
    world: &World,
    grid: &Grid,
    has_objects: bool,
    progress: &mut dyn FnMut(u32) -> bool,
) -> Result<(), ExportError> {
    let scene = &mut Scene::new(backend, world, grid, progress);
    let document = &mut Document::new(out, format!("isoterra {}", world.to_file().name()))?;
    let (mut primitive, lowest) = terrain::add(document, scene)?;
    primitive["material"] = textures::add_material(document, scene)?.into();
    let ground = document.push("meshes", json!({ "name": "ground", "primitives": [primitive] }));

    let (east, south) = world.position_metres(grid.position(0, 0));
    let root = document.push("nodes", json!({ "name": "ground", "mesh": ground, "translation": [east, 0, south] }));
    let mut children = water::add(document, scene, lowest < 0.0)?;
    if has_objects {
        children.extend(objects::add(document, scene)?);
    }
    Ok(document.finish(root, children)?)
}
