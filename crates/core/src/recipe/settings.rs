//! A recipe's settings and parameters: the values that can change with no compiling.

use std::ops::RangeInclusive;

use super::{
    error::Fault,
    syntax::{
        literal::{Kind, METRE},
        tree::{Assigned, Expression, Form, Name},
    },
};
use crate::{
    fold::sector::{SYMMETRIES, TURN4, WRAPS},
    world::units::{HEIGHT_STEPS_PER_STEP, Height, Position},
};

/// The version of the language that this release reads.
pub const LANGUAGE: u32 = 1;
/// The names of the settings.
pub const SETTINGS: [&str; 11] =
    ["size", "heights", "rivers", "age", "land", "sea", "sky", "surf", "symmetry", "wrap", "language"];

pub const NO_EDGE: &str = "water needs an edge to drain to: in an endless world, `rivers` and `age` must be 0";
pub const NO_WRAP: &str = "water needs an edge to drain to: with `wrap`, `rivers` and `age` must be 0";

/// In metres.
pub(super) const SIZES: RangeInclusive<i32> = 32..=131_072;
const HEIGHTS: RangeInclusive<i32> = -11_000..=9_000;
const USUAL_SIZE: i32 = 4096;
/// What `size` stands for in an endless world, in height steps.
pub(super) const ENDLESS_WIDTH: i32 = Position::ISLAND_STEPS as i32 * HEIGHT_STEPS_PER_STEP;

/// The slots of the settings, which are their ids in share codes. Lengths are in height steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Setting {
    /// 0 for a world without an edge.
    Size,
    /// The ends of `heights`.
    Low,
    High,
    Rivers,
    Age,
    /// The percentage of land from which the sea's level is found, or 0.
    Land,
    Sea,
    /// 1 for `sea = none`.
    IsDry,
    /// 1 for `sky = none`.
    IsAirless,
    /// 1 for `surf = none`.
    IsCalm,
    /// Their indices in [`SYMMETRIES`] and [`WRAPS`].
    Symmetry,
    Wrap,
    /// The height from which the world's steps count. It is worked out from the others, and never stored.
    Datum,
}

/// The slots of the settings that are stored.
pub const STORED: usize = Setting::Datum as usize;
/// The slots that are kept for settings. The parameters follow them.
pub const FIRST_PARAMETER: usize = 16;

/// A recipe's `param`: a value that can be set within a range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Parameter {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) range: RangeInclusive<i32>,
    /// Where its statement ends in the text.
    pub(super) end: usize,
}

/// The steps of a written number, which must be of a kind. With `is_typed`, one with no unit is in the kind's own.
pub(super) fn steps(expression: &Expression<'_>, kind: Kind, is_typed: bool) -> Option<i32> {
    let (is_negative, literal) = expression.literal()?;
    let literal = if is_typed { literal.or_in(kind) } else { literal };
    let steps = i32::try_from(literal.steps()).ok().filter(|_| literal.kind() == kind)?;
    Some(if is_negative { -steps } else { steps })
}

impl Parameter {
    /// A parameter and its default, from the three numbers of its statement.
    pub(super) fn read(name: &Name<'_>, expressions: &[Expression<'_>; 3]) -> Result<(Self, i32), Fault> {
        if SETTINGS.contains(&name.text) {
            return Err(Fault::new(
                &name.span,
                format!(
                    "`{0}` is a setting, which can be set already: write `{0} = …`, or take another name",
                    name.text
                ),
            ));
        }
        let kind = expressions[0].literal().map_or(Kind::Number, |(_, literal)| literal.kind());
        let [default, least, most] = expressions.each_ref().map(|expression| {
            let problem = format!(
                "this must be written out as {} within {}, as in `param tall = 300 m in 0 m .. 900 m`",
                kind.noun(),
                kind.reach()
            );
            steps(expression, kind, false).ok_or_else(|| Fault::new(&expression.span, problem))
        });
        let (default, range) = (default?, least?..=most?);
        if range.is_empty() {
            return Err(Fault::new(&expressions[1].span, "a range has its lower end first"));
        } else if !range.contains(&default) {
            return Err(Fault::new(&expressions[0].span, "the default must be within the range"));
        }
        Ok((Self { name: name.text.into(), kind, range, end: expressions[2].span.end }, default))
    }

    /// The steps of a value that someone has typed.
    pub(super) fn parse(&self, assigned: &Assigned<'_>) -> Result<i32, String> {
        let value =
            steps(&assigned.0, self.kind, true).filter(|value| assigned.1.is_none() && self.range.contains(value));
        value.ok_or_else(|| format!("it takes {} from {} to {}", self.kind.noun(), self.least(), self.most()))
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The lower end of its range, with its unit.
    pub fn least(&self) -> String {
        self.kind.spell(*self.range.start())
    }

    /// The upper end.
    pub fn most(&self) -> String {
        self.kind.spell(*self.range.end())
    }
}

/// The value of each slot.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Values(pub Vec<i32>);

impl Default for Values {
    fn default() -> Self {
        let mut values = Self(vec![0; FIRST_PARAMETER]);
        values.0[..3].copy_from_slice(&[USUAL_SIZE * METRE, Height::MIN.0, Height::MAX.0]);
        values
    }
}

impl Values {
    pub fn get(&self, setting: Setting) -> i32 {
        self.0[setting as usize]
    }

    pub fn set(&mut self, setting: Setting, value: i32) {
        self.0[setting as usize] = value;
    }

    /// The world's width in height steps, or that of an island if it is endless.
    pub fn width(&self) -> i32 {
        Some(self.get(Setting::Size)).filter(|size| *size > 0).unwrap_or(ENDLESS_WIDTH)
    }

    /// Adds a parameter's value, and gives its slot.
    pub fn push(&mut self, value: i32) -> usize {
        self.0.push(value);
        self.0.len() - 1
    }

    /// Gives one of [`SETTINGS`] a value, which is in a recipe's text unless it `is_typed`.
    pub(super) fn assign(
        &mut self,
        name: &str,
        Assigned(first, second): &Assigned<'_>,
        is_typed: bool,
    ) -> Result<(), String> {
        let is_word = |word: &str| second.is_none() && matches!(first.form, Form::Name(name) if name == word);
        let length = |expression: &Expression<'_>, metres: RangeInclusive<i32>| {
            steps(expression, Kind::Length, is_typed)
                .filter(|steps| (metres.start() * METRE..=metres.end() * METRE).contains(steps))
        };
        let whole = |range: RangeInclusive<u32>| {
            let value = first
                .literal()
                .filter(|(is_negative, _)| !is_negative && second.is_none())
                .and_then(|(_, literal)| literal.whole());
            let problem = || format!("`{name}` is a whole number from {} to {}", range.start(), range.end());
            value.filter(|value| range.contains(value)).map(|value| value as i32).ok_or_else(problem)
        };
        match name {
            "size" if is_word("endless") => self.set(Setting::Size, 0),
            "size" => {
                let size = length(first, SIZES).filter(|steps| steps % METRE == 0 && second.is_none());
                self.set(
                    Setting::Size,
                    size.ok_or("`size` is `endless`, or whole metres from 32 m to 131072 m, such as `4 km`")?,
                );
            }
            "heights" => {
                let ends = length(first, HEIGHTS).zip(second.as_ref().and_then(|second| length(second, HEIGHTS)));
                let problem = "`heights` is a range of at least 1 m within `-11 km .. 9 km`";
                let (low, high) = ends.filter(|(low, high)| high - low >= METRE).ok_or(problem)?;
                self.set(Setting::Low, low);
                self.set(Setting::High, high);
            }
            "rivers" => self.set(Setting::Rivers, whole(0..=100)?),
            "age" => self.set(Setting::Age, whole(0..=100)?),
            "land" => {
                self.place_sea([whole(1..=99).map_err(|problem| problem + ", the percentage above the sea")?, 0, 0])
            }
            "sea" if is_word("none") => self.place_sea([0, 0, 1]),
            "sea" => {
                let level = length(first, HEIGHTS).filter(|_| second.is_none());
                self.place_sea([
                    0,
                    level.ok_or("`sea` is `none`, or its height with a unit, from `-11 km` to `9 km`")?,
                    0,
                ]);
            }
            "sky" if is_word("none") || is_word("air") => self.set(Setting::IsAirless, is_word("none").into()),
            "sky" => return Err("`sky` is `air`, or `none` for a black one".into()),
            "surf" if is_word("none") || is_word("waves") => self.set(Setting::IsCalm, is_word("none").into()),
            "surf" => return Err("`surf` is `waves`, or `none` for still water".into()),
            "symmetry" => {
                let index = SYMMETRIES.iter().position(|(name, _)| is_word(name));
                let problem = "`symmetry` is `none`, `mirror`, `mirror4`, `turn2` or `turn4`";
                self.set(Setting::Symmetry, index.ok_or(problem)? as i32);
            }
            "wrap" => {
                let index = WRAPS.iter().position(|name| is_word(name));
                self.set(Setting::Wrap, index.ok_or("`wrap` is `none`, `x` or `xy`")? as i32);
            }
            _language => {
                whole(LANGUAGE..=LANGUAGE)?;
            }
        }
        Ok(())
    }

    fn place_sea(&mut self, values: [i32; 3]) {
        self.0[Setting::Land as usize..=Setting::IsDry as usize].copy_from_slice(&values);
    }

    /// Says what is wrong, if some settings do not go together.
    pub fn check(&self) -> Result<(), String> {
        let (is_endless, has_water) =
            (self.get(Setting::Size) == 0, self.get(Setting::Rivers) + self.get(Setting::Age) > 0);
        let (symmetry, wrap) = (self.get(Setting::Symmetry), self.get(Setting::Wrap));
        Err(if is_endless && has_water {
            NO_EDGE
        } else if is_endless && symmetry + wrap > 0 {
            "an endless world has no `symmetry` or `wrap`: give it a `size`"
        } else if wrap > 0 && has_water {
            NO_WRAP
        } else if wrap == 1 && SYMMETRIES[symmetry as usize].1 == TURN4 {
            "`turn4` takes x to y, so `wrap` must be `xy` or `none`"
        } else {
            return Ok(());
        }
        .into())
    }

    /// Each setting's name and value. The sea's level is given in one way only.
    pub fn settings(&self) -> [(&'static str, String); 9] {
        let (length, whole) =
            (|setting| Kind::Length.spell(self.get(setting)), |setting| self.get(setting).to_string());
        let sea = match (self.get(Setting::Land), self.get(Setting::IsDry)) {
            (0, 0) => ("sea", length(Setting::Sea)),
            (0, _) => ("sea", "none".into()),
            _ => ("land", whole(Setting::Land)),
        };
        [
            ("size", if self.get(Setting::Size) == 0 { "endless".into() } else { length(Setting::Size) }),
            ("heights", format!("{} .. {}", length(Setting::Low), length(Setting::High))),
            ("rivers", whole(Setting::Rivers)),
            ("age", whole(Setting::Age)),
            sea,
            ("sky", if self.get(Setting::IsAirless) == 0 { "air" } else { "none" }.into()),
            ("surf", if self.get(Setting::IsCalm) == 0 { "waves" } else { "none" }.into()),
            ("symmetry", SYMMETRIES.get(self.get(Setting::Symmetry) as usize).map_or("", |row| row.0).into()),
            ("wrap", WRAPS.get(self.get(Setting::Wrap) as usize).copied().unwrap_or_default().into()),
        ]
    }
}
