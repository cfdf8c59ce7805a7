//! Where a ground's vertices lie.

use std::ops::RangeInclusive;

use isoterra_core::Grid;

/// The distance between vertices, as `numerator / 2^shift` position steps.
///
/// It need not be whole. Vertex k lies at the position nearest to k times the spacing, so cells
/// differ in width by a step at most, and never drift from the multiples that a game expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spacing {
    numerator: i64,
    shift: u32,
}

impl Spacing {
    /// The spacings that there are, in position steps. The greatest keeps a ray's products within 128 bits.
    pub const STEPS: RangeInclusive<f64> = 1.0..=131_072.0;
    /// The numerator has this many bits after its first.
    const PRECISION: u32 = 28;

    /// `steps` is within [`Spacing::STEPS`].
    pub fn new(steps: f64) -> Self {
        let shift = Self::PRECISION - (steps as u32).ilog2();
        Self { numerator: (steps * f64::from(1 << shift) + 0.5) as i64, shift }
    }

    /// The spacing that has every 2^`times`th of its vertices. `times` is at most 10.
    pub fn doubled(self, times: u32) -> Self {
        Self { shift: self.shift - times, ..self }
    }

    /// Its length in position steps.
    pub fn steps(self) -> f64 {
        self.numerator as f64 / f64::from(1 << self.shift)
    }

    /// The position of the vertices with this index, on either axis.
    pub fn vertex(self, index: i64) -> i64 {
        (index * self.numerator + (1 << (self.shift - 1))) >> self.shift
    }

    /// The index of the last vertex at or before a position, which is also that of the cell that holds it.
    pub fn cell(self, position: i64) -> i64 {
        (((2 * position + 1) << (self.shift - 1)) - 1).div_euclid(self.numerator)
    }

    /// The grid whose samples are `counts` vertices, from the one with the indices `first`.
    pub fn grid(self, first: [i64; 2], counts: [u32; 2]) -> Grid {
        Grid::of_multiples(self.numerator as u32, 1 << self.shift, first.map(|index| index as i32), counts)
    }
}
