//! What a world says of one place.

use std::mem::MaybeUninit;

use isoterra_bindings::{Cover, Point, Sample, Slope, World};

use crate::{
    error::{Status, guard, needed},
    memory::give,
};

/// The height of the ground, or of the bed under water.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_height(
    world: Option<&World>,
    x: f64,
    y: f64,
    height: Option<&mut MaybeUninit<f64>>,
) -> Status {
    guard(|| give(height, "height", || Ok(needed(world, "world")?.height(x, y)?)))
}

/// The height, the water and the climate together.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_sample(
    world: Option<&World>,
    x: f64,
    y: f64,
    sample: Option<&mut MaybeUninit<Sample>>,
) -> Status {
    guard(|| give(sample, "sample", || Ok(needed(world, "world")?.sample(x, y)?)))
}

/// The ground's tilt, measured over a metre.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_slope(
    world: Option<&World>,
    x: f64,
    y: f64,
    slope: Option<&mut MaybeUninit<Slope>>,
) -> Status {
    guard(|| give(slope, "slope", || Ok(needed(world, "world")?.slope(x, y)?)))
}

/// The ground's unit normal, measured over a metre.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_normal(
    world: Option<&World>,
    x: f64,
    y: f64,
    normal: Option<&mut MaybeUninit<Point>>,
) -> Status {
    guard(|| give(normal, "normal", || Ok(needed(world, "world")?.normal(x, y)?)))
}

/// The values of the `paint` and `forest` layers.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_cover(
    world: Option<&World>,
    x: f64,
    y: f64,
    cover: Option<&mut MaybeUninit<Cover>>,
) -> Status {
    guard(|| give(cover, "cover", || Ok(needed(world, "world")?.cover(x, y)?)))
}

/// A dry, gentle place to start, the same for everyone. Its parts are NaN if the world has none.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_spawn(world: Option<&World>, spawn: Option<&mut MaybeUninit<Point>>) -> Status {
    guard(|| give(spawn, "spawn", || Ok(needed(world, "world")?.spawn().unwrap_or(Point::NOWHERE))))
}
