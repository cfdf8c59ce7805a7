//! The stages that make a world's watershed, in order.

use std::{
    fmt,
    pin::pin,
    task::{Context, Poll, Waker},
};

use super::{
    course::Course,
    difference::Difference,
    executor::Worker,
    hollows::keep_basins,
    lakes::{Lake, Lakes, Standing},
    land::Land,
    nodes::table,
    rivers::trace,
    sediment::deposit,
    settings::Plan,
    straits::{widen_straits, without_shoals},
};
use crate::water::drainage::{
    erosion::{Erosion, powers},
    routes::Relief,
};

/// A world's eroded ground with its rivers and lakes.
pub struct Watershed {
    /// What samples read. `src/water/table.rs` has its layout.
    pub table: Vec<i32>,
    pub rivers: Vec<Course>,
    pub lakes: Vec<Lake>,
    /// In a world without edits: the eroded ground before it had lakes, from which edited worlds start.
    pub(super) eroded: Option<Land>,
    /// In a world with edits and rivers: where its table differs from that of the world without them.
    pub difference: Option<Difference>,
}

impl fmt::Debug for Watershed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Watershed({} rivers, {} lakes)", self.rivers.len(), self.lakes.len())
    }
}

pub(crate) async fn prepare<W: Worker>(worker: &mut W, plan: &Plan) -> Result<Watershed, W::Error> {
    let Plan { plot, age, salt, .. } = *plan;
    let shape = plot.shape;
    let mut land = Land::new(worker.heights(&plot).await?);
    let drain =
        async |worker: &mut W, heights: &[i32]| worker.drain(&Relief { shape, heights, rain: None, salt }).await;

    let floors = keep_basins(plan, &drain(worker, &land.heights).await?, &mut land);
    if age > 0 {
        let erosion = Erosion { shape, heights: land.heights.clone(), floors, powers: powers(age), salt };
        land.take_erosion(&plot, worker.erode(&erosion).await?);
        let routes = drain(worker, &land.heights).await?;
        deposit(plan, &routes, &erosion.floors, &mut land);
        worker.pause().await;
    }

    let raised = without_shoals(&plot, &land.heights);
    widen_straits(&plot, &drain(worker, &raised).await?, &raised, &mut land);

    let (routes, eroded) = (drain(worker, &land.heights).await?, Some(land.clone()));
    let lakes = Lakes::fill(plan, &routes, &mut land, &|_| Standing::Natural);
    worker.pause().await;
    let rivers = trace(plan, &routes, &land.heights, &lakes);
    worker.pause().await;
    let table = table(plan, &routes, (&land, &land.heights), &lakes, &rivers);
    Ok(Watershed { table, rivers, lakes: lakes.all, eroded, difference: None })
}

/// Runs work that waits for nothing to its end.
pub(crate) fn at_once<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("work on the processor waits only for its pauses"),
    }
}
