//! What the viewer asks of one world's ground: where a ray lands, and where a walk starts.
//!
//! Lengths are metres at the default extent, with y up.

use std::sync::OnceLock;

use glam::{DVec2, DVec3};
use isoterra_render::{
    scene::metres_per_view_metre,
    tiles::units::{HEIGHT_STEPS_PER_METRE, metres, place, position},
};

use crate::{Ground, Height, Point, Position, World};

/// The spacings that rays are cast at. A ray passes to the next as it gets further from the eye.
const SPACINGS: [f64; 6] = [0.25, 1.0, 4.0, 16.0, 64.0, 256.0];
/// A spacing serves up to this many times its own length from the eye, so a cell is a few pixels wide.
const CELLS_IN_REACH: f64 = 256.0;
/// A hit is looked for again at the next finer spacing, within this many cells of it.
const CELLS_TO_REFINE: f64 = 3.0;
const CACHE_BYTES: usize = 3 << 20;

#[derive(Debug)]
pub(crate) struct Surface {
    /// One for each of [`SPACINGS`].
    grounds: Vec<Ground>,
    pub for_walkers: Ground,
    spawn: OnceLock<Option<Position>>,
}

/// How far along a ray the ground is first hit between two distances, and the depth of the water there.
fn hit_between(ground: &Ground, from: DVec3, along: DVec3, distances: [f64; 2]) -> Option<(f64, f64)> {
    let [start, end] = distances.map(|distance| from + along * distance).map(|DVec3 { x, y, z }| Point {
        position: position(DVec2::new(x, z)),
        height: Height((y * HEIGHT_STEPS_PER_METRE) as i32),
    });
    let hit = ground.raycast(start, end).ok()??;
    let DVec2 { x, y } = place(hit.position);
    Some(((DVec3::new(x, metres(hit.height), y) - from).dot(along), metres(ground.water_depth(hit.position))))
}

impl Surface {
    pub fn new(world: &World) -> Self {
        let ground = |spacing: f64| Ground::new(world, spacing * metres_per_view_metre(world)).ok();
        Self {
            grounds: SPACINGS.into_iter().filter_map(ground).map(|it| it.with_cache_bytes(CACHE_BYTES)).collect(),
            for_walkers: Ground::for_walkers(world).with_cache_bytes(CACHE_BYTES),
            spawn: OnceLock::new(),
        }
    }

    /// That of another world, which keeps the tiles that are alike in both.
    pub fn for_world(&self, world: &World) -> Self {
        if world.params() != self.world().params() {
            return Self::new(world);
        }
        let grounds = self.grounds.iter().map(|ground| ground.for_world(world)).collect();
        Self { grounds, for_walkers: self.for_walkers.for_world(world), spawn: OnceLock::new() }
    }

    pub fn world(&self) -> &World {
        self.for_walkers.world()
    }

    pub fn spawn(&self) -> Option<Position> {
        *self.spawn.get_or_init(|| self.world().spawn())
    }

    /// Where a ray first meets the ground or the water, within 65 km. `along` is a unit vector.
    pub fn cast(&self, from: DVec3, along: DVec3) -> Option<DVec3> {
        let to_sea = if along.y < 0.0 { from.y / -along.y } else { f64::INFINITY };
        let mut near = 0.0;
        for (level, spacing) in SPACINGS.into_iter().enumerate().skip(1) {
            let far = to_sea.min(spacing * CELLS_IN_REACH);
            if let Some(rough @ (distance, _)) = hit_between(&self.grounds[level], from, along, [near, far]) {
                let around = [-CELLS_TO_REFINE, CELLS_TO_REFINE].map(|cells| (distance + cells * spacing).max(0.0));
                let (distance, depth) = hit_between(&self.grounds[level - 1], from, along, around).unwrap_or(rough);
                let under_water = if along.y < 0.0 { depth / -along.y } else { 0.0 };
                return Some(from + along * (distance - under_water).max(0.0));
            } else if far == to_sea {
                return Some(from + along * to_sea);
            }
            near = far;
        }
        None
    }
}
