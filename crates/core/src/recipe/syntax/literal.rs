//! Numbers with their units, read and written exactly and never through a float.

use crate::math::fixed::ONE;

/// Height steps in a metre.
pub const METRE: i32 = 4096;

/// What a quantity measures. Each has one fixed-point format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    /// Q24.
    Number,
    /// Steps of 1/4096 m.
    Length,
    /// Q24 turns.
    Angle,
}

/// Each unit with its kind, and the steps in one of it as a fraction. A kind's own unit comes first.
pub(super) const UNITS: [(&str, Kind, u128, u128); 8] = [
    ("", Kind::Number, ONE as u128, 1),
    ("m", Kind::Length, METRE as u128, 1),
    ("deg", Kind::Angle, ONE as u128, 360),
    ("%", Kind::Number, ONE as u128, 100),
    ("km", Kind::Length, 1000 * METRE as u128, 1),
    ("cm", Kind::Length, METRE as u128, 100),
    ("mm", Kind::Length, METRE as u128, 1000),
    ("°", Kind::Angle, ONE as u128, 360),
];

/// A decimal number as it was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Literal {
    /// All of its digits, and how many of them follow the point.
    pub digits: u128,
    pub decimals: u32,
    /// Its place in [`UNITS`].
    pub(super) unit: usize,
}

impl Literal {
    pub const MOST_DIGITS: usize = 28;

    pub fn kind(self) -> Kind {
        UNITS[self.unit].1
    }

    /// The nearest whole number of its kind's steps, with halves rounded up.
    pub fn steps(self) -> i128 {
        let (.., steps, per) = UNITS[self.unit];
        let divisor = per * 10_u128.pow(self.decimals);
        ((2 * self.digits * steps + divisor) / (2 * divisor)) as i128
    }

    /// Its value if it is a whole number, with no unit or as a percentage.
    pub fn whole(self) -> Option<u32> {
        let power = 10_u128.pow(self.decimals);
        (self.kind() == Kind::Number && self.digits.is_multiple_of(power))
            .then(|| (self.digits / power).try_into().ok())?
    }

    pub fn has_unit(self) -> bool {
        self.unit != 0
    }

    /// The same in a kind's own unit, if it has none.
    pub fn or_in(self, kind: Kind) -> Self {
        if self.has_unit() { self } else { Self { unit: kind as usize, ..self } }
    }
}

impl Kind {
    /// Its name after "a" or "an".
    pub fn noun(self) -> &'static str {
        match self {
            Self::Number => "a number",
            Self::Length => "a length",
            Self::Angle => "an angle",
        }
    }

    /// What a value of it stays within.
    pub fn reach(self) -> &'static str {
        match self {
            Self::Number => "±128",
            Self::Length => "±524 km",
            Self::Angle => "±128 turns",
        }
    }

    /// Some steps as an amount in its own unit, for people and for sliders. No result depends on it.
    pub fn amount(self, steps: i32) -> f64 {
        let (.., per_unit, divisor) = UNITS[self as usize];
        f64::from(steps) * divisor as f64 / per_unit as f64
    }

    /// Its own unit, which a number lacks.
    pub fn unit(self) -> &'static str {
        UNITS[self as usize].0
    }

    /// Some steps to two decimals, with their unit.
    pub fn spell_roughly(self, steps: i32) -> String {
        format!("{} {}", (self.amount(steps) * 100.0).round() / 100.0 + 0.0, self.unit()).trim_end().into()
    }

    /// Some steps as the shortest text that reads back as them.
    pub fn spell(self, steps: i32) -> String {
        let ((unit, _, per_unit, divisor), size) = (UNITS[self as usize], u128::from(steps.unsigned_abs()));
        let rounded = |decimals: u32| {
            let digits = (2 * size * divisor * 10_u128.pow(decimals) + per_unit) / (2 * per_unit);
            Literal { digits, decimals, unit: self as usize }
        };
        let Literal { digits, decimals, .. } = (0..)
            .map(rounded)
            .find(|literal| literal.steps() == size as i128)
            .expect("eight decimals tell steps apart");
        let digits = format!("{digits:0width$}", width = decimals as usize + 1);
        let (whole, fraction) = digits.split_at(digits.len() - decimals as usize);
        let [sign, point, space] = [(steps < 0, "-"), (decimals > 0, "."), (!unit.is_empty(), " ")]
            .map(|(has, mark)| if has { mark } else { "" });
        format!("{sign}{whole}{point}{fraction}{space}{unit}")
    }
}
