//! The layers, biomes and objects of a recipe's own.

use std::{ffi::c_char, mem::MaybeUninit};

use isoterra_bindings::World;

use crate::{
    error::{Status, guard, needed},
    memory::{give, new_text, read_text},
};

/// The value of one of a recipe's own layers, with 0 to 1 as 0 to 255.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn isoterra_world_mask(
    world: Option<&World>,
    layer: *const c_char,
    x: f64,
    y: f64,
    value: Option<&mut MaybeUninit<u8>>,
) -> Status {
    guard(|| give(value, "value", || Ok(needed(world, "world")?.mask(unsafe { read_text(layer, "layer") }?, x, y)?)))
}

fn nth(names: Vec<String>, index: u32) -> String {
    names.into_iter().nth(index as usize).unwrap_or_default()
}

/// The name of one of a world's biomes, with those of its recipe's own, which count from 32. It is empty if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_biome_name(
    world: Option<&World>,
    biome: u32,
    name: Option<&mut MaybeUninit<*mut c_char>>,
) -> Status {
    guard(|| give(name, "name", || new_text(nth(needed(world, "world")?.biome_names(), biome))))
}

/// The name of an object's `scatter`. It is empty if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_scatter_name(
    world: Option<&World>,
    scatter: u32,
    name: Option<&mut MaybeUninit<*mut c_char>>,
) -> Status {
    guard(|| give(name, "name", || new_text(nth(needed(world, "world")?.scatter_names(), scatter))))
}
