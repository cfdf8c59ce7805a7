//! A [`Site`] for one position, which works out a vector of its octaves at a time.

use fearless_simd::{Level, Simd, dispatch};

use super::{
    octaves::{Octaves, PerOctave, ZEROS},
    vector::Vector,
};
use crate::terrain::{
    config::{Field, SHORELINE},
    landform::{wide_axis, wide_rows, wide_slope, wide_value},
    noise::noise_in_cell,
    site::{Site, WideSite},
};

/// The stages read octaves roughly in the order of their numbers, so octaves are worked out in that
/// order and only as far as they are read. A position at sea stops early.
pub(crate) struct FastPoint<'a> {
    level: Level,
    octaves: &'a Octaves,
    x: i32,
    y: i32,
    /// The first wide octave and the first narrow one that are still to be worked out.
    next_wide: usize,
    next_narrow: usize,
    wide_values: PerOctave,
    slopes: [PerOctave; 2],
    narrow_values: PerOctave,
}

impl<'a> FastPoint<'a> {
    pub fn new(level: Level, octaves: &'a Octaves, x: i32, y: i32) -> Self {
        let (next_wide, next_narrow) = (0, SHORELINE.start);
        Self {
            level,
            octaves,
            x,
            y,
            next_wide,
            next_narrow,
            wide_values: ZEROS,
            slopes: [ZEROS; 2],
            narrow_values: ZEROS,
        }
    }

    fn reach_wide(&mut self, end: usize) {
        while self.next_wide < end {
            dispatch!(self.level, simd => self.add_wide(simd));
        }
    }

    #[inline(always)]
    fn add_wide<S: Simd>(&mut self, simd: S) {
        let (octaves, first) = (self.octaves, self.next_wide);
        let (x, y) = (octaves.locate_x(simd, first, self.x), octaves.locate_y(simd, first, self.y));
        let (rows, down) = (wide_rows(x, y.index, Vector::load(simd, &octaves.seeds[first..])), wide_axis(y.fraction));
        let (dx, dy) = wide_slope(&rows, &down, Vector::load(simd, &octaves.slope_gains[first..]));
        wide_value(&rows, &down).store(&mut self.wide_values[first..]);
        dx.store(&mut self.slopes[0][first..]);
        dy.store(&mut self.slopes[1][first..]);
        self.next_wide += Vector::<S>::LANES;
    }

    #[inline(always)]
    fn add_narrow<S: Simd>(&mut self, simd: S) {
        let (octaves, first) = (self.octaves, self.next_narrow);
        let (x, y) = (octaves.locate_x(simd, first, self.x), octaves.locate_y(simd, first, self.y));
        noise_in_cell(x, y, Vector::load(simd, &octaves.seeds[first..])).store(&mut self.narrow_values[first..]);
        self.next_narrow += Vector::<S>::LANES;
    }
}

/// The sum of some octaves, each half as strong as the last.
#[inline(always)]
fn halving_sum(values: &[i32]) -> i32 {
    values.iter().rev().fold(0, |sum, value| (sum >> 1) + value)
}

impl Site<i32> for FastPoint<'_> {
    fn x(&self) -> i32 {
        self.x
    }

    fn y(&self) -> i32 {
        self.y
    }

    fn fbm(&mut self, field: Field) -> i32 {
        while !field.is_empty() && self.next_narrow < field.end {
            dispatch!(self.level, simd => self.add_narrow(simd));
        }
        halving_sum(&self.narrow_values[field]) >> 6
    }
}

impl WideSite for FastPoint<'_> {
    fn level(&self) -> Option<Level> {
        Some(self.level)
    }

    fn move_to(&mut self, at: [i32; 2]) {
        if at != [self.x, self.y] {
            ([self.x, self.y], self.next_wide, self.next_narrow) = (at, 0, SHORELINE.start);
        }
    }

    fn landform(&mut self, field: Field) -> i32 {
        self.reach_wide(field.end);
        halving_sum(&self.wide_values[field])
    }

    fn landform_slope(&mut self, field: Field) -> (i32, i32) {
        self.reach_wide(field.end);
        (self.slopes[0][field.clone()].iter().sum(), self.slopes[1][field].iter().sum())
    }
}
