//! The game's own state beside the cells, and the rules by which time and actions change it.

use isoterra_core::InputError;

use super::{
    record::Record,
    stage::{ForestKind, Stage},
};
use crate::ecosystem::{
    care::Care,
    census::{Census, Events},
    parcel::Vegetation,
    weather::{DAY, HOUR},
};

/// An action takes this many ticks of effort, and effort builds up to this many actions.
pub(crate) const EFFORT_TICKS: u32 = 80;
pub(crate) const MOST_ACTIONS: u32 = 6;
/// The bags of seed at the start, and the most that the store holds. Planting takes one.
const FIRST_SEED: u32 = 12;
pub(crate) const MOST_SEED: u32 = 24;
/// A bag spoils each time that the store has not been planted from for this long.
const SPOILING_TICKS: u32 = 6 * HOUR;
/// A bag is gathered each hour, if this many cells shed seed. Felling gives one too.
const SEEDING_CELLS: u32 = 40;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Ledger {
    pub stage: Stage,
    pub kind: Option<ForestKind>,
    /// In ticks. See [`EFFORT_TICKS`].
    pub effort: u32,
    pub seed: u32,
    /// The ticks since the store was last planted from, or last lost a bag.
    pub seed_age: u32,
    /// The hourly counts in a row that have found neither living cover nor seed.
    pub barren_counts: u32,
    pub this_stage: Record,
    pub lifetime: Record,
}

impl Ledger {
    /// From the first of this many counts to the last is a whole day.
    pub const FATAL_COUNTS: u32 = DAY / HOUR + 1;

    pub fn new() -> Self {
        Self {
            stage: Stage::Bare,
            kind: None,
            effort: MOST_ACTIONS * EFFORT_TICKS,
            seed: FIRST_SEED,
            seed_age: 0,
            barren_counts: 0,
            this_stage: Record::default(),
            lifetime: Record::default(),
        }
    }

    pub fn is_alive(&self) -> bool {
        self.barren_counts < Self::FATAL_COUNTS
    }

    /// Whether its numbers are within the ranges that the rules keep them in.
    pub fn is_possible(&self) -> bool {
        let counts = self.this_stage.counts().into_iter().chain(self.lifetime.counts());
        self.effort <= MOST_ACTIONS * EFFORT_TICKS
            && self.seed <= MOST_SEED
            && self.seed_age < SPOILING_TICKS + HOUR
            && self.barren_counts <= Self::FATAL_COUNTS
            && self.kind.is_some() == (self.stage == Stage::OldForest)
            && counts.max() < Some(1 << 52)
    }

    /// Counts some ticks, which do not go past the next hour.
    pub fn pass(&mut self, ticks: u32, events: Events) {
        self.effort = (self.effort + ticks).min(MOST_ACTIONS * EFFORT_TICKS);
        self.seed_age += ticks;
        self.this_stage.count_ticks(ticks, events);
        self.lifetime.count_ticks(ticks, events);
    }

    /// What is decided once an hour: seed, the next stage and death.
    pub fn strike_hour(&mut self, census: &Census) {
        if self.seed_age >= SPOILING_TICKS {
            (self.seed, self.seed_age) = (self.seed.saturating_sub(1), 0);
        }
        if census.seeding >= SEEDING_CELLS {
            self.gather();
        }
        if let Some(gate) = self.stage.next_gate().filter(|gate| gate.is_open(&self.this_stage, census)) {
            (self.stage, self.this_stage) = (gate.stage, Record::default());
            self.kind = (gate.stage == Stage::OldForest).then(|| ForestKind::of(&self.lifetime));
        }
        let is_barren = self.seed == 0 && census.with(Vegetation::Grass) == 0;
        self.barren_counts = if is_barren { self.barren_counts + 1 } else { 0 };
    }

    fn gather(&mut self) {
        self.seed = (self.seed + 1).min(MOST_SEED);
    }

    /// Refuses an action that cannot be paid for.
    pub fn allow(&self, care: Care) -> Result<(), InputError> {
        if !self.is_alive() {
            Err(InputError::IslandIsDead)
        } else if self.effort < EFFORT_TICKS {
            Err(InputError::no_effort(EFFORT_TICKS - self.effort))
        } else if care == Care::Plant && self.seed == 0 {
            Err(InputError::NoSeed)
        } else {
            Ok(())
        }
    }

    /// Pays for an action that has been allowed and done.
    pub fn spend(&mut self, care: Care) {
        self.effort -= EFFORT_TICKS;
        self.this_stage.count_care(care);
        self.lifetime.count_care(care);
        match care {
            Care::Plant => (self.seed, self.seed_age) = (self.seed - 1, 0),
            Care::Fell => self.gather(),
            Care::Water | Care::Douse => {}
        }
    }
}
