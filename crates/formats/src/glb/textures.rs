//! The ground's material: a texture of its colour, and one of the relief that is finer than its triangles.

use std::io::{Seek, Write};

use glam::{Vec3, vec3};
use gltf_json::{
    Image, Index, Material, Texture,
    image::MimeType,
    material::NormalTexture,
    texture::{Info, Sampler, WrappingMode},
    validation::Checked::Valid,
};
use isoterra_backend::FillError;
use isoterra_core::{Grid, Layer};

use super::{
    document::{Document, material},
    scene::{Pass, Scene},
};
use crate::{
    ExportError, colour,
    png::{self, Pixels},
    rows::Rows,
    streamed::{Streamed, Watched, made},
};

/// A texture is finer than the mesh until it has about this many texels a side.
const SIDE: u32 = 2048;
const MOST_TEXELS_PER_CELL: u32 = 8;

fn texels_per_cell(grid: &Grid) -> u32 {
    let steps = grid.spacing().0.min(grid.spacing().1) as u32;
    (SIDE / (grid.width().max(grid.height()) - 1)).min(steps).clamp(1, MOST_TEXELS_PER_CELL)
}

fn texels(grid: &Grid, vertices: u32) -> u32 {
    (vertices - 1) * texels_per_cell(grid) + 1
}

/// The texture coordinates of each column and each row of vertices.
pub(super) fn texel_centres(grid: &Grid) -> [Vec<f32>; 2] {
    [grid.width(), grid.height()].map(|vertices| {
        let centre = |index: u32| ((index * texels_per_cell(grid)) as f32 + 0.5) / texels(grid, vertices) as f32;
        (0..vertices).map(centre).collect()
    })
}

// glam's `normalize` and `lerp` round otherwise, which would move texels of a scene that is exported again.
fn unit(vector: Vec3) -> Vec3 {
    vector / vector.length()
}

fn between(from: Vec3, to: Vec3, share: f32) -> Vec3 {
    from + (to - from) * share
}

/// Their axes are east, north and up.
fn next_normals(rows: &mut Streamed) -> Result<Vec<Vec3>, ExportError> {
    let decode = |&[east, north, up, _]: &[u8; 4]| vec3(east.into(), north.into(), up.into()) / 127.5 - 1.0;
    Ok(rows.next_row()?.as_chunks().0.iter().map(decode).collect())
}

/// A fine normal as RGBA, along the tangent, the bitangent and the normal that the vertices give.
fn tangent_space(fine: Vec3, normal: Vec3) -> [u8; 4] {
    let (fine, tangent) = (unit(fine), unit(vec3(normal.z, 0.0, -normal.x)));
    let [red, green, blue] =
        [tangent, normal.cross(tangent), normal].map(|axis| (fine.dot(axis) * 127.5 + 128.0) as u8);
    [red, green, blue, u8::MAX]
}

fn normal_rows(scene: &Scene, texture: &Grid) -> impl Rows + use<> {
    let [mut coarse, mut fine] =
        [scene.grid, texture].map(|grid| Streamed::new(scene.backend, scene.world, grid, Layer::Normal));
    let per_cell = texels_per_cell(scene.grid) as usize;
    // A texel lies after the vertex before its own, by a share of a cell that is 1 on a vertex.
    let locate = move |texel: usize| {
        (texel.div_ceil(per_cell), ((texel + per_cell - 1) % per_cell + 1) as f32 / per_cell as f32)
    };
    let (mut north, mut south, mut row, mut rows_read) = (Vec::new(), Vec::new(), 0, 0);
    made(move |texels| {
        let (vertex_row, down) = locate(row);
        if vertex_row == rows_read {
            let next = next_normals(&mut coarse)?;
            north = if row == 0 { next.clone() } else { std::mem::take(&mut south) };
            (south, rows_read) = (next, rows_read + 1);
        }
        row += 1;
        for (column, fine) in next_normals(&mut fine)?.into_iter().enumerate() {
            let (vertex, across) = locate(column);
            let along = |line: &[Vec3]| between(line[vertex.saturating_sub(1)], line[vertex], across);
            texels.extend(tangent_space(fine, unit(between(along(&north), along(&south), down))));
        }
        Ok(())
    })
}

pub(super) fn add_material(
    document: &mut Document<impl Write + Seek>,
    scene: &mut Scene,
) -> Result<Index<Material>, ExportError> {
    let size @ (width, height) = (texels(scene.grid, scene.grid.width()), texels(scene.grid, scene.grid.height()));
    let texture = Grid::new(scene.grid.region(), width, height).map_err(FillError::from)?;
    let clamped = Valid(WrappingMode::ClampToEdge);
    let sampler = Some(document.push(Sampler { wrap_s: clamped, wrap_t: clamped, ..Sampler::default() }));
    let mut add_texture = |scene: &mut Scene, name: &str, pass: Pass, rows: &mut dyn Rows| {
        let rows = &mut Watched::new(rows, |done| scene.report(pass, done, height));
        let run = document.append(|out| png::write(out, size, Pixels::Rgb, rows))?;
        let image = Image {
            name: Some(name.into()),
            buffer_view: Some(document.view(&run, None)),
            mime_type: Some(MimeType("image/png".into())),
            uri: None,
            extensions: None,
            extras: Default::default(),
        };
        let source = document.push(image);
        Ok::<_, ExportError>(document.push(Texture {
            source,
            sampler,
            name: None,
            extensions: None,
            extras: Default::default(),
        }))
    };
    let colours = add_texture(scene, "colour", Pass::Colours, &mut colour::rows(scene.backend, scene.world, &texture))?;
    let normals = add_texture(scene, "normal", Pass::Normals, &mut normal_rows(scene, &texture))?;
    let mut material = material("ground");
    material.pbr_metallic_roughness.base_color_texture =
        Some(Info { index: colours, tex_coord: 0, extensions: None, extras: Default::default() });
    material.normal_texture =
        Some(NormalTexture { index: normals, scale: 1.0, tex_coord: 0, extensions: None, extras: Default::default() });
    Ok(document.push(material))
}
