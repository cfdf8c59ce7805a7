//! A world's objects, scattered places, rivers and lakes, as arrays.

use std::mem::MaybeUninit;

use isoterra_bindings::{Lake, Object, Place, Point, Position, Region, RiverPoint, World};

use crate::{
    error::{Status, guard, needed},
    memory::give_array,
};

/// A point on a lake's shore.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct ShorePoint {
    /// On the water's surface.
    pub at: Point,
    /// Its lake's number, from 0.
    pub lake: u32,
    /// 0 on the lake's own shore, and from 1 on each of its islands.
    pub ring: u32,
}

fn shore_points(lakes: Vec<Lake>) -> Vec<ShorePoint> {
    let mut points = Vec::new();
    for (lake, Lake { level, rings }) in (0..).zip(lakes) {
        for (ring, positions) in (0..).zip(rings) {
            let point = |Position { x, y }| ShorePoint { at: Point { x, y, z: level }, lake, ring };
            points.extend(positions.into_iter().map(point));
        }
    }
    points
}

/// The objects in a region, which may be NULL for the whole island. A region holds its west and north
/// edges only, so neighbours share nothing. One larger than an island of the default extent is refused.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_objects(
    world: Option<&World>,
    region: Option<&Region>,
    objects: Option<&mut MaybeUninit<*mut Object>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(objects, "objects", count, || Ok(needed(world, "world")?.objects(region.copied())?)))
}

/// The radius of the trunk or the boulder that a walker goes round, from an object's kind and size. It is 0 for a shrub.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_solid_radius(kind: u32, size: f64) -> f64 {
    isoterra_bindings::solid_radius(kind, size)
}

/// Places for your own things, on land and at sea, at least `spacing` metres apart. Each `purpose` of your
/// choosing has its own. `region` may be NULL for the whole island. One with room for over 8 million is refused.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_scatter(
    world: Option<&World>,
    spacing: f64,
    purpose: u32,
    region: Option<&Region>,
    places: Option<&mut MaybeUninit<*mut Place>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        give_array(places, "places", count, || {
            Ok(needed(world, "world")?.scatter(spacing, purpose, region.copied())?)
        })
    })
}

/// The points of each river in turn, the largest river first. They run downstream, a few metres apart.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_rivers(
    world: Option<&World>,
    points: Option<&mut MaybeUninit<*mut RiverPoint>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let world = needed(world, "world")?;
        give_array(points, "points", count, || Ok(world.rivers().into_iter().flat_map(|river| river.points).collect()))
    })
}

/// What each river runs into: 0 for the sea, 1 for a lake, 2 for another river and 3 for the edge of the map.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_river_mouths(
    world: Option<&World>,
    mouths: Option<&mut MaybeUninit<*mut u8>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| {
        let world = needed(world, "world")?;
        give_array(mouths, "mouths", count, || Ok(world.rivers().iter().map(|river| river.mouth as u8).collect()))
    })
}

/// The shores of each lake in turn. Each call traces them, which takes some tenths of a second.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_lakes(
    world: Option<&World>,
    points: Option<&mut MaybeUninit<*mut ShorePoint>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> Status {
    guard(|| give_array(points, "points", count, || Ok(shore_points(needed(world, "world")?.lakes()))))
}
