//! `Facts`: all that is measured of one world.

use super::{
    fact::{Fact, SIDE},
    patches::middle_of_largest,
    survey::Survey,
};
use crate::world::{World, units::Position};

/// The value of every [`Fact`] for one world, and where to find what they count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    values: Vec<(Fact, u32)>,
    /// The highest sample.
    pub peak: Position,
    /// A place in the middle of the largest patch of flat land.
    pub flat_site: Option<Position>,
    /// A place in the middle of the largest bay.
    pub bay: Option<Position>,
}

impl Facts {
    /// One fact's value.
    pub fn get(&self, fact: Fact) -> u32 {
        self.iter().find(|row| row.0 == fact).map_or(0, |row| row.1)
    }

    /// Each fact with its value, in the order of [`Fact::all`].
    pub fn iter(&self) -> impl Iterator<Item = (Fact, u32)> {
        self.values.iter().copied()
    }

    /// Each fact and each place by its name in JSON. Places are in the metres of these facts' world.
    #[doc(hidden)]
    pub fn named(&self, world: &World) -> Vec<(&'static str, serde_json::Value)> {
        let places = [("peak_at_m", Some(self.peak)), ("flat_site_at_m", self.flat_site), ("bay_at_m", self.bay)];
        let places = places.map(|(name, at)| (name, at.map(|at| <[f64; 2]>::from(world.position_metres(at))).into()));
        self.iter().map(|(fact, value)| (fact.name(), value.into())).chain(places).collect()
    }
}

impl World {
    /// Facts about its ground before rivers, age and edits, from 129 × 129 samples of the island's square.
    /// They take a few milliseconds, and are the same on every machine.
    pub fn facts(&self) -> Facts {
        let survey = Survey::new(self);
        let position = |sample: usize| survey.grid.position((sample % SIDE) as u32, (sample / SIDE) as u32);
        let peak = (0..).zip(survey.heights()).max_by_key(|(_, height)| **height).map_or(0, |(sample, _)| sample);
        Facts {
            values: Fact::all().map(|fact| (fact, survey.get(fact))).collect(),
            peak: position(peak),
            flat_site: middle_of_largest(survey.flat_sites()).map(position),
            bay: middle_of_largest(survey.bays()).map(position),
        }
    }
}
