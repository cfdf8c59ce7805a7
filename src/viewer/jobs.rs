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
use isoterra_render::{
    Offscreen,
    graphics::Graphics,
    life::map_look::MapLook,
    tiles::{
        STEPS_PER_METRE,
        difference::{self, difference},
        map::{FINEST_SPACING, MapView},
    },
};

use super::{
    model::Model,
    shown::Shown,
    tasks::{in_background, yield_to_frame},
};
use crate::{
    Backend, Cpu, Definition, Digest, FillError, Grid, Height, Layer, Position, Raster, Region, World, WorldFile,
};

const HEIGHTMAP_SIDE: u32 = 2049;

/// A PNG or a world file that is ready to be saved.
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
    in_background(async move || world.facts()).await
}

pub(super) fn world_file(world: &Definition) -> File {
    File {
        name: format!("isoterra-{}.json", world.code()),
        bytes: WorldFile::from(world.clone()).to_string().into(),
        metadata: None,
        details: String::new(),
    }
}

/// Fills a grid for a file, a band at a time. If the GPU is lost meanwhile, the CPU finishes it.
async fn fill(world: &World, backend: &Backend, grid: Grid, layer: Layer) -> Result<Raster, FillError> {
    let (world, mut backend) = (world.clone(), backend.clone());
    if let Backend::Gpu(gpu) = &mut backend {
        gpu.fallback = Some(Cpu::new());
    }
    on_backend(backend, async move |backend| backend.fill_in_slices(&world, &grid, layer, yield_to_frame).await).await
}

async fn png(world: &World, what: &str, size: [u32; 2], pixels: Pixels, bytes: Vec<u8>) -> Result<File, ExportError> {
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
fn grid_at(corner: DVec2, extent: DVec2, [width, height]: [u32; 2]) -> Result<Grid, FillError> {
    let corner = Position { x: corner.x as i32, y: corner.y as i32 };
    Ok(Grid::new(Region { corner, width: extent.x as u32, height: extent.y as u32 }, width, height)?)
}

/// The island, or in an endless world an island's worth around `focus`.
pub(super) async fn heightmap(shown: Shown, focus: DVec2) -> Result<File, ExportError> {
    let (world, backend) = (shown.whole().clone(), shown.backend);
    prepare(world.clone(), Backend::Cpu(Cpu::new())).await;
    let centre = if world.params().is_endless() { focus.round() * STEPS_PER_METRE } else { DVec2::ZERO };
    let extent = DVec2::splat(Position::ISLAND_STEPS.into());
    let grid = grid_at(centre - extent / 2.0, extent, [HEIGHTMAP_SIDE; 2])?;
    let (east, south) = world.position_metres(grid.region().corner);
    let file = layer_png(&world, &backend, grid, Layer::Height, &format!("height_{east}_{south}")).await?;
    let details = format!(
        ", with its JSON. It is {} m wide from its north-west corner at {east}, {south}, and metres = (value − {}) × {}",
        extent.x * world.metres_per_step(),
        Height::SEA_LEVEL_U16,
        world.metres_per_u16(),
    );
    let metadata = Metadata::of_file(&world, grid, Layer::Height).to_json(&format!("{}.json", file.name));
    Ok(File { metadata: Some(metadata), details, ..file })
}

/// RGBA pixels of one world's map, or of where two worlds differ.
async fn map_pixels(shown: &[Shown], look: Option<&MapLook>, grid: Grid) -> Result<Vec<u8>, FillError> {
    let layers = async |Shown { world, backend, .. }: &Shown| {
        let [first, second] = difference::LAYERS;
        Ok::<_, FillError>([fill(world, backend, grid, first).await?, fill(world, backend, grid, second).await?])
    };
    match shown {
        [a, b] => Ok(difference(&layers(a).await?, &layers(b).await?)),
        _ => {
            let mut pixels = fill(&shown[0].world, &shown[0].backend, grid, Layer::Map).await?.bytes().to_vec();
            if let Some(look) = look {
                look.paint(&grid, &mut pixels);
            }
            Ok(pixels)
        }
    }
}

/// Enlarges RGBA rows that are `width` pixels long, as the screen's filter does. The picture's
/// first pixel lies at `first` in them, and its pixels are `step` apart.
fn enlarge(pixels: &[u8], width: u32, first: DVec2, step: f64, [across, down]: [u32; 2]) -> Vec<u8> {
    let places =
        (0..down).flat_map(|row| (0..across).map(move |column| first + step * DVec2::new(column.into(), row.into())));
    let blend = |at: DVec2| {
        let (corner, share) = (at.floor().as_uvec2(), at.fract());
        [0, 1, 2, 3].map(|channel| {
            let value =
                |east, south| f64::from(pixels[4 * ((corner.y + south) * width + corner.x + east) as usize + channel]);
            let row = |south| value(0, south) + (value(1, south) - value(0, south)) * share.x;
            (row(0) + (row(1) - row(0)) * share.y).round() as u8
        })
    };
    places.flat_map(blend).collect()
}

/// The map as it is framed on screen: one world's, or the difference of two.
pub(super) async fn map_picture(shown: Vec<Shown>, look: Option<MapLook>, view: MapView) -> Result<File, ExportError> {
    let (size, steps_per_pixel) = (view.size.map(|side| side.max(2)), view.metres_per_pixel * STEPS_PER_METRE);
    let extent = DVec2::from(size.map(f64::from)) * steps_per_pixel;
    let corner = DVec2::from(view.centre) * STEPS_PER_METRE - extent / 2.0;
    let pixels = if steps_per_pixel >= FINEST_SPACING {
        map_pixels(&shown, look.as_ref(), grid_at(corner, extent, size)?).await?
    } else {
        // Slopes between closer samples show the steps of the heights as stripes.
        let (start, cells) = ((corner / FINEST_SPACING).floor(), (extent / FINEST_SPACING).ceil() + 2.0);
        let grid = grid_at(start * FINEST_SPACING, cells * FINEST_SPACING, (cells.as_uvec2() + 1).into())?;
        let first = (corner + steps_per_pixel / 2.0) / FINEST_SPACING - start;
        enlarge(
            &map_pixels(&shown, look.as_ref(), grid).await?,
            grid.width(),
            first,
            steps_per_pixel / FINEST_SPACING,
            size,
        )
    };
    let what = shown.get(1).map_or("map".into(), |other| format!("difference-{}", other.world.code()));
    png(&shown[0].world, &what, size, Pixels::Rgb, pixels).await
}

pub(super) async fn landscape_picture(world: World, picture: Offscreen) -> Result<File, ExportError> {
    let pixels = picture.read().await.map_err(FillError::from)?;
    png(&world, "view", picture.size(), Pixels::Rgb, pixels).await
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
