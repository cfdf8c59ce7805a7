//! The operators on values: their types, their steps, and their slopes by the chain rule.

use super::value::{Coordinate, LEVEL, Quantity, Slope, Value, advice};
use crate::{
    math::fixed::ONE,
    recipe::{
        formula::{op::Op, surface::share},
        graph::{Builder, Word, ZERO},
        syntax::literal::Kind,
    },
};

/// A value, or what is wrong with the operands.
pub type Outcome<T = Value> = Result<T, String>;

/// The shift that takes a number's slope times a quantity to the slope of that quantity's kind.
fn slope_shift(kind: Kind) -> u32 {
    if kind == Kind::Length { 20 } else { 24 }
}

fn mismatch(verb: &str, a: &Value, b: &Value) -> String {
    let (found, wanted) = if b.noun() == "a number" || b.noun() == "a condition" { (b, a) } else { (a, b) };
    let advice = advice(found.noun(), wanted.noun());
    let advice = match (found.noun(), wanted.noun()) {
        ("a number", "an angle") if verb == "compared" => super::value::advice("an angle", "a number").into(),
        ("a number", _) => advice.replacen(" it ", " the number ", 1),
        _ => advice.into(),
    };
    format!("{} and {} cannot be {verb}{advice}", a.noun(), b.noun())
}

/// Two amounts of one kind, in one format.
enum Alike {
    Quantities(Quantity, Quantity),
    Coordinates(Coordinate, Coordinate),
}

impl Builder {
    pub(super) fn fixed(&mut self, kind: Kind, steps: i32) -> Value {
        Value::level(kind, self.constant(steps))
    }

    pub(super) fn colour(&mut self, rgb: [u8; 3]) -> [Word; 3] {
        rgb.map(|channel| self.constant(share(channel.into(), 0)))
    }

    /// A single amount as a quantity, so a coordinate as a length.
    pub(super) fn quantity(&mut self, value: &Value) -> Outcome<Quantity> {
        match value {
            Value::Quantity(quantity) => Ok(*quantity),
            Value::Coordinate(Coordinate { words, slope }) => {
                Ok(Quantity { kind: Kind::Length, value: self.one(Op::ToLength, words), slope: *slope })
            }
            Value::Condition(_) | Value::Colour(_) | Value::Pair(_) | Value::List(_) => {
                Err(format!("this needs a single amount, not {}{}", value.noun(), advice(value.noun(), "a number")))
            }
        }
    }

    pub(super) fn coordinate(&mut self, value: &Value) -> Outcome<Coordinate> {
        if let Value::Coordinate(coordinate) = value {
            return Ok(*coordinate);
        }
        let Quantity { value, slope, .. } = self.quantity(value)?;
        Ok(Coordinate { words: self.apply(Op::ToCoordinate, &[value]), slope })
    }

    fn alike(&mut self, verb: &str, a: &Value, b: &Value) -> Outcome<Alike> {
        match (a, b) {
            _ if a.kind().is_none() || a.kind() != b.kind() => Err(mismatch(verb, a, b)),
            (Value::Quantity(a), Value::Quantity(b)) => Ok(Alike::Quantities(*a, *b)),
            _ => Ok(Alike::Coordinates(self.coordinate(a)?, self.coordinate(b)?)),
        }
    }

    /// Two amounts of one kind as quantities.
    pub(super) fn quantities(&mut self, verb: &str, a: &Value, b: &Value) -> Outcome<[Quantity; 2]> {
        if a.kind().is_none() || a.kind() != b.kind() {
            return Err(mismatch(verb, a, b));
        }
        Ok([self.quantity(a)?, self.quantity(b)?])
    }

    fn each_part(&mut self, mut part: impl FnMut(&mut Self, usize) -> Outcome) -> Outcome {
        Ok(Value::pair(part(self, 0)?, part(self, 1)?))
    }

    pub(super) fn slope_times(&mut self, slope: Slope, factor: Word, shift: u32) -> Slope {
        slope.map(|rate| self.product(rate, factor, shift))
    }

    pub(super) fn slopes(&mut self, op: Op, a: Slope, b: Slope) -> Slope {
        [0, 1].map(|axis| self.one(op, &[a[axis], b[axis]]))
    }

    /// `op` is [`Op::Sum`] or [`Op::Difference`].
    pub(super) fn add(&mut self, op: Op, a: &Value, b: &Value) -> Outcome {
        if let (Value::Pair(a), Value::Pair(b)) = (a, b) {
            return self.each_part(|builder, part| builder.add(op, &a[part], &b[part]));
        } else if let (Value::Colour(a), Value::Colour(b)) = (a, b) {
            return Ok(Value::Colour([0, 1, 2].map(|channel| self.one(op, &[a[channel], b[channel]]))));
        }
        let (verb, on_coordinates) =
            if op == Op::Sum { ("added", Op::CoordinateSum) } else { ("subtracted", Op::CoordinateDifference) };
        Ok(match self.alike(verb, a, b)? {
            Alike::Quantities(a, b) => {
                Quantity { value: self.one(op, &[a.value, b.value]), slope: self.slopes(op, a.slope, b.slope), ..a }
                    .into()
            }
            Alike::Coordinates(a, b) => {
                let is_zero = b.words == [ZERO; 2];
                let words =
                    if is_zero { a.words } else { self.apply(on_coordinates, [a.words, b.words].as_flattened()) };
                Value::Coordinate(Coordinate { words, slope: self.slopes(op, a.slope, b.slope) })
            }
        })
    }

    pub(super) fn negate(&mut self, value: &Value) -> Outcome {
        match (value, value.kind()) {
            (Value::Pair(parts), _) => self.each_part(|builder, part| builder.negate(&parts[part])),
            (_, Some(kind)) => self.add(Op::Difference, &Value::level(kind, ZERO), value),
            (_, None) => Err(format!("{} has no sign to turn", value.noun())),
        }
    }

    /// A condition as the number 1 or 0, and any other value as it is.
    pub(super) fn counted(&mut self, value: &Value) -> Value {
        let Value::Condition(holds) = value else { return value.clone() };
        let one = self.constant(ONE);
        Value::level(Kind::Number, self.one(Op::IfLess, &[ZERO, *holds, one, ZERO]))
    }

    pub(super) fn multiply(&mut self, a: &Value, b: &Value) -> Outcome {
        let (a, b) = (&self.counted(a), &self.counted(b));
        let (amount, factor) = match (a, b) {
            (Value::Colour(colour), Value::Quantity(factor)) | (Value::Quantity(factor), Value::Colour(colour))
                if factor.kind == Kind::Number =>
            {
                return Ok(Value::Colour(colour.map(|channel| self.product(channel, factor.value, 24))));
            }
            (_, Value::Quantity(factor))
                if factor.kind == Kind::Number && (a.kind().is_some() || matches!(a, Value::Pair(_))) =>
            {
                (a, *factor)
            }
            (Value::Quantity(factor), _) if factor.kind == Kind::Number && b.kind().is_some() => (b, *factor),
            (Value::Pair(parts), other) | (other, Value::Pair(parts)) if other.kind().is_some() => {
                return self.each_part(|builder, part| builder.multiply(&parts[part], other));
            }
            _ if a.kind().is_some() && b.kind().is_some() => {
                let (a, b) = (a.noun(), b.noun());
                return Err(format!(
                    "{a} times {b} has no unit here: divide one by its like first, as in `h * (d / 100 m)`, or see `hypot`"
                ));
            }
            _ => return Err(mismatch("multiplied", a, b)),
        };
        if let Value::Pair(parts) = amount {
            return self.each_part(|builder, part| builder.multiply(&parts[part], &factor.into()));
        }
        let Quantity { kind, value, slope } = self.quantity(amount)?;
        let (own, by_factor) =
            (self.slope_times(slope, factor.value, 24), self.slope_times(factor.slope, value, slope_shift(kind)));
        let slope = self.slopes(Op::Sum, own, by_factor);
        Ok(match amount {
            Value::Coordinate(Coordinate { words: [steps, fine], .. }) => {
                Value::Coordinate(Coordinate { words: self.apply(Op::Stretch, &[*steps, *fine, factor.value]), slope })
            }
            _ => Quantity { kind, value: self.product(value, factor.value, 24), slope }.into(),
        })
    }

    pub(super) fn divide(&mut self, a: &Value, b: &Value) -> Outcome {
        let (is_by_number, is_by_like) = (b.kind() == Some(Kind::Number), a.kind().is_some() && a.kind() == b.kind());
        match a {
            Value::Pair(parts) if b.kind().is_some() => self.each_part(|builder, part| builder.divide(&parts[part], b)),
            Value::Coordinate(_) if is_by_number => {
                let one = self.fixed(Kind::Number, ONE);
                let inverse = self.divide(&one, b)?;
                self.multiply(a, &inverse)
            }
            Value::Quantity(_) | Value::Coordinate(_) if is_by_number || is_by_like => {
                let (a, b) = (self.quantity(a)?, self.quantity(b)?);
                let value = self.quotient(a.value, b.value, 24);
                let (kind, [shift, scale]) = if is_by_number {
                    (a.kind, [slope_shift(a.kind), 24])
                } else {
                    (Kind::Number, [24, slope_shift(a.kind)])
                };
                let by_divisor = self.slope_times(b.slope, value, shift);
                let slope =
                    self.slopes(Op::Difference, a.slope, by_divisor).map(|rate| self.quotient(rate, b.value, scale));
                Ok(Quantity { kind, value, slope }.into())
            }
            _ if a.kind() == Some(Kind::Number) && b.kind().is_some() => {
                Err(format!("a number cannot be divided by {}{}", b.noun(), advice("a number", b.noun())))
            }
            _ => Err(format!("{} cannot be divided by {}", a.noun(), b.noun())),
        }
    }

    /// Two words that compare as two amounts do.
    fn comparable(&mut self, a: &Value, b: &Value) -> Outcome<[Word; 2]> {
        Ok(match self.alike("compared", a, b)? {
            Alike::Quantities(a, b) => [a.value, b.value],
            Alike::Coordinates(..) => {
                let difference = self.add(Op::Difference, a, b)?;
                [self.quantity(&difference)?.value, ZERO]
            }
        })
    }

    pub(super) fn compare(&mut self, operator: &str, a: &Value, b: &Value) -> Outcome {
        let ([a, b], one) = (self.comparable(a, b)?, self.constant(1));
        let [if_less, if_equal, if_greater] = [["<", "<=", "!="], ["<=", "==", ">="], [">", ">=", "!="]]
            .map(|holding| if holding.contains(&operator) { one } else { ZERO });
        let otherwise = self.one(Op::IfLess, &[b, a, if_greater, if_equal]);
        Ok(Value::Condition(if if_less == if_equal {
            otherwise
        } else {
            self.one(Op::IfLess, &[a, b, if_less, otherwise])
        }))
    }

    /// `then` where the first of two words is less than the second, and `otherwise` elsewhere.
    pub(super) fn choose(&mut self, [a, b]: [Word; 2], then: &Value, otherwise: &Value) -> Outcome {
        let pick = |builder: &mut Self, then: Word, otherwise: Word| builder.one(Op::IfLess, &[a, b, then, otherwise]);
        let both = |builder: &mut Self, then: [Word; 2], otherwise: [Word; 2]| {
            [0, 1].map(|part| pick(builder, then[part], otherwise[part]))
        };
        Ok(match (then, otherwise) {
            (Value::Pair(then), Value::Pair(otherwise)) => {
                self.each_part(|builder, part| builder.choose([a, b], &then[part], &otherwise[part]))?
            }
            (Value::Condition(then), Value::Condition(otherwise)) => Value::Condition(pick(self, *then, *otherwise)),
            (Value::Colour(then), Value::Colour(otherwise)) => {
                Value::Colour([0, 1, 2].map(|channel| pick(self, then[channel], otherwise[channel])))
            }
            _ => match self.alike("chosen between", then, otherwise)? {
                Alike::Quantities(then, otherwise) => {
                    let (value, slope) =
                        (pick(self, then.value, otherwise.value), both(self, then.slope, otherwise.slope));
                    Quantity { value, slope, ..then }.into()
                }
                Alike::Coordinates(then, otherwise) => Value::Coordinate(Coordinate {
                    words: both(self, then.words, otherwise.words),
                    slope: both(self, then.slope, otherwise.slope),
                }),
            },
        })
    }

    /// `op` is [`Op::Least`] or [`Op::Greatest`].
    pub(super) fn extreme(&mut self, op: Op, a: &Value, b: &Value) -> Outcome {
        let (a, b) = (&self.counted(a), &self.counted(b));
        let words = self.comparable(a, b)?;
        Ok(match if op == Op::Least { self.choose(words, a, b) } else { self.choose(words, b, a) }? {
            Value::Quantity(chosen) => Quantity { value: self.one(op, &words), ..chosen }.into(),
            coordinate => coordinate,
        })
    }

    pub(super) fn mix(&mut self, a: &Value, b: &Value, share: Quantity) -> Outcome {
        if let (Value::Pair(a), Value::Pair(b)) = (a, b) {
            return self.each_part(|builder, part| builder.mix(&a[part], &b[part], share));
        } else if let (Value::Colour(a), Value::Colour(b)) = (a, b) {
            return Ok(Value::Colour(
                [0, 1, 2].map(|channel| self.one(Op::Mix, &[a[channel], b[channel], share.value])),
            ));
        }
        match self.alike("mixed", a, b)? {
            Alike::Quantities(a, b) => {
                let slope = [0, 1].map(|axis| {
                    let own = self.one(Op::Mix, &[a.slope[axis], b.slope[axis], share.value]);
                    let by_share = self
                        .one(Op::MixSlope(slope_shift(a.kind)), &[a.value, b.value, share.value, share.slope[axis]]);
                    self.one(Op::Sum, &[own, by_share])
                });
                Ok(Quantity { value: self.one(Op::Mix, &[a.value, b.value, share.value]), slope, ..a }.into())
            }
            Alike::Coordinates(..) => {
                let one = self.fixed(Kind::Number, ONE);
                let share = self.mix(&Value::level(Kind::Number, ZERO), &one, share)?;
                let way = self.add(Op::Difference, b, a)?;
                let part = self.multiply(&way, &share)?;
                self.add(Op::Sum, a, &part)
            }
        }
    }

    /// A number that is a function of one quantity, given its value and its derivative there.
    pub(super) fn chained(&mut self, of: Quantity, value: Word, derivative: Word) -> Value {
        let slope = if of.slope == LEVEL { LEVEL } else { self.slope_times(of.slope, derivative, 24) };
        Quantity { kind: Kind::Number, value, slope }.into()
    }
}
