//! The surface that a game collides with.

use std::mem::MaybeUninit;

use isoterra_bindings::{Ground, Point, Region, World};

use crate::{
    error::{Status, guard, needed},
    grid::{Mesh, new_mesh},
    memory::{give, handle},
};

/// The surface with a vertex at each multiple of `spacing` metres.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_new(
    world: Option<&World>,
    spacing: f64,
    ground: Option<&mut MaybeUninit<*mut Ground>>,
) -> Status {
    guard(|| give(ground, "ground", || Ok(handle(needed(world, "world")?.ground(Some(spacing), None)?))))
}

/// The surface that walkers are on. Its spacing is 1 m, at extents from 1,024 to 131,072 m.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_for_walkers(
    world: Option<&World>,
    ground: Option<&mut MaybeUninit<*mut Ground>>,
) -> Status {
    guard(|| give(ground, "ground", || Ok(handle(needed(world, "world")?.ground(None, None)?))))
}

/// A new ground of the same surface, whose cache takes at most `bytes`. Allow 25 KB for each walker that is far
/// from the others.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_with_cache_bytes(
    ground: Option<&Ground>,
    bytes: usize,
    resized: Option<&mut MaybeUninit<*mut Ground>>,
) -> Status {
    guard(|| give(resized, "resized", || Ok(handle(needed(ground, "ground")?.with_cache_bytes(bytes)))))
}

/// A new ground of the same spacing for another world, such as this one's after a dig. The two share a cache, and so
/// every tile that is alike in both.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_for_world(
    ground: Option<&Ground>,
    world: Option<&World>,
    successor: Option<&mut MaybeUninit<*mut Ground>>,
) -> Status {
    guard(|| give(successor, "successor", || Ok(handle(needed(ground, "ground")?.for_world(needed(world, "world")?)))))
}

/// Frees a ground. Its walkers go on working. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_free(ground: Option<Box<Ground>>) {
    drop(ground);
}

/// The metres between its vertices.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_spacing(ground: Option<&Ground>, spacing: Option<&mut MaybeUninit<f64>>) -> Status {
    guard(|| give(spacing, "spacing", || Ok(needed(ground, "ground")?.spacing())))
}

/// The height of the triangle at a place. A point at this height is never under the ground.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_height(
    ground: Option<&Ground>,
    x: f64,
    y: f64,
    height: Option<&mut MaybeUninit<f64>>,
) -> Status {
    guard(|| give(height, "height", || Ok(needed(ground, "ground")?.height(x, y)?)))
}

/// The unit normal of the triangle at a place.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_normal(
    ground: Option<&Ground>,
    x: f64,
    y: f64,
    normal: Option<&mut MaybeUninit<Point>>,
) -> Status {
    guard(|| give(normal, "normal", || Ok(needed(ground, "ground")?.normal(x, y)?)))
}

/// The depth of the sea, a lake or a river, or 0 on dry ground.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_water_depth(
    ground: Option<&Ground>,
    x: f64,
    y: f64,
    depth: Option<&mut MaybeUninit<f64>>,
) -> Status {
    guard(|| give(depth, "depth", || Ok(needed(ground, "ground")?.water_depth(x, y)?)))
}

/// The least and the greatest height in a region, with all of its edges.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_height_range(
    ground: Option<&Ground>,
    region: Option<&Region>,
    low: Option<&mut MaybeUninit<f64>>,
    high: Option<&mut MaybeUninit<f64>>,
) -> Status {
    guard(|| {
        let (low, high) = (needed(low, "low")?, needed(high, "high")?);
        let [least, greatest] = needed(ground, "ground")?.height_range(*needed(region, "region")?)?;
        low.write(least);
        high.write(greatest);
        Ok(())
    })
}

/// The very triangles that cover a region, for a physics engine.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_mesh(
    ground: Option<&Ground>,
    region: Option<&Region>,
    mesh: Option<&mut MaybeUninit<*mut Mesh>>,
) -> Status {
    guard(|| give(mesh, "mesh", || new_mesh(&needed(ground, "ground")?.mesh(*needed(region, "region")?)?)))
}

/// Where the straight way between two points first goes under the ground. If it never does, `has_hit` is
/// false and the hit's parts are NaN. Water and objects stop no ray.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_raycast(
    ground: Option<&Ground>,
    from: Option<&Point>,
    to: Option<&Point>,
    has_hit: Option<&mut MaybeUninit<bool>>,
    hit: Option<&mut MaybeUninit<Point>>,
) -> Status {
    guard(|| {
        let (has_hit, hit) = (needed(has_hit, "has_hit")?, needed(hit, "hit")?);
        let found = needed(ground, "ground")?.raycast(*needed(from, "from")?, *needed(to, "to")?)?;
        has_hit.write(found.is_some());
        hit.write(found.unwrap_or(Point::NOWHERE));
        Ok(())
    })
}

/// Whether no ground lies between two points. It is the same in both directions.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_line_of_sight(
    ground: Option<&Ground>,
    a: Option<&Point>,
    b: Option<&Point>,
    is_clear: Option<&mut MaybeUninit<bool>>,
) -> Status {
    guard(|| {
        let (a, b) = (*needed(a, "a")?, *needed(b, "b")?);
        give(is_clear, "is_clear", || Ok(needed(ground, "ground")?.line_of_sight(a, b)?))
    })
}
