//! Makes the watershed of an edited world: the same erosion, with its lakes and rivers found again.
//!
//! It repeats the last stages of [`prepare`](super::prepare::prepare) on the edited heights, so
//! water that no edit affects is exactly where it was.

use super::{
    course::FREEBOARD,
    difference::Difference,
    executor::Executor,
    hollows::Hollow,
    lakes::{AREA_BY_RIVERS, Lakes, SHALLOWEST, Standing},
    nodes::table,
    prepare::Watershed,
    rivers::{source_flow, trace},
    settings::WaterSettings,
};
use crate::{
    edit::table::EditTable,
    water::{drainage::routes::Relief, sampling::hydrology::Node},
};

/// A river fills a hollow that edits have made, if this many of its cells are as deep as a lake.
const SMALLEST_POND: usize = 4;
/// Edits can make rivers run over each other without end, so they stop at this many points times `rivers` + 10, unless
/// the world had nearly as many before. That is 18 times what `wild` has, and more than an island that is all one pad.
const MOST_POINTS: usize = 5_200;

/// Takes back each patch of edited nodes that moves no water: one that is smaller than a lake and beside no river or
/// lake, or is no deeper than a river's banks. It says whether any is left.
fn drop_idle_patches(settings: &WaterSettings, table: &[i32], eroded: &[i32], edited: &mut [i32]) -> bool {
    let smallest_lake = settings.grid.cell.least(AREA_BY_RIVERS) / settings.rivers as usize;
    let mut is_unvisited: Vec<bool> = eroded.iter().zip(&*edited).map(|(before, after)| before != after).collect();
    let mut is_any_left = false;
    for first in 0..edited.len() {
        if !std::mem::take(&mut is_unvisited[first]) {
            continue;
        }
        let (mut patch, mut done) = (vec![first], 0);
        while let Some(&cell) = patch.get(done) {
            let neighbours = settings.grid.shape.neighbours(cell).map(|(_, next)| next);
            patch.extend(neighbours.filter(|next| std::mem::take(&mut is_unvisited[*next])));
            done += 1;
        }
        let mut deep = patch.iter().filter(|cell| (edited[**cell] - eroded[**cell]).abs() > FREEBOARD).enumerate();
        if deep.any(|(count, cell)| count + 1 >= smallest_lake || Node::is_by_water(table, *cell)) {
            is_any_left = true;
        } else {
            patch.into_iter().for_each(|cell| edited[cell] = eroded[cell]);
        }
    }
    is_any_left
}

/// `origin` is the watershed of the same settings without these edits. With `spares_idle`, those that move no water are
/// left out, and `None` means that all were.
pub(crate) async fn redrain<W: Executor>(
    executor: &mut W,
    settings: &WaterSettings,
    origin: &Watershed,
    edits: &EditTable,
    spares_idle: bool,
) -> Result<Option<Watershed>, W::Error> {
    let (grid, eroded) = (&settings.grid, origin.eroded.as_ref().expect("the origin has no edits"));
    let mut edited = eroded.heights.clone();
    executor.apply_edits(edits, grid, &mut edited).await;
    if spares_idle && !drop_idle_patches(settings, &origin.table, &eroded.heights, &mut edited) {
        return Ok(None);
    }
    let rain = origin.rain.as_deref();
    let routes = executor.drain(&Relief { shape: grid.shape, heights: &edited, rain, salt: settings.salt }).await?;

    let mut land = eroded.clone();
    land.heights.copy_from_slice(&edited);
    land.dug = edited.iter().zip(&eroded.heights).map(|(after, before)| after < before).collect();
    // The origin's own pits are full of silt, so only a new one is deep by this measure.
    let depth = |hollow: &Hollow, cell: usize| {
        let settled = Node::ground_in(&origin.table, cell).0;
        let is_unsilted = settled == eroded.heights[cell];
        hollow.level - if is_unsilted { edited[cell] } else { edits.height(grid.position(cell), settled) }
    };
    let standing = |hollow: &Hollow| {
        if hollow
            .cells
            .iter()
            .filter(|cell| depth(hollow, **cell) >= SHALLOWEST)
            .nth(grid.cell.least(SMALLEST_POND) - 1)
            .is_none()
        {
            Standing::Natural
        } else if hollow.cells.iter().any(|cell| routes.flow[*cell] >= source_flow(settings)) {
            Standing::Fed
        } else {
            Standing::Open
        }
    };
    let lakes = Lakes::fill(settings, &routes, &mut land, &standing);
    executor.pause().await;
    let natural_points: usize = origin.rivers.iter().map(|river| river.points.len()).sum();
    let most_points = (MOST_POINTS * (settings.rivers as usize + 10)).max(natural_points + natural_points / 4);
    let rivers = trace(settings, &routes, &land.heights, &lakes, most_points);
    executor.pause().await;

    // Samples apply the edits themselves, so the nodes take only what silt and scour have changed.
    // Where an edit has dug they keep the origin's ground, since silt would undo it.
    let mut unedited = edited;
    for (cell, height) in unedited.iter_mut().enumerate() {
        if land.dug[cell] {
            let (settled, burial) = Node::ground_in(&origin.table, cell);
            (*height, land.burial[cell]) = (settled, burial);
        } else {
            *height = settings.scale.hold(eroded.heights[cell] + land.heights[cell] - *height);
        }
    }
    let table = table(settings, &routes, (&land, &unedited), &lakes, &rivers);
    executor.pause().await;
    let difference = Some(Difference::new(grid, &table, &origin.table));
    let erosion_hash = origin.erosion_hash;
    Ok(Some(Watershed { table, rivers, lakes: lakes.all, eroded: None, rain: None, difference, erosion_hash }))
}
