//! Worlds with images, and the bytes that hold one.

use std::{ffi::c_char, mem::MaybeUninit};

use isoterra_bindings::{Array, World};

use crate::{
    error::{Failure, Status, guard, needed},
    memory::{give, give_array, handle, read_array, read_text},
};

/// One of a recipe's images.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Image {
    /// The name in its `image` statement.
    pub name: *const c_char,
    pub columns: u32,
    pub rows: u32,
    /// Metres, or for a mask shares from 0 to 1, with the north row first and NaN for a void.
    pub values: *const f32,
}

/// `isoterra_world_from_recipe` with `count` images, which are copied. The recipe "heightmap" takes "ground", and
/// "sketch" takes "drawing".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_from_images(
    seed: *const c_char,
    recipe: *const c_char,
    set: *const c_char,
    images: *const Image,
    count: usize,
    world: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    guard(|| {
        let (seed, recipe) = unsafe { (read_text(seed, "seed")?, read_text(recipe, "recipe")?) };
        let set = if set.is_null() { "" } else { unsafe { read_text(set, "set") }? };
        let array = |&Image { name, columns, rows, values }: &Image| {
            let samples = Array::sample_count(columns, rows)?;
            Ok::<_, Failure>(unsafe {
                Array { name: read_text(name, "name")?, columns, rows, values: read_array(values, samples, "values")? }
            })
        };
        let images = if count == 0 { &[] } else { unsafe { read_array(images, count, "images") }? };
        let arrays = images.iter().map(array).collect::<Result<Vec<_>, _>>()?;
        give(world, "world", || {
            Ok(handle(World::with_images(seed, [("recipe", recipe), ("set", set)], &arrays, None)?))
        })
    })
}

/// The world in the bytes of a .isoworld, or of a world file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_from_bytes(
    file: *const u8,
    bytes: usize,
    world: Option<&mut MaybeUninit<*mut World>>,
) -> Status {
    guard(|| give(world, "world", || Ok(handle(World::from_file(unsafe { read_array(file, bytes, "file") }?)?))))
}

/// Its .isoworld if it has images, and otherwise its world file.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_to_bytes(
    world: Option<&World>,
    file: Option<&mut MaybeUninit<*mut u8>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(file, "file", count, || Ok(needed(world, "world")?.to_bytes())))
}
