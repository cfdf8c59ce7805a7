//! Interval arithmetic: bounds on what each step can give.

use crate::{
    math::fixed::ONE,
    recipe::{
        formula::{
            cells::GREATEST_DISTANCE,
            coordinate::LONGEST,
            op::{Op, UPPER_SHIFT},
            scalar::MOST,
            spline::REACH,
        },
        graph::{Action, ISLAND, Step},
    },
    world::units::Height,
};

/// The least and the greatest value. They are wide, so that a result can be seen to overflow.
pub type Range = [i64; 2];

/// Any word, and any result of saturating arithmetic.
pub const ANY: Range = [i32::MIN as i64, MOST as i64];
const SATURATED: Range = [-MOST as i64, MOST as i64];
const UNIT: i64 = ONE as i64;
const FINE: Range = [0, 31];
/// An octave of gullies adds at most one and a half times its amplitude, and those add up to under 2.
const RELIEF: Range = [-4 * UNIT, 4 * UNIT];

pub fn exactly(value: i32) -> Range {
    [value.into(); 2]
}

fn magnitude([least, most]: Range) -> i64 {
    most.max(-least)
}

fn union(a: Range, b: Range) -> Range {
    [a[0].min(b[0]), a[1].max(b[1])]
}

fn product(a: Range, b: Range, shift: u32) -> Range {
    let corners =
        [a[0] * b[0], a[0] * b[1], a[1] * b[0], a[1] * b[1]].map(|corner| (corner + (1 << (shift - 1))) >> shift);
    corners.into_iter().fold([i64::MAX, i64::MIN], |range, corner| union(range, [corner; 2]))
}

/// The steps of a coordinate, which wrap.
fn wrapped(range: Range) -> Range {
    if union(range, ANY) == ANY { range } else { ANY }
}

/// What one of the saturating operations would give if it did not saturate.
fn unsaturated(op: Op, inputs: &[Range]) -> Option<Range> {
    Some(match (op, inputs) {
        (Op::Sum | Op::FittingSum, &[a, b]) => [a[0] + b[0], a[1] + b[1]],
        (Op::Difference | Op::FittingDifference, &[a, b]) => [a[0] - b[1], a[1] - b[0]],
        (Op::Product(shift) | Op::FittingProduct(shift), &[a, b]) => product(a, b, shift),
        (Op::UpperProduct, &[a, b]) => product(a, b, UPPER_SHIFT),
        (Op::Quotient(scale), &[a, inverse, top]) => {
            let [by_least, by_most] = top.map(|top| product(a, inverse, 30 + top as u32 - scale));
            union(by_least, by_most)
        }
        _ => return None,
    })
}

pub fn can_saturate(op: Op, inputs: &[Range]) -> bool {
    unsaturated(op, inputs).is_some_and(|range| union(range, SATURATED) != SATURATED)
}

fn of_formula(op: Op, inputs: &[Range], output: usize) -> Range {
    if let Some(range) = unsaturated(op, inputs) {
        return range.map(|end| end.clamp(SATURATED[0], SATURATED[1]));
    }
    let with_margin = |most: i64| [0, (most + (most >> 10) + 2).min(MOST.into())];
    match (op, inputs, output) {
        (Op::Reciprocal, &[b], 0) => {
            [if b[0] < 0 { -1 << 30 } else { 1 << 29 }, if b[1] < 0 { -1 << 29 } else { 1 << 30 }]
        }
        (Op::Reciprocal, &[b], _) => {
            [b[0].max(-b[1]), magnitude(b)].map(|size| size.clamp(1, MOST.into()).ilog2().into())
        }
        (Op::Remainder, &[_, step, _], _) => [0, (step[1] - 1).max(0)],
        (Op::Least, &[a, b], _) => [a[0].min(b[0]), a[1].min(b[1])],
        (Op::Greatest, &[a, b], _) => [a[0].max(b[0]), a[1].max(b[1])],
        (Op::IfLess, &[_, _, a, b], _) | (Op::Mix, &[a, b, _], _) => union(a, b),
        (Op::MixSlope(_), ..) => SATURATED,
        (Op::Root, &[a], _) => with_margin((a[1].max(0) << 24).isqrt()),
        (Op::Hypotenuse, &[a, b], _) => with_margin(magnitude(a) + magnitude(b)),
        (Op::Sine, ..) => [-UNIT, UNIT],
        (Op::Exp2, &[a], _) => with_margin(UNIT << ((a[1] >> 24) + 1).clamp(0, 7)),
        (Op::Log2, ..) => [-25 * UNIT, 8 * UNIT],
        (Op::ToCoordinate | Op::CoordinateSum | Op::CoordinateDifference | Op::Stretch, _, 1) => FINE,
        (Op::ToCoordinate, &[length], _) => length.map(|end| end >> 5),
        (Op::ToLength, &[steps, _], _) => {
            let [least, most] = steps.map(|end| end.clamp((-LONGEST).into(), LONGEST.into()) << 5);
            [least, most + FINE[1]]
        }
        (Op::CoordinateSum, &[a, _, b, _], _) => wrapped([a[0] + b[0], a[1] + b[1] + 1]),
        (Op::CoordinateDifference, &[a, _, b, _], _) => wrapped([a[0] - b[1] - 1, a[1] - b[0]]),
        (Op::Stretch, &[steps, _, factor], _) => {
            let [least, most] = product([steps[0], steps[1] + 1], factor, 24);
            wrapped([least - 2, most + 2])
        }
        (Op::TopBits(count), ..) => [0, (1 << count) - 1],
        (Op::Share(_), ..) => [0, UNIT],
        (Op::Byte, ..) => [0, 255],
        (Op::IsOpenLand, ..) => [0, 1],
        (Op::Fraction, ..) => [0, UNIT - 1],
        (Op::CellDistances, ..) => [0, GREATEST_DISTANCE.into()],
        (Op::CellPoints, _, 0..4) => [-2 * UNIT, 2 * UNIT],
        (Op::Uncarved | Op::Carve, _, 0) => RELIEF,
        _ => ANY,
    }
}

/// The ranges of a step's inputs, from those of every word.
pub fn of_inputs(step: &Step, ranges: &[Range]) -> Vec<Range> {
    step.inputs.iter().map(|word| ranges[*word as usize]).collect()
}

/// Adds the ranges of a step's outputs to those of the earlier words.
pub fn extend(ranges: &mut Vec<Range>, step: &Step) {
    let inputs = of_inputs(step, ranges);
    ranges.extend((0..step.outputs.len()).map(|output| match step.action {
        Action::Constant(value) => exactly(value),
        Action::Formula(op) => of_formula(op, &inputs, output),
        Action::Fractal { is_folded } if output == 0 => [if is_folded { 0 } else { -UNIT }, UNIT],
        Action::Image(..) if output == 0 => [-REACH, REACH].map(i64::from),
        Action::Image(..) => [-8 * REACH, 8 * REACH].map(i64::from),
        Action::Fractal { .. } => SATURATED,
        Action::Given if step.outputs.start == ISLAND => [Height::MIN.0.into(), Height::MAX.0.into()],
        Action::Slot(_) | Action::Fact(..) | Action::Given => ANY,
    }));
}
