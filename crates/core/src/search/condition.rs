//! `Condition`: one thing that a search asks of a fact.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use super::fact::Fact;
use crate::{
    input::excerpt::excerpt,
    input::{error::InputError, measure::decimal},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Relation {
    AtLeast,
    AtMost,
    Above,
    Below,
    Equal,
    Unequal,
}

/// Every spelling of each, the usual one first.
const RELATIONS: [(Relation, &[&str]); 6] = [
    (Relation::AtLeast, &[">=", "≥", "=>"]),
    (Relation::AtMost, &["<=", "≤", "=<"]),
    (Relation::Above, &[">"]),
    (Relation::Below, &["<"]),
    (Relation::Equal, &["=", "=="]),
    (Relation::Unequal, &["!=", "≠", "<>"]),
];

/// A fact, a comparison and a number. It parses from text such as `peak_m >= 1500`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Condition {
    fact: Fact,
    relation: Relation,
    number: f64,
}

impl Condition {
    /// The fact that it is about.
    pub fn fact(&self) -> Fact {
        self.fact
    }

    /// Whether a value of its fact meets it.
    pub fn is_met_by(&self, value: u32) -> bool {
        let value = f64::from(value);
        match self.relation {
            Relation::AtLeast => value >= self.number,
            Relation::AtMost => value <= self.number,
            Relation::Above => value > self.number,
            Relation::Below => value < self.number,
            Relation::Equal => value == self.number,
            Relation::Unequal => value != self.number,
        }
    }

    /// The least value of a range that meets all of some conditions.
    pub(super) fn least_meeting(conditions: &[Self], range: RangeInclusive<u32>) -> Option<u32> {
        // Whether a value meets a condition changes only beside that condition's number.
        let beside = conditions.iter().flat_map(|it| [it.number as u32, (it.number as u32).saturating_add(1)]);
        let meets_all = |value: &u32| range.contains(value) && conditions.iter().all(|it| it.is_met_by(*value));
        beside.chain([*range.start()]).filter(meets_all).min()
    }
}

impl FromStr for Condition {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let refusal = || InputError::Condition { given: excerpt(text) };
        let is_sign = |character: char| "<>=!≥≤≠".contains(character);
        let (name, rest) = text.split_at(text.find(is_sign).ok_or_else(refusal)?);
        let number = rest.trim_start_matches(|character: char| is_sign(character) || character.is_whitespace());
        let sign: String = rest[..rest.len() - number.len()].split_whitespace().collect();
        let (relation, _) = RELATIONS.into_iter().find(|row| row.1.contains(&sign.as_str())).ok_or_else(refusal)?;
        let fact: Fact = name.parse()?;
        // The number may repeat the unit that the fact's name ends in.
        let unit = fact.name().rsplit_once('_').map_or("", |(_, unit)| unit);
        let number = number.trim().to_lowercase().replace('%', "percent").replace('²', "2");
        let number = number.strip_suffix(unit).unwrap_or(&number).trim();
        let has_thousands = |(before, after): (&str, &str)| after.len() == 3 && !before.starts_with('0');
        if number.split_once(['.', ',']).is_some_and(has_thousands) {
            return Err(InputError::AmbiguousNumber { given: excerpt(number) });
        }
        Ok(Self { fact, relation, number: decimal(number).ok_or_else(refusal)? })
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.fact, RELATIONS[self.relation as usize].1[0], self.number)
    }
}
