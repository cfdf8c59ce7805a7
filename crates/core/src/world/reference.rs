//! Fills a grid one position at a time. Every other backend must match this.

use super::{
    World,
    grid::Grid,
    layer::{Layer, Neighbourhood, layer_value},
    raster::Raster,
    source::Source,
    stages::{Spot, Want},
    units::Position,
};
use crate::{
    terrain::{config::FBM, noise::fbm_u16, site::ScalarSite},
    water::drainage::reference::Reference,
};

/// A grid's positions, row after row.
fn positions(grid: &Grid) -> impl Iterator<Item = Position> {
    grid.rows.positions().flat_map(|y| grid.columns.positions().map(move |x| Position { x, y }))
}

/// All that is known of each of a grid's positions.
pub fn spots(world: &World, grid: &Grid, want: Want) -> Vec<Spot<i32>> {
    spots_with(world, grid, want, None)
}

fn spots_with(world: &World, grid: &Grid, want: Want, value: Option<usize>) -> Vec<Spot<i32>> {
    world.prepare_by(Reference);
    let stages = &world.stages;
    positions(grid)
        .map(|Position { x, y }| {
            stages.evaluate_one(&mut ScalarSite { config: &stages.source.config, x, y }, want, value)
        })
        .collect()
}

/// The `fbm` layer.
pub(crate) fn fbm_values(source: &Source, grid: &Grid) -> impl Iterator<Item = i32> {
    positions(grid).map(|Position { x, y }| {
        let mut site = ScalarSite { config: &source.config, x, y };
        source.fold(&mut site);
        fbm_u16(source.config.seamless_fbm(&mut site, FBM))
    })
}

pub fn fill(world: &World, raster: &mut Raster) {
    let (grid, layer) = (*raster.grid(), raster.layer());
    let (border, bordered) = (layer.border() as usize, grid.grown(layer.border()));
    let values = raster.bytes_mut().chunks_exact_mut(layer.bytes_per_sample());
    let store = |bytes: &mut [u8], value: i32| bytes.copy_from_slice(&value.to_le_bytes()[..bytes.len()]);

    if layer == Layer::Fbm {
        values.zip(fbm_values(&world.stages.source, &grid)).for_each(|(bytes, value)| store(bytes, value));
        return;
    }
    let spots = spots_with(world, &bordered, layer.want(), world.stages.source.value_of(layer));
    if layer == Layer::Samples {
        values
            .zip(spots)
            .for_each(|(bytes, spot)| bytes.copy_from_slice(bytemuck::bytes_of(&[spot.height, spot.surface])));
        return;
    }
    let across: Vec<i32> = grid.columns.reciprocals().collect();
    let down: Vec<i32> = grid.rows.reciprocals().collect();
    let stride = bordered.width() as usize;
    for (index, bytes) in values.enumerate() {
        let (column, row) = (index % across.len(), index / across.len());
        let centre = (row + border) * stride + column + border;
        let neighbourhood = Neighbourhood {
            centre: spots[centre],
            west: spots[centre - border].height,
            east: spots[centre + border].height,
            north: spots[centre - border * stride].height,
            south: spots[centre + border * stride].height,
            reciprocal_x: across[column],
            reciprocal_y: down[row],
        };
        store(bytes, layer_value(layer, &world.stages.source.config, &neighbourhood));
    }
}
