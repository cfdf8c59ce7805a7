//! The ground's vertices and triangles.

use std::io::{Seek, Write};

use gltf_json::{accessor::Type, mesh::Semantic};
use isoterra_core::Mesh;

use super::{
    document::{Bounds, Data, Document, Triangles},
    scene::{Pass, Scene},
    textures::texel_centres,
};
use crate::ExportError;

/// The way east along the ground, and the sign that makes the third axis point north.
fn tangent([east, up, _]: [f32; 3]) -> [f32; 4] {
    let length = (east * east + up * up).sqrt();
    [up / length, -east / length, 0.0, 1.0]
}

/// Returns the ground's triangles, and its least height.
pub(super) fn add(
    document: &mut Document<impl Write + Seek>,
    scene: &mut Scene,
) -> Result<(Triangles, f32), ExportError> {
    let (width, height, count) = (scene.grid.width(), scene.grid.height(), scene.grid.sample_count());
    let [positions, normals, tangents] = [12, 12, 16].map(|bytes| document.reserve(bytes * count));
    let mut bounds = Bounds::EMPTY;
    scene.for_each_row(Pass::Vertices, |row, mesh| {
        let before = u64::from(row * width);
        bounds = bounds.with(&mesh.positions);
        document.write_at(positions.start + 12 * before, &mesh.positions)?;
        document.write_at(normals.start + 12 * before, &mesh.normals)?;
        Ok(document
            .write_at(tangents.start + 16 * before, &mesh.normals.into_iter().map(tangent).collect::<Vec<_>>())?)
    })?;

    let [across, down] = texel_centres(scene.grid);
    let coordinates = document.append(|out| {
        let row = |v: &f32| across.iter().map(|u| [*u, *v]).collect::<Vec<_>>();
        Ok(down.iter().try_for_each(|v| out.write_all(bytemuck::cast_slice(&row(v))))?)
    })?;
    let indices = document.append(|out| {
        let row = |row: u32| Mesh::cells(width, row).collect::<Vec<_>>();
        Ok((0..height - 1).try_for_each(|index| out.write_all(bytemuck::cast_slice(&row(index))))?)
    })?;
    let attributes = vec![
        document.positions(positions, bounds),
        (Semantic::Normals, document.accessor(normals, Data::Vertices(Type::Vec3))),
        (Semantic::Tangents, document.accessor(tangents, Data::Vertices(Type::Vec4))),
        (Semantic::TexCoords(0), document.accessor(coordinates, Data::Vertices(Type::Vec2))),
    ];
    Ok((Triangles { attributes, indices: Some(document.accessor(indices, Data::Indices)) }, bounds.min.y))
}
