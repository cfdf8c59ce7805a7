//! One octave of gradient noise, in two precisions that have the same gradients and the same quintic fade.
//!
//! A sample weighs two rows of the lattice along x, and then weighs the rows along y. A grid keeps the rows for many samples.

use crate::math::{both::Both, halves::Halves, hash::hash_each, lane::Arithmetic};

/// The weights of a place on one axis of its cell, and their rates. In these three, a precision may leave words unused.
pub type Axis<L> = [[L; 3]; 2];
/// The gradients at the two ends of a cell's north or south side.
pub type Side<L> = [L; 4];
/// The noise along a side and its slope across it, and the rates of those along it.
pub type Row<L> = [L; 4];

pub trait Noise {
    /// The axes x and y, from the `centred` of their places.
    fn axes<L: Halves>(centred: Both<L>) -> [Axis<L>; 2];
    fn side<L: Halves>(column: L, row: L, seed: L) -> Side<L>;
    fn row<L: Halves>(side: Side<L>, along: Axis<L>) -> Row<L>;
    /// The Q26 noise between two rows, and its Q28 slope per cell east and south.
    fn between<L: Halves>(north: Row<L>, south: Row<L>, down: Axis<L>) -> [L; 3];
}

/// A lattice point's gradient east and south, as Q15 halves. They are odd 64ths, so that no direction is favoured.
#[inline(always)]
fn gradient<L: Halves>(column: L, row: L, seed: L) -> L {
    (hash_each(column, row, seed) & 0xfc00_fc00_u32 as i32) | seed.twice(0x200)
}

/// Good to about 2⁻²³. Its gradients are so short that a row is exact in 32-bit products.
#[derive(Debug)]
pub struct Wide;

/// The Q28 weights of the place c in a cell. With the fade σ from −½ to ½, they are σ, (c − σ) / 2 and ¼ − cσ.
#[inline(always)]
fn wide_axis<L: Arithmetic>(centred: L) -> Axis<L> {
    // σ = c (15/8 − 5c² + 6c⁴), and σ′ = 30 (¼ − c²)²
    let square = centred.mul_high(centred);
    let inner = -((square >> 2) + (square >> 3)) + (5 << 28);
    let fade = centred.mul_high(-square.mul_high(inner) + (15 << 25));
    let rest = -square + (1 << 30);
    let rate = rest.mul_high((rest << 1).wrap_difference(rest >> 3));
    [
        [fade, ((centred >> 4) - fade) >> 1, -centred.mul_high(fade) + (1 << 26)],
        [rate, (-rate + (1 << 28)) >> 1, -(fade + centred.mul_high(rate))],
    ]
}

/// What each of the y weights is multiplied by, between two rows that are each a value and a slope across.
#[inline(always)]
fn factors<L: Arithmetic>([north, north_across]: [L; 2], [south, south_across]: [L; 2]) -> [L; 3] {
    [south - north, north_across + south_across, north_across - south_across]
}

impl Noise for Wide {
    #[inline(always)]
    fn axes<L: Halves>(centred: Both<L>) -> [Axis<L>; 2] {
        let [weights, rates] = wide_axis(centred);
        let ([along, down], [east, south]) = (Both::unzip(weights), Both::unzip(rates));
        [[along, east], [down, south]]
    }

    /// In 64ths, the sum and the difference of the east parts. Then the Q30 mean of the south parts, and their difference.
    #[inline(always)]
    fn side<L: Halves>(column: L, row: L, seed: L) -> Side<L> {
        let (west, east) = (gradient(column, row, seed).halves() >> 9, gradient(column + 1, row, seed).halves() >> 9);
        [west.0 + east.0, west.0 - east.0, (west.1 + east.1) << 23, east.1 - west.1]
    }

    /// The first two are Q30, and their rates Q28.
    #[inline(always)]
    fn row<L: Halves>([sum, difference, mean, change]: Side<L>, [weights, rates]: Axis<L>) -> Row<L> {
        [
            sum * (weights[1] >> 4) + difference * (weights[2] >> 4),
            mean + change * (weights[0] >> 4),
            sum * (rates[1] >> 6) + difference * (rates[2] >> 6),
            change * (rates[0] >> 6),
        ]
    }

    #[inline(always)]
    fn between<L: Halves>(north: Row<L>, south: Row<L>, [weights, rates]: Axis<L>) -> [L; 3] {
        let (own, east) =
            (factors([north[0], north[1]], [south[0], south[1]]), factors([north[2], north[3]], [south[2], south[3]]));
        [
            ((north[0] + south[0]) >> 5) + L::dot_high(own, weights),
            (((north[2] + south[2]) >> 5) + L::dot_high(east, weights)) << 4,
            L::dot_high(own, rates) << 2,
        ]
    }
}

/// Good to about 2⁻¹⁴, in half the instructions. All its words are [`Halves`].
#[derive(Debug)]
pub struct Short;

/// From x and y in the halves of each word: the ramps and the weights for x, and each row's weight and ramp for y.
#[inline(always)]
fn paired<L: Halves>([near, far, near_ramp, far_ramp]: [L; 4]) -> [[L; 3]; 2] {
    [[near_ramp.lows(far_ramp), near.lows(far), near], [near.highs(near_ramp), far.highs(far_ramp), near]]
}

impl Noise for Short {
    /// A lattice line has a Q15 weight, and a Q16 ramp, which is the weight times the distance from the line. Their rates
    /// are Q13 and Q14. All are negated, so that a whole weight fits, and the two axes' signs cancel.
    #[inline(always)]
    fn axes<L: Halves>(Both(x, y): Both<L>) -> [Axis<L>; 2] {
        // With u = 2c and r = 1 − u², the fade is σ = c + u r (1/4 + 3r/16), and its rate is 15r² / 8.
        let u = x.highs(y);
        let minus_r = u.twice(i16::MIN).half_differences(u.half_products(u.twice(-1).half_differences(u)));
        let factor = minus_r.half_products(u.twice(6144)).half_sums(u.twice(-8192));
        let bend = u.half_products(minus_r).half_products(factor);
        let (fade, minus_half) = (u.half_products(u.twice(16384)).half_sums(bend), u.twice(-16384));
        let bow = u.half_products(fade).half_sums(minus_half);
        let weights = [
            minus_half.half_sums(fade),
            minus_half.half_differences(fade),
            bend.half_sums(bow),
            bend.half_differences(bow),
        ];

        let rate = minus_r.half_products(u.twice(15360)).half_products(minus_r);
        let (bend, bow) =
            (rate.half_sums(u.twice(-8192)), fade.half_products(u.twice(16384)).half_sums(u.half_products(rate)));
        let rates = [rate, u.twice(0).half_differences(rate), bend.half_sums(bow), bend.half_differences(bow)];
        let ([along, down], [east, south]) = (paired(weights), paired(rates));
        [[along, east], [down, south]]
    }

    /// The east parts, and the south parts.
    #[inline(always)]
    fn side<L: Halves>(column: L, row: L, seed: L) -> Side<L> {
        let (west, east) = (gradient(column, row, seed), gradient(column + 1, row, seed));
        [west.lows(east), west.highs(east), seed, seed]
    }

    /// A Q15 value with a Q14 slope across, and their rates in Q13 and Q12.
    #[inline(always)]
    fn row<L: Halves>([east, south, ..]: Side<L>, [weights, rates]: Axis<L>) -> Row<L> {
        [east.dot(weights[0]).highs(south.dot(weights[1])), east.dot(rates[0]).highs(south.dot(rates[1])), east, east]
    }

    #[inline(always)]
    fn between<L: Halves>(north: Row<L>, south: Row<L>, [weights, rates]: Axis<L>) -> [L; 3] {
        [
            (north[0].dot(weights[0]) + south[0].dot(weights[1])) >> 4,
            north[1].dot(weights[0]) + south[1].dot(weights[1]),
            north[0].dot(rates[0]) + south[0].dot(rates[1]),
        ]
    }
}
