//! Work that is too long for a frame: on a thread on the desktop, and in slices on the web.

use glam::DVec2;

use super::{model::Shown, rig::Rig};
use crate::{
    Backend, FillError, Grid, Layer, Position, Region, World,
    export::{
        ExportError,
        png::{Pixels, encode},
    },
    render::{Offscreen, tiles::STEPS_PER_METRE},
    verify::Verifier,
};

const HEIGHTMAP_SIDE: u32 = 2049;

/// A file's name and its bytes.
pub(crate) type File = (String, Vec<u8>);

#[cfg(not(target_arch = "wasm32"))]
pub(super) fn spawn(job: impl AsyncFnOnce() + Send + 'static) {
    std::thread::spawn(|| pollster::block_on(job()));
}

#[cfg(target_arch = "wasm32")]
pub(super) fn spawn(job: impl AsyncFnOnce() + 'static) {
    wasm_bindgen_futures::spawn_local(async { job().await });
}

/// Lets a page draw and take input.
pub(super) async fn breathe() {
    #[cfg(target_arch = "wasm32")]
    {
        let timer = js_sys::Promise::new(&mut |resolve, _| {
            _ = web_sys::window().map(|window| window.set_timeout_with_callback(&resolve))
        });
        _ = wasm_bindgen_futures::JsFuture::from(timer).await;
    }
}

fn name(world: &World, what: &str) -> String {
    format!("isoterra-{}-{what}.png", world.code())
}

/// A layer of a world as a PNG.
pub(crate) async fn layer_png(
    world: &World,
    backend: &Backend,
    grid: &Grid,
    layer: Layer,
) -> Result<File, ExportError> {
    let (mut fill, mut bytes) = (backend.bands(world, grid, layer), Vec::new());
    while let Some(band) = fill.next().await? {
        bytes.extend_from_slice(band.bytes());
        breathe().await;
    }
    Ok((name(world, layer.name()), encode((grid.width(), grid.height()), Pixels::of(layer)?, &bytes)?))
}

fn grid_around(centre: DVec2, metres: DVec2, [width, height]: [u32; 2]) -> Result<Grid, FillError> {
    // Far in, the map's pixels are closer than positions can be.
    let steps = (metres * STEPS_PER_METRE).max(DVec2::new(width.into(), height.into()));
    let corner = centre * STEPS_PER_METRE - steps / 2.0;
    Ok(Grid::new(
        Region {
            corner: Position { x: corner.x as i32, y: corner.y as i32 },
            width: steps.x as u32,
            height: steps.y as u32,
        },
        width,
        height,
    )?)
}

/// The island, or in an endless world an island's worth around the view.
pub(super) async fn heightmap(Shown { world, backend, .. }: Shown, rig: Rig) -> Result<File, ExportError> {
    let centre = if world.params().is_endless() { rig.focus.round() } else { DVec2::ZERO };
    let grid = grid_around(centre, DVec2::splat(16_384.0), [HEIGHTMAP_SIDE; 2])?;
    let (_, bytes) = layer_png(&world, &backend, &grid, Layer::Height).await?;
    // The name holds the north-west corner, so that `export --region` can make it again.
    let (east, south) = world.position_metres(grid.region().corner);
    Ok((name(&world, &format!("height_{east}_{south}")), bytes))
}

/// The map as it is framed on screen.
pub(super) async fn map_picture(
    Shown { world, backend, .. }: Shown,
    rig: Rig,
    size: [u32; 2],
) -> Result<File, ExportError> {
    let metres = DVec2::from(size.map(f64::from)) * rig.map(size).metres_per_pixel;
    layer_png(&world, &backend, &grid_around(rig.focus, metres, size)?, Layer::Map).await
}

pub(super) async fn landscape_picture(world: World, picture: Offscreen) -> Result<File, ExportError> {
    let pixels = picture.read().await.map_err(FillError::from)?;
    Ok((name(&world, "view"), encode(picture.size().into(), Pixels::Rgb, &pixels)?))
}

/// Runs the parity check, and says how it went.
pub(super) async fn verify(backends: Vec<Backend>) -> Result<String, String> {
    let mut verifier = Verifier::new(backends);
    while verifier.step().await {
        breathe().await;
    }
    let outcomes = verifier.run().await.outcomes;
    match outcomes.iter().find_map(|outcome| Some((&outcome.name, outcome.fault.as_ref()?))) {
        Some((name, fault)) => Err(format!("parity fails on {name}: {fault}")),
        None => {
            let names: Vec<&str> = outcomes.iter().map(|outcome| outcome.name.as_str()).collect();
            Ok(format!("parity holds: {} samples are identical on {}", outcomes[0].samples, names.join(", ")))
        }
    }
}
