//! Binary glTF: the textured ground, its water and its objects, in metres with y up.

mod document;
mod models;
mod objects;
mod scene;
mod terrain;
mod textures;
mod water;

use std::io::{Seek, Write};

use gltf_json::Node;
use isoterra_backend::Backend;
use isoterra_core::{Grid, World};

use self::{
    document::{Document, node},
    scene::Scene,
};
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
    let document = &mut Document::new(out, format!("isoterra {}", world.code()))?;
    let (triangles, lowest) = terrain::add(document, scene)?;
    let material = textures::add_material(document, scene)?;
    let ground = document.mesh("ground", triangles, material);
    let root = document.push(node("ground", ground));
    let mut children = water::add(document, scene, lowest < 0.0)?;
    if has_objects {
        children.extend(objects::add(document, scene)?);
    }
    for (number, start) in (1..).zip(world.starts()).filter(|(_, start)| grid.region().holds(start.position)) {
        let [x, z] = scene.offset(start.position);
        let (name, translation) = (format!("start_{number}"), [x, world.metres(start.height) as f32, z]);
        children.push(document.push(Node { name: Some(name), translation: Some(translation), ..Node::default() }));
    }
    let (east, south) = world.position_metres(grid.position(0, 0));
    Ok(document.finish(root, [east, 0.0, south], children)?)
}
