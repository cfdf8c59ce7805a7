//! Gives a world its watershed, on the processor or on a GPU.

use isoterra_core::{
    World,
    water::{
        drainage::solver::FlowSolver,
        watershed::executor::{Executor, OnCpu},
    },
};
#[cfg(feature = "gpu")]
use isoterra_gpu::{Gpu, GpuError, drainage::executor::OnGpu};

/// Gives a world its watershed, unless it has it or needs none.
async fn prepare_with<W: Executor>(world: &World, mut executor: W) -> Result<(), W::Error> {
    for stages in world.stages.base().into_iter().chain([&world.stages]) {
        // Laying a road can find the water too.
        stages.edit_table();
        if let Some(settings) = stages.pending() {
            // If another thread has finished first, its result is the same.
            _ = stages.watershed.set(stages.make_watershed(&mut executor, settings).await?);
        }
    }
    Ok(())
}

/// Prepares a world on the caller's thread.
pub(crate) async fn prepare_by(solver: impl FlowSolver, world: &World, pause: impl AsyncFn()) {
    let Ok(()) = prepare_with(world, OnCpu { solver, source: &world.stages.source, pause }).await;
}

/// Prepares a world on a GPU. If that fails and the GPU has a CPU to stand in for it, that one does.
#[cfg(feature = "gpu")]
pub(super) async fn prepare_on_gpu(gpu: &Gpu, world: &World, pause: impl AsyncFn()) -> Result<(), GpuError> {
    // For one world, a GPU saves less time than it takes to compile and check its kernels.
    if let Some(cpu) = gpu.contest.as_ref().and(gpu.fallback.as_ref()) {
        prepare_by(cpu.solver(), world, pause).await;
    } else if let Err(error) = prepare_with(world, OnGpu { gpu, world, pause: &pause }).await {
        prepare_by(gpu.fallback_for(error)?.solver(), world, pause).await;
    }
    Ok(())
}
