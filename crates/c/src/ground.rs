//! The surface that a game collides with.

use std::mem::MaybeUninit;

use isoterra::Ground;

use crate::{
    error::{IsoterraStatus, guard, needed},
    memory::give,
    queries::{IsoterraPoint, IsoterraRegion},
    world::IsoterraWorld,
};

/// A world's triangles at one spacing. Make it once and keep it, since it caches up to 32 MiB of them.
pub struct IsoterraGround(pub(crate) Ground);

fn handle(ground: Ground) -> *mut IsoterraGround {
    Box::into_raw(Box::new(IsoterraGround(ground)))
}

/// The surface with a vertex at each multiple of `spacing` metres.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_new(
    world: Option<&IsoterraWorld>,
    spacing: f64,
    ground: Option<&mut MaybeUninit<*mut IsoterraGround>>,
) -> IsoterraStatus {
    guard(|| give(ground, "ground", || Ok(handle(Ground::new(&needed(world, "world")?.0, spacing)?))))
}

/// The surface that walkers are on. Its spacing is 1 m, at extents from 1,024 to 131,072 m.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_for_walkers(
    world: Option<&IsoterraWorld>,
    ground: Option<&mut MaybeUninit<*mut IsoterraGround>>,
) -> IsoterraStatus {
    guard(|| give(ground, "ground", || Ok(handle(Ground::for_walkers(&needed(world, "world")?.0)))))
}

/// Frees a ground. Its walkers go on working. NULL is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_free(ground: Option<Box<IsoterraGround>>) {
    drop(ground);
}

/// The height of the triangle at a place. A point at this height is never under the ground.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_height(
    ground: Option<&IsoterraGround>,
    x: f64,
    y: f64,
    height: Option<&mut MaybeUninit<f64>>,
) -> IsoterraStatus {
    guard(|| {
        let ground = &needed(ground, "ground")?.0;
        let world = ground.world();
        give(height, "height", || Ok(world.metres(ground.height(world.position(x, y)?))))
    })
}

/// The unit normal of the triangle at a place.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_normal(
    ground: Option<&IsoterraGround>,
    x: f64,
    y: f64,
    normal: Option<&mut MaybeUninit<IsoterraPoint>>,
) -> IsoterraStatus {
    guard(|| {
        let ground = &needed(ground, "ground")?.0;
        give(normal, "normal", || Ok(IsoterraPoint::of_normal(ground.normal(ground.world().position(x, y)?))))
    })
}

/// The depth of the sea, a lake or a river, or 0 on dry ground.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_water_depth(
    ground: Option<&IsoterraGround>,
    x: f64,
    y: f64,
    depth: Option<&mut MaybeUninit<f64>>,
) -> IsoterraStatus {
    guard(|| {
        let ground = &needed(ground, "ground")?.0;
        let world = ground.world();
        give(depth, "depth", || Ok(world.metres(ground.water_depth(world.position(x, y)?))))
    })
}

/// The least and the greatest height in a region, with all of its edges.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_height_range(
    ground: Option<&IsoterraGround>,
    region: Option<&IsoterraRegion>,
    low: Option<&mut MaybeUninit<f64>>,
    high: Option<&mut MaybeUninit<f64>>,
) -> IsoterraStatus {
    guard(|| {
        let ground = &needed(ground, "ground")?.0;
        let world = ground.world();
        let (low, high) = (needed(low, "low")?, needed(high, "high")?);
        let range = ground.height_range(needed(region, "region")?.within(world)?)?;
        low.write(world.metres(*range.start()));
        high.write(world.metres(*range.end()));
        Ok(())
    })
}

/// Where the straight way between two points first goes under the ground. If it never does, `has_hit` is
/// false and the hit's parts are NaN. Water and objects stop no ray.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_ground_raycast(
    ground: Option<&IsoterraGround>,
    from: Option<&IsoterraPoint>,
    to: Option<&IsoterraPoint>,
    has_hit: Option<&mut MaybeUninit<bool>>,
    hit: Option<&mut MaybeUninit<IsoterraPoint>>,
) -> IsoterraStatus {
    guard(|| {
        let ground = &needed(ground, "ground")?.0;
        let world = ground.world();
        let (from, to) = (needed(from, "from")?, needed(to, "to")?);
        let (has_hit, hit) = (needed(has_hit, "has_hit")?, needed(hit, "hit")?);
        let found = ground.raycast(world.point(from.x, from.y, from.z)?, world.point(to.x, to.y, to.z)?)?;
        has_hit.write(found.is_some());
        hit.write(found.map_or(IsoterraPoint::NOWHERE, |point| IsoterraPoint::of(world, point)));
        Ok(())
    })
}
