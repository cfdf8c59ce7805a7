//! A world's lakes as polygons.

use std::collections::BTreeMap;

use super::{
    World,
    grid::Grid,
    stages::{Spot, Want},
    units::{Height, Position},
};
use crate::{math::sorting::sort_by_rank, simd::fill::Cpu, surface::biome::Biome, water::watershed::lakes};

/// A shore is looked for on a lattice of this many points to a node, and then found to a sixteenth of their spacing.
/// With half as many, the straight lines between its points would leave out 0.16% of the water.
const SHORE_POINTS: i32 = 4;
const SHORE_HALVINGS: u32 = 4;
/// The rows of that lattice that are filled at once.
const BAND: u32 = 64;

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

type Ring = Vec<Position>;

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

/// Sorts the shores of one level into sheets with their islands, the largest first.
fn sheets(level: i32, mut rings: Vec<Ring>) -> Vec<Lake> {
    sort_by_rank(&mut rings, |ring| [-doubled_area(ring), 0]);
    let islands = rings.split_off(rings.partition_point(|ring| doubled_area(ring) > 0));
    let mut sheets: Vec<Lake> =
        rings.into_iter().map(|ring| Lake { level: Height(level), rings: vec![ring] }).collect();
    for island in islands {
        // A pool may lie on an island of a larger sheet, so an island belongs to the smallest one around it.
        if let Some(sheet) = sheets.iter_mut().rfind(|sheet| encloses(&sheet.rings[0], island[0])) {
            sheet.rings.push(island);
        }
    }
    sheets
}

/// A rectangle that holds whole sheets of water of one level.
struct Basin {
    level: i32,
    bounds: [[i32; 2]; 2],
}

impl Basin {
    /// A basin for each lake. Lakes of one level whose rectangles meet share one, so that no sheet is traced twice.
    fn all(lakes: &[lakes::Lake]) -> Vec<Self> {
        let mut basins: Vec<Self> = Vec::new();
        for lake in lakes {
            let mut basin = Self { level: lake.level, bounds: lake.bounds };
            while let Some(index) = basins.iter().position(|other| other.meets(&basin)) {
                let ([low, high], [other_low, other_high]) = (basin.bounds, basins.remove(index).bounds);
                basin.bounds = [[0, 1].map(|i| low[i].min(other_low[i])), [0, 1].map(|i| high[i].max(other_high[i]))];
            }
            basins.push(basin);
        }
        basins
    }

    fn meets(&self, other: &Self) -> bool {
        let ([low, high], [other_low, other_high]) = (self.bounds, other.bounds);
        self.level == other.level && (0..2).all(|axis| low[axis] <= other_high[axis] && high[axis] >= other_low[axis])
    }

    fn holds(&self, spot: &Spot<i32>) -> bool {
        let biome = spot.surface.to_le_bytes()[1];
        spot.depth > 0 && spot.height + spot.depth == self.level && biome == Biome::Lake.id()
    }

    /// Every line between its water and the rest, with the water on its left (marching squares).
    fn shores(&self, world: &World, spacing: i32) -> Vec<Ring> {
        let [low, high] = self.bounds;
        let [columns, rows] = [0, 1].map(|axis| (high[axis] - low[axis]) / spacing + 1);
        let first = low.map(|steps| steps / spacing);
        let lattice = Grid::of_multiples(spacing as u32, 1, first, [columns as u32, rows as u32]);
        let (cpu, mut wet) = (Cpu::new(), Vec::new());
        for top in (0..rows as u32).step_by(BAND as usize) {
            let band = lattice.part(0..columns as u32, top..(top + BAND).min(rows as u32));
            wet.extend(cpu.spots(world, &band, Want::Surface).iter().map(|spot| self.holds(spot)));
        }
        // All is dry beyond the rectangle, so every ring closes.
        let has_water = |[column, row]: [i32; 2]| {
            (0..columns).contains(&column) && (0..rows).contains(&row) && wet[(row * columns + column) as usize]
        };

        // A crossing is a wet point of the lattice and a dry one beside it. Each leads to the next.
        let mut next = BTreeMap::new();
        for [x, y] in (-1..rows).flat_map(|row| (-1..columns).map(move |column| [column, row])) {
            let corner = |index: usize| [[x, y], [x, y + 1], [x + 1, y + 1], [x + 1, y]][index % 4];
            for out in (0..4).filter(|index| has_water(corner(*index)) && !has_water(corner(index + 1))) {
                let back = (out + 2..).find(|index| has_water(corner(*index))).unwrap_or(out);
                next.insert([corner(out), corner(out + 1)], [corner(back), corner(back - 1)]);
            }
        }
        let position = |[column, row]: [i32; 2]| Position { x: low[0] + column * spacing, y: low[1] + row * spacing };
        let refine = |crossing: [[i32; 2]; 2]| {
            let middle = |[wet, dry]: [Position; 2]| Position { x: wet.x.midpoint(dry.x), y: wet.y.midpoint(dry.y) };
            middle((0..SHORE_HALVINGS).fold(crossing.map(position), |[wet, dry], _| {
                let between = middle([wet, dry]);
                if self.holds(&world.evaluate(between, Want::Surface)) { [between, dry] } else { [wet, between] }
            }))
        };
        let mut rings = Vec::new();
        while let Some((_, start)) = next.pop_first() {
            rings.push(std::iter::successors(Some(start), |crossing| next.remove(crossing)).map(refine).collect());
        }
        rings
    }
}

impl World {
    /// Every sheet of its lakes' water, down to the pools along their shores, the largest first. Each call traces them.
    pub fn lakes(&self) -> Vec<Lake> {
        let basins = self.stages.watershed().map(|watershed| Basin::all(&watershed.lakes)).unwrap_or_default();
        let spacing = self.stages.water_settings.map_or(0, |settings| settings.grid.cell.steps() / SHORE_POINTS);
        let mut lakes: Vec<Lake> =
            basins.iter().flat_map(|basin| sheets(basin.level, basin.shores(self, spacing))).collect();
        sort_by_rank(&mut lakes, |lake| [-doubled_area(&lake.rings[0]), 0]);
        lakes
    }
}
