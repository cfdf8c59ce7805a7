//! Measures one world's facts, and samples no more of it than the facts that are asked for need.

use std::cell::OnceCell;

use super::{
    fact::{Fact, SIDE, SMALLEST_BAY, SMALLEST_ISLAND, Scale, rounded},
    patches::{WAYS, beside, patches},
};
use crate::{
    simd::{fill::Cpu, survey::coast_levels},
    water::drainage::solver::FlowSolver,
    world::{
        World,
        grid::Grid,
        stages::Want,
        units::{HEIGHT_STEPS_PER_STEP, Position},
    },
};

/// Flat land differs from its neighbours by no more than this height, which is a slope of 1 in 12.
const FLAT_RISE: i32 = Position::ISLAND_STEPS as i32 / (SIDE as i32 - 1) * HEIGHT_STEPS_PER_STEP / 12;
/// Water is sheltered if there is land within this many samples, in at least this many of the eight directions.
const SHELTER_REACH: isize = 8;
const SHELTERED_SIDES: usize = 7;

/// What has to be sampled for a fact, the cheapest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cost {
    Coast,
    Heights,
    Biomes,
}

impl Cost {
    pub fn of(fact: Fact) -> Self {
        match fact {
            Fact::Islands | Fact::Land | Fact::Coast | Fact::Bays => Self::Coast,
            Fact::Peak | Fact::Flat | Fact::FlatShare | Fact::FlatSite => Self::Heights,
            Fact::Share(_) => Self::Biomes,
        }
    }
}

pub(super) struct Survey {
    /// The generator's ground alone.
    world: World,
    pub grid: Grid,
    is_land: OnceCell<Vec<bool>>,
    heights: OnceCell<Vec<i32>>,
    biomes: OnceCell<Vec<u8>>,
    flat_sites: OnceCell<Vec<Vec<usize>>>,
    bays: OnceCell<Vec<Vec<usize>>>,
}

fn count(marks: &[bool]) -> usize {
    marks.iter().filter(|mark| **mark).count()
}

impl Survey {
    pub fn new(world: &World) -> Self {
        Self {
            world: world.without_edits().with_water_settings(None),
            grid: Grid::island(SIDE as u32, SIDE as u32).expect("the island holds the grid"),
            is_land: OnceCell::new(),
            heights: OnceCell::new(),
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
            let levels = self.heights.get().cloned();
            let levels = levels.unwrap_or_else(|| coast_levels(&self.world.stages.config, &self.lines()));
            levels.into_iter().map(|level| level >= 0).collect()
        })
    }

    pub fn heights(&self) -> &[i32] {
        self.heights.get_or_init(|| {
            let (lines, mut heights) = (self.lines(), vec![0; SIDE * SIDE]);
            Cpu::new().solver().heights(&self.world.stages.config, &lines, &lines, &mut heights);
            heights
        })
    }

    fn biomes(&self) -> &[u8] {
        self.biomes.get_or_init(|| {
            let spots = Cpu::new().spots(&self.world, &self.grid, Want::Surface);
            spots.iter().map(|spot| spot.surface.to_le_bytes()[1]).collect()
        })
    }

    fn is_flat(&self) -> Vec<bool> {
        let heights = self.heights();
        let is_level_with = |own: i32, next: usize| heights[next] >= 0 && (heights[next] - own).abs() <= FLAT_RISE;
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

    pub fn get(&self, fact: Fact) -> u32 {
        let scale = Scale::of(&self.world.params());
        match fact {
            Fact::Peak => scale.metres(self.heights().iter().copied().max().unwrap_or(0)),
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
            Fact::Share(biome) => self.percent_of_land(self.biomes().iter().filter(|id| **id == biome.id()).count()),
        }
    }
}
