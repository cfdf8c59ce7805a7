//! The table of stages that an island passes through, and the table of the forests that it can end as.

use std::fmt;

use super::record::Record;
use crate::ecosystem::{census::Census, parcel::Vegetation, weather::HOUR};

/// How far an island has come. It never goes back, and passes one gate at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Stage {
    /// Where every life starts.
    Bare,
    /// The first grass has taken.
    Meadow,
    /// Shrubs have come.
    Scrub,
    /// The first trees stand.
    YoungForest,
    /// Trees cover much of their ground.
    Forest,
    /// The last stage, which has a [`ForestKind`].
    OldForest,
}

/// What an island needs in order to enter a stage. One that misses it waits, for as long as it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Gate {
    /// The stage that it leads to.
    pub stage: Stage,
    /// The least hours in the stage before.
    pub hours: u32,
    /// What must have grown.
    pub vegetation: Vegetation,
    /// The least [`Census::percent`] of that.
    pub percent: u32,
}

/// Each stage with its name, and its gate's hours, vegetation and percentage.
const STAGES: [(Stage, &str, u32, Vegetation, u32); 6] = [
    (Stage::Bare, "bare", 0, Vegetation::Bare, 0),
    (Stage::Meadow, "meadow", 3, Vegetation::Grass, 2),
    (Stage::Scrub, "scrub", 24, Vegetation::Shrubs, 8),
    (Stage::YoungForest, "young forest", 36, Vegetation::Trees, 15),
    (Stage::Forest, "forest", 42, Vegetation::Trees, 45),
    (Stage::OldForest, "old forest", 42, Vegetation::OldTrees, 30),
];

impl Stage {
    /// Every stage, in order.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        STAGES.iter().map(|row| row.0)
    }

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        STAGES[self as usize].1
    }

    /// The gate out of it. The last has none.
    pub fn next_gate(self) -> Option<Gate> {
        let &(stage, _, hours, vegetation, percent) = STAGES.get(self as usize + 1)?;
        Some(Gate { stage, hours, vegetation, percent })
    }
}

impl Gate {
    /// Whether an island passes it, given the counters of the stage that it is in.
    pub(super) fn is_open(&self, stage: &Record, census: &Census) -> bool {
        stage.ticks >= u64::from(self.hours * HOUR) && census.percent(self.vegetation) >= self.percent
    }
}

/// What an old forest has become. That is decided once, as it enters that stage, by the care other
/// than planting that it was given most often, if that was at least 12 times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ForestKind {
    /// Planted, and otherwise mostly left to itself.
    Wildwood,
    /// Watered most: dense and lush.
    Rainforest,
    /// Felled most: open and sunny.
    Parkland,
    /// Doused most: dark and very tall.
    Sanctuary,
}

type Claim = fn(&Record) -> u64;

/// Each kind with its name and its claim. The greatest claim wins, and of equal ones the last.
const KINDS: [(ForestKind, &str, Claim); 4] = [
    (ForestKind::Wildwood, "wildwood", |_| 12),
    (ForestKind::Rainforest, "rainforest", |life| life.watered),
    (ForestKind::Parkland, "parkland", |life| life.felled),
    (ForestKind::Sanctuary, "sanctuary", |life| life.doused),
];

impl ForestKind {
    /// Every kind.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        KINDS.iter().map(|row| row.0)
    }

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        KINDS[self as usize].1
    }

    /// The kind that a life with these totals would become.
    pub fn of(lifetime: &Record) -> Self {
        KINDS.iter().max_by_key(|(.., claim)| claim(lifetime)).map_or(Self::Wildwood, |row| row.0)
    }
}

impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for ForestKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
