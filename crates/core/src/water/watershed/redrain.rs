//! Makes the watershed of an edited world: the same erosion, with its lakes and rivers found again.
//!
//! It repeats the last stages of [`prepare`](super::prepare::prepare) on the edited heights, so
//! water that no edit affects is exactly where it was.

use super::{
    difference::Difference,
    executor::Executor,
    hollows::Hollow,
    lakes::{Lakes, SHALLOWEST, Standing},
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

/// `origin` is the watershed of the same settings without edits.
pub(crate) async fn redrain<W: Executor>(
    executor: &mut W,
    settings: &WaterSettings,
    origin: &Watershed,
    edits: &EditTable,
) -> Result<Watershed, W::Error> {
    let (grid, eroded) = (&settings.grid, origin.eroded.as_ref().expect("the origin has no edits"));
    let mut edited = eroded.heights.clone();
    executor.apply_edits(edits, grid, &mut edited).await;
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
    Ok(Watershed { table, rivers, lakes: lakes.all, eroded: None, rain: None, difference })
}
