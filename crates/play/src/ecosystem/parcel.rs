//! `Parcel`: one cell of land, as a caller sees it.

use std::fmt;

use isoterra_core::Position;

use super::cell::{Cell, FRESH_ASH, Niche, OLD_TREES, SHRUBS, TREES};

/// The thirst from which plants are said to be thirsty.
pub(crate) const THIRSTY: i32 = 60;

/// What grows in a cell. Each comes after the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Vegetation {
    /// Nothing.
    Bare,
    /// Seedlings and grass.
    Grass,
    /// Shrubs.
    Shrubs,
    /// Young trees.
    Trees,
    /// Old trees.
    OldTrees,
}

impl Vegetation {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        ["bare", "grass", "shrubs", "trees", "old trees"][self as usize]
    }

    /// The most that a niche can come to.
    #[inline(always)]
    pub(crate) fn ceiling(niche: Niche<i32>) -> Self {
        [Self::Bare, Self::Grass, Self::Shrubs, Self::OldTrees][niche.ceiling() as usize]
    }

    #[inline(always)]
    pub(crate) fn of(growth: i32, niche: Niche<i32>) -> Self {
        let reached = [1, SHRUBS, TREES, OLD_TREES].into_iter().filter(|least| growth >= *least).count();
        [Self::Bare, Self::Grass, Self::Shrubs, Self::Trees, Self::OldTrees][reached].min(Self::ceiling(niche))
    }
}

impl fmt::Display for Vegetation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// One cell of land at one tick. It is 64 m wide at the default extent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Parcel {
    /// Its middle.
    pub position: Position,
    /// What grows there now.
    pub vegetation: Vegetation,
    /// The most that its climate allows.
    pub ceiling: Vegetation,
    /// From 0, which is bare, to 16,383. Shrubs come at 3,072, trees at 7,168 and old trees at 14,336.
    pub growth: u16,
    /// From 0 to 255. It rises in daylight on dry soil, and from 200 the plants wither.
    pub thirst: u8,
    /// The water in the soil, from 0 to 8,191.
    pub soil: u16,
    /// The snow that lies on it, from 0 to 2,047.
    pub snow: u16,
    /// From 0 to 127. It builds up under trees, and feeds fire.
    pub deadwood: u8,
    /// The rain or snow that is falling, from 0 to 31.
    pub rain: u8,
    /// The water that it passes downhill in a tick, in the units of `soil`.
    pub stream: u32,
    /// Whether it is on fire.
    pub is_burning: bool,
    /// From 479, when a fire has just gone out, down to 0 about a day later.
    pub ash: u16,
    /// Whether a river, a lake or the shore is in it. Fire never enters such a cell.
    pub has_water: bool,
}

impl Parcel {
    pub(super) fn new(position: Position, cell: Cell<i32>, niche: Niche<i32>, rain: i32) -> Self {
        Self {
            position,
            vegetation: Vegetation::of(cell.growth, niche),
            ceiling: Vegetation::ceiling(niche),
            growth: cell.growth as u16,
            thirst: cell.thirst as u8,
            soil: cell.soil as u16,
            snow: cell.snow as u16,
            deadwood: cell.deadwood as u8,
            rain: rain as u8,
            stream: cell.stream as u32,
            is_burning: cell.fire > FRESH_ASH,
            ash: if cell.fire > FRESH_ASH { 0 } else { cell.fire as u16 },
            has_water: niche.burns() == 0,
        }
    }
}
