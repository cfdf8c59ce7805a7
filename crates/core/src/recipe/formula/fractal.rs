//! Fractal noise: which octaves it has, how precise each must be, and how they are added up.

use super::{
    coordinate::{MOST_FREQUENCY, locate},
    noise::{Noise, Short, Side, Wide},
    scalar::product,
};
use crate::math::{both::Both, fixed::ONE, halves::Halves, hash::hash2, lane::Arithmetic};

pub const MOST_OCTAVES: usize = 16;
/// Q24: what a sum is multiplied by on its way into [`finish`], over the root of the sum of its octaves' squared
/// weights, or for a folded one over the sum of the weights. The results then use their range at any gain.
const SPREAD: u128 = (4 << 24) / 3;
const FOLDED_SPREAD: u128 = (15 << 24) / 8;

/// Which sum is taken, and how much of it is worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Style {
    /// Whether each octave's magnitude is taken, which gives 0 to 1 in place of −1 to 1.
    pub is_folded: bool,
    pub has_slope: bool,
}

/// The Q26 sum so far, and the Q27 weighted mean of the octaves' slopes per cell, east and south.
pub type Sums<L> = [L; 3];

/// An octave's frequency, its offsets east and south, its seed, and its Q31 share of the slope.
pub type Octave<L> = [L; 5];

/// A fractal's Q31 gain, the Q30 factor that brings its sum to ±1, and the Q15 one that gives its slope per 256 m.
pub type Factors<L> = [L; 3];

/// All of a fractal that is the same everywhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fractal {
    pub factors: Factors<i32>,
    /// The [`Short`] ones, and the [`Wide`] ones. The finest come first, so that one product a step does all the weighting.
    pub octaves: [Vec<Octave<i32>>; 2],
}

/// The greatest weight that a [`Short`] octave can have beside this one. Its rounding then bends the ground far less, over a
/// quarter of a metre, than this one does. That is its own weight at cells of 64 m, and 256 times as much from 4 m down.
fn hidden_weight(frequency: u128, weight: u128) -> u128 {
    (weight * frequency.min(1 << 23).pow(2)) >> 38
}

impl Fractal {
    /// The count, the gain and the lacunarity are Q24. There is no octave whose cells would be under a quarter of a metre.
    /// Those of a frequency over `finest` are left out too, but the rest are as strong as they would be beside them.
    pub fn new(is_folded: bool, [seed, frequency, count, gain, lacunarity, finest]: [i32; 6]) -> Self {
        let (gain, lacunarity) = (gain.clamp(0, ONE - 1) as u128, lacunarity.max(ONE) as u128);
        let first = (frequency.clamp(1, MOST_FREQUENCY) as u128) << 24;
        let layout = std::iter::successors(Some((first, 1_u128 << 24)), |(frequency, weight)| {
            Some(((frequency * lacunarity) >> 24, (weight * gain) >> 24))
        });
        let layout: Vec<(u128, u128)> = layout
            .map(|(frequency, weight)| ((frequency + (1 << 23)) >> 24, weight))
            .take((count >> 24).clamp(1, MOST_OCTAVES as i32) as usize)
            .take_while(|(frequency, _)| *frequency <= MOST_FREQUENCY as u128)
            .collect();
        let weights = layout.iter().map(|(_, weight)| weight);
        let scale = if is_folded {
            (FOLDED_SPREAD << 30) / weights.sum::<u128>()
        } else {
            (SPREAD << 30) / weights.map(|weight| weight * weight).sum::<u128>().isqrt()
        };
        let rate: u128 = layout.iter().map(|(frequency, weight)| frequency * weight).sum();
        let octave = |(rank, (frequency, weight)): (usize, &(u128, u128))| {
            let draw = |purpose: i32| hash2(rank as i32, purpose, seed as u32);
            let share = (((frequency * weight) << 31) / rate).min(i32::MAX as u128);
            [*frequency as i32, (draw(1) >> 6) as i32, (draw(2) >> 6) as i32, draw(0) as i32, share as i32]
        };
        // 256 m is the frequency over 2¹⁷ in cells, and `finish` starts at a slope of 1.5.
        let slope = (3 * rate * scale) >> (1 + 17 + 24 + 30 - 15);
        let hidden = layout.iter().map(|(frequency, weight)| hidden_weight(*frequency, *weight)).max().unwrap_or(0);
        let mut octaves = [Vec::new(), Vec::new()];
        for (rank, own) in layout.iter().enumerate().rev().filter(|(_, (frequency, _))| *frequency as i32 <= finest) {
            octaves[usize::from(own.1 > hidden)].push(octave((rank, own)));
        }
        Self { factors: [(gain << 7) as i32, scale as i32, slope as i32], octaves }
    }

    /// Its Q24 value and slope at one position.
    pub fn at(&self, style: Style, position: [i32; 4]) -> [i32; 3] {
        let ([short, wide], gain) = (&self.octaves, self.factors[0]);
        let sums = short.iter().fold([0; 3], |sums, it| add_octave::<Short, _>(style, sums, position, *it, gain));
        let sums = wide.iter().fold(sums, |sums, it| add_octave::<Wide, _>(style, sums, position, *it, gain));
        finish(style, sums, self.factors)
    }
}

/// A sum times a Q31 gain, rounded down. A gain of a half makes it a shift.
#[inline(always)]
pub fn weakened<L: Arithmetic>(sum: L, gain: L) -> L {
    (sum << 1).mul_high(gain)
}

/// Adds an octave's noise and slope to the sums of the finer ones, whose first has been [`weakened`].
#[inline(always)]
pub fn add_noise<L: Arithmetic>(style: Style, sums: Sums<L>, [noise, dx, dy]: [L; 3], share: L) -> Sums<L> {
    let value = sums[0] + if style.is_folded { noise.magnitude() } else { noise };
    if !style.has_slope {
        return [value, sums[1], sums[2]];
    }
    let share = if style.is_folded { noise.if_below(0, -share, share) } else { share };
    [value, sums[1] + dx.mul_high(share), sums[2] + dy.mul_high(share)]
}

/// An octave's noise and slope at a position. `sides` gives the north and south sides of a cell.
#[inline(always)]
pub fn noise_at<N: Noise, L: Halves>(
    [x, fine_x, y, fine_y]: [L; 4],
    [frequency, offset_x, offset_y, ..]: Octave<L>,
    sides: impl Fn(L, L) -> [Side<L>; 2],
) -> [L; 3] {
    let place = locate([Both(x, y), Both(fine_x, fine_y)], Both(frequency, frequency), Both(offset_x, offset_y));
    let ([along, down], [north, south]) = (N::axes(place.centred), sides(place.index.0, place.index.1));
    N::between(N::row(north, along), N::row(south, along), down)
}

/// The north and south sides of a cell.
#[inline(always)]
pub fn sides<N: Noise, L: Halves>(column: L, row: L, seed: L) -> [Side<L>; 2] {
    [N::side(column, row, seed), N::side(column, row + 1, seed)]
}

/// Adds the next wider octave to the sums.
#[inline(always)]
pub fn add_octave<N: Noise, L: Halves>(
    style: Style,
    sums: Sums<L>,
    position: [L; 4],
    octave: Octave<L>,
    gain: L,
) -> Sums<L> {
    let [.., seed, share] = octave;
    let noise = noise_at::<N, L>(
        position,
        octave,
        #[inline(always)]
        |column, row| sides::<N, L>(column, row, seed),
    );
    add_noise(style, [weakened(sums[0], gain), sums[1], sums[2]], noise, share)
}

/// The Q24 value, and its slope per 256 m. The cubic (3w − w³) / 2 levels off at ±1, so the rare extremes leave no crease.
#[inline(always)]
pub fn finish<L: Arithmetic>(style: Style, [sum, dx, dy]: Sums<L>, [_, scale, slope]: Factors<L>) -> [L; 3] {
    let w = sum.mul_high(scale).within(-ONE, ONE) << 6;
    let square = w.mul_high(w);
    let value = (w.mul_high(-square + (3 << 28)) + 4) >> 3;
    if !style.has_slope {
        return [value, dx, dy];
    }
    let rate = -(square << 2) + (1 << 30);
    [value, product::<L, true>(dx.mul_high(rate), slope, 16), product::<L, true>(dy.mul_high(rate), slope, 16)]
}
