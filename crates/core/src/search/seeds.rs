//! `Search`: tries seeds against some conditions.

use super::{
    condition::Condition,
    fact::Fact,
    survey::{Cost, Survey},
};
use crate::{
    input::{error::InputError, params::Params, seed::Seed},
    math::sorting::sort_by_rank,
    simd::fill::Cpu,
    world::{World, definition::Definition},
};

/// Conditions that the seeds of one set of parameters, or of one recipe, are tried against.
#[derive(Clone, Debug)]
pub struct Search {
    /// The world of any one seed.
    world: Definition,
    /// Those that cost least to test come first.
    conditions: Vec<Condition>,
}

/// The least value that a fact can have under some conditions, or why it can have none.
fn least_value(fact: Fact, params: &Params, conditions: &[Condition]) -> Result<u32, InputError> {
    let own: Vec<Condition> = conditions.iter().copied().filter(|condition| condition.fact() == fact).collect();
    let range = fact.range(params);
    Condition::least_meeting(&own, range.clone()).ok_or_else(|| {
        let asked = own.iter().map(Condition::to_string).collect::<Vec<_>>().join(" and ");
        let (least, most) = range.into_inner();
        let reason = format!(
            "{asked} is impossible, since {fact} is one whole number from {least} to {most} with these parameters"
        );
        InputError::Impossible { reason }
    })
}

impl Search {
    /// It refuses conditions that contradict each other, or that lie outside what the parameters allow.
    pub fn new(params: impl Into<Params>, conditions: &[Condition]) -> Result<Self, InputError> {
        Self::like(&Definition::new(Seed(0), params), conditions)
    }

    /// The same for the other seeds of any world, such as a recipe's. Its edits do not count.
    pub fn like(world: &Definition, conditions: &[Condition]) -> Result<Self, InputError> {
        let (params, mut half_percents) = (world.params(), 0);
        for fact in Fact::all() {
            let least = least_value(fact, &params, conditions)?;
            if let Fact::Share(_) = fact {
                // A share may have been rounded up by a half.
                half_percents += (2 * least).saturating_sub(1);
            }
        }
        if half_percents > 200 {
            return Err(InputError::Impossible { reason: "the biomes' shares add up to more than 100 percent".into() });
        }
        let mut conditions = conditions.to_vec();
        sort_by_rank(&mut conditions, |condition| [Cost::of(condition.fact()) as i64, 0]);
        Ok(Self { world: world.without_edits(), conditions })
    }

    /// The first condition that a seed fails, with its fact's value. The costlier ones after it are not tested.
    #[doc(hidden)]
    pub fn first_failure(&self, seed: Seed) -> Option<(Condition, u32)> {
        let survey = Survey::new(&World::from(&self.world.with_seed(seed)));
        let mut values = self.conditions.iter().map(|condition| (*condition, survey.get(condition.fact())));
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
