//! The Q24 noise on a grid. Between two lattice rows a sample is a sum of three Q24 products, whose
//! factors are kept ready cut into their 12-bit halves. Five pairwise multiply-adds then do the
//! work of nine multiplies, with the same bits.

use super::{vector::Vector, width::Width};
use crate::{
    math::{
        halves::Halves,
        lane::{Arithmetic, Lane},
    },
    terrain::landform::{WideRow, WideWeights},
};

/// Three factors as pairs of i16. Each is Q24 and within ±8, so that its high half fits.
#[derive(Clone, Copy, Debug)]
struct Factors<W: Width> {
    /// Each one's (high, low).
    halves: [Vector<W>; 3],
    /// The high halves of the first two.
    highs: Vector<W>,
}

/// The y weights that [`Factors`] are multiplied by: each one's (low, high), then the high halves of
/// the first two, and last that of the third alone.
pub(crate) type PackedWeights<L> = [L; 5];

#[inline(always)]
pub(crate) fn pack_weights<L: Lane>(&WideWeights { far, near_ramp, far_ramp }: &WideWeights<L>) -> PackedWeights<L> {
    [
        (far & 4095).lows(far >> 12),
        (near_ramp & 4095).lows(near_ramp >> 12),
        (far_ramp & 4095).lows(far_ramp >> 12),
        (far >> 12).lows(near_ramp >> 12),
        (far_ramp >> 12) & 0xffff,
    ]
}

impl<W: Width> Factors<W> {
    #[inline(always)]
    fn new(change: Vector<W>, north: Vector<W>, south: Vector<W>) -> Self {
        let halves =
            [(change >> 12).lows(change & 4095), (north >> 12).lows(north & 4095), (south >> 12).lows(south & 4095)];
        Self { halves, highs: (change >> 12).lows(north >> 12) }
    }

    /// The reference's `between`: the sum of the three products.
    #[inline(always)]
    fn between(&self, weights: &PackedWeights<i32>) -> Vector<W> {
        let mut sum = self.highs.dot(self.highs.splat(weights[3])) + self.halves[2].dot(self.highs.splat(weights[4]));
        sum = sum + ((self.halves[0].dot(sum.splat(weights[0])) + 2048) >> 12);
        sum = sum + ((self.halves[1].dot(sum.splat(weights[1])) + 2048) >> 12);
        sum + ((self.halves[2].dot(sum.splat(weights[2])) + 2048) >> 12)
    }
}

/// What one octave keeps for the samples between two lattice rows.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WideBand<W: Width> {
    /// The noise along the north row, and its rate along x.
    value: Vector<W>,
    value_rate: Vector<W>,
    factors: Factors<W>,
    rate_factors: Factors<W>,
}

impl<W: Width> WideBand<W> {
    #[inline(always)]
    pub fn new([north, south]: &[WideRow<Vector<W>>; 2]) -> Self {
        Self {
            value: north.value,
            value_rate: north.value_rate,
            factors: Factors::new(south.value - north.value, north.across, south.across),
            rate_factors: Factors::new(south.value_rate - north.value_rate, north.across_rate, south.across_rate),
        }
    }

    /// The octave's value, given the packed y weights.
    #[inline(always)]
    pub fn value(&self, weights: &PackedWeights<i32>) -> Vector<W> {
        self.value + self.factors.between(weights)
    }

    /// Its slope east and south for each cell, given the packed y weights and their rates.
    #[inline(always)]
    pub fn slope(&self, weights: &PackedWeights<i32>, rates: &PackedWeights<i32>) -> (Vector<W>, Vector<W>) {
        (self.value_rate + self.rate_factors.between(weights), self.factors.between(rates))
    }
}
