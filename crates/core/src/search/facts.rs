//! `Facts`: all that is measured of one world.

use super::{fact::Fact, patches::middle_of_largest, survey::Survey};
use crate::world::{World, units::Position};

/// The value of every [`Fact`] for one world, and where to find what they count.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Facts {
    /// Each fact, as a whole number and as the bits of its measure.
    values: Vec<(Fact, u32, u64)>,
    own_biomes: Vec<(String, u32)>,
    /// The highest sample.
    pub peak: Position,
    /// A place in the middle of the largest patch of flat land.
    pub flat_site: Option<Position>,
    /// A place in the middle of the largest bay.
    pub bay: Option<Position>,
}

impl Facts {
    fn of(survey: &Survey, measure: fn(&Survey, Fact) -> f64) -> Self {
        Self {
            values: Fact::all().map(|fact| (fact, survey.get(fact), measure(survey, fact).to_bits())).collect(),
            own_biomes: survey.own_biomes(),
            peak: survey.peak().0,
            flat_site: middle_of_largest(survey.flat_sites()).map(|sample| survey.position(sample)),
            bay: middle_of_largest(survey.bays()).map(|sample| survey.position(sample)),
        }
    }

    /// One fact's value, as a whole number.
    pub fn get(&self, fact: Fact) -> u32 {
        self.iter().find(|row| row.0 == fact).map_or(0, |row| row.1)
    }

    /// One fact's value. In [`World::finished_facts`] it has the decimals that a small map needs.
    pub fn measure(&self, fact: Fact) -> f64 {
        self.values.iter().find(|row| row.0 == fact).map_or(0.0, |row| f64::from_bits(row.2))
    }

    /// Each fact with its value, in the order of [`Fact::all`].
    pub fn iter(&self) -> impl Iterator<Item = (Fact, u32)> {
        self.values.iter().map(|(fact, whole, _)| (*fact, *whole))
    }

    /// The name of each of a recipe's own biomes, with its percent of the land.
    pub fn own_biomes(&self) -> impl Iterator<Item = (&str, u32)> {
        self.own_biomes.iter().map(|(name, percent)| (name.as_str(), *percent))
    }

    /// Each fact and each place by its name in JSON. Places are in the metres of these facts' world.
    #[doc(hidden)]
    pub fn named(&self, world: &World) -> Vec<(&'static str, serde_json::Value)> {
        let places = [("peak_at_m", Some(self.peak)), ("flat_site_at_m", self.flat_site), ("bay_at_m", self.bay)];
        let places = places.map(|(name, at)| (name, at.map(|at| <[f64; 2]>::from(world.position_metres(at))).into()));
        let number = |value: f64| if value.fract() == 0.0 { (value as u32).into() } else { value.into() };
        let own = (!self.own_biomes.is_empty()).then(|| ("own_biomes", self.own_biomes().collect()));
        Fact::all().map(|fact| (fact.name(), number(self.measure(fact)))).chain(own).chain(places).collect()
    }
}

impl World {
    /// Facts about its ground before rivers, age and edits, from 129 × 129 samples of the island's square.
    /// They take a few milliseconds, and are the same on every machine.
    pub fn facts(&self) -> Facts {
        Facts::of(&Survey::new(self), |survey, fact| survey.get(fact).into())
    }

    /// The same facts about the ground as it is, after erosion and edits. They are no part of the promise that a
    /// seed keeps its values, and they prepare the world.
    pub fn finished_facts(&self) -> Facts {
        Facts::of(&Survey::finished(self), Survey::measure)
    }
}
