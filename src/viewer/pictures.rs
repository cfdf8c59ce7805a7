//! Save picture: what the view shows, with both halves of a comparison, as a PNG.

use glam::DVec2;
use isoterra_formats::{ExportError, png::Pixels};
use isoterra_render::{
    Offscreen,
    life::map_look::MapLook,
    tiles::{
        STEPS_PER_METRE,
        difference::{self, difference},
        map::{FINEST_SPACING, MapView},
    },
};

use super::{
    jobs::{File, fill, grid_at, png},
    model::Model,
    shown::Shown,
};
use crate::{FillError, Grid, Layer};

/// The size and the RGBA rows of the whole view, or of one half.
type Pane = ([u32; 2], Vec<u8>);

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
async fn map_pane(shown: &[Shown], look: Option<&MapLook>, view: MapView) -> Result<Pane, FillError> {
    let (size, steps_per_pixel) = (view.size.map(|side| side.max(2)), view.metres_per_pixel * STEPS_PER_METRE);
    let extent = DVec2::from(size.map(f64::from)) * steps_per_pixel;
    let corner = DVec2::from(view.centre) * STEPS_PER_METRE - extent / 2.0;
    let pixels = if steps_per_pixel >= FINEST_SPACING {
        map_pixels(shown, look, grid_at(corner, extent, size)?).await?
    } else {
        // Slopes between closer samples show the steps of the heights as stripes.
        let (start, cells) = ((corner / FINEST_SPACING).floor(), (extent / FINEST_SPACING).ceil() + 2.0);
        let grid = grid_at(start * FINEST_SPACING, cells * FINEST_SPACING, (cells.as_uvec2() + 1).into())?;
        let first = (corner + steps_per_pixel / 2.0) / FINEST_SPACING - start;
        enlarge(&map_pixels(shown, look, grid).await?, grid.width(), first, steps_per_pixel / FINEST_SPACING, size)
    };
    Ok((size, pixels))
}

/// Joins the panes as they lie on screen, and names the file after every world in them.
async fn save(shown: &[Shown], what: &str, panes: Vec<Pane>, is_stacked: bool) -> Result<File, ExportError> {
    let ([width, height], count) = (panes[0].0, panes.len() as u32);
    let (size, run) =
        if is_stacked { ([width, count * height], width * height) } else { ([count * width, height], width) };
    let runs = (0..panes[0].1.len()).step_by(4 * run as usize);
    let pixels =
        runs.flat_map(|start| panes.iter().flat_map(move |(_, own)| &own[start..][..4 * run as usize])).copied();
    let what = shown.get(1).map_or(what.into(), |other| format!("{what}-{}", other.world.code()));
    png(&shown[0].world, &what, size, Pixels::Rgb, pixels.collect()).await
}

pub(super) fn of_map(model: &Model) -> impl Future<Output = Result<File, ExportError>> + use<> {
    let (shown, panes, is_stacked) = (model.shown.clone(), model.panes(), model.is_stacked());
    let (look, view) = (model.living().map(|living| MapLook::new(&living)), model.rig.map(panes[0].size));
    async move {
        let mut drawn = Vec::new();
        for worlds in shown.chunks(shown.len() / panes.len()) {
            drawn.push(map_pane(worlds, look.as_ref(), view).await?);
        }
        save(&shown, if panes.len() < shown.len() { "difference" } else { "map" }, drawn, is_stacked).await
    }
}

/// `pictures` has one for each pane.
pub(super) fn of_landscape(
    model: &Model,
    pictures: Vec<Offscreen>,
) -> impl Future<Output = Result<File, ExportError>> + use<> {
    let (shown, is_stacked) = (model.shown.clone(), model.is_stacked());
    async move {
        let mut drawn = Vec::new();
        for picture in pictures {
            drawn.push((picture.size(), picture.read().await.map_err(FillError::from)?));
        }
        save(&shown, "view", drawn, is_stacked).await
    }
}
