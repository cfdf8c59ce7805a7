//! The stages that make a world's watershed, in order.

use std::{
    fmt,
    pin::pin,
    task::{Context, Poll, Waker},
};

use super::{
    course::Course,
    hollows::keep_basins,
    lakes::{Lake, Lakes},
    land::Land,
    nodes::table,
    plan::Plan,
    rivers::trace,
    sediment::deposit,
    straits::{widen_straits, without_shoals},
    worker::{OnProcessor, Worker},
};
use crate::{
    flow::{
        erosion::{Erosion, powers},
        method::Method,
        routes::Relief,
    },
    generator::recipe::Recipe,
};

/// A world's eroded ground with its rivers and lakes.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Watershed {
    /// What samples read. `src/water/table.rs` has its layout.
    pub table: Vec<i32>,
    pub rivers: Vec<Course>,
    pub lakes: Vec<Lake>,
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

    let routes = drain(worker, &land.heights).await?;
    let lakes = Lakes::fill(plan, &routes, &mut land);
    worker.pause().await;
    let rivers = trace(plan, &routes, &land.heights, &lakes);
    worker.pause().await;
    Ok(Watershed { table: table(plan, &routes, land, &lakes, &rivers), rivers, lakes: lakes.all })
}

/// Runs work that waits for nothing to its end.
pub(crate) fn at_once<T>(work: impl Future<Output = T>) -> T {
    match pin!(work).poll(&mut Context::from_waker(Waker::noop())) {
        Poll::Ready(result) => result,
        Poll::Pending => unreachable!("work on the processor waits only for its pauses"),
    }
}

/// [`prepare`] on the caller's thread, without a pause.
pub(crate) fn prepare_now(method: impl Method, recipe: &Recipe, plan: &Plan) -> Watershed {
    let Ok(watershed) = at_once(prepare(&mut OnProcessor { method, recipe, pause: async || () }, plan));
    watershed
}
