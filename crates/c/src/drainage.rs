//! Drainage of a caller's own heights.

use isoterra_bindings::{cell_count, drain};

use crate::{
    error::{Status, guard},
    memory::{check_buffer, read_array},
};

/// Works out where the water goes on a grid of your own 16-bit heights, of up to 4,097 a side. The sea is below 8192.
///
/// Each array has `width` x `height` values, the north row first. `rain` may be NULL, and then 1 falls on each cell.
/// A direction is 0 for east, and 1 to 7 follow clockwise; 8 is an outlet. `flow` is the rain of a cell and of all
/// that drain through it, and `level` is the height to which water rises before it leaves.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_drain(
    heights: *const u16,
    rain: *const u8,
    width: u32,
    height: u32,
    directions: *mut u8,
    flow: *mut u32,
    level: *mut u16,
) -> Status {
    guard(|| {
        let cells = cell_count(width, height)?;
        check_buffer(directions, cells, "directions")?;
        check_buffer(flow, cells, "flow")?;
        check_buffer(level, cells, "level")?;
        let rain = if rain.is_null() { None } else { Some(unsafe { read_array(rain, cells, "rain") }?) };
        let drainage = drain(unsafe { read_array(heights, cells, "heights") }?, width, height, rain)?;
        unsafe {
            directions.copy_from_nonoverlapping(drainage.directions.as_ptr(), cells);
            flow.copy_from_nonoverlapping(drainage.flow.as_ptr(), cells);
            level.copy_from_nonoverlapping(drainage.level.as_ptr(), cells);
        }
        Ok(())
    })
}
