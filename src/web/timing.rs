//! The page's two benchmarks, with their results in words.

use isoterra_render::graphics::Graphics;

use crate::{
    Backend, FillError, World,
    bench::{
        BenchError,
        fill::{Workload, time_fill},
        frames::{DEFAULT_FRAMES, Flight},
    },
    viewer::{jobs::Check, tasks::yield_to_frame},
};

async fn time_fills(world: &World, backends: &[Backend]) -> Result<String, BenchError> {
    let mut lines = Vec::new();
    for (what, workload) in
        [("Plain noise", Workload::fbm(2048, 2048)), ("The island’s heights", Workload::terrain(world, 1025, 1025))]
    {
        let (workload, mut expected) = (workload.map_err(FillError::from)?, None);
        lines.push(format!("{what}, {0} × {0} samples:", workload.grid.width()));
        for backend in backends {
            // A GPU's time is its wall time, which waiting on a timer would add to.
            let progress = async |_| {
                if !backend.is_gpu() {
                    yield_to_frame().await;
                }
                true
            };
            let timing = time_fill(backend, world, &workload, expected, progress).await?;
            expected = Some(timing.digest);
            lines.push(format!("    {backend}: {}", timing.describe()));
        }
    }
    lines.push("Every run made the same samples.".into());
    Ok(lines.join("\n"))
}

/// Times the generator on the CPU, and on the GPU if there is one.
pub(super) const GENERATION: Check = |model, _| {
    let world = model.shown[0].whole().clone();
    let backends: Vec<Backend> = model.devices.backends().collect();
    Box::pin(async move { time_fills(&world, &backends).await.map_err(|error| error.to_string()) })
};

/// Times a flight in the view that the page shows.
pub(super) const FRAMES: Check = |model, graphics| {
    let flight = Flight {
        world: model.shown[0].world.definition().clone(),
        size: model.panes()[0].size,
        quality: model.state.quality.unwrap_or_default(),
        map: model.is_map(),
        frames: DEFAULT_FRAMES,
    };
    let graphics = graphics.map(|graphics| Graphics { backend: model.shown[0].backend.clone(), ..graphics.clone() });
    Box::pin(async move {
        let graphics = graphics.ok_or("the frame benchmark needs WebGPU")?;
        let times = flight.fly(&graphics, |_| true).await.map_err(|error| error.to_string())?;
        Ok(flight.describe(&graphics, &times))
    })
};
