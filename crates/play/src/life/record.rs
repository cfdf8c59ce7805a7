//! `Record`: the counters of a stage, of a whole life, or of a time away.

use crate::ecosystem::{care::Care, census::Events};

/// What has been done to an island over some time, and what has happened to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Record {
    /// The ticks that it lived.
    pub ticks: u64,
    /// The times that it was planted.
    pub planted: u64,
    /// The times that it was watered.
    pub watered: u64,
    /// The times that it was felled.
    pub felled: u64,
    /// The times that it was doused.
    pub doused: u64,
    /// The fires that lightning started.
    pub fires: u64,
    /// The cells that caught fire.
    pub burnt: u64,
    /// The cells whose plants died of thirst.
    pub withered: u64,
}

impl Record {
    /// The names of [`Record::counts`].
    #[doc(hidden)]
    pub const NAMES: [&str; 8] = ["ticks", "planted", "watered", "felled", "doused", "fires", "burnt", "withered"];

    /// Its fields, in order.
    #[doc(hidden)]
    pub fn counts(&self) -> [u64; 8] {
        [self.ticks, self.planted, self.watered, self.felled, self.doused, self.fires, self.burnt, self.withered]
    }

    pub(super) fn from_counts([ticks, planted, watered, felled, doused, fires, burnt, withered]: [u64; 8]) -> Self {
        Self { ticks, planted, watered, felled, doused, fires, burnt, withered }
    }

    /// What has been added to it since it was `earlier`.
    pub(crate) fn since(&self, earlier: &Self) -> Self {
        let (now, then) = (self.counts(), earlier.counts());
        Self::from_counts(std::array::from_fn(|field| now[field].saturating_sub(then[field])))
    }

    pub(super) fn count_ticks(&mut self, ticks: u32, events: Events) {
        self.ticks += u64::from(ticks);
        self.fires += events.fires;
        self.burnt += events.burnt;
        self.withered += events.withered;
    }

    pub(super) fn count_care(&mut self, care: Care) {
        match care {
            Care::Plant => self.planted += 1,
            Care::Water => self.watered += 1,
            Care::Fell => self.felled += 1,
            Care::Douse => self.doused += 1,
        }
    }
}
