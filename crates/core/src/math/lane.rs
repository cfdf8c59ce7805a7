//! The integer operations that the generator is written in.
//!
//! The reference runs them on one `i32`, with overflow checks in tests. The CPU backend runs the
//! same formulas on a vector of samples.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Shl, Shr, Sub};

use super::halves::Halves;

/// The operations that treat each sample alone, so that a shader can be recorded from a formula that uses no others.
///
/// There is one `i32` per sample. The plain operators never wrap, and `>>` is arithmetic.
pub trait Arithmetic:
    Copy
    + Add<Output = Self>
    + Add<i32, Output = Self>
    + Sub<Output = Self>
    + Sub<i32, Output = Self>
    + Mul<Output = Self>
    + Mul<i32, Output = Self>
    + BitAnd<i32, Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + BitXor<i32, Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
    + Neg<Output = Self>
{
    /// `value` for every sample. `self` only names the instruction set.
    fn splat(self, value: i32) -> Self;
    fn smaller(self, other: Self) -> Self;
    fn larger(self, other: Self) -> Self;
    fn magnitude(self) -> Self;
    /// `then` where `self < other`, and `otherwise` elsewhere.
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self;
    /// The sum modulo 2³².
    fn wrap_sum(self, other: Self) -> Self;
    /// The difference modulo 2³².
    fn wrap_difference(self, other: Self) -> Self;
    /// The product modulo 2³².
    fn wrap_product(self, other: Self) -> Self;
    /// The product divided by 2³², rounded down.
    fn mul_high(self, other: Self) -> Self;
    /// The product of two values that fit 16 bits, of which `other` is not negative.
    fn mul_short(self, other: Self) -> Self;
    /// A right shift that fills with zeros.
    fn shr_unsigned(self, count: u32) -> Self;

    /// The sum of some results of [`Arithmetic::mul_high`].
    #[inline(always)]
    fn dot_high<const COUNT: usize>(values: [Self; COUNT], factors: [Self; COUNT]) -> Self {
        let mut sum = values[0].mul_high(factors[0]);
        for index in 1..COUNT {
            sum = sum + values[index].mul_high(factors[index]);
        }
        sum
    }

    /// 2⁶⁰ divided by a value of at least 2³⁰, rounded down.
    #[inline(always)]
    fn inverse(self) -> Self {
        // Long division. What is left stays under twice the divisor, so the difference fits a signed word.
        let (mut left, mut missed) = (self.splat(1 << 30), self.splat(0));
        for _ in 0..=30 {
            let less = left.wrap_difference(self);
            missed = (missed << 1) | less.shr_unsigned(31);
            left = less.if_below(0, left, less) << 1;
        }
        missed ^ i32::MAX
    }

    #[inline(always)]
    fn if_below(self, bound: i32, then: Self, otherwise: Self) -> Self {
        self.if_less(self.splat(bound), then, otherwise)
    }

    #[inline(always)]
    fn wrap_add(self, term: u32) -> Self {
        self.wrap_sum(self.splat(term as i32))
    }

    #[inline(always)]
    fn wrap_mul(self, factor: u32) -> Self {
        self.wrap_product(self.splat(factor as i32))
    }

    #[inline(always)]
    fn at_least(self, low: i32) -> Self {
        self.larger(self.splat(low))
    }

    #[inline(always)]
    fn at_most(self, high: i32) -> Self {
        self.smaller(self.splat(high))
    }

    #[inline(always)]
    fn within(self, low: i32, high: i32) -> Self {
        self.at_least(low).at_most(high)
    }
}

/// Samples that a processor holds.
pub trait Lane: Halves {
    /// Whether every sample is negative, so that a stage can be skipped.
    fn all_negative(self) -> bool;
    /// An arithmetic right shift with a count for each sample.
    fn shr_each(self, counts: Self) -> Self;
    /// The first values of a slice, one for each sample. `self` only names the instruction set.
    fn read(self, values: &[i32]) -> Self;
    /// The entry of a table that each sample is the index of. All are below `span`, and it is quicker if that is small.
    fn look_up(self, table: &[i32], span: usize) -> Self;
    /// The samples one by one, for work that few of them need.
    fn samples(&self) -> &[i32];
    fn samples_mut(&mut self) -> &mut [i32];
    /// Runs `work`, which must be `inline(always)`, as a function of its own on this instruction set.
    /// The time that a function takes to compile grows as the square of its length.
    fn outlined<T>(self, work: impl FnOnce() -> T) -> T;
}

impl Arithmetic for i32 {
    #[inline(always)]
    fn splat(self, value: i32) -> Self {
        value
    }
    #[inline(always)]
    fn smaller(self, other: Self) -> Self {
        self.min(other)
    }
    #[inline(always)]
    fn larger(self, other: Self) -> Self {
        self.max(other)
    }
    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }
    #[inline(always)]
    fn if_less(self, other: Self, then: Self, otherwise: Self) -> Self {
        if self < other { then } else { otherwise }
    }
    #[inline(always)]
    fn wrap_sum(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn wrap_difference(self, other: Self) -> Self {
        self.wrapping_sub(other)
    }
    #[inline(always)]
    fn wrap_product(self, other: Self) -> Self {
        self.wrapping_mul(other)
    }
    #[inline(always)]
    fn mul_high(self, other: Self) -> Self {
        ((i64::from(self) * i64::from(other)) >> 32) as i32
    }
    #[inline(always)]
    fn mul_short(self, other: Self) -> Self {
        debug_assert!(i16::try_from(self).is_ok() && (0..1 << 15).contains(&other));
        self * other
    }
    #[inline(always)]
    fn shr_unsigned(self, count: u32) -> Self {
        (self as u32 >> count) as i32
    }
    #[inline(always)]
    fn inverse(self) -> Self {
        ((1 << 60) / i64::from(self)) as i32
    }
}

impl Lane for i32 {
    #[inline(always)]
    fn all_negative(self) -> bool {
        self < 0
    }
    #[inline(always)]
    fn shr_each(self, counts: Self) -> Self {
        self >> counts
    }
    #[inline(always)]
    fn read(self, values: &[i32]) -> Self {
        values[0]
    }
    #[inline(always)]
    fn look_up(self, table: &[i32], _span: usize) -> Self {
        table[self as usize]
    }
    #[inline(always)]
    fn samples(&self) -> &[i32] {
        std::slice::from_ref(self)
    }
    #[inline(always)]
    fn samples_mut(&mut self) -> &mut [i32] {
        std::slice::from_mut(self)
    }
    #[inline(always)]
    fn outlined<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Works out an expression by [`Lane::outlined`]. `$lane` is any value of the lanes in use.
macro_rules! outlined {
    ($lane:expr, $work:expr) => {
        $lane.outlined(
            #[inline(always)]
            || $work,
        )
    };
}
pub(crate) use outlined;
