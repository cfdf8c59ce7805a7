//! A SIMD register of samples as a [`Lane`].

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Shl, Shr, Sub};

use fearless_simd::prelude::*;

use super::{
    intrinsics::{first_products, half_products, low_and_high, permute, second_products, upper_words},
    width::Width,
};
use crate::math::{
    halves::Halves,
    lane::{Arithmetic, Lane},
};

/// One `i32` for each of a few neighbouring columns.
#[derive(Clone, Copy, Debug)]
pub struct Vector<W: Width>(W::Lanes, W);

impl<W: Width> Vector<W> {
    pub const LANES: usize = <W::Lanes as SimdBase<W::Simd>>::LEN;

    #[inline(always)]
    pub fn zero(width: W) -> Self {
        Self(W::Lanes::splat(width.instructions(), 0), width)
    }

    #[inline(always)]
    pub fn width(&self) -> W {
        self.1
    }

    /// 0, 1, 2 and so on.
    #[inline(always)]
    pub fn counting(width: W) -> Self {
        Self::from_fn(width, |lane| lane as i32)
    }

    #[inline(always)]
    pub fn from_fn(width: W, value: impl FnMut(usize) -> i32) -> Self {
        Self(W::Lanes::from_fn(width.instructions(), value), width)
    }

    /// The first values of a slice.
    #[inline(always)]
    pub fn load(width: W, values: &[i32]) -> Self {
        Self(W::Lanes::from_slice(width.instructions(), &values[..Self::LANES]), width)
    }

    #[inline(always)]
    pub fn store(self, values: &mut [i32]) {
        self.0.store_slice(&mut values[..Self::LANES]);
    }

    #[inline(always)]
    pub fn lane(&self, index: usize) -> i32 {
        self.0[index]
    }

    /// The first lane and the last.
    #[inline(always)]
    pub fn ends(&self) -> (i32, i32) {
        (self.0[0], self.0[Self::LANES - 1])
    }

    /// Turns the numbers of lanes into the byte indices that [`Vector::pick`] takes.
    #[inline(always)]
    pub fn pattern(self) -> Self {
        self * 0x0404_0404 + 0x0302_0100
    }

    /// For each lane, one of the first four values of a slice.
    #[inline(always)]
    pub fn pick(self, values: &[i32]) -> Self {
        let four = W::Lanes::block_splat(fearless_simd::i32x4::from_slice(self.0.token(), &values[..4]));
        Self(four.swizzle_dyn_within_blocks(self.0.to_bytes()), self.1)
    }

    /// For each lane, the lane of `table` whose number it holds.
    #[inline(always)]
    pub fn permute(mut self, table: Vector<W::Simd>) -> Self {
        permute(self.0.token(), self.0.as_mut_slice(), table.0.as_slice());
        self
    }

    /// Whether every lane is 0.
    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.0.simd_eq(0).all_true()
    }

    /// The least lane and the greatest.
    #[inline(always)]
    pub fn extremes(least: Self, greatest: Self) -> [i32; 2] {
        [least.0.reduce_min(), greatest.0.reduce_max()]
    }
}

impl<S: Simd> Vector<S> {
    /// Stores `self` and then `next`, whose values must fit a u16.
    #[inline(always)]
    pub fn store_u16(self, next: Self, values: &mut [u16]) {
        self.0.bitcast::<S::u32s>().relaxed_narrow(next.0.bitcast()).store_slice(&mut values[..2 * Self::LANES]);
    }
}

/// The values, with the last repeated up to a multiple of `multiple`.
pub fn padded(values: impl Iterator<Item = i32>, multiple: usize) -> Vec<i32> {
    let mut values: Vec<i32> = values.collect();
    values.resize(values.len().next_multiple_of(multiple), values.last().copied().unwrap_or(0));
    values
}

macro_rules! operator {
    ($name:ident, $method:ident, $right:ty, |$value:ident| $operand:expr) => {
        impl<W: Width> $name<$right> for Vector<W> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, $value: $right) -> Self {
                Self(self.0.$method($operand), self.1)
            }
        }
    };
}

operator!(Add, add, Self, |other| other.0);
operator!(Sub, sub, Self, |other| other.0);
operator!(Mul, mul, Self, |other| other.0);
operator!(BitOr, bitor, Self, |other| other.0);
operator!(BitXor, bitxor, Self, |other| other.0);
operator!(Add, add, i32, |value| value);
operator!(Sub, sub, i32, |value| value);
operator!(Mul, mul, i32, |value| value);
operator!(BitAnd, bitand, i32, |value| value);
operator!(BitXor, bitxor, i32, |value| value);
operator!(Shl, shl, u32, |count| count);
operator!(Shr, shr, u32, |count| count);

impl<W: Width> Neg for Vector<W> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self(-self.0, self.1)
    }
}

impl<W: Width> Arithmetic for Vector<W> {
    #[inline(always)]
    fn splat(self, value: i32) -> Self {
        Self(W::Lanes::splat(self.0.token(), value), self.1)
    }
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        Self(self.0.min(other.0), self.1)
    }
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        Self(self.0.max(other.0), self.1)
    }
    #[inline(always)]
    fn magnitude(self) -> Self {
        Self(self.0.abs(), self.1)
    }
    #[inline(always)]
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        Self(self.0.simd_lt(other.0).select(then.0, otherwise.0), self.1)
    }
    #[inline(always)]
    fn wrap_sum(self, other: Self) -> Self {
        self + other
    }
    #[inline(always)]
    fn wrap_difference(self, other: Self) -> Self {
        self - other
    }
    #[inline(always)]
    fn wrap_product(self, other: Self) -> Self {
        self * other
    }
    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        Self::dot_high([self], [other])
    }
    #[inline(always)]
    fn dot_high<const COUNT: usize>(values: [Self; COUNT], factors: [Self; COUNT]) -> Self {
        // No sum carries from a lower word to an upper one, so the products are added before they are sorted.
        let (simd, mut sums) = (values[0].0.token(), [values[0].splat(0); 2]);
        for index in 0..COUNT {
            let (mut first, mut second) = (values[index], values[index]);
            first_products(simd, first.0.as_mut_slice(), factors[index].0.as_slice());
            second_products(simd, second.0.as_mut_slice(), factors[index].0.as_slice());
            sums = [sums[0] + first, sums[1] + second];
        }
        let [mut result, second] = sums;
        upper_words(simd, result.0.as_mut_slice(), second.0.as_slice());
        result
    }
    #[inline(always)]
    fn mul_short(self, other: Self) -> Self {
        // The upper halves add nothing, since those of `other` are 0. Only x86 does this in one instruction.
        if cfg!(any(target_arch = "x86", target_arch = "x86_64")) { self.dot(other) } else { self * other }
    }
    #[inline(always)]
    fn shr_unsigned(self, count: u32) -> Self {
        Self((self.0.bitcast::<<W::Lanes as SimdInt<W::Simd>>::Unsigned>() >> count).bitcast(), self.1)
    }
}

impl<W: Width> Halves for Vector<W> {
    #[inline(always)]
    fn half_sums(self, other: Self) -> Self {
        Self((self.0.bitcast::<W::Halves>() + other.0.bitcast::<W::Halves>()).bitcast(), self.1)
    }
    #[inline(always)]
    fn half_differences(self, other: Self) -> Self {
        Self((self.0.bitcast::<W::Halves>() - other.0.bitcast::<W::Halves>()).bitcast(), self.1)
    }
    #[inline(always)]
    fn half_products(mut self, other: Self) -> Self {
        half_products(self.0.token(), self.0.as_mut_slice(), other.0.as_slice());
        self
    }
    #[inline(always)]
    fn dot(self, other: Self) -> Self {
        Self(self.0.bitcast::<W::Halves>().pairwise_dot_product(other.0.bitcast::<W::Halves>()), self.1)
    }
    #[inline(always)]
    fn lows(mut self, other: Self) -> Self {
        low_and_high(self.0.token(), self.0.as_mut_slice(), (other << 16).0.as_slice());
        self
    }
    #[inline(always)]
    fn highs(self, other: Self) -> Self {
        let mut result = self.shr_unsigned(16);
        low_and_high(self.0.token(), result.0.as_mut_slice(), other.0.as_slice());
        result
    }
}

impl<W: Width> Lane for Vector<W> {
    #[inline(always)]
    fn all_negative(self) -> bool {
        self.0.simd_lt(0).all_true()
    }
    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        Self(self.0 >> counts.0, self.1)
    }
    #[inline(always)]
    fn read(self, values: &[i32]) -> Self {
        Self::load(self.1, values)
    }
    #[inline(always)]
    fn look_up(self, table: &[i32], span: usize) -> Self {
        let (simd, lanes) = (self.0.token(), Vector::<W::Simd>::LANES);
        // With wide registers, a few loads and permutes are quicker than a load for each lane.
        if lanes < 8 || span > 4 * lanes || table.len() < span + lanes {
            let each = W::Lanes::from_fn(
                simd,
                #[inline(always)]
                |lane| table[self.0[lane] as usize],
            );
            return Self(each, self.1);
        }
        let place = self & (lanes as i32 - 1);
        let mut found = place.permute(Vector::load(simd, table));
        for first in (lanes..span).step_by(lanes) {
            found = self.if_below(first as i32, found, place.permute(Vector::load(simd, &table[first..])));
        }
        found
    }
    #[inline(always)]
    fn samples(&self) -> &[i32] {
        self.0.as_slice()
    }
    #[inline(always)]
    fn samples_mut(&mut self) -> &mut [i32] {
        self.0.as_mut_slice()
    }
    #[inline(always)]
    fn outlined<T>(self, work: impl FnOnce() -> T) -> T {
        self.1.outlined(work)
    }
}
