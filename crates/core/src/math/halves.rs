//! Words that hold two 16-bit values, which a processor works on in one instruction.

use super::{both::Both, lane::Arithmetic};

/// Every half that goes into an operation or comes out of it must fit an i16.
pub trait Halves: Arithmetic {
    /// The low half and the high half.
    #[inline(always)]
    fn halves(self) -> Both<Self> {
        Both((self << 16) >> 16, self >> 16)
    }

    #[inline(always)]
    fn of_halves(Both(low, high): Both<Self>) -> Self {
        (low & 0xffff) | (high << 16)
    }

    /// `value` in both halves.
    #[inline(always)]
    fn twice(self, value: i16) -> Self {
        self.splat(value as u16 as i32 | i32::from(value) << 16)
    }

    #[inline(always)]
    fn half_sums(self, other: Self) -> Self {
        Self::of_halves(self.halves() + other.halves())
    }

    #[inline(always)]
    fn half_differences(self, other: Self) -> Self {
        Self::of_halves(self.halves() - other.halves())
    }

    /// The products divided by 2¹⁵, with halves rounded up.
    #[inline(always)]
    fn half_products(self, other: Self) -> Self {
        Self::of_halves((self.halves() * other.halves() + (1 << 14)) >> 15)
    }

    /// The sum of the two products.
    #[inline(always)]
    fn dot(self, other: Self) -> Self {
        let Both(low, high) = self.halves() * other.halves();
        low + high
    }

    /// The low halves of two words.
    #[inline(always)]
    fn lows(self, other: Self) -> Self {
        Self::of_halves(Both(self.halves().0, other.halves().0))
    }

    #[inline(always)]
    fn highs(self, other: Self) -> Self {
        Self::of_halves(Both(self.halves().1, other.halves().1))
    }
}

impl Halves for i32 {
    #[inline(always)]
    fn of_halves(Both(low, high): Both<Self>) -> Self {
        debug_assert!(i16::try_from(low).is_ok() && i16::try_from(high).is_ok());
        (low & 0xffff) | (high << 16)
    }
}
