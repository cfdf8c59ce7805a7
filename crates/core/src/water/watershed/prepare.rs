//! The stages that make a world's watershed, in order.

use std::{
    fmt,
    pin::pin,
    task::{Context, Poll, Waker},
};

use super::{
    course::Course,
    difference::Difference,
    executor::Executor,
    hollows::{keep_basins, open_enclosed_seas},
    lakes::{Lake, Lakes, Standing},
    land::NodeTerrain,
    nodes::table,
    rivers::trace,
    sector::Unfolding,
    sediment::deposit,
    settings::WaterSettings,
    straits::{widen_straits, without_shoals},
};
use crate::{
    edit::table::EditTable,
    math::{fixed::ONE, hash::hash2},
    water::drainage::{
        erosion::{Erosion, powers},
        routes::Relief,
    },
};

/// In Q24. With more, the flow of the largest world would overflow.
const MOST_RAIN: i32 = 3 * ONE;

/// The lesser rivers are left out once there are this many points, so that the table fits a GPU's binding. Only the largest
/// worlds of recipes come near it.
const MOST_POINTS: usize = 600_000;

/// A world's eroded ground with its rivers and lakes.
pub struct Watershed {
    /// What samples read. `water/sampling/hydrology.rs` has its layout.
    pub table: Vec<i32>,
    pub rivers: Vec<Course>,
    pub lakes: Vec<Lake>,
    /// In a world without edits: the eroded ground before it had lakes, from which edited worlds start.
    pub(super) eroded: Option<NodeTerrain>,
    /// In such a world: what falls on each node, if its recipe says.
    pub(super) rain: Option<Vec<u8>>,
    /// In a world with edits and rivers: where its table differs from that of the world without them.
    pub difference: Option<Difference>,
    /// A hash of the edits that its erosion has worked on, which is 0 if there are none.
    pub erosion_hash: u64,
}

impl fmt::Debug for Watershed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Watershed({} rivers, {} lakes)", self.rivers.len(), self.lakes.len())
    }
}

/// The eroded ground of a grid, and what falls on each node if its recipe says.
async fn weathered<W: Executor>(
    executor: &mut W,
    settings: &WaterSettings,
    edits: Option<&EditTable>,
) -> Result<(NodeTerrain, Option<Vec<u8>>), W::Error> {
    let WaterSettings { grid, age, salt, .. } = *settings;
    let shape = grid.shape;
    let mut heights = executor.heights(&grid).await?;
    if let Some(edits) = edits {
        executor.apply_edits(edits, &grid, &mut heights).await;
    }
    let mut land = NodeTerrain::new(heights);
    let rain = executor.field(&grid, |recipe| recipe.rain).await.map(|rain| whole_drops(&rain, salt));
    let drain = async |executor: &mut W, heights: &[i32]| {
        executor.drain(&Relief { shape, heights, rain: rain.as_deref(), salt }).await
    };

    let floors = keep_basins(settings, &drain(executor, &land.heights).await?, &mut land);
    if age > 0 {
        let erosion = Erosion {
            shape,
            cell: grid.cell,
            heights: land.heights.clone(),
            floors,
            rain: rain.clone(),
            powers: powers(age, grid.cell),
            salt,
        };
        let mut eroded = executor.erode(&erosion).await?;
        if let Some(hardness) = executor.field(&grid, |recipe| recipe.hardness).await {
            for heights in [&mut eroded.bedrock, &mut eroded.heights] {
                resist(&erosion.heights, &hardness, heights);
            }
        }
        land.take_erosion(&grid, eroded);
        let routes = drain(executor, &land.heights).await?;
        deposit(settings, &routes, &erosion.floors, &mut land);
        executor.pause().await;
    }

    let raised = without_shoals(&grid, &land.heights);
    widen_straits(&grid, &drain(executor, &raised).await?, &raised, &mut land);
    Ok((land, rain))
}

/// `edits` are those that apply before the erosion.
pub(crate) async fn prepare<W: Executor>(
    executor: &mut W,
    settings: &WaterSettings,
    edits: Option<&EditTable>,
) -> Result<Watershed, W::Error> {
    let part = settings.eroded_part();
    let (mut land, mut rain) = weathered(executor, &part, edits).await?;
    if settings.symmetry().is_symmetric() {
        let unfolding = Unfolding::new(settings, &part.grid);
        (land, rain) = (unfolding.land(land), rain.map(|rain| unfolding.copied(&rain)));
    }
    let (shape, salt) = (settings.grid.shape, settings.salt);
    let mut routes = executor.drain(&Relief { shape, heights: &land.heights, rain: rain.as_deref(), salt }).await?;
    if settings.symmetry().is_symmetric() && open_enclosed_seas(settings, &routes, &mut land) {
        routes = executor.drain(&Relief { shape, heights: &land.heights, rain: rain.as_deref(), salt }).await?;
    }
    let eroded = Some(land.clone());
    let lakes = Lakes::fill(settings, &routes, &mut land, &|_| Standing::Natural);
    executor.pause().await;
    let rivers = trace(settings, &routes, &land.heights, &lakes, MOST_POINTS);
    executor.pause().await;
    let table = table(settings, &routes, (&land, &land.heights), &lakes, &rivers);
    let erosion_hash = edits.map_or(0, |edits| edits.hash_within([[i32::MIN; 2], [i32::MAX; 2]]));
    Ok(Watershed { table, rivers, lakes: lakes.all, eroded, rain, difference: None, erosion_hash })
}

/// Each node's Q24 rain as a whole number. It is rounded up or down by chance, so that a catchment's sum is true.
fn whole_drops(rain: &[i32], salt: u32) -> Vec<u8> {
    let drops = |(cell, rain): (i32, &i32)| (rain.clamp(&0, &MOST_RAIN) + (hash2(cell, -1, salt) >> 8) as i32) >> 24;
    (0..).zip(rain).map(|node| drops(node) as u8).collect()
}

/// Takes back the share of each node's erosion that its Q24 hardness says.
fn resist(before: &[i32], hardness: &[i32], heights: &mut [i32]) {
    for ((height, before), hardness) in heights.iter_mut().zip(before).zip(hardness) {
        *height += ((i64::from(before - *height) * i64::from(*hardness.clamp(&0, &ONE))) >> 24) as i32;
    }
}

/// Runs work that waits for nothing to its end.
pub(crate) fn at_once<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("work on the processor waits only for its pauses"),
    }
}
