//! Fills a tile of any terrain layer: first its samples, strip by strip, then the layer's values.

use fearless_simd::Simd;

use super::{
    strip::{Line, Strip},
    tile::{Tile, padded},
    vector::Vector,
};
use crate::world::{
    climate::surface,
    lane::Lane,
    layer::{Layer, Neighbourhood, layer_value},
    recipe::Recipe,
    terrain::ground,
};

/// A tile's samples with their border. Rows are `stride` apart.
#[derive(Default)]
pub(super) struct Planes {
    heights: Vec<i32>,
    surfaces: Vec<i32>,
    stride: usize,
}

/// Overwrites `planes`, and keeps only their allocations.
#[inline(always)]
pub(super) fn generate<S: Simd>(simd: S, recipe: &Recipe, tile: &Tile<'_>, planes: &mut Planes) {
    let (grid, lanes) = (tile.grid.grown(tile.layer.border()), Vector::<S>::LANES);
    let xs = padded(grid.columns.positions(), lanes);
    let lines: Vec<Line> = grid.rows.positions().map(|y| Line::new(recipe, y)).collect();
    planes.stride = xs.len();
    for plane in [&mut planes.heights, &mut planes.surfaces] {
        plane.clear();
        // The spare vector lets the last row's neighbours be loaded whole.
        plane.resize(xs.len() * lines.len() + lanes, 0);
    }
    for column in (0..xs.len()).step_by(lanes) {
        let mut strip = Strip::new(recipe, Vector::load(simd, &xs[column..]), &lines[0]);
        for (row, line) in lines.iter().enumerate() {
            strip.line = line;
            let (ground, at) = (ground(recipe, &mut strip), row * xs.len() + column);
            ground.height.store(&mut planes.heights[at..]);
            if tile.layer.needs_surface() {
                surface(recipe, &mut strip, &ground).store(&mut planes.surfaces[at..]);
            }
        }
    }
}

#[inline(always)]
pub(super) fn finish<S: Simd>(simd: S, planes: &Planes, tile: &mut Tile<'_>) {
    let (layer, border, lanes) = (tile.layer, tile.layer.border() as usize, Vector::<S>::LANES);
    let Planes { heights, surfaces, stride } = planes;
    let across = padded(tile.grid.columns.reciprocals(), lanes);
    let mut line = vec![0; across.len()];
    for (row, (down, out)) in tile.grid.rows.reciprocals().zip(&mut tile.rows).enumerate() {
        let start = (row + border) * stride + border;
        if layer == Layer::Samples {
            let samples = heights[start..].iter().zip(&surfaces[start..]);
            bytemuck::cast_slice_mut::<_, [i32; 2]>(out)
                .iter_mut()
                .zip(samples)
                .for_each(|(out, (height, surface))| *out = [*height, *surface]);
            continue;
        }
        for column in (0..across.len()).step_by(lanes) {
            let centre = start + column;
            let height = Vector::load(simd, &heights[centre..]);
            let neighbourhood = Neighbourhood {
                height,
                surface: Vector::load(simd, &surfaces[centre..]),
                west: Vector::load(simd, &heights[centre - border..]),
                east: Vector::load(simd, &heights[centre + border..]),
                north: Vector::load(simd, &heights[centre - border * stride..]),
                south: Vector::load(simd, &heights[centre + border * stride..]),
                reciprocal_x: Vector::load(simd, &across[column..]),
                reciprocal_y: height.splat(down),
            };
            layer_value(layer, &neighbourhood).store(&mut line[column..]);
        }
        match layer.bytes_per_sample() {
            1 => out.iter_mut().zip(&line).for_each(|(out, value)| *out = *value as u8),
            2 => bytemuck::cast_slice_mut::<_, u16>(out)
                .iter_mut()
                .zip(&line)
                .for_each(|(out, value)| *out = *value as u16),
            _ => out.copy_from_slice(&bytemuck::cast_slice(&line)[..out.len()]),
        }
    }
}
