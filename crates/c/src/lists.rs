//! A world's objects, rivers and lakes, as arrays.

use std::mem::MaybeUninit;

use isoterra::{Cpu, Lake, Object, Point, Region, River, RiverPoint};

use crate::{
    error::{IsoterraStatus, guard, needed},
    memory::give_array,
    queries::{IsoterraPoint, IsoterraRegion},
    world::IsoterraWorld,
};

/// A tree, a shrub or a boulder.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct IsoterraObject {
    /// Its own number within its world, for recording that it has been felled or mined.
    pub id: u64,
    /// Where it meets the ground.
    pub foot: IsoterraPoint,
    /// A plant's height or a boulder's width.
    pub size: f64,
    /// Degrees clockwise from north.
    pub yaw: u16,
    /// See `isoterra_kind_name`.
    pub kind: u8,
    /// Its class: 0 for a tree, 1 for a shrub and 2 for a rock.
    pub category: u8,
}

/// A point on a river's centre line.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct IsoterraRiverPoint {
    /// On the water's surface.
    pub at: IsoterraPoint,
    pub width: f64,
    /// The cells, of 256 square metres at the default extent, that drain through it.
    pub flow: u32,
    /// Its river's number, from 0.
    pub river: u32,
}

/// A point on a lake's shore.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct IsoterraShorePoint {
    /// On the water's surface.
    pub at: IsoterraPoint,
    /// Its lake's number, from 0.
    pub lake: u32,
    /// 0 on the lake's own shore, and from 1 on each of its islands.
    pub ring: u32,
}

/// The objects in a region, which may be NULL for the whole island. A region holds its west and north
/// edges only, so neighbours share nothing. One larger than an island of the default extent is refused.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_objects(
    world: Option<&IsoterraWorld>,
    region: Option<&IsoterraRegion>,
    objects: Option<&mut MaybeUninit<*mut IsoterraObject>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        let region = region.map_or(Ok(Region::ISLAND), |region| region.within(world))?;
        let convert = |object: &Object| IsoterraObject {
            id: object.id,
            foot: IsoterraPoint::of(world, Point { position: object.position, height: object.height }),
            size: world.size_metres(object),
            yaw: object.yaw,
            kind: object.kind as u8,
            category: object.kind.class() as u8,
        };
        give_array(objects, "objects", count, || Ok(Cpu::new().objects(world, region)?.iter().map(convert).collect()))
    })
}

/// The points of each river in turn, the largest river first. They run downstream, a few metres apart.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_rivers(
    world: Option<&IsoterraWorld>,
    points: Option<&mut MaybeUninit<*mut IsoterraRiverPoint>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        let convert = |(river, River { points, .. })| {
            points.into_iter().map(move |RiverPoint { position, level, width, flow, .. }| IsoterraRiverPoint {
                at: IsoterraPoint::of(world, Point { position, height: level }),
                width: f64::from(width) * world.metres_per_step(),
                flow,
                river,
            })
        };
        give_array(points, "points", count, || Ok((0..).zip(world.rivers()).flat_map(convert).collect()))
    })
}

/// The shores of each lake in turn. Each call traces them, which takes some tenths of a second.
#[unsafe(no_mangle)]
pub extern "C" fn isoterra_world_lakes(
    world: Option<&IsoterraWorld>,
    points: Option<&mut MaybeUninit<*mut IsoterraShorePoint>>,
    count: Option<&mut MaybeUninit<usize>>,
) -> IsoterraStatus {
    guard(|| {
        let world = &needed(world, "world")?.0;
        give_array(points, "points", count, || {
            let mut points = Vec::new();
            for (lake, Lake { level, rings, .. }) in (0..).zip(world.lakes()) {
                for (ring, positions) in (0..).zip(rings) {
                    let at = |position| IsoterraPoint::of(world, Point { position, height: level });
                    points.extend(positions.into_iter().map(|position| IsoterraShorePoint {
                        at: at(position),
                        lake,
                        ring,
                    }));
                }
            }
            Ok(points)
        })
    })
}
