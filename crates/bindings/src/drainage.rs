//! Drainage of a caller's own 16-bit heights.

use isoterra_core::{Cpu, Height, Heightmap, InputError};

/// A value of each for every cell, the north row first.
#[derive(Clone, Debug)]
pub struct Drainage {
    /// 0 is east, 1 to 7 follow clockwise, and 8 is an outlet.
    pub directions: Vec<u8>,
    /// The rain of a cell and of all that drain through it.
    pub flow: Vec<u32>,
    /// The height to which water rises before it leaves.
    pub level: Vec<u16>,
}

/// The cells of a grid, unless it is too large to drain.
pub fn cell_count(width: u32, height: u32) -> Result<usize, InputError> {
    Heightmap::check_size(width, height)?;
    Ok(width as usize * height as usize)
}

/// Without `rain`, 1 falls on each cell.
pub fn drain(heights: &[u16], width: u32, height: u32, rain: Option<&[u8]>) -> Result<Drainage, InputError> {
    let mut heightmap = Heightmap::new(width, height, heights.iter().copied().map(Height::from_u16))?;
    if let Some(rain) = rain {
        heightmap = heightmap.with_rain(rain.to_vec())?;
    }
    let drainage = Cpu::new().drain(&heightmap);
    let level = drainage.levels().map(Height::to_u16).collect();
    Ok(Drainage { directions: drainage.0.directions, flow: drainage.0.flow, level })
}
