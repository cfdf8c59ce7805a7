//! Trees, shrubs and boulders, as instances of one model for each kind.

use std::io::{Seek, Write};

use gltf_json::{Accessor, Index, Material, Mesh, Node, accessor::Type, extensions, mesh::Semantic};
use isoterra_core::{Object, Position, Region, World};
use serde::Serialize;

use super::{
    document::{Bounds, Data, Document, Triangles, material, node},
    models::Model,
    scene::{Pass, Scene},
};
use crate::{
    ExportError,
    objects::for_each,
    triangles::{self, Diagonal, Storage},
};

const INSTANCING: &str = "EXT_mesh_gpu_instancing";
/// A wood of this area has some 100,000 objects. Blender makes an object of each, and bears few more.
const MOST_SQUARE_METRES: f64 = 2048.0 * 2048.0;

/// A node's [`INSTANCING`] extension.
#[derive(Serialize)]
struct Instancing {
    attributes: InstanceAttributes,
}

#[derive(Serialize)]
#[serde(rename_all = "UPPERCASE")]
struct InstanceAttributes {
    translation: Index<Accessor>,
    rotation: Index<Accessor>,
    scale: Index<Accessor>,
}

/// Whether a region's objects are few enough to go in a .glb unasked.
pub(crate) fn has_few_objects(world: &World, region: Region) -> bool {
    let metres = |steps: u32| f64::from(steps) * f64::from(world.object_extent()) / f64::from(Position::ISLAND_STEPS);
    metres(region.width) * metres(region.height) <= MOST_SQUARE_METRES
}

/// The point of the mesh's own triangles at a position.
fn foot(scene: &Scene, ground: &mut triangles::Triangles, at: Position) -> [f32; 3] {
    let [x, z] = scene.offset(at);
    [x, ground.metres(at, Diagonal::Rising) as f32, z]
}

/// A quaternion. A yaw is clockwise from above, and a turn about y is the other way.
fn rotation(object: &Object) -> [f32; 4] {
    let (sin, cos) = (f32::from(object.yaw).to_radians() / 2.0).sin_cos();
    [0.0, -sin, 0.0, cos]
}

fn add_model(
    document: &mut Document<impl Write + Seek>,
    world: &World,
    object: &Object,
    material: Index<Material>,
) -> Result<Index<Mesh>, ExportError> {
    let colour = object.scatter.and_then(|index| world.scatters()[usize::from(index)].colour);
    let model = Model::of(object.kind).tinted(colour);
    let (positions, colours) = (document.append_all(&model.positions)?, document.append_all(&model.colours)?);
    let attributes = vec![
        document.positions(positions, Bounds::EMPTY.with(&model.positions)),
        (Semantic::Colors(0), document.accessor(colours, Data::Vertices(Type::Vec3))),
    ];
    Ok(document.mesh(world.object_name(object), Triangles { attributes, indices: None }, material))
}

/// Returns a node for each kind that the region has.
pub(super) fn add(
    document: &mut Document<impl Write + Seek>,
    scene: &mut Scene,
) -> Result<Vec<Index<Node>>, ExportError> {
    let (batches, mut objects) = (scene.backend.objects(scene.world, scene.grid.region()), Vec::new());
    let parts = batches.batches_left() as u32;
    for_each(
        batches,
        |done| scene.report(Pass::Objects, done as u32, parts),
        |object| {
            objects.push(*object);
            Ok(())
        },
    )?;
    if objects.is_empty() {
        return Ok(Vec::new());
    }
    document.use_extension(INSTANCING);
    let material = document.push(material("objects"));
    objects.sort_by_key(|object| (object.scatter, object.kind as u8));
    let mut ground = triangles::Triangles::new(scene.world, *scene.grid, Storage::Float);
    let add_kind = |alike: &[Object]| {
        let mesh = add_model(document, scene.world, &alike[0], material)?;
        let feet: Vec<_> = alike.iter().map(|object| foot(scene, &mut ground, object.position)).collect();
        let rotations: Vec<_> = alike.iter().map(rotation).collect();
        let scales: Vec<_> = alike.iter().map(|object| [scene.world.size_metres(object) as f32; 3]).collect();
        let mut accessor = |values: &[f32], shape| {
            document.append_all(values).map(|run| document.accessor(run, Data::Instances(shape)))
        };
        let attributes = InstanceAttributes {
            translation: accessor(feet.as_flattened(), Type::Vec3)?,
            rotation: accessor(rotations.as_flattened(), Type::Vec4)?,
            scale: accessor(scales.as_flattened(), Type::Vec3)?,
        };
        let instancing = serde_json::to_value(Instancing { attributes }).map_err(std::io::Error::from)?;
        let extensions =
            Some(extensions::scene::Node { others: [(INSTANCING.into(), instancing)].into_iter().collect() });
        Ok(document.push(Node { extensions, ..node(scene.world.object_name(&alike[0]), mesh) }))
    };
    objects.chunk_by(|a, b| (a.scatter, a.kind) == (b.scatter, b.kind)).map(add_kind).collect()
}
