//! `Relief`: a square grid of the ground, coloured and lit.

use std::{num::NonZeroUsize, ops::Range};

use glam::{IVec2, Vec2, Vec3};
use isoterra::{Biome, Cpu, Grid, Height, Kind, Layer, Sample, World};

use super::{
    light::{SUN, chances, lit},
    ranges::NEAR,
    tree::{Tree, colour_of},
};
use crate::place::Place;

/// Metres between the island's cells, which is about the width of a tree.
const ISLAND_SPACING: f32 = 8.0;
const NEAR_SPACING: f32 = 2.5;
/// A grid is filled this many rows at a time, to save memory.
const BAND_ROWS: usize = 64;
/// A cell's `depth` is in these parts of a metre.
const DEPTH_PARTS: f32 = 8.0;
/// Ground passes into full shadow over this many metres below the shadow's top.
const PENUMBRA: f32 = 5.0;
/// The sky is brighter around the sun, which gives shape to ground in shadow.
const SKY_GLOW: f32 = 0.1;
/// The share of the sun that gets through a tree.
const THROUGH_LEAVES: f32 = 0.3;

const DRY_GRASS: Vec3 = Vec3::new(168.0, 156.0, 102.0);
const LUSH_GRASS: Vec3 = Vec3::new(106.0, 140.0, 70.0);
const ROCK: Vec3 = Vec3::new(146.0, 138.0, 130.0);
const SAND: Vec3 = Vec3::new(208.0, 192.0, 152.0);
const SNOW: Vec3 = Vec3::new(226.0, 230.0, 238.0);

/// The island has four million of these, so it is kept to eight bytes.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    /// The top of the ground or the water, as in [`Height::to_u16`].
    level: u16,
    colour: [u8; 3],
    depth: u8,
    /// From 0 in the shadow of other ground, to 255.
    sun: u8,
    /// A tree that stands for the wood there. Only the island's grid has them.
    pub tree: Option<Kind>,
}

pub struct Relief {
    /// The place of the first cell, in the north-west.
    corner: Vec2,
    spacing: f32,
    cells_per_metre: f32,
    side: usize,
    /// The last column, and the last row.
    last: f32,
    metres_per_level: f32,
    cells: Vec<Cell>,
}

impl Relief {
    pub fn of_island(world: &World) -> Self {
        let mut relief = Self::unlit(world, Vec2::ZERO, Place::ISLAND_REACH as f32, ISLAND_SPACING, true);
        relief.cast_shadows();
        relief.light();
        relief
    }

    /// The ground near a place, in the shadows of the island and of the trees that stand on it.
    pub fn around(world: &World, island: &Self, place: Vec2, trees: &[Tree]) -> Self {
        let mut relief = Self::unlit(world, place, NEAR + NEAR_SPACING, NEAR_SPACING, false);
        for index in 0..relief.cells.len() {
            relief.cells[index].sun = (255.0 * island.sun(relief.place(index))) as u8;
        }
        for (centre, radius) in trees.iter().flat_map(Tree::shadows) {
            for index in relief.indices_around(centre, radius) {
                let cover = (radius - relief.place(index).distance(centre)) / NEAR_SPACING + 0.5;
                let sun = &mut relief.cells[index].sun;
                *sun = (*sun).min((255.0 * (1.0 - cover.clamp(0.0, 1.0) * (1.0 - THROUGH_LEAVES))) as u8);
            }
        }
        relief.light();
        relief
    }

    fn unlit(world: &World, centre: Vec2, reach: f32, spacing: f32, has_woods: bool) -> Self {
        let (corner, side) = (centre - reach, (2.0 * reach / spacing) as usize + 1);
        let width = f64::from(spacing) * (side - 1) as f64;
        let region = world.region(corner.x.into(), corner.y.into(), width, width);
        let grid = region.and_then(|region| Grid::new(region, side as u32, side as u32)).expect("it is a small grid");
        let mut cells = Vec::with_capacity(side * side);
        for first in (0..side).step_by(BAND_ROWS) {
            cells.extend(band(world, &grid, first as u32..(first + BAND_ROWS).min(side) as u32, has_woods));
        }
        let metres_per_level = world.metres_per_u16() as f32;
        Self { corner, spacing, cells_per_metre: 1.0 / spacing, side, last: side as f32 - 1.0, metres_per_level, cells }
    }

    /// Carries the top of the shadow across the grid from the sun's side, which is the west and a little south.
    fn cast_shadows(&mut self) {
        let (southward, fall) = (SUN.y / -SUN.x, self.spacing * SUN.z / -SUN.x);
        let mut row_to_south = vec![0.0; self.side];
        for row in (0..self.side).rev() {
            let (mut west, mut south_west) = (0.0, 0.0);
            for (column, south) in row_to_south.iter_mut().enumerate() {
                let index = row * self.side + column;
                let (shadow, height) =
                    (west + (south_west - west) * southward - fall, self.metres(self.cells[index].level));
                self.cells[index].sun = (255.0 * (1.0 - (shadow - height) / PENUMBRA)) as u8;
                west = shadow.max(height);
                south_west = std::mem::replace(south, west);
            }
        }
    }

    fn light(&mut self) {
        let side = self.side;
        for index in side..self.cells.len() - side {
            let rise =
                |step: usize| self.metres(self.cells[index + step].level) - self.metres(self.cells[index - step].level);
            let normal = Vec3::new(-rise(1), -rise(side), 2.0 * self.spacing).normalize();
            let cell = &mut self.cells[index];
            let (direct, glow) = (normal.dot(SUN).max(0.0) * f32::from(cell.sun) / 255.0, 0.7 + normal.dot(SUN));
            let sun = 0.72 * direct + SKY_GLOW * glow * glow;
            cell.colour = lit(Vec3::from(cell.colour.map(f32::from)), sun).as_u8vec3().to_array();
        }
    }

    fn metres(&self, level: impl Into<f32>) -> f32 {
        (level.into() - f32::from(Height::SEA_LEVEL_U16)) * self.metres_per_level
    }

    fn place(&self, index: usize) -> Vec2 {
        self.corner + self.spacing * Vec2::new((index % self.side) as f32, (index / self.side) as f32)
    }

    /// The cells of the square that holds a circle.
    fn indices_around(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = usize> + use<> {
        let (side, last_cell) = (self.side, Vec2::splat(self.last));
        let [first, last] = [-radius, radius + self.spacing]
            .map(|reach| ((centre + reach - self.corner) / self.spacing).min(last_cell).as_usizevec2());
        (first.y..=last.y).flat_map(move |row| row * side + first.x..=row * side + last.x)
    }

    /// The cells of the square that holds a circle, each with its place.
    pub fn cells_around(&self, centre: Vec2, radius: f32) -> impl Iterator<Item = (Vec2, &Cell)> {
        self.indices_around(centre, radius).map(|index| (self.place(index), &self.cells[index]))
    }

    pub fn holds(&self, at: Vec2) -> bool {
        let cells = (at - self.corner) * self.cells_per_metre;
        cells.min_element() >= 0.0 && cells.max_element() <= self.last
    }

    /// Some value of the four cells around a place, blended. Beyond the grid it is that of the edge.
    #[inline(always)]
    fn blend<T>(&self, at: Vec2, value: impl Fn(&Cell) -> T) -> T
    where
        T: std::ops::Mul<f32, Output = T> + std::ops::Add<Output = T>,
    {
        let cells = ((at - self.corner) * self.cells_per_metre).clamp(Vec2::ZERO, Vec2::splat(self.last - 0.001));
        let whole = cells.as_ivec2();
        let (index, share) = (whole.y as usize * self.side + whole.x as usize, cells - whole.as_vec2());
        let row = |west: usize| value(&self.cells[west]) * (1.0 - share.x) + value(&self.cells[west + 1]) * share.x;
        row(index) * (1.0 - share.y) + row(index + self.side) * share.y
    }

    /// The top of the ground or the water in metres, with `tree_height` more where there is a wood.
    #[inline(always)]
    pub fn height(&self, at: Vec2, tree_height: f32) -> f32 {
        let tree_levels = tree_height / self.metres_per_level;
        self.metres(self.blend(at, |cell| f32::from(cell.level) + f32::from(cell.tree.is_some()) * tree_levels))
    }

    /// The lit colour of the ground, and the depth of the water over it in metres.
    pub fn colour_and_depth(&self, at: Vec2) -> (Vec3, f32) {
        let both = self.blend(at, |cell| Vec3::from(cell.colour.map(f32::from)).extend(cell.depth.into()));
        (both.truncate(), both.w / DEPTH_PARTS)
    }

    /// From 0 in the shadow of the ground, to 1.
    pub fn sun(&self, at: Vec2) -> f32 {
        self.blend(at, |cell| f32::from(cell.sun)) / 255.0
    }
}

/// The unlit cells of some rows of a grid.
fn band(world: &World, grid: &Grid, rows: Range<u32>, has_woods: bool) -> Vec<Cell> {
    let (cpu, first_row) = (Cpu::new().with_threads(NonZeroUsize::MIN), rows.start as i32);
    let window = grid.window(0..grid.width(), rows).expect("the rows are the grid's own");
    let fill = |layer| cpu.fill(world, &window, layer);
    let (samples, water, paint) = (fill(Layer::Samples), fill(Layer::Water), fill(Layer::Paint));
    let forest = has_woods.then(|| fill(Layer::Forest));
    let (water, (paint, _)) = (water.as_u16().unwrap_or_default(), paint.bytes().as_chunks());

    let cell = |(index, sample): (usize, &Sample)| {
        let (column, row) = (index as i32 % grid.width() as i32, first_row + index as i32 / grid.width() as i32);
        let density = forest.as_ref().map_or(0.0, |forest| f32::from(forest.bytes()[index]) / 255.0);
        let [luck, shade, ..] = chances(IVec2::new(column, row));
        let tree = (luck < density).then(|| typical_tree(*sample));
        let colour = match tree {
            Some(kind) => colour_of(kind) * (0.62 + 0.3 * shade),
            None => ground_colour(*sample, paint[index]) * (1.0 - 0.45 * density),
        };
        let ground = sample.height().to_u16();
        let depth = f32::from(water[index].saturating_sub(ground)) * world.metres_per_u16() as f32;
        let (colour, depth) = (colour.as_u8vec3().to_array(), (depth * DEPTH_PARTS) as u8);
        Cell { level: ground.max(water[index]), colour, depth, sun: u8::MAX, tree }
    };
    samples.as_samples().unwrap_or_default().iter().enumerate().map(cell).collect()
}

fn ground_colour(sample: Sample, paint: [u8; 4]) -> Vec3 {
    let turf = DRY_GRASS.lerp(LUSH_GRASS, ((f32::from(sample.moisture()) - 60.0) / 110.0).clamp(0.0, 1.0));
    let [grass, rock, sand, snow] = paint.map(|weight| f32::from(weight) / 255.0);
    turf * grass + ROCK * rock + SAND * sand + SNOW * snow
}

fn typical_tree(sample: Sample) -> Kind {
    match sample.biome() {
        Biome::Taiga | Biome::Tundra | Biome::Snow | Biome::Rock => Kind::Spruce,
        Biome::Rainforest => Kind::Kapok,
        Biome::Savanna | Biome::Desert => Kind::Acacia,
        _ => Kind::Oak,
    }
}
