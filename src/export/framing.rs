//! Works out an export's grid from whichever of a region, a size and a spacing were given.

use super::engine::Engine;
use crate::{Grid, InputError, Region};

const DEFAULT_SIDE: u32 = 1025;

/// How closely a region is to be sampled.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Density {
    /// So many samples across and down.
    Size(u32, u32),
    /// So many position steps between samples, which is more than zero.
    Spacing(f64),
    /// The size that an engine likes for so many tiles a side.
    ForEngine(Engine, u32),
    /// 1,025 samples on the longer side.
    Default,
}

/// The grid over a region, or over the island if there is none.
pub(crate) fn grid(region: Option<Region>, density: Density) -> Result<Grid, InputError> {
    let (width, height) = match (density, region) {
        (Density::Spacing(steps), _) => return spaced(region.unwrap_or(Region::ISLAND), steps),
        (Density::Size(width, height), _) => (width, height),
        (Density::ForEngine(engine, tiles), _) => (engine.default_side(tiles), engine.default_side(tiles)),
        (Density::Default, None) => (DEFAULT_SIDE, DEFAULT_SIDE),
        (Density::Default, Some(region)) => {
            let longer = u64::from(region.width.max(region.height));
            let side =
                |span: u32| ((u64::from(span) * u64::from(DEFAULT_SIDE - 1) + longer / 2) / longer).max(1) as u32 + 1;
            (side(region.width), side(region.height))
        }
    };
    match region {
        Some(region) => Grid::new(region, width, height),
        None => Grid::island(width, height),
    }
}

/// Samples `steps` apart. The far edges move to the nearest whole sample.
fn spaced(region: Region, steps: f64) -> Result<Grid, InputError> {
    let axis = |span: u32| {
        let gaps = (f64::from(span) / steps).round();
        let samples =
            u32::try_from((gaps + 1.0) as u64).map_err(|_| InputError::GridSize { given: (gaps + 1.0) as u64 })?;
        Ok::<_, InputError>(((gaps * steps).round() as u32, samples))
    };
    let ((width, across), (height, down)) = (axis(region.width)?, axis(region.height)?);
    Grid::new(Region { width, height, ..region }, across, down)
}
