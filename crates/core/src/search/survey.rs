//! Measures one world's facts, and samples no more of it than the facts that are asked for need.

use std::cell::OnceCell;

use super::{
    fact::{Fact, SIDE, SMALLEST_BAY, SMALLEST_ISLAND, Scale, rounded},
    patches::{WAYS, beside, patches},
};
use crate::{
    simd::{fill::Cpu, survey::coast_levels},
    surface::biome::Biome,
    water::drainage::solver::FlowSolver,
    world::{
        World,
        edit::Edit,
        grid::Grid,
        stages::{Spot, Want},
        units::{HEIGHT_STEPS_PER_STEP, Position},
    },
};

/// Flat land rises by no more than 1 in this, from a sample to its neighbours.
const FLAT_RUN: i32 = 12;
/// Water is sheltered if there is land within this many samples, in at least this many of the eight directions.
const SHELTER_REACH: isize = 8;
const SHELTERED_SIDES: usize = 7;

/// What has to be sampled for a fact, the cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Coast,
    Heights,
    Biomes,
    Routes,
}

impl Cost {
    pub fn of(fact: Fact) -> Self {
        match fact {
            Fact::Islands | Fact::Land | Fact::Coast | Fact::Bays => Self::Coast,
            Fact::Peak | Fact::Flat | Fact::FlatShare | Fact::FlatSite => Self::Heights,
            Fact::Share(_) => Self::Biomes,
            Fact::Fair(_) => Self::Routes,
        }
    }
}

#[derive(Debug)]
pub struct Survey {
    world: World,
    grid: Grid,
    is_land: OnceCell<Vec<bool>>,
    heights: OnceCell<Vec<i32>>,
    peak: OnceCell<(Position, i32)>,
    biomes: OnceCell<Vec<u8>>,
    flat_sites: OnceCell<Vec<Vec<usize>>>,
    bays: OnceCell<Vec<Vec<usize>>>,
}

fn biome_id(spot: &Spot<i32>) -> u8 {
    spot.surface.to_le_bytes()[1]
}

fn is_fresh_water(biome: u8) -> bool {
    [Biome::River, Biome::Lake].map(Biome::id).contains(&biome)
}

fn count(marks: &[bool]) -> usize {
    marks.iter().filter(|mark| **mark).count()
}

impl Survey {
    /// A survey of the source's ground alone.
    pub fn new(world: &World) -> Self {
        Self::of(world.bare().with_water_settings(None).bare())
    }

    /// A survey of the ground after erosion and edits. Rivers and lakes count as land, but are never flat.
    pub fn finished(world: &World) -> Self {
        let survey = Self::of(world.clone());
        let spots = survey.spots();
        let biomes: Vec<u8> = spots.iter().map(biome_id).collect();
        let is_land = spots.iter().map(|spot| spot.height >= 0 || is_fresh_water(biome_id(spot))).collect::<Vec<_>>();
        // Water has a height that no flat land has.
        let heights = spots.iter().map(|spot| if spot.depth > 0 { -1 } else { spot.height }).collect::<Vec<_>>();
        Self { is_land: is_land.into(), heights: heights.into(), biomes: biomes.into(), ..survey }
    }

    fn of(world: World) -> Self {
        Self {
            grid: world.whole_grid(SIDE as u32, SIDE as u32).expect("the smallest world holds the grid"),
            world,
            is_land: OnceCell::new(),
            heights: OnceCell::new(),
            peak: OnceCell::new(),
            biomes: OnceCell::new(),
            flat_sites: OnceCell::new(),
            bays: OnceCell::new(),
        }
    }

    /// The positions of the grid's columns, which are also those of its rows.
    fn lines(&self) -> Vec<i32> {
        self.grid.columns.positions().collect()
    }

    fn is_land(&self) -> &[bool] {
        self.is_land.get_or_init(|| {
            // The coast field has the sign of the height.
            let levels =
                if self.world.recipe().is_some() { Some(self.heights().into()) } else { self.heights.get().cloned() };
            let levels = levels.unwrap_or_else(|| coast_levels(&self.world.stages.source.config, &self.lines()));
            levels.into_iter().map(|level| level >= 0).collect()
        })
    }

    pub fn heights(&self) -> &[i32] {
        self.heights.get_or_init(|| {
            let (lines, mut heights) = (self.lines(), vec![0; SIDE * SIDE]);
            Cpu::new().solver().heights(&self.world.stages.source, &lines, &lines, &mut heights);
            heights
        })
    }

    fn biomes(&self) -> &[u8] {
        self.biomes.get_or_init(|| self.spots().iter().map(biome_id).collect())
    }

    fn spots(&self) -> Vec<Spot<i32>> {
        Cpu::new().spots(&self.world, &self.grid, Want::Surface)
    }

    pub fn position(&self, sample: usize) -> Position {
        self.grid.position((sample % SIDE) as u32, (sample / SIDE) as u32)
    }

    /// The highest of the samples and of the edits' middles, since a hill may be narrower than a sample's square.
    pub fn peak(&self) -> (Position, i32) {
        *self.peak.get_or_init(|| self.find_peak())
    }

    fn find_peak(&self) -> (Position, i32) {
        let highest = self.heights().iter().enumerate().max_by_key(|(_, height)| **height);
        let samples = highest.into_iter().map(|(sample, height)| (self.position(sample), *height));
        let middles = self.world.edits().iter().filter_map(|edit| match edit.plain() {
            Edit::Raise { at, .. } | Edit::Flatten { at, .. } => Some(*at),
            Edit::Pad { outline, .. } => outline.first().copied(),
            Edit::Path { .. } | Edit::Road { .. } | Edit::Dig { .. } | Edit::With { .. } => None,
        });
        let middles = middles.filter(|at| self.world.whole_region().holds(*at)).map(|at| (at, self.world.height(at).0));
        samples.chain(middles).max_by_key(|(_, height)| *height).expect("the grid has samples")
    }

    fn is_flat(&self) -> Vec<bool> {
        let heights = self.heights();
        let most_rise = self.world.whole_region().width as i32 / (SIDE as i32 - 1) * HEIGHT_STEPS_PER_STEP / FLAT_RUN;
        let is_level_with = |own: i32, next: usize| heights[next] >= 0 && (heights[next] - own).abs() <= most_rise;
        let is_flat = |(sample, &own): (usize, &i32)| {
            own >= 0 && WAYS[..4].iter().all(|way| beside(sample, *way).is_some_and(|next| is_level_with(own, next)))
        };
        heights.iter().enumerate().map(is_flat).collect()
    }

    pub fn flat_sites(&self) -> &[Vec<usize>] {
        self.flat_sites.get_or_init(|| patches(self.is_flat(), &WAYS[..4]))
    }

    fn flat_samples(&self) -> usize {
        self.flat_sites().iter().map(Vec::len).sum()
    }

    pub fn bays(&self) -> &[Vec<usize>] {
        self.bays.get_or_init(|| self.find_bays())
    }

    fn find_bays(&self) -> Vec<Vec<usize>> {
        let is_land = self.is_land();
        let is_on_border = |sample: &usize| WAYS[..4].iter().any(|way| beside(*sample, *way).is_none());
        let has_land_towards = |sample: usize, [east, south]: [isize; 2]| {
            (1..=SHELTER_REACH).filter_map(|step| beside(sample, [step * east, step * south])).any(|next| is_land[next])
        };
        let waters = patches(is_land.iter().map(|is_land| !is_land).collect(), &WAYS[..4]);
        let mut is_sheltered = vec![false; is_land.len()];
        for sample in waters.into_iter().filter(|water| water.iter().any(is_on_border)).flatten() {
            let mut open_sides = WAYS.into_iter().filter(|way| !has_land_towards(sample, *way));
            is_sheltered[sample] = open_sides.nth(WAYS.len() - SHELTERED_SIDES).is_none();
        }
        patches(is_sheltered, &WAYS).into_iter().filter(|bay| bay.len() >= SMALLEST_BAY).collect()
    }

    /// How many of the grid's edges have land at one end only.
    fn coast_crossings(&self) -> usize {
        let is_land = self.is_land();
        let across = is_land.chunks(SIDE).flat_map(|row| row.windows(2)).filter(|pair| pair[0] != pair[1]);
        across.count() + is_land.iter().zip(&is_land[SIDE..]).filter(|(north, south)| north != south).count()
    }

    fn percent_of_land(&self, samples: usize) -> u32 {
        rounded(100 * samples as u128, count(self.is_land()) as u128)
    }

    fn percent_in_biome(&self, id: u8) -> u32 {
        self.percent_of_land(self.biomes().iter().filter(|other| **other == id).count())
    }

    /// The name of each of its recipe's own biomes, with its percent of the land.
    pub fn own_biomes(&self) -> Vec<(String, u32)> {
        let own = self.world.recipe().into_iter().flat_map(|recipe| recipe.biomes());
        own.map(|biome| (biome.name.clone(), self.percent_in_biome(biome.id))).collect()
    }

    /// A fact as a whole number.
    pub fn get(&self, fact: Fact) -> u32 {
        self.in_scale(fact, Scale::of(&self.world.params()))
    }

    /// A fact with the decimals that a small map needs.
    pub fn measure(&self, fact: Fact) -> f64 {
        let scale = Scale::of(&self.world.params()).fine_enough_for(fact);
        scale.in_units(self.in_scale(fact, scale))
    }

    fn in_scale(&self, fact: Fact, scale: Scale) -> u32 {
        match fact {
            Fact::Peak => scale.metres(self.peak().1),
            Fact::Islands => {
                patches(self.is_land().into(), &WAYS).iter().filter(|land| land.len() >= SMALLEST_ISLAND).count() as u32
            }
            Fact::Land => scale.square_km(count(self.is_land())),
            Fact::Flat => scale.square_km(self.flat_samples()),
            Fact::FlatShare => self.percent_of_land(self.flat_samples()),
            Fact::FlatSite => scale.hectares(self.flat_sites().iter().map(Vec::len).max().unwrap_or(0)),
            Fact::Coast => scale.km_of_line(self.coast_crossings()),
            Fact::Bays => self.bays().len() as u32,
            Fact::Share(biome) if biome.is_water() => 0,
            Fact::Fair(_) => 0,
            Fact::Share(biome) => self.percent_in_biome(biome.id()),
        }
    }
}
