//! The viewer's long jobs: rivers, digests, facts, the files that it saves, and the parity check.

use std::pin::Pin;

use glam::DVec2;
use isoterra_backend::verify::Verifier;
use isoterra_core::search::Facts;
use isoterra_formats::{
    ExportError,
    metadata::Metadata,
    png::{Pixels, encode},
};
use isoterra_render::{graphics::Graphics, tiles::STEPS_PER_METRE};

use super::{
    model::Model,
    shown::Shown,
    tasks::{in_background, yield_to_frame},
};
use crate::{
    Backend, Cpu, Definition, Digest, FillError, Grid, Layer, Life, Position, Raster, Region, World, WorldFile,
};

const HEIGHTMAP_SIDE: u32 = 2049;

/// A PNG, a world file or a life that is ready to be saved.
pub(crate) struct File {
    pub name: String,
    pub bytes: Vec<u8>,
    /// JSON to save beside it, as an export has.
    pub metadata: Option<String>,
    /// What to add to the message that it was saved.
    pub details: String,
}

/// Starts a check, which ends with something to say: that it passed, or why it did not.
pub(crate) type Check = fn(&Model, Option<&Graphics>) -> Pin<Box<dyn Future<Output = Result<String, String>>>>;

/// Runs work on a backend: a GPU's on this thread, and any other's in the background.
async fn on_backend<T: Send + 'static>(backend: Backend, work: impl AsyncFnOnce(Backend) -> T + Send + 'static) -> T {
    match backend {
        Backend::Cpu(cpu) => in_background(async move || work(Backend::Cpu(cpu)).await).await,
        Backend::Reference => in_background(async move || work(Backend::Reference).await).await,
        gpu => work(gpu).await,
    }
}

/// Makes a world's rivers and erosion on the processor, which leaves the GPU free to draw.
pub(super) async fn prepare(world: World, cpu: Backend) {
    // Only a GPU can fail.
    _ = on_backend(cpu, async move |cpu| cpu.prepare_in_slices(&world, yield_to_frame).await).await;
}

pub(super) async fn digest(Shown { world, backend, .. }: Shown) -> Result<Digest, FillError> {
    yield_to_frame().await;
    on_backend(backend, async move |backend| backend.digest(&world).await).await
}

pub(super) async fn facts(world: World) -> Facts {
    yield_to_frame().await;
    in_background(async move || world.finished_facts()).await
}

pub(super) fn world_file(world: &Definition, has_draft: bool) -> File {
    let file = WorldFile::from(world.clone());
    // No code opens a world with images, and its own is long.
    let name = if world.has_images() { format!("{:.12}", world.id().to_string()) } else { world.code().to_string() };
    File {
        name: format!("isoterra-{name}.{}", file.extension()),
        bytes: file.to_bytes(),
        metadata: None,
        details: if has_draft { ". It has the recipe that runs, and not your draft of it" } else { "" }.into(),
    }
}

/// A life's save. A sped-up copy has run ahead of the clock, so it is saved as if it had reached its tick `now`.
pub(super) fn life_file(life: &Life, is_copy: bool, now: i64) -> File {
    let code = life.ecosystem().world().code();
    let (name, bytes, details) = if is_copy {
        (format!("{code}-copy.isolife"), life.at_instant(now).to_bytes(), ", which is the sped-up copy as it is now")
    } else {
        (format!("{code}.isolife"), life.to_bytes(), "")
    };
    File { name, bytes, metadata: None, details: details.into() }
}

/// Fills a grid for a file, a band at a time. If the GPU is lost meanwhile, the CPU finishes it.
pub(super) async fn fill(world: &World, backend: &Backend, grid: Grid, layer: Layer) -> Result<Raster, FillError> {
    let (world, mut backend) = (world.clone(), backend.clone());
    if let Backend::Gpu(gpu) = &mut backend {
        gpu.fallback = Some(Cpu::new());
    }
    on_backend(backend, async move |backend| backend.fill_in_slices(&world, &grid, layer, yield_to_frame).await).await
}

pub(super) async fn png(
    world: &World,
    what: &str,
    size: [u32; 2],
    pixels: Pixels,
    bytes: Vec<u8>,
) -> Result<File, ExportError> {
    let bytes = in_background(async move || encode(size.into(), pixels, &bytes)).await?;
    Ok(File { name: format!("isoterra-{}-{what}.png", world.code()), bytes, metadata: None, details: String::new() })
}

/// A layer of a world as a PNG, with `what` in its name.
pub(crate) async fn layer_png(
    world: &World,
    backend: &Backend,
    grid: Grid,
    layer: Layer,
    what: &str,
) -> Result<File, ExportError> {
    let raster = fill(world, backend, grid, layer).await?;
    png(world, what, [grid.width(), grid.height()], Pixels::of(layer)?, raster.bytes().into()).await
}

/// A grid from a north-west corner and an extent, both in position steps.
pub(super) fn grid_at(corner: DVec2, extent: DVec2, [width, height]: [u32; 2]) -> Result<Grid, FillError> {
    let corner = Position { x: corner.x as i32, y: corner.y as i32 };
    Ok(Grid::new(Region { corner, width: extent.x as u32, height: extent.y as u32 }, width, height)?)
}

/// The whole world, or in an endless world an island's worth around `focus`.
pub(super) async fn heightmap(shown: Shown, focus: DVec2) -> Result<File, ExportError> {
    let (world, backend) = (shown.whole().clone(), shown.backend);
    prepare(world.clone(), Backend::Cpu(Cpu::new())).await;
    let centre = if world.params().is_endless() { focus.round() * STEPS_PER_METRE } else { DVec2::ZERO };
    let extent = DVec2::splat(world.whole_region().width.into());
    let grid = grid_at(centre - extent / 2.0, extent, [HEIGHTMAP_SIDE; 2])?;
    let (east, south) = world.position_metres(grid.region().corner);
    let file = layer_png(&world, &backend, grid, Layer::Height, &format!("height_{east}_{south}")).await?;
    let details = format!(
        ", with its JSON. It is {} m wide from its north-west corner at {east}, {south}, and metres = (value − {}) × {}",
        extent.x * world.metres_per_step(),
        world.sea_level_u16(),
        world.metres_per_u16(),
    );
    let metadata = Metadata::of_file(&world, grid, Layer::Height).to_json(&format!("{}.json", file.name));
    Ok(File { metadata: Some(metadata), details, ..file })
}

/// The parity check, on the CPU and on the GPU if there is one.
pub(crate) const VERIFY: Check = |model, _| {
    let verifier = Verifier::new(model.devices.backends());
    Box::pin(async move {
        let outcomes = verifier.run_in_slices(yield_to_frame).await.outcomes;
        match outcomes.iter().find_map(|outcome| Some((&outcome.name, outcome.fault.as_ref()?))) {
            Some((name, fault)) => Err(format!("parity fails on {name}: {fault}")),
            None => {
                let names: Vec<&str> = outcomes.iter().map(|outcome| outcome.name.as_str()).collect();
                Ok(format!("parity holds: {} samples are identical on {}", outcomes[0].samples, names.join(", ")))
            }
        }
    })
};
