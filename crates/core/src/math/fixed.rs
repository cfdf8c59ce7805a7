//! Q24 fixed-point arithmetic in 32 bits: a value is its integer divided by 2²⁴.

use super::lane::Arithmetic;

pub const ONE: i32 = 1 << 24;

/// `n` thousandths in Q24. A thousandth is 16,777.
pub const fn milli(n: i32) -> i32 {
    n * 16_777
}

/// `n` metres as a Q24 length. The unit of length is 1,024 m, so slopes need no scaling.
pub const fn metres(n: i32) -> i32 {
    n << 14
}

/// `n` millimetres in height steps, of 1/4096 m, rounded towards 0.
pub(crate) const fn height_mm(n: i32) -> i32 {
    (n as i64 * 4096 / 1000) as i32
}

/// Q24 product from 12-bit halves, within 1.5 steps. Needs |a·b| and |a| + |b| under 128.
#[inline(always)]
pub fn mul<L: Arithmetic>(a: L, b: L) -> L {
    let (a_high, b_high) = (a >> 12, b >> 12);
    a_high * b_high + ((a_high * (b & 4095) + (a & 4095) * b_high + 2048) >> 12)
}

/// [`mul`] for factors within ±8. Their halves fit 16 bits, which Intel processors multiply twice as fast.
#[inline(always)]
pub(crate) fn mul_small<L: Arithmetic>(a: L, b: L) -> L {
    let (a_high, b_high) = (a >> 12, b >> 12);
    a_high * b_high + ((a_high.mul_short(b & 4095) + b_high.mul_short(a & 4095) + 2048) >> 12)
}

/// [`mul`] by a constant.
#[inline(always)]
pub(crate) fn scale<L: Arithmetic>(a: L, factor: i32) -> L {
    mul(a, a.splat(factor))
}

/// Q24 product of the top bits only, rounded down to about 2⁻¹⁴. Needs |a·b| under 3.99.
#[inline(always)]
pub fn mul_coarse<L: Arithmetic>(a: L, b: L) -> L {
    ((a >> 9) * (b >> 10)) >> 5
}

/// 0 below 0 and 1 above 1. Between them it starts at slope 2 and levels off.
#[inline(always)]
pub fn ease_out<L: Arithmetic>(t: L) -> L {
    let rest = -t.within(0, ONE) + ONE;
    -mul(rest, rest) + ONE
}

/// 0 below 0 and 1 above 1, level at both ends.
#[inline(always)]
pub fn smoothstep<L: Arithmetic>(t: L) -> L {
    let t = t.within(0, ONE);
    mul(mul(t, t), -(t << 1) + 3 * ONE)
}

/// 1 / √x for x from 2⁻¹² to 64, to a few parts in a million, without division.
#[inline(always)]
pub fn inverse_sqrt<L: Arithmetic>(x: L) -> L {
    // Powers of four bring x into [16, 64). Each one is a factor of two in the result.
    let (mut x, mut factor) = (x, x.splat(1));
    for bits in [4, 2, 1, 1] {
        let bound = (64 * ONE) >> (2 * bits);
        factor = x.if_below(bound, factor << bits, factor);
        x = x.if_below(bound, x << (2 * bits), x);
    }
    let x = x >> 4;
    // A parabola is within 3%, and each Newton step squares the error.
    let mut root = mul(scale(x, milli(51)) - milli(410), x) + milli(1335);
    for _ in 0..2 {
        root = mul(root, -mul(mul(x, root), root) + 3 * ONE) >> 1;
    }
    (root >> 2) * factor
}

/// A Q24 value with its rate of change east and south, per 1,024 m.
#[derive(Clone, Copy, Debug)]
pub struct Sloped<L> {
    pub value: L,
    pub dx: L,
    pub dy: L,
}

impl<L: Arithmetic> Sloped<L> {
    #[inline(always)]
    pub fn plus(self, other: Self) -> Self {
        Self { value: self.value + other.value, dx: self.dx + other.dx, dy: self.dy + other.dy }
    }

    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self {
            value: mul(self.value, other.value),
            dx: mul(self.dx, other.value) + mul(self.value, other.dx),
            dy: mul(self.dy, other.value) + mul(self.value, other.dy),
        }
    }

    /// `self × factor + offset`.
    #[inline(always)]
    pub fn linear(self, factor: i32, offset: i32) -> Self {
        self.chain(scale(self.value, factor) + offset, self.value.splat(factor))
    }

    /// [`Sloped::linear`] with a factor of one half, where the product is a shift.
    #[inline(always)]
    pub fn half(self, offset: i32) -> Self {
        Self { value: ((self.value + 1) >> 1) + offset, dx: (self.dx + 1) >> 1, dy: (self.dy + 1) >> 1 }
    }

    #[inline(always)]
    pub fn smoothstep(self) -> Self {
        let t = self.value.within(0, ONE);
        self.chain(smoothstep(t), mul(t, -t + ONE) * 6)
    }

    /// From 0 to 1 like `smoothstep`, but it gets going sooner and levels off more slowly.
    #[inline(always)]
    pub fn ease_in_out(self) -> Self {
        let rest = -self.value.within(0, ONE) + ONE;
        let eased = -mul(rest, rest) + ONE;
        self.chain(mul(eased, eased), mul(eased, rest) << 2)
    }

    /// A function of `self`, given its value and its derivative there.
    #[inline(always)]
    pub fn chain(self, value: L, derivative: L) -> Self {
        Self { value, dx: mul(self.dx, derivative), dy: mul(self.dy, derivative) }
    }
}
