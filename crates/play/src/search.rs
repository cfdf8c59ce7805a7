//! `Search`: tries seeds against some conditions.

use std::cell::OnceCell;

use isoterra_core::{
    Cpu, Definition, InputError, Params, Seed, World,
    math::sorting::sort_by_rank,
    search::{Condition, Cost, Fact, Survey, check_conditions},
};

use crate::route::Fairness;

/// Conditions that the seeds of one set of parameters, or of one recipe, are tried against.
#[derive(Clone, Debug)]
pub struct Search {
    /// The world of any one seed.
    world: Definition,
    /// Those that cost least to test come first.
    conditions: Vec<Condition>,
    players: Option<u32>,
}

impl Search {
    /// It refuses conditions that contradict each other, or that lie outside what the parameters allow.
    pub fn new(params: impl Into<Params>, conditions: &[Condition]) -> Result<Self, InputError> {
        Self::like(&Definition::new(Seed(0), params), conditions)
    }

    /// The same for the other seeds of any world, such as a recipe's. Its edits do not count.
    pub fn like(world: &Definition, conditions: &[Condition]) -> Result<Self, InputError> {
        check_conditions(&world.params(), conditions)?;
        let mut conditions = conditions.to_vec();
        sort_by_rank(&mut conditions, |condition| [Cost::of(condition.fact()) as i64, 0]);
        Ok(Self { world: world.without_edits(), conditions, players: None })
    }

    /// The same, with the facts of fairness taken at this many sites, from 1 to 1,000. See [`Fairness::of`].
    pub fn with_players(self, players: u32) -> Self {
        Self { players: Some(players.clamp(1, 1000)), ..self }
    }

    /// The first condition that a seed fails, with its fact's value. The costlier ones after it are not tested.
    #[doc(hidden)]
    pub fn first_failure(&self, seed: Seed) -> Option<(Condition, u32)> {
        let world = World::from(&self.world.with_seed(seed));
        let (survey, fairness) = (Survey::new(&world), OnceCell::new());
        let value = |fact: Fact| match fact {
            Fact::Fair(_) => fairness.get_or_init(|| Fairness::of(&world, self.players).unwrap_or_default()).get(fact),
            _ => survey.get(fact),
        };
        let mut values = self.conditions.iter().map(|condition| (*condition, value(condition.fact())));
        values.find(|(condition, value)| !condition.is_met_by(*value))
    }

    /// Whether a seed's facts meet every condition.
    pub fn matches(&self, seed: Seed) -> bool {
        self.first_failure(seed).is_none()
    }

    /// The seeds that match, in the order given, however many threads try them.
    pub fn among(&self, cpu: &Cpu, seeds: impl IntoIterator<Item = u32>) -> Vec<Seed> {
        let (mut seeds, mut found) = (seeds.into_iter().map(Seed).peekable(), Vec::new());
        while seeds.peek().is_some() {
            // Memory is bounded by taking them a few thousand at a time.
            let batch: Vec<Seed> = seeds.by_ref().take(4096).collect();
            let verdicts = cpu.map(&batch, |seed| self.matches(*seed));
            found.extend(batch.into_iter().zip(verdicts).filter_map(|(seed, matches)| matches.then_some(seed)));
        }
        found
    }
}
