//! A world's rivers as lines.

use super::{
    World,
    units::{Height, Position},
};
use crate::water::watershed::course::Mouth;

/// A point on a river's centre line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RiverPoint {
    /// Where it lies.
    pub position: Position,
    /// The water's surface.
    pub level: Height,
    /// The water's width in position steps.
    pub width: u32,
    /// The ground that drains through it, in cells of 2,048 position steps a side (256 m²).
    pub flow: u32,
}

/// One river, from a spring, a lake or a fork to the first water that it meets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct River {
    /// At least two, running downstream, a few metres apart. The level never rises.
    pub points: Vec<RiverPoint>,
    /// What it runs into.
    pub mouth: Mouth,
}

impl World {
    /// Its rivers, the largest first, each followed by the branches of its delta. A river comes before those that join it.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::{Preset, Seed, World};
    ///
    /// let world = World::new(Seed(7), Preset::Wild);
    /// let river = &world.rivers()[0];
    /// let middle = river.points[river.points.len() / 2];
    /// assert!(world.biome(middle.position).is_fresh_water());
    /// assert!(world.water(middle.position) > Some(world.height(middle.position)));
    /// ```
    pub fn rivers(&self) -> Vec<River> {
        let courses = self.stages.watershed().into_iter().flat_map(|watershed| &watershed.rivers);
        let river = |course: &crate::water::watershed::course::Course| {
            let points = course.points.iter().map(|point| RiverPoint {
                position: Position { x: point.at[0], y: point.at[1] },
                level: Height(point.level),
                width: 2 * point.half_width as u32,
                flow: point.flow as u32,
            });
            River { points: points.collect(), mouth: course.mouth }
        };
        courses.map(river).collect()
    }
}
