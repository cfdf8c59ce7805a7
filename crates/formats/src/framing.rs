//! Works out an export's grid from whichever of a region, a size and a spacing were given.

use isoterra_core::{Grid, InputError, Position, Region, World};

const DEFAULT_SIDE: u32 = 1025;
/// To suit an engine, a side may lose this many hundredths of its samples. An island's margin of sea is wider.
const MOST_CROPPED_PERCENT: u32 = 3;

/// How closely a region is to be sampled.
#[derive(Clone, Copy, Debug)]
pub enum Density {
    /// So many samples across and down.
    Size(u32, u32),
    /// So many position steps between samples, which is more than zero.
    Spacing(f64),
    /// 1,025 samples on the longer side.
    Default,
}

/// The grid over a region, or over the whole world if there is none.
pub fn grid(world: &World, region: Option<Region>, density: Density) -> Result<Grid, InputError> {
    let (width, height) = match (density, region) {
        (Density::Spacing(steps), _) => {
            return Ok(spaced(region.unwrap_or(world.whole_region()), steps)?.suited_to(world));
        }
        (Density::Size(width, height), _) => (width, height),
        (Density::Default, None) => (DEFAULT_SIDE, DEFAULT_SIDE),
        (Density::Default, Some(region)) => {
            let longer = u64::from(region.width.max(region.height));
            let side =
                |span: u32| ((u64::from(span) * u64::from(DEFAULT_SIDE - 1) + longer / 2) / longer).max(1) as u32 + 1;
            (side(region.width), side(region.height))
        }
    };
    match region {
        Some(region) => Ok(Grid::new(region, width, height)?.suited_to(world)),
        None => world.whole_grid(width, height),
    }
}

/// Samples `steps` apart. The far edges move to the nearest whole sample.
fn spaced(region: Region, steps: f64) -> Result<Grid, InputError> {
    let axis = |span: u32| {
        let gaps = (f64::from(span) / steps).round();
        let samples = u32::try_from((gaps + 1.0) as u64).map_err(|_| InputError::grid_size((gaps + 1.0) as u64))?;
        Ok::<_, InputError>(((gaps * steps).round() as u32, samples))
    };
    let ((width, across), (height, down)) = (axis(region.width)?, axis(region.height)?);
    Grid::new(Region { width, height, ..region }, across, down)
}

/// The grid of samples `steps` apart whose sides are among `good_sides`, and are as near as can be to those
/// of `region`. A region keeps its north-west corner, and the whole world its centre.
pub fn fitted(world: &World, region: Option<Region>, steps: f64, good_sides: &[u32]) -> Result<Grid, InputError> {
    let natural = grid(world, region, Density::Spacing(steps))?;
    let fit = |side: u32| {
        let smaller = good_sides.iter().rfind(|good| **good <= side);
        let close = smaller.filter(|good| 100 * **good >= (100 - MOST_CROPPED_PERCENT) * side);
        close.or(good_sides.iter().find(|good| **good > side)).map_or(side, |good| *good)
    };
    let (width, height) = (fit(natural.width()), fit(natural.height()));
    if (width, height) == (natural.width(), natural.height()) {
        return Ok(natural);
    }
    let length = |gaps: u32| (f64::from(gaps) * steps).round();
    let centred = Position { x: -length(width / 2) as i32, y: -length(height / 2) as i32 };
    let corner = region.map_or(centred, |region| region.corner);
    Grid::new(Region { corner, width: length(width - 1) as u32, height: length(height - 1) as u32 }, width, height)
}
