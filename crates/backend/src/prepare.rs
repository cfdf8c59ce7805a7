//! Gives a world its watershed, on the processor or on a GPU.

use isoterra_core::{
    World,
    water::{
        drainage::solver::Method,
        watershed::executor::{OnProcessor, Worker},
    },
};
#[cfg(feature = "gpu")]
use isoterra_gpu::{Gpu, GpuError, drainage::executor::OnGpu};

/// Gives a world its watershed, unless it has it or needs none.
async fn prepare_with<W: Worker>(world: &World, mut worker: W) -> Result<(), W::Error> {
    for stages in [&world.without_edits().stages, &world.stages] {
        if let Some(plan) = stages.pending() {
            // If another thread has finished first, its result is the same.
            _ = stages.watershed.set(stages.make_watershed(&mut worker, plan).await?);
        }
    }
    Ok(())
}

/// Prepares a world on the caller's thread.
pub(crate) async fn prepare_by(method: impl Method, world: &World, pause: impl AsyncFn()) {
    let Ok(()) = prepare_with(world, OnProcessor { method, recipe: &world.stages.recipe, pause }).await;
}

/// Prepares a world on a GPU. If that fails and the GPU has a CPU to stand in for it, that one does.
#[cfg(feature = "gpu")]
pub(super) async fn prepare_on_gpu(gpu: &Gpu, world: &World, pause: impl AsyncFn()) -> Result<(), GpuError> {
    if let Err(error) = prepare_with(world, OnGpu { gpu, world, pause: &pause }).await {
        prepare_by(gpu.stand_in(error)?.twin(), world, pause).await;
    }
    Ok(())
}
