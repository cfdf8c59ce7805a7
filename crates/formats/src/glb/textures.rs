//! The ground's material: a texture of its colour, and one of the relief that is finer than its triangles.

use std::io::{Seek, Write};

use isoterra_backend::FillError;
use isoterra_core::{Grid, Layer};
use serde_json::json;

use super::{
    document::Document,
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
/// OpenGL's number for a sampler that does not repeat.
const CLAMP_TO_EDGE: u32 = 33071;

/// East, north and up.
type Vector = [f32; 3];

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

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn unit(vector: Vector) -> Vector {
    vector.map(|part| part / dot(vector, vector).sqrt())
}

fn between(from: Vector, to: Vector, share: f32) -> Vector {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn next_normals(rows: &mut Streamed) -> Result<Vec<Vector>, ExportError> {
    let decode = |&[east, north, up, _]: &[u8; 4]| [east, north, up].map(|part| f32::from(part) / 127.5 - 1.0);
    Ok(rows.next_row()?.as_chunks().0.iter().map(decode).collect())
}

/// A fine normal as RGBA, along the tangent, the bitangent and the normal that the vertices give.
fn tangent_space(fine: Vector, normal: Vector) -> [u8; 4] {
    let tangent = unit([normal[2], 0.0, -normal[0]]);
    let bitangent = [normal[1] * tangent[2], normal[2] * tangent[0] - normal[0] * tangent[2], -normal[1] * tangent[0]];
    let [red, green, blue] = [tangent, bitangent, normal].map(|axis| (dot(unit(fine), axis) * 127.5 + 128.0) as u8);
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
            let along = |line: &[Vector]| between(line[vertex.saturating_sub(1)], line[vertex], across);
            texels.extend(tangent_space(fine, unit(between(along(&north), along(&south), down))));
        }
        Ok(())
    })
}

/// Returns the material's index.
pub(super) fn add_material(
    document: &mut Document<impl Write + Seek>,
    scene: &mut Scene,
) -> Result<usize, ExportError> {
    let size @ (width, height) = (texels(scene.grid, scene.grid.width()), texels(scene.grid, scene.grid.height()));
    let texture = Grid::new(scene.grid.region(), width, height).map_err(FillError::from)?;
    let sampler = document.push("samplers", json!({ "wrapS": CLAMP_TO_EDGE, "wrapT": CLAMP_TO_EDGE }));
    let mut add_texture = |scene: &mut Scene, name: &str, pass: Pass, rows: &mut dyn Rows| {
        let rows = &mut Watched::new(rows, |done| scene.report(pass, done, height));
        let run = document.append(|out| png::write(out, size, Pixels::Rgb, rows))?;
        let view = document.view(&run);
        let source = document.push("images", json!({ "name": name, "bufferView": view, "mimeType": "image/png" }));
        let index = document.push("textures", json!({ "source": source, "sampler": sampler }));
        Ok::<_, ExportError>(json!({ "index": index }))
    };
    let colours = add_texture(scene, "colour", Pass::Colours, &mut colour::rows(scene.backend, scene.world, &texture))?;
    let normals = add_texture(scene, "normal", Pass::Normals, &mut normal_rows(scene, &texture))?;
    let material = json!({
        "name": "ground",
        "pbrMetallicRoughness": { "baseColorTexture": colours, "metallicFactor": 0 },
        "normalTexture": normals,
    });
    Ok(document.push("materials", material))
}
