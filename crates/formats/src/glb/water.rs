//! The sea as one sheet, and lakes and rivers as a sheet over each cell that has a corner in them.

use std::{
    io::{Seek, Write},
    ops::Range,
};

use gltf_json::{Index, Node, material::AlphaMode, validation::Checked::Valid};
use isoterra_core::Mesh;

use super::{
    document::{Bounds, Document, Triangles, material, node},
    scene::{Pass, Scene},
};
use crate::ExportError;

/// Linear, with the opacity last.
const SEA: [f32; 4] = [0.015, 0.11, 0.2, 0.72];
const FRESH: [f32; 4] = [0.03, 0.13, 0.19, 0.8];

/// A vertex of the water's sheet, and whether the ground under it is wet.
type Corner = ([f32; 3], bool);

/// The two triangles between a north and a south edge, each from west to east.
fn quad([north_west, north_east]: [[f32; 3]; 2], [south_west, south_east]: [[f32; 3]; 2]) -> [[f32; 3]; 6] {
    [north_west, south_west, north_east, north_east, south_west, south_east]
}

/// The surface of a lake or a river at a vertex. The sea's is at 0, and has a sheet of its own.
fn fresh_level(row: &Mesh, column: usize) -> Option<f32> {
    row.water[column].filter(|level| *level > 0.0)
}

/// The sheet over `row`, which is one of the rows `around`. Over a dry vertex it stays as high as
/// the water beside it, so that the bank cuts it off, and comes down to ground that is lower than that.
fn corners(row: &Mesh, around: &[Mesh]) -> Vec<Corner> {
    let corner = |(column, &[x, ground, z]): (usize, &[f32; 3])| {
        let beside = column.saturating_sub(1)..row.positions.len().min(column + 2);
        let levels = around.iter().flat_map(|row| beside.clone().filter_map(|column| fresh_level(row, column)));
        let level = fresh_level(row, column);
        ([x, level.unwrap_or_else(|| levels.fold(0.0, f32::max).min(ground.max(0.0))), z], level.is_some())
    };
    row.positions.iter().enumerate().map(corner).collect()
}

/// The triangles between two rows. A run of cells at one level, as in a lake, is one quad.
fn strip(north: &[Corner], south: &[Corner]) -> Vec<[f32; 3]> {
    let cell = |column: usize| [north[column], north[column + 1], south[column], south[column + 1]];
    let is_level = |column: usize| cell(column).iter().all(|corner| corner.0[1] == north[column].0[1]);
    let wet: Vec<usize> = (0..north.len() - 1).filter(|column| cell(*column).iter().any(|corner| corner.1)).collect();
    let runs = wet.chunk_by(|&west, &east| west + 1 == east && is_level(west) && is_level(east));
    let edges = runs.map(|run| [run[0], run[run.len() - 1] + 1]);
    edges.flat_map(|ends| quad(ends.map(|end| north[end].0), ends.map(|end| south[end].0))).collect()
}

fn write_fresh_water(out: &mut impl Write, scene: &mut Scene, bounds: &mut Bounds) -> Result<(), ExportError> {
    let last = scene.grid.height() - 1;
    let (mut rows, mut north): (Vec<Mesh>, Vec<Corner>) = (Vec::new(), Vec::new());
    let mut advance = |south: Vec<Corner>| {
        let triangles = if north.is_empty() { Vec::new() } else { strip(&north, &south) };
        (north, *bounds) = (south, bounds.with(&triangles));
        out.write_all(bytemuck::cast_slice(&triangles))
    };
    scene.for_each_row(Pass::Water, |index, row| {
        // A row is finished once the one south of it is known.
        rows.drain(..rows.len().saturating_sub(2));
        rows.push(row);
        if let [.., before, _] = &rows[..] {
            advance(corners(before, &rows))?;
        }
        if index == last {
            advance(corners(&rows[rows.len() - 1], &rows[rows.len() - 2..]))?;
        }
        Ok(())
    })
}

fn add_sheet(
    document: &mut Document<impl Write + Seek>,
    name: &str,
    colour: [f32; 4],
    run: Range<u64>,
    bounds: Bounds,
) -> Index<Node> {
    let mut material = material(name);
    material.pbr_metallic_roughness.base_color_factor.0 = colour;
    material.pbr_metallic_roughness.roughness_factor.0 = 0.15;
    material.alpha_mode = Valid(AlphaMode::Blend);
    let material = document.push(material);
    let triangles = Triangles { attributes: vec![document.positions(run, bounds)], indices: None };
    let mesh = document.mesh(name, triangles, material);
    document.push(node(name, mesh))
}

/// Returns the nodes of whatever water there is.
pub(super) fn add(
    document: &mut Document<impl Write + Seek>,
    scene: &mut Scene,
    has_sea: bool,
) -> Result<Vec<Index<Node>>, ExportError> {
    let mut nodes = Vec::new();
    if has_sea {
        let [east, south] = scene.offset(scene.grid.position(scene.grid.width() - 1, scene.grid.height() - 1));
        let sheet = quad([[0.0; 3], [east, 0.0, 0.0]], [[0.0, 0.0, south], [east, 0.0, south]]);
        let run = document.append_all(&sheet)?;
        nodes.push(add_sheet(document, "sea", SEA, run, Bounds::EMPTY.with(&sheet)));
    }
    if scene.world.params().has_drainage() {
        let mut bounds = Bounds::EMPTY;
        let run = document.append(|out| write_fresh_water(out, scene, &mut bounds))?;
        if !run.is_empty() {
            nodes.push(add_sheet(document, "fresh water", FRESH, run, bounds));
        }
    }
    Ok(nodes)
}
