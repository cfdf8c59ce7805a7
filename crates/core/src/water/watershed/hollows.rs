//! Finds the depressions of drained ground, and settles which are to be lagoons, basins or silt.

use super::{
    land::{INLET_DEPTH, NodeTerrain},
    node_grid::share,
    settings::WaterSettings,
};
use crate::{
    math::{fixed::height_mm, sorting::sort_by_rank},
    water::drainage::{cell::CellSize, routes::Routes, shape::Shape},
};

/// A basin has at least this many cells under its water, and is at least this deep.
const SMALLEST_BASIN: usize = 40;
const SHALLOWEST_BASIN: i32 = height_mm(2_500);
/// A basin that would flood more cells than this, 3 km², has its outlet cut lower.
const LARGEST_BASIN: usize = 12_000;
/// At `age` 100 an outlet is cut down by this for each cell of its basin's width, and by half its depth at most.
const OUTLET_CUT: i32 = height_mm(300);
/// However large it is, a basin keeps this much of its depth.
const KEPT_DEPTH: i32 = height_mm(9_000);
/// A pocket of this many cells of sea, behind a bar lower than this, is a lagoon.
const SMALLEST_LAGOON: usize = 150;
const HIGHEST_BAR: i32 = height_mm(5_000);
/// The bed of a pocket of sea that has no way out is raised to this.
pub(super) const LOWEST_BED: i32 = height_mm(300);
/// Around a basin the ground is kept at the water's level for this many cells. Beyond them it may
/// fall ever more steeply: by this much more with each cell.
const RIM_CELLS: i32 = 2;
const DAM_CURVE: i32 = height_mm(900);

/// Cells that lie together under the level at which their water spills.
pub(super) struct Hollow {
    pub cells: Vec<usize>,
    pub level: i32,
    /// The height of its lowest cell, and at least [`LOWEST_BED`].
    pub bottom: i32,
}

/// Every hollow, in the order of its first cell.
pub(super) fn hollows(routes: &Routes, heights: &[i32]) -> Vec<Hollow> {
    let mut is_unvisited: Vec<bool> = routes.level.iter().zip(heights).map(|(level, height)| level > height).collect();
    is_unvisited.iter_mut().zip(0..).for_each(|(is_under, cell)| *is_under &= !routes.is_outlet(cell));
    let (offsets, mut found) = (routes.shape.offsets(), Vec::new());
    for first in 0..heights.len() {
        if !std::mem::take(&mut is_unvisited[first]) {
            continue;
        }
        let (mut cells, mut done) = (vec![first], 0);
        while let Some(&cell) = cells.get(done) {
            let neighbours = (0..8).map(|direction| offsets.step(cell, direction));
            cells.extend(neighbours.filter(|next| std::mem::take(&mut is_unvisited[*next])));
            done += 1;
        }
        let bottom = cells.iter().fold(i32::MAX, |lowest, cell| lowest.min(heights[*cell])).max(LOWEST_BED);
        found.push(Hollow { cells, level: routes.level[first], bottom });
    }
    found
}

/// The level down to which erosion may drain a hollow, unless it may drain all of it.
fn kept_level(hollow: &Hollow, heights: &[i32], age: u32, size: CellSize) -> Option<i32> {
    let (depth, smallest) = (hollow.level - hollow.bottom, size.least(SMALLEST_BASIN));
    if hollow.cells.len() < smallest || depth < SHALLOWEST_BASIN {
        return None;
    }
    let mut sorted: Vec<i32> = hollow.cells.iter().map(|cell| heights[*cell]).collect();
    sort_by_rank(&mut sorted, |height| [(*height).into(), 0]);
    let cut = share((depth / 2).min(size.per_cell(OUTLET_CUT) * sorted.len().isqrt() as i32), age as i32, 100);
    let level = (hollow.level - cut).min(sorted.get(size.covering(LARGEST_BASIN)).copied().unwrap_or(i32::MAX));
    let least = (depth * 2 / 3).clamp(SHALLOWEST_BASIN, KEPT_DEPTH);
    Some(level.max(hollow.bottom + least)).filter(|level| sorted[smallest - 1] < *level)
}

/// A hollow's deepest cell, if it is a lagoon.
fn lagoon(settings: &WaterSettings, hollow: &Hollow, heights: &[i32]) -> Option<usize> {
    let sea = hollow.cells.iter().copied().filter(|cell| heights[*cell] < 0);
    let is_lagoon = hollow.level < HIGHEST_BAR && sea.clone().count() >= settings.grid.cell.least(SMALLEST_LAGOON);
    is_lagoon.then(|| sea.min_by_key(|cell| heights[*cell]))?
}

fn open_lagoon(settings: &WaterSettings, routes: &Routes, deepest: usize, land: &mut NodeTerrain) {
    let bar = routes.downstream(deepest).filter(|cell| land.heights[*cell] > -INLET_DEPTH / 2);
    land.cut_inlet(&settings.grid, bar.collect());
}

/// Opens the lagoons of a symmetric world that its sector, by itself, took for the open sea. It says whether there were any.
pub(super) fn open_enclosed_seas(settings: &WaterSettings, routes: &Routes, land: &mut NodeTerrain) -> bool {
    let is_enclosed = |cell: &usize| land.heights[*cell] < 0 && !routes.is_outlet(*cell);
    if (0..land.heights.len()).filter(is_enclosed).count() < settings.grid.cell.least(SMALLEST_LAGOON) {
        return false;
    }
    let lagoons: Vec<usize> =
        hollows(routes, &land.heights).iter().filter_map(|it| lagoon(settings, it, &land.heights)).collect();
    if lagoons.is_empty() {
        return false;
    }
    let before = land.heights.clone();
    lagoons.into_iter().for_each(|deepest| open_lagoon(settings, routes, deepest, land));
    for (cell, before) in before.into_iter().enumerate() {
        if land.heights[cell] != before {
            for image in settings.images(cell) {
                land.heights[image] = land.heights[image].min(land.heights[cell]);
                land.hide(image, land.burial[cell].into());
            }
        }
    }
    true
}

/// Opens the lagoons, fills the small hollows with silt, and gives the floors that keep erosion from draining the rest.
pub(super) fn keep_basins(settings: &WaterSettings, routes: &Routes, land: &mut NodeTerrain) -> Vec<i32> {
    let mut floors = vec![0; land.heights.len()];
    let (mut front, mut lagoons) = (Vec::new(), Vec::new());
    for hollow in hollows(routes, &land.heights) {
        if let Some(deepest) = lagoon(settings, &hollow, &land.heights) {
            lagoons.push(deepest);
            continue;
        }
        let kept = kept_level(&hollow, &land.heights, settings.age, settings.grid.cell);
        for &cell in &hollow.cells {
            let height = land.heights[cell];
            // Silt keeps a faint copy of what it buries, for water to follow. On a flat it would run straight.
            let silted = |top: i32| top - ((top - height) >> 6);
            match kept {
                Some(level) if height < level => {
                    land.fill_pit(&settings.grid, cell, silted(LOWEST_BED).max(0));
                    floors[cell] = level;
                    front.push(cell);
                }
                Some(_) => {}
                None => land.fill_pit(&settings.grid, cell, silted(hollow.level).max(0)),
            }
        }
    }
    lagoons.into_iter().for_each(|deepest| open_lagoon(settings, routes, deepest, land));
    add_dams(routes.shape, settings.grid.cell, front, &mut floors);
    floors
}

/// Spreads the floors of some cells outwards, ring by ring.
fn add_dams(shape: Shape, size: CellSize, mut front: Vec<usize>, floors: &mut [i32]) {
    let mut ring = 0;
    while !front.is_empty() {
        ring += 1;
        let (mut next_front, drop) = (Vec::new(), size.per_cell(size.per_cell(DAM_CURVE)) * (ring - RIM_CELLS).max(0));
        for (cell, floor) in front.iter().map(|cell| (*cell, floors[*cell])).collect::<Vec<_>>() {
            for (direction, next) in shape.neighbours(cell) {
                let floor = floor - if direction & 1 == 0 { drop } else { 2 * drop };
                if floor > floors[next] {
                    floors[next] = floor;
                    next_front.push(next);
                }
            }
        }
        sort_by_rank(&mut next_front, |cell| [*cell as i64, 0]);
        next_front.dedup();
        front = next_front;
    }
}
