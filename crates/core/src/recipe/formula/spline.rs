//! The spline through an image's samples: bicubic Hermite patches with limited tangents and no twist.
//!
//! It passes through every sample, and its slope is continuous. A tangent is at most 1.5 times the lesser of the rises on
//! either side, and 0 at a crest, which keeps each patch between the least and the greatest of its corners.
//! No two samples may differ by more than 20 km of height steps.

use crate::math::lane::Arithmetic;

/// A place along an axis of an image runs from 0 at the first sample to this at the last.
pub const WHOLE_WAY: i32 = 1 << 29;
/// No result is farther from 0.
pub const REACH: i32 = 1 << 26;

/// A place between two samples of an axis.
#[derive(Clone, Copy, Debug)]
pub struct Knot<L> {
    /// The sample before those two, the two, and the one after. At an edge they repeat.
    pub indices: [L; 4],
    /// The Q30 weights of the rise and of the two tangents, in the value and in its slope.
    weights: [L; 3],
    rates: [L; 3],
}

impl<L: Arithmetic> Knot<L> {
    /// `last` is the index of the last sample.
    #[inline(always)]
    pub fn new(way: L, last: L) -> Self {
        let (way, count) = (way << 1, last << 2);
        let (index, t) = (way.mul_high(count), way.wrap_product(count).shr_unsigned(2));
        let square = (t << 1).mul_high(t << 1);
        let (bulge, lean) = (t - square, square - (square << 1).mul_high(t << 1));
        Self {
            indices: [(index - 1).at_least(0), index, (index + 1).smaller(last), (index + 2).smaller(last)],
            weights: [square + (lean << 1), bulge - lean, -lean],
            rates: [bulge * 6, -t - bulge * 3 + (1 << 30), t - bulge * 3],
        }
    }

    /// What is 0 at a sample, and nowhere else.
    #[inline(always)]
    pub fn offset(&self) -> L {
        self.weights[0] | self.weights[1]
    }

    /// The spline along one row, from its samples at the indices.
    #[inline(always)]
    pub fn along(&self, row: &[L; 4]) -> L {
        self.value([row[1], row[2]], tangents(row))
    }

    /// The cubic from one value to another, with their tangents, to the nearest step.
    #[inline(always)]
    fn value(&self, [from, to]: [L; 2], [leaving, arriving]: [L; 2]) -> L {
        from + ((L::dot_high([(to - from) << 4, leaving << 4, arriving << 4], self.weights) + 3) >> 2)
    }

    /// Its rise per sample, rounded down.
    #[inline(always)]
    fn rate(&self, [from, to]: [L; 2], [leaving, arriving]: [L; 2]) -> L {
        L::dot_high([(to - from) << 2, leaving << 2, arriving << 2], self.rates)
    }
}

#[inline(always)]
fn tangent<L: Arithmetic>(before: L, at: L, after: L) -> L {
    let (least, most) = ((at - before).smaller(after - at), (at - before).larger(after - at));
    ((after - before) >> 1).smaller((least + (least >> 1)).at_least(0)).larger((most + (most >> 1)).at_most(0))
}

/// The tangents at the middle two of four samples.
#[inline(always)]
fn tangents<L: Arithmetic>(row: &[L; 4]) -> [L; 2] {
    [tangent(row[0], row[1], row[2]), tangent(row[1], row[2], row[3])]
}

/// The spline along one row of samples: its value and its tangent to the south, and the rise of each to the east.
#[derive(Clone, Copy, Debug)]
pub struct Section<L> {
    value: L,
    tangent: L,
    rates: [L; 2],
}

impl<L: Arithmetic> Section<L> {
    /// One that only holds a place.
    #[inline(always)]
    pub fn filler(any: L) -> Self {
        Self { value: any, tangent: any, rates: [any; 2] }
    }

    /// From the samples at the [`Knot::indices`] of `x`, in the row and in those to its north and its south.
    #[inline(always)]
    pub fn new(x: &Knot<L>, [north, own, south]: [&[L; 4]; 3], has_slope: bool) -> Self {
        let (west, east) = (tangent(north[1], own[1], south[1]), tangent(north[2], own[2], south[2]));
        let rates = if has_slope {
            [x.rate([own[1], own[2]], tangents(own)), ((east - west) << 2).mul_high(x.rates[0])]
        } else {
            [west; 2]
        };
        Self { value: x.along(own), tangent: west + ((((east - west) << 4).mul_high(x.weights[0]) + 2) >> 2), rates }
    }
}

/// The value between two rows, and its rise per sample east and south.
#[inline(always)]
pub fn between<L: Arithmetic>(y: &Knot<L>, [north, south]: [&Section<L>; 2], has_slope: bool) -> [L; 3] {
    let (ends, tangents) = ([north.value, south.value], [north.tangent, south.tangent]);
    let value = y.value(ends, tangents);
    if !has_slope {
        return [value; 3];
    }
    let rises = [(south.rates[0] - north.rates[0]) << 2, north.rates[1] << 2, south.rates[1] << 2];
    [value, north.rates[0] + L::dot_high(rises, y.weights), y.rate(ends, tangents)]
}

/// The same from the samples at the indices of both knots, in rows. The four corners are not read.
#[inline(always)]
pub fn patch<L: Arithmetic>(
    [x, y]: [&Knot<L>; 2],
    [first, north, south, last]: &[[L; 4]; 4],
    has_slope: bool,
) -> [L; 3] {
    let sections =
        [Section::new(x, [first, north, south], has_slope), Section::new(x, [north, south, last], has_slope)];
    between(y, [&sections[0], &sections[1]], has_slope)
}
