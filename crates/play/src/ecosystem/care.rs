//! The four ways to tend an island, and what each does to a cell.

use std::{fmt, str::FromStr};

use isoterra_core::{InputError, Position, World, input::names::by_name};

use super::{
    cell::{Cell, FRESH_ASH, FULL_SOIL, Niche, SEEDING},
    layout::{self, SIDE},
    parcel::Vegetation,
};

/// The growth of what has just been planted.
const SEEDLINGS: i32 = 400;
/// Planting waters the seedlings in, and dousing soaks the ground, to at least this much soil water.
const WATERED_IN: i32 = 3_000;

/// A way to tend the cells around a place. Each restarts the timer that it relieves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Care {
    /// Puts seedlings in bare soil.
    Plant = 0,
    /// Fills the soil with water, and ends the plants' thirst.
    Water = 1,
    /// Cuts shrubs and trees back to grass, and clears their deadwood. That makes a firebreak.
    Fell = 2,
    /// Puts out fire, and soaks the ground around it.
    Douse = 3,
}

impl Care {
    /// All four.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        [Self::Plant, Self::Water, Self::Fell, Self::Douse].into_iter()
    }

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        ["plant", "water", "fell", "douse"][self as usize]
    }

    /// How far it reaches from its place on a preset's island, in position steps.
    pub fn reach(self) -> u32 {
        self.reach_by(Position::ISLAND_STEPS / (SIDE as u32 - 1))
    }

    /// The same in any world, whose cells are in proportion to its size.
    pub fn reach_in(self, world: &World) -> u32 {
        self.reach_by(layout::spacing(world) as u32)
    }

    fn reach_by(self, spacing: u32) -> u32 {
        self.radius() as u32 * spacing + spacing / 2
    }

    /// The same in whole cells.
    pub(crate) fn radius(self) -> usize {
        match self {
            Self::Plant => 8,
            Self::Water => 16,
            Self::Fell => 4,
            Self::Douse => 14,
        }
    }

    /// Whether a cell of land has what this care is for.
    pub(crate) fn is_of_use(self, cell: Cell<i32>, niche: Niche<i32>) -> bool {
        match self {
            Self::Plant => cell.growth == 0 && cell.fire <= FRESH_ASH && niche.ceiling() > 0,
            Self::Water => niche.ceiling() > 0 && (cell.soil < FULL_SOIL || cell.thirst > 0),
            Self::Fell => Vegetation::of(cell.growth, niche) >= Vegetation::Shrubs,
            Self::Douse => cell.fire > FRESH_ASH,
        }
    }

    /// A cell of land after this care.
    pub(super) fn apply(self, cell: Cell<i32>, niche: Niche<i32>) -> Cell<i32> {
        let soil = cell.soil.max(WATERED_IN);
        match self {
            Self::Douse => Cell { fire: cell.fire.min(FRESH_ASH), soil, ..cell },
            _ if !self.is_of_use(cell, niche) => cell,
            Self::Plant => Cell { growth: SEEDLINGS, soil, ..cell },
            Self::Water => Cell { soil: FULL_SOIL, thirst: 0, ..cell },
            Self::Fell => Cell { growth: SEEDING, deadwood: 0, ..cell },
        }
    }

    /// Why it is refused where no cell has what it is for.
    pub(super) fn refusal(self) -> InputError {
        let lacking = ["no bare soil", "no dry soil", "no shrub or tree", "no fire"][self as usize];
        InputError::nothing_to_tend(self.name(), lacking)
    }
}

impl FromStr for Care {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("action", text, Self::all(), Self::name)
    }
}

impl fmt::Display for Care {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
