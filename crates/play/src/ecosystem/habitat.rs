//! What a world gives its ecosystem, once: each cell's climate, where its water goes, and the clouds.

use std::ops::Range;

use isoterra_core::{
    Cpu, InputError, Position, World, hash2,
    water::drainage::{
        routes::Relief,
        shape::{OUTLET, Shape, opposite},
        solver::FlowSolver,
    },
    world::stages::{Spot, Want},
};

use super::{
    cell::Niche,
    clouds,
    layout::{self, NEIGHBOURS, PLANE, SIDE, WIDEST_VECTOR},
};

/// The third argument of `hash2` for the weather's seed.
const WEATHER_SALT: u32 = 0x6c69_6665;
/// The world is sampled at the middle of each cell, of its edges and at its corners.
const SAMPLES: usize = 2 * SIDE - 1;

// What a cell's mean cover and climate must be for each ceiling, on the layers' scales.
const TREES_FROM_FOREST: i32 = 40;
const GRASS_FROM_TURF: i32 = 24;
const SHRUBS_FROM_WARMTH: i32 = 56;
const SHRUBS_FROM_WETNESS: i32 = 40;

#[derive(Debug)]
pub struct Habitat {
    pub world: World,
    /// The seed of the weather.
    pub seed: u32,
    /// A plane of [`Niche`] words.
    pub niches: Vec<i32>,
    /// The table of [`clouds`].
    pub clouds: Vec<i32>,
    /// The index of each cell of land, from the north-west.
    pub land: Vec<usize>,
    /// Stretches of a row that hold all of the land. A vector that starts in one does not reach the next.
    pub runs: Vec<Range<usize>>,
    /// Planes of the height of each cell, in steps, and of the cells that drain through it.
    pub heights: Vec<i32>,
    pub catchments: Vec<u32>,
}

/// The niche of the cell whose middle is a sample, or `None` if it is all sea.
fn survey(spots: &[Spot<i32>], middle: usize) -> Option<Niche<i32>> {
    let around = (0..9).map(|index| &spots[middle + index / 3 * SAMPLES + index % 3 - SAMPLES - 1]);
    let (mut count, mut sums) = (0, [0; 4]);
    for spot in around.clone().filter(|spot| spot.height >= 0) {
        let [wetness, _, warmth, _] = spot.surface.to_le_bytes().map(i32::from);
        let [rock, sand, snow, forest] = spot.cover.to_le_bytes().map(i32::from);
        // Shrubs grow in the sand of dry country too.
        let turf = if spot.depth > 0 { 0 } else { 255 - rock - snow - sand + sand / 4 };
        sums.iter_mut().zip([warmth, wetness, turf, forest]).for_each(|(sum, value)| *sum += value);
        count += 1;
    }
    let [warmth, wetness, turf, forest] = (count > 0).then(|| sums.map(|sum| sum / count))?;
    let ceiling = if forest >= TREES_FROM_FOREST {
        3
    } else if turf < GRASS_FROM_TURF {
        0
    } else if warmth >= SHRUBS_FROM_WARMTH && wetness >= SHRUBS_FROM_WETNESS {
        2
    } else {
        1
    };
    Some(Niche::land(warmth, wetness, ceiling, around.clone().any(|spot| spot.depth > 0)))
}

fn runs(land: &[usize]) -> Vec<Range<usize>> {
    let is_near = |a: &usize, b: &usize| b - a <= WIDEST_VECTOR;
    land.chunk_by(is_near).map(|cells| cells[0]..cells[cells.len() - 1] + 1).collect()
}

impl Habitat {
    /// It samples the world 513² times, on the caller's thread.
    pub fn new(world: &World) -> Result<Self, InputError> {
        if world.params().is_endless() {
            return Err(InputError::NoIsland);
        }
        let (cpu, grid) = (Cpu::new(), world.whole_grid(SAMPLES as u32, SAMPLES as u32)?);
        let spots = cpu.spots(world, &grid, Want::Cover);
        let (mut niches, mut heights, mut land) = (vec![Niche(0); PLANE], vec![-1; PLANE], Vec::new());
        // The outermost cells count as sea, so that every cell of land has neighbours.
        for (row, column) in (1..SIDE - 1).flat_map(|row| (1..SIDE - 1).map(move |column| (row, column))) {
            let (index, middle) = (layout::index(column, row), 2 * (row * SAMPLES + column));
            if let Some(niche) = survey(&spots, middle) {
                (niches[index], heights[index]) = (niche, spots[middle].height + spots[middle].depth.max(0));
                land.push(index);
            }
        }
        if land.iter().all(|index| niches[*index].ceiling() == 0) {
            return Err(InputError::NoSoil);
        }
        for point in world.stages.watershed().iter().flat_map(|it| &it.rivers).flat_map(|river| &river.points) {
            let at = Position { x: point.at[0], y: point.at[1] };
            if let Some(index) = layout::index_at(world, at) {
                niches[index].add_river();
            }
        }

        let seed = hash2(world.seed().0 as i32, 0, WEATHER_SALT);
        let shape = Shape { width: layout::STRIDE, height: SIDE + 1 };
        let routes = cpu.solver().routes(&Relief { shape, heights: &heights, rain: None, salt: seed });
        for &index in land.iter().filter(|index| routes.directions[**index] != OUTLET) {
            let direction = routes.directions[index];
            let receiver = &mut niches[index.wrapping_add_signed(NEIGHBOURS[usize::from(direction)] as isize)];
            if receiver.is_land() {
                receiver.add_donor(opposite(direction).into());
            }
        }
        Ok(Self {
            world: world.clone(),
            seed,
            niches: niches.into_iter().map(|niche| niche.0).collect(),
            clouds: clouds::table(seed),
            runs: runs(&land),
            land,
            heights,
            catchments: routes.flow,
        })
    }

    pub fn niche(&self, index: usize) -> Niche<i32> {
        Niche(self.niches[index])
    }
}
