//! Grids over a world, as layers and as meshes.

use std::{
    ffi::{c_char, c_void},
    mem::MaybeUninit,
};

use isoterra_bindings::{Grid, Position, Region, World};

use crate::{
    error::{Failure, Status, guard, needed},
    memory::{allocate, check_buffer, give, read_text},
};

/// Some of a grid's samples: the first column and row, and how many of each.
#[repr(C)]
pub struct Window {
    pub column: u32,
    pub row: u32,
    pub width: u32,
    pub height: u32,
}

/// Triangles in metres from `origin`. As in engines, x is east, y up and z south. One `isoterra_free` frees all of it.
#[repr(C)]
pub struct Mesh {
    /// The north-west corner.
    pub origin: Position,
    pub vertex_count: usize,
    pub triangle_count: usize,
    /// Three to a vertex.
    pub positions: *mut f32,
    /// Three to a vertex.
    pub normals: *mut f32,
    /// The y of the water over each vertex, or NaN where it is dry.
    pub water: *mut f32,
    /// Three to a triangle, counter-clockwise from above.
    pub indices: *mut u32,
    /// Three to a vertex, in sRGB.
    pub colours: *mut u8,
}

/// A mesh and its arrays, in one allocation.
pub(crate) fn new_mesh(mesh: &isoterra_bindings::Mesh) -> Result<*mut Mesh, Failure> {
    /// Copies items to `end`, and moves it past them.
    unsafe fn append<T: Copy>(end: &mut *mut u8, items: &[T]) -> *mut T {
        let start = end.cast::<T>();
        unsafe { start.copy_from_nonoverlapping(items.as_ptr(), items.len()) };
        *end = unsafe { end.add(size_of_val(items)) };
        start
    }
    let isoterra_bindings::Mesh { origin, positions, normals, colours, water, indices } = mesh;
    let words = positions.len() + normals.len() + water.len() + indices.len();
    let start = allocate(size_of::<Mesh>() + 4 * words + colours.len())?;
    // SAFETY: the allocation has room for all of it, and the bytes come last, so each array is aligned.
    unsafe {
        let end = &mut start.add(size_of::<Mesh>());
        start.cast::<Mesh>().write(Mesh {
            origin: *origin,
            vertex_count: water.len(),
            triangle_count: indices.len() / 3,
            positions: append(end, positions),
            normals: append(end, normals),
            water: append(end, water),
            indices: append(end, indices),
            colours: append(end, colours),
        });
    }
    Ok(start.cast())
}

unsafe fn fill(grid: &Grid, layer: *const c_char, buffer: *mut c_void, bytes: usize) -> Result<(), Failure> {
    let (layer, buffer) = (grid.layer(unsafe { read_text(layer, "layer") }?)?, buffer.cast::<u8>());
    check_buffer(buffer, bytes, "buffer")?;
    Ok(grid.fill_buffer(layer, unsafe { std::slice::from_raw_parts_mut(buffer, bytes) })?)
}

/// The bytes that a grid of a layer takes. A grid has 2 to 131,073 samples a side.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_fill_size(
    layer: *const c_char,
    width: u32,
    height: u32,
    bytes: Option<&mut MaybeUninit<u64>>,
) -> Status {
    guard(|| {
        give(bytes, "bytes", || {
            Ok(isoterra_bindings::fill_size(unsafe { read_text(layer, "layer") }?.parse()?, width, height)?)
        })
    })
}

/// The same for any layer of a world, with those of its recipe's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_fill_size(
    world: Option<&World>,
    layer: *const c_char,
    width: u32,
    height: u32,
    bytes: Option<&mut MaybeUninit<u64>>,
) -> Status {
    guard(|| {
        give(bytes, "bytes", || {
            let layer = needed(world, "world")?.layer(unsafe { read_text(layer, "layer") }?)?;
            Ok(isoterra_bindings::fill_size(layer, width, height)?)
        })
    })
}

/// Fills your buffer of `bytes` with a grid, north row first, on all of the processor's threads.
///
/// The samples reach all four edges of `region`, which may be NULL for the whole island. A sample is:
/// - a uint16_t in "height", "water" and "fbm"
/// - a uint8_t in "biome", "moisture", "temperature", "slope", "forest", "flow", "road", "passable" and a recipe's own layers
/// - four uint8_t in "map", "normal", "paint" and "splat"
/// - two int32_t in "samples", of which the first is the height in 256ths of a 16-bit step above the sea
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_fill(
    world: Option<&World>,
    layer: *const c_char,
    region: Option<&Region>,
    width: u32,
    height: u32,
    buffer: *mut c_void,
    bytes: usize,
) -> Status {
    guard(|| {
        let grid = needed(world, "world")?.grid(width, height, region.copied())?;
        unsafe { fill(&grid, layer, buffer, bytes) }
    })
}

/// `isoterra_world_fill` for only a window of the grid, so that a map larger than memory can be made in parts.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_fill_window(
    world: Option<&World>,
    layer: *const c_char,
    region: Option<&Region>,
    width: u32,
    height: u32,
    window: Option<&Window>,
    buffer: *mut c_void,
    bytes: usize,
) -> Status {
    guard(|| {
        let (whole, window) =
            (needed(world, "world")?.grid(width, height, region.copied())?, needed(window, "window")?);
        let grid = whole.window([window.column, window.row, window.width, window.height])?;
        unsafe { fill(&grid, layer, buffer, bytes) }
    })
}

/// A grid of up to 4,097 x 4,097 samples as triangles. `region` may be NULL for the whole island.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_mesh(
    world: Option<&World>,
    region: Option<&Region>,
    width: u32,
    height: u32,
    mesh: Option<&mut MaybeUninit<*mut Mesh>>,
) -> Status {
    guard(|| give(mesh, "mesh", || new_mesh(&needed(world, "world")?.grid(width, height, region.copied())?.mesh()?)))
}
