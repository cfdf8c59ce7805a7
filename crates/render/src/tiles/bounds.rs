//! Estimates of heights from a few point queries, since tiles never come back from the GPU.

use std::collections::HashMap;

use glam::DVec2;
use isoterra_core::{
    Height, World,
    world::stages::{Spot, Want},
};

use super::{
    STEPS_PER_METRE, Tile,
    key::{TileKey, TileSource},
    units::{metres, position},
};

/// The cache starts again past this, so a long flight holds memory flat.
const MOST_ENTRIES: usize = 16_384;
/// Between samples the ground can stray by this slope, and by a cliff.
const STRAY_SLOPE: f64 = 2.0;
const STRAY_CLIFF: f64 = 60.0;
/// The most edits of one tile that are looked at.
const MOST_EDITS: usize = 256;
/// No light comes back from below this, so the floor's shape does not show.
const DARK_DEPTH: f64 = 200.0;

/// The height of the ground at a place, or of a river or a lake over it, in metres at the default extent.
pub fn ground(world: &World, east: f64, south: f64) -> f64 {
    let Spot { height, depth, .. } = world.evaluate(position(DVec2::new(east, south)), Want::Nothing);
    metres(Height(if depth > 0 && height + depth > 0 { height + depth } else { height }))
}

/// About how far a point is from the nearest ground or water.
pub fn clearance(world: &World, [east, up, south]: [f64; 3]) -> f64 {
    let below = (up - ground(world, east, south).max(0.0)).max(0.0);
    let around = (0..12).map(|index| {
        let (reach, (sin, cos)) = (
            below * if index % 2 == 0 { 0.3 } else { 0.6 },
            (f64::from(index) * std::f64::consts::FRAC_PI_6).sin_cos(),
        );
        reach.hypot((up - ground(world, east + reach * cos, south + reach * sin).max(0.0)).max(0.0))
    });
    around.fold(below, f64::min)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bounds {
    /// The least and greatest height in metres of the surface that is drawn, which is never below the sea's.
    pub low: f64,
    pub high: f64,
    /// Whether it is all deep sea, which finer tiles would not change.
    pub featureless: bool,
}

/// The places of a tile that are nearest to its latest edits, which may be too narrow for an even grid to find.
fn edited_places(world: &World, tile: Tile) -> Vec<[f64; 2]> {
    let (low, high) = tile.rectangle();
    let corners = [low, high].map(|corner| position(corner.into())).map(|at| [at.x, at.y]);
    let pieces = world.stages.edit_table().map_or(&[][..], |table| table.pieces());
    let starts = pieces.iter().rev().filter(|piece| piece.meets(corners)).map(|piece| piece.start);
    let nearest =
        |at: [i32; 2]| [0, 1].map(|axis| (f64::from(at[axis]) / STEPS_PER_METRE).clamp(low[axis], high[axis]));
    starts.take(MOST_EDITS).map(nearest).collect()
}

impl Bounds {
    pub fn estimate(world: &World, tile: Tile) -> Self {
        let (side, (corner, _)) = (Tile::side(tile.level), tile.rectangle());
        let gaps = if side >= 2048.0 { 4 } else { 2 };
        let gap = side / f64::from(gaps);
        let heights = (0..=gaps).flat_map(|row| {
            (0..=gaps)
                .map(move |column| ground(world, corner[0] + gap * f64::from(column), corner[1] + gap * f64::from(row)))
        });
        let edited = edited_places(world, tile).into_iter().map(|[east, south]| ground(world, east, south));
        let range = (f64::MAX, f64::MIN);
        let (low, high) = heights.chain(edited).fold(range, |(low, high), height| (low.min(height), high.max(height)));
        let stray = STRAY_SLOPE * gap + STRAY_CLIFF;
        Self {
            low: (low - stray).max(0.0),
            high: (high + stray).clamp(0.0, metres(*world.heights().end()).max(0.0).ceil()),
            featureless: gap <= 1024.0 && high < -DARK_DEPTH - gap / 16.0,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct BoundsCache(HashMap<TileKey, Bounds>);

impl BoundsCache {
    pub fn get(&mut self, source: TileSource<'_>, tile: Tile) -> Bounds {
        if self.0.len() >= MOST_ENTRIES {
            self.0.clear();
        }
        *self.0.entry(source.key(tile)).or_insert_with(|| Bounds::estimate(source.world, tile))
    }
}
