//! What an expression stands for while a recipe is compiled.

use std::rc::Rc;

use crate::recipe::{
    graph::{Word, ZERO},
    syntax::literal::Kind,
};

/// A Q24 rate of change east and south: per metre for a length or a coordinate, and per 256 m for anything else.
pub type Slope = [Word; 2];
pub const LEVEL: Slope = [ZERO; 2];

#[derive(Clone, Copy, Debug)]
pub struct Quantity {
    pub kind: Kind,
    pub value: Word,
    pub slope: Slope,
}

#[derive(Clone, Copy, Debug)]
pub struct Coordinate {
    pub words: [Word; 2],
    pub slope: Slope,
}

#[derive(Clone, Debug)]
pub enum Value {
    Quantity(Quantity),
    Coordinate(Coordinate),
    /// 1 where it holds, and 0 elsewhere.
    Condition(Word),
    /// Its red, green and blue in sRGB, as numbers from 0 to 1.
    Colour([Word; 3]),
    /// Its parts are quantities or coordinates. In a list, the second may be a colour.
    Pair(Rc<[Value; 2]>),
    /// Its items are pairs.
    List(Rc<[Value]>),
}

/// The types that a function's input can be held to, each after "a" or "an".
pub const TYPES: [(&str, &str); 7] = [
    ("number", "a number"),
    ("length", "a length"),
    ("angle", "an angle"),
    ("point", "a point"),
    ("condition", "a condition"),
    ("colour", "a colour"),
    ("list", "a list"),
];

impl From<Quantity> for Value {
    fn from(quantity: Quantity) -> Self {
        Self::Quantity(quantity)
    }
}

impl Value {
    pub fn level(kind: Kind, value: Word) -> Self {
        Quantity { kind, value, slope: LEVEL }.into()
    }

    pub fn pair(first: Self, second: Self) -> Self {
        Self::Pair([first, second].into())
    }

    /// What it measures, if it is a single amount.
    pub fn kind(&self) -> Option<Kind> {
        match self {
            Self::Quantity(quantity) => Some(quantity.kind),
            Self::Coordinate(_) => Some(Kind::Length),
            Self::Condition(_) | Self::Colour(_) | Self::Pair(_) | Self::List(_) => None,
        }
    }

    /// Its type after "a" or "an".
    pub fn noun(&self) -> &'static str {
        match self {
            Self::Quantity(quantity) => quantity.kind.noun(),
            Self::Coordinate(_) => Kind::Length.noun(),
            Self::Condition(_) => "a condition",
            Self::Colour(_) => "a colour",
            Self::Pair(parts) if parts.iter().all(|part| part.kind() == Some(Kind::Length)) => "a point",
            Self::Pair(_) => "a pair",
            Self::List(_) => "a list",
        }
    }
}

/// How to get from one type to another, to end a message.
pub fn advice(found: &str, wanted: &str) -> &'static str {
    match (found, wanted) {
        ("a number", "a length") => ": give it a unit, as in `20 m`, or multiply it by a length",
        ("a number", "an angle") => ": give it a unit, as in `30 deg`, or multiply it by an angle",
        ("a length", "a number") => ": divide it by a length, as in `h / 100 m`",
        ("an angle", "a number") => ": a slope is a rise over a run, as in `tan(30 deg)`",
        (_, "a colour") => ": write one as `#c86432`",
        ("a condition", _) => ": write `if(condition, then, otherwise)`",
        (_, "a condition") => ": compare it, as in `h > 10 m`",
        ("a point" | "a pair", "a length" | "a number") => ": take its `.x` or its `.y`",
        (_, "a point") => ": write one as `(100 m, -50 m)`, or use `here`",
        _ => "",
    }
}
