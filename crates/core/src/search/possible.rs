//! Refuses a search that no seed could satisfy.

use super::{condition::Condition, fact::Fact, survey::Cost};
use crate::input::{error::InputError, params::Params};

/// In metres: the widest world that has a grid of routes.
const WIDEST_FAIR_WORLD: f64 = 32_768.0;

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

/// Refuses conditions that contradict each other, or that lie outside what the parameters allow.
pub fn check_conditions(params: &Params, conditions: &[Condition]) -> Result<(), InputError> {
    let mut half_percents = 0;
    for fact in Fact::all().chain(Fact::of_fairness()) {
        let least = least_value(fact, params, conditions)?;
        if let Fact::Share(_) = fact {
            // A share may have been rounded up by a half.
            half_percents += (2 * least).saturating_sub(1);
        }
    }
    if half_percents > 200 {
        return Err(InputError::Impossible { reason: "the biomes' shares add up to more than 100 percent".into() });
    }
    let is_too_wide = f64::from(params.shown_width()) * params.metres_per_step() > WIDEST_FAIR_WORLD;
    if is_too_wide && conditions.iter().any(|condition| Cost::of(condition.fact()) == Cost::Routes) {
        return Err(InputError::Impossible { reason: "fairness is measured in worlds of up to 32 km".into() });
    }
    Ok(())
}
