//! Fills a block of any terrain layer: first its samples, strip by strip, then the layer's values.

use fearless_simd::Simd;

use super::{
    block::{Block, padded},
    strip::{Line, Strip},
    vector::Vector,
};
use crate::{
    math::lane::Lane,
    world::{
        layer::{Layer, Neighbourhood, layer_value},
        stages::Stages,
    },
};

/// A block's samples with their border. Rows are `stride` apart.
#[derive(Default)]
pub(super) struct Planes {
    heights: Vec<i32>,
    surfaces: Vec<i32>,
    stride: usize,
}

/// Overwrites `planes`, and keeps only their allocations.
#[inline(always)]
pub(super) fn generate<S: Simd>(simd: S, stages: &Stages, block: &Block<'_>, planes: &mut Planes) {
    let (grid, lanes) = (block.grid.grown(block.layer.border()), Vector::<S>::LANES);
    let (recipe, with_surface) = (&stages.recipe, block.layer.needs_surface());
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
            let (height, surface) = stages.evaluate(&mut strip, with_surface);
            let at = row * xs.len() + column;
            height.store(&mut planes.heights[at..]);
            if with_surface {
                surface.store(&mut planes.surfaces[at..]);
            }
        }
    }
}

#[inline(always)]
pub(super) fn finish<S: Simd>(simd: S, planes: &Planes, block: &mut Block<'_>) {
    let (layer, border, lanes) = (block.layer, block.layer.border() as usize, Vector::<S>::LANES);
    let Planes { heights, surfaces, stride } = planes;
    let across = padded(block.grid.columns.reciprocals(), lanes);
    let mut line = vec![0; across.len()];
    for (row, (down, out)) in block.grid.rows.reciprocals().zip(&mut block.rows).enumerate() {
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
