//! Fills a grid one position at a time. Every other backend must match this.

use super::{
    World,
    layer::{Layer, Neighbourhood, layer_value},
    raster::Raster,
    units::{Position, Sample},
};
use crate::generator::{
    noise::{fbm, fbm_u16},
    recipe::FBM,
};

pub(crate) fn fill(world: &World, raster: &mut Raster) {
    let (grid, layer) = (*raster.grid(), raster.layer());
    let border = layer.border() as usize;
    let bordered = grid.grown(layer.border());
    let columns: Vec<i32> = bordered.columns.positions().collect();
    let positions = bordered.rows.positions().flat_map(|y| columns.iter().map(move |&x| Position { x, y }));
    let values = raster.bytes_mut().chunks_exact_mut(layer.bytes_per_sample());
    let store = |bytes: &mut [u8], value: i32| bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);

    if layer == Layer::Fbm {
        values
            .zip(positions)
            .for_each(|(bytes, at)| store(bytes, fbm_u16(fbm(&world.stages.recipe.octaves[FBM], at.x, at.y))));
        return;
    }
    let samples: Vec<Sample> = positions.map(|at| world.evaluate(at, layer.needs_surface())).collect();
    if layer == Layer::Samples {
        raster.bytes_mut().copy_from_slice(bytemuck::cast_slice(&samples));
        return;
    }
    let across: Vec<i32> = grid.columns.reciprocals().collect();
    let down: Vec<i32> = grid.rows.reciprocals().collect();
    for (index, bytes) in values.enumerate() {
        let (column, row) = (index % across.len(), index / across.len());
        let centre = (row + border) * columns.len() + column + border;
        let neighbourhood = Neighbourhood {
            height: samples[centre].height,
            surface: samples[centre].surface,
            west: samples[centre - border].height,
            east: samples[centre + border].height,
            north: samples[centre - border * columns.len()].height,
            south: samples[centre + border * columns.len()].height,
            reciprocal_x: across[column],
            reciprocal_y: down[row],
        };
        store(bytes, layer_value(layer, &neighbourhood));
    }
}
