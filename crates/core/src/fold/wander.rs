//! The shares with which a recipe's ground is blended across a seam.
//!
//! Where high ground meets low, a straight blend would be a straight escarpment. So its middle wanders to either side of
//! the seam, by a noise of the way along that. A mirror joins ground to its like, and has none.

use super::{
    blend::{SLOPE_REACH, share_of},
    sector::{Fold, TURN2, TURN4},
};
use crate::{
    math::{
        fixed::{ONE, milli},
        hash::hash2,
        lane::Arithmetic,
    },
    recipe::program::OUTPUTS,
};

/// The first octave's cell is four times a blend's reach. These are in Q24.
pub const WANDER_OCTAVES: u32 = 6;
pub const WANDER: i32 = milli(1300);
pub const WANDER_GAIN: i32 = milli(470);
/// Each time that a blend is bent takes its middle nearer to its side.
pub const WANDER_ROUNDS: u32 = 3;

/// A Q24 product of values within ±8, rounded down. One position takes a single multiplication for it.
#[inline(always)]
fn times(a: i32, b: i32) -> i32 {
    (a << 4).mul_high(b << 4)
}

/// The smoothstep of a Q24 value from 0 to 1, and its rate.
#[inline(always)]
fn eased(t: i32) -> [i32; 2] {
    [times(times(t, t), 3 * ONE - 2 * t), 6 * times(t, ONE - t)]
}

/// All that the blend needs of one column or one row. Rates are per the whole width of a blend.
#[derive(Clone, Copy, Debug)]
pub struct Line {
    /// Its nearest edge, −1 or 1, and in Q24 how far it is into the blend there.
    side: i32,
    depth: i32,
    /// The sign of its position.
    sign: i32,
    /// In Q24: how far the blend of a seam that crosses it leans, from −1 to 1, and the rate of that.
    lean: [i32; 2],
}

impl Fold {
    pub fn line(&self, axis: usize, steps: i32) -> Line {
        let (low, high, out) = (self.depth(axis, -1, steps), self.depth(axis, 1, steps), steps.abs());
        let (mut lean, mut strength) = ([0; 2], WANDER);
        for octave in 0..WANDER_OCTAVES * self.is_torn {
            let frequency = self.per_reach << octave;
            let [from, to] =
                [0, 1].map(|next| hash2(out.mul_high(frequency) + next, octave as i32, self.salt) as i32 >> 7);
            let [share, rate] = eased(out.wrap_product(frequency).shr_unsigned(8));
            lean[0] += times(from + times(to - from, share), strength);
            lean[1] += times(times(to - from, rate), (strength << octave) >> 1);
            strength = times(strength, WANDER_GAIN);
        }
        // It dies away towards the centre, and where two seams meet.
        let [fade, _] = eased((out.min(self.high[axis] - out).within(0, self.reach) * self.per_reach) >> 6);
        let lean = [lean[0].within(-ONE, ONE), lean[1].within(-7 * ONE, 7 * ONE)].map(|part| times(part, fade));
        Line { side: if low > high { -1 } else { 1 }, depth: low + high, sign: steps.signum(), lean }
    }

    /// A neighbour's Q24 share on one axis, with its rates across the seam and along it.
    #[inline(always)]
    fn wandering(&self, axis: usize, is_across: bool, own: &Line, other: &Line) -> [i32; 3] {
        // The two edges that a seam joins must lean opposite ways.
        let sign = match self.orientations {
            _ if self.low[axis] != 0 => own.side,
            TURN4 => 1 - 2 * axis as i32,
            TURN2 => other.sign,
            _ => 0,
        };
        let (mut depth, mut give) = (own.depth, 0);
        for _ in 0..WANDER_ROUNDS {
            let slack = times(depth, ONE - depth);
            (depth, give) = (depth + times(slack, sign * other.lean[0]), give + slack);
        }
        let [share, rate] = eased(depth);
        let rates = [own.side * rate, times(times(rate, give), sign * other.lean[1])];
        if is_across { [share, rates[0], rates[1]] } else { [ONE - share, -rates[0], -rates[1]] }
    }

    /// The Q24 share of the neighbour on one of [`SIDES`](super::blend::SIDES), with its rates east and south.
    #[inline(always)]
    pub fn shares(&self, side: [i32; 2], [column, row]: [&Line; 2]) -> [i32; 3] {
        let (x, y) = (self.wandering(0, side[0] != 0, column, row), self.wandering(1, side[1] != 0, row, column));
        [times(x[0], y[0]), times(x[1], y[0]) + times(x[0], y[2]), times(x[0], y[1]) + times(x[2], y[0])]
    }

    /// Adds a neighbour's share to a recipe's outputs. The slope gains that of the blend itself.
    #[inline(always)]
    pub fn blend_outputs(&self, sums: &mut [i32; OUTPUTS], [own, other]: [[i32; OUTPUTS]; 2], shares: [i32; 3]) {
        for index in 0..OUTPUTS {
            sums[index] += share_of(other[index] - own[index], shares[0]);
        }
        let rise = (((other[0] - own[0]) >> 7).within(-self.reach, self.reach) * self.per_reach) >> 5;
        for (slope, rate) in sums[1..].iter_mut().zip(&shares[1..]) {
            *slope = (*slope + times(rise, *rate)).within(-SLOPE_REACH, SLOPE_REACH);
        }
    }
}
