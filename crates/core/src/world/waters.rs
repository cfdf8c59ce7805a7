//! A world's rivers and lakes as lines and outlines.

use std::collections::BTreeMap;

use super::{
    World,
    stages::Want,
    units::{Height, Position},
};
use crate::{
    math::sorting::sort_by_rank,
    surface::biome::Biome,
    water::watershed::{course::Mouth, lakes},
};

/// A shore is looked for on a lattice of this many position steps, 8 m, and then found to 1 m.
const SHORE_SPACING: i32 = 1024;
const SHORE_HALVINGS: u32 = 3;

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

/// One level sheet of fresh water.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Lake {
    /// The water's surface.
    pub level: Height,
    /// The shore, and then the shore of each island. With north up, the first runs
    /// counter-clockwise and the rest clockwise. A ring does not repeat its first point.
    pub rings: Vec<Vec<Position>>,
}

/// Twice a ring's area, which is positive if it runs counter-clockwise with north up.
fn doubled_area(ring: &[Position]) -> i64 {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1));
    edges.map(|(a, b)| i64::from(b.x - a.x) * (i64::from(a.y) + i64::from(b.y))).sum()
}

fn encloses(ring: &[Position], at: Position) -> bool {
    let edges = ring.iter().zip(ring.iter().cycle().skip(1)).filter(|(a, b)| (a.y > at.y) != (b.y > at.y));
    let is_east = |(a, b): &(&Position, &Position)| {
        (i64::from(b.x - a.x) * i64::from(at.y - a.y) > i64::from(at.x - a.x) * i64::from(b.y - a.y)) == (b.y > a.y)
    };
    edges.filter(is_east).count() % 2 == 1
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

    /// Its lakes, about the largest first. Each call traces their shores, which takes some tenths of a second.
    pub fn lakes(&self) -> Vec<Lake> {
        let lakes = self.stages.watershed().into_iter().flat_map(|watershed| &watershed.lakes);
        lakes.filter_map(|lake| self.outline(lake)).collect()
    }

    /// The largest sheet of a lake's water, with its islands. Pools beside it are left out.
    fn outline(&self, lake: &lakes::Lake) -> Option<Lake> {
        let mut rings = self.shores(lake);
        sort_by_rank(&mut rings, |ring| [-doubled_area(ring), 0]);
        let (shore, others) = rings.split_first()?;
        let islands = others.iter().filter(|ring| doubled_area(ring) < 0 && encloses(shore, ring[0]));
        Some(Lake { level: Height(lake.level), rings: std::iter::once(shore).chain(islands).cloned().collect() })
    }

    /// Every line between a lake's water and the rest, with the water on its left (marching squares).
    fn shores(&self, lake: &lakes::Lake) -> Vec<Vec<Position>> {
        let is_wet = |at: Position| {
            let spot = self.evaluate(at, Want::Nothing);
            spot.depth > 0 && spot.height + spot.depth == lake.level && self.biome(at) == Biome::Lake
        };
        let [low, high] = lake.bounds;
        let [columns, rows] = [0, 1].map(|axis| (high[axis] - low[axis]) / SHORE_SPACING + 1);
        let position =
            |[column, row]: [i32; 2]| Position { x: low[0] + column * SHORE_SPACING, y: low[1] + row * SHORE_SPACING };
        let lattice = || (0..rows).flat_map(|row| (0..columns).map(move |column| [column, row]));
        let wet: Vec<bool> = lattice().map(|point| is_wet(position(point))).collect();
        let has_water = |[column, row]: [i32; 2]| wet[(row * columns + column) as usize];

        // A crossing is a wet point of the lattice and a dry one beside it. Each leads to the next.
        let mut next = BTreeMap::new();
        for [x, y] in lattice().filter(|[column, row]| column + 1 < columns && row + 1 < rows) {
            let corner = |index: usize| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]][index % 4];
            for out in (0..4).filter(|index| has_water(corner(*index)) && !has_water(corner(index + 1))) {
                let back = (out + 2..).find(|index| has_water(corner(*index))).unwrap_or(out);
                next.insert([corner(out), corner(out + 1)], [corner(back), corner(back - 1)]);
            }
        }
        let refine = |crossing: [[i32; 2]; 2]| {
            let middle = |[wet, dry]: [Position; 2]| Position { x: wet.x.midpoint(dry.x), y: wet.y.midpoint(dry.y) };
            middle((0..SHORE_HALVINGS).fold(crossing.map(position), |[wet, dry], _| {
                let between = middle([wet, dry]);
                if is_wet(between) { [between, dry] } else { [wet, between] }
            }))
        };
        let mut rings = Vec::new();
        while let Some((_, start)) = next.pop_first() {
            rings.push(std::iter::successors(Some(start), |crossing| next.remove(crossing)).map(refine).collect());
        }
        rings
    }
}
