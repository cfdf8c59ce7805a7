//! Arithmetic on values within ±[`MOST`]. Every result is within that range too.

use crate::math::{fixed::ONE, lane::Arithmetic};

/// Results saturate at this and at its negative, so that every value has an opposite.
pub const MOST: i32 = i32::MAX;
/// The halvings that find the top bit of a word, or that shift by any count with constant shifts.
const STAGES: [u32; 5] = [16, 8, 4, 2, 1];

/// sin(πv / 2) / v in powers of v², 2^v and log₂(1 + v), for v from 0 to 1. They are least-squares fits in Q29,
/// with the highest power first, and are within 4 parts in 10⁹.
const SINE: [i32; 5] = [80_969, -2_508_379, 42_782_424, -346_798_937, 843_314_837];
const EXP2: [i32; 7] = [117_017, 666_486, 5_197_594, 29_786_893, 128_972_458, 372_130_463, 1 << 29];
const LOG2: [i32; 11] = [
    -1_826_865,
    12_048_818,
    -37_292_196,
    74_427_762,
    -113_341_313,
    150_245_646,
    -192_747_703,
    258_080_734,
    -387_264_862,
    774_540_890,
    0,
];

/// The saturated sum.
#[inline(always)]
pub fn sum<L: Arithmetic>(a: L, b: L) -> L {
    a + b.larger(-a.at_most(0) - MOST).smaller(-a.at_least(0) + MOST)
}

/// A 64-bit value divided by 2^`shift` (1 to 62), with halves rounded up. It is saturated if `SATURATES`, and must otherwise fit.
#[inline(always)]
fn shifted<L: Arithmetic, const SATURATES: bool>(high: L, low: L, shift: u32) -> L {
    if shift > 32 {
        return (high + (1 << (shift - 33))) >> (shift - 32);
    }
    let halves = low.shr_unsigned(shift - 1);
    let (whole, half) = ((high << (32 - shift)) | halves.shr_unsigned(1), halves & 1);
    if !SATURATES {
        return whole.wrap_sum(half);
    }
    let (fitted, excess) = ((whole.smaller(-half + MOST) + half).at_least(-MOST), high >> (shift - 1));
    excess.if_below(-1, high.splat(-MOST), excess.if_below(1, fitted, high.splat(MOST)))
}

/// a × b / 2^`shift`, with halves rounded up.
#[inline(always)]
pub fn product<L: Arithmetic, const SATURATES: bool>(a: L, b: L, shift: u32) -> L {
    shifted::<L, SATURATES>(a.mul_high(b), a.wrap_product(b), shift)
}

/// A positive value doubled until it is at least 2³⁰, and the place of its top bit before that.
#[inline(always)]
fn normalised<L: Arithmetic>(value: L) -> (L, L) {
    let (mut value, mut top) = (value, value.splat(30));
    for bits in STAGES {
        top = value.if_below(1 << (31 - bits), top - bits as i32, top);
        value = value.if_below(1 << (31 - bits), value << bits, value);
    }
    (value, top)
}

/// The place e of the top bit of |b|, and 2^(30 + e) / b rounded towards 0. A `b` of 0 counts as 1.
#[inline(always)]
pub fn reciprocal<L: Arithmetic>(b: L) -> [L; 2] {
    let (divisor, top) = normalised(b.magnitude().at_least(1));
    let quotient = divisor.inverse();
    [b.if_below(0, -quotient, quotient), top]
}

/// a × 2^`scale` / b, from b's [`reciprocal`]. It is that one's saturated [`product`] with `a`, at a shift of 30 + e − `scale`.
#[inline(always)]
pub fn quotient<L: Arithmetic>(a: L, [inverse, top]: [L; 2], scale: u32) -> L {
    let (mut high, mut low) = (a.mul_high(inverse), a.wrap_product(inverse));
    for bits in STAGES {
        let stage = top & bits as i32;
        low = stage.if_below(1, low, (high << (32 - bits)) | low.shr_unsigned(bits));
        high = stage.if_below(1, high, high >> bits);
    }
    shifted::<L, true>(high, low, 30 - scale)
}

/// What is left of `a` above a multiple of a positive `step`. `count` is their nearest whole [`quotient`].
#[inline(always)]
pub fn remainder<L: Arithmetic>(a: L, step: L, count: L) -> L {
    let left = a.wrap_difference(count.wrap_product(step));
    left.if_below(0, left.wrap_sum(step), left).smaller(step - 1).at_least(0)
}

/// `a` where the Q24 `t` is 0 or less, `b` where it is 1 or more, and linear between.
#[inline(always)]
pub fn mix<L: Arithmetic>(a: L, b: L, t: L) -> L {
    t.if_below(ONE, a + product::<L, false>(sum(b, -a), t.within(0, ONE), 24), b)
}

/// What the slope of `t` adds to the slope of [`mix`]: (b − a) × `rate` / 2^`shift` while `t` is between 0 and 1.
#[inline(always)]
pub fn mix_slope<L: Arithmetic>([a, b, t, rate]: [L; 4], shift: u32) -> L {
    let zero = t.splat(0);
    product::<L, true>(sum(b, -a), t.if_below(1, zero, t.if_below(ONE, rate, zero)), shift)
}

/// The Q24 root of a Q24 value, within 2 parts in 2²⁴ and half a step. It is 0 for 0 or less.
#[inline(always)]
pub fn root<L: Arithmetic>(a: L) -> L {
    // Powers of four bring x into [¼, 1) in Q30. Each one is a factor of two in the result.
    let (mut x, mut factor) = (a.if_below(1 << 30, a.at_least(0), a >> 2), a.splat(1 << 30));
    for bits in [8, 4, 2, 1] {
        factor = x.if_below(1 << (30 - 2 * bits), factor >> bits, factor);
        x = x.if_below(1 << (30 - 2 * bits), x << (2 * bits), x);
    }
    // 1 / √x in Q14: a parabola is within 3%, and each Newton step squares the error.
    let coarse = (x >> 15).at_least(1 << 13);
    let mut inverse = (((((coarse * 26_739) >> 15) - 53_740) * coarse) >> 15) + 43_745;
    for _ in 0..2 {
        inverse = (inverse * (-((((coarse * inverse) >> 14) * inverse) >> 15) + (3 << 14))) >> 15;
    }
    let guess = ((x >> 15) * inverse) >> 14;
    let fine = (guess << 15) + ((x - guess * guess) << 11).mul_high(inverse << 6);
    let doubled = fine.mul_high(factor);
    a.if_below(1 << 30, (doubled + 1) >> 1, doubled)
}

/// √(a² + b²), saturated, in the format of its arguments.
#[inline(always)]
pub fn hypotenuse<L: Arithmetic>(a: L, b: L) -> L {
    let (a, b) = (a.magnitude(), b.magnitude());
    let (mut long, mut short, mut factor) = (a.larger(b), a.smaller(b), a.splat(1 << 30));
    for bits in STAGES {
        factor = long.if_below(1 << (31 - bits), factor >> bits, factor);
        short = long.if_below(1 << (31 - bits), short << bits, short);
        long = long.if_below(1 << (31 - bits), long << bits, long);
    }
    product::<L, true>(root(long.mul_high(long) + short.mul_high(short)), factor, 26)
}

/// Horner's rule, for Q29 coefficients and a Q30 argument from 0 to 1.
#[inline(always)]
fn polynomial<L: Arithmetic>(coefficients: &[i32], v: L) -> L {
    let mut value = v.splat(coefficients[0]);
    for coefficient in &coefficients[1..] {
        value = (value.mul_high(v) << 2) + *coefficient;
    }
    value
}

/// The Q24 sine of an angle in Q24 turns, within a step.
#[inline(always)]
pub fn sine<L: Arithmetic>(turns: L) -> L {
    // The shifts drop the whole turns, and the wave is mirrored about its crest and its trough.
    let t = (turns << 8) >> 8;
    let v = t.smaller(-t + ONE / 2).larger(-t - ONE / 2) << 8;
    ((polynomial(&SINE, v.mul_high(v) << 2).mul_high(v) + 4) >> 3).within(-ONE, ONE)
}

/// 2 to a Q24 power in Q24, saturated, and rounded down.
#[inline(always)]
pub fn exp2<L: Arithmetic>(a: L) -> L {
    let mut value = polynomial(&EXP2, (a & (ONE - 1)) << 6).at_most((1 << 30) - 1) << 1;
    let halvings = (-(a >> 24) + 6).within(0, 31);
    for bits in STAGES {
        value = (halvings & bits as i32).if_below(1, value, value >> bits);
    }
    a.if_below(7 * ONE, value, a.splat(MOST))
}

/// The Q24 logarithm to base 2 of a Q24 value, within two steps. A value under one step counts as one step.
#[inline(always)]
pub fn log2<L: Arithmetic>(a: L) -> L {
    let (mantissa, top) = normalised(a.at_least(1));
    ((polynomial(&LOG2, mantissa - (1 << 30)) + 16) >> 5) + ((top - 24) << 24)
}
