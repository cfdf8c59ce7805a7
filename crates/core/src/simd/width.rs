//! How many samples a vector holds, and on which instruction set.

use std::{fmt::Debug, ops::Neg};

use fearless_simd::{i32x4, i32x16, prelude::*};

/// The lanes of the widest vector.
pub(crate) const MOST_LANES: usize = 16;

/// An instruction set with a number of lanes. Each instruction set is one by itself, with the lanes of one register.
pub trait Width: Copy + Debug {
    type Simd: Simd;
    type Lanes: SimdInt<Self::Simd, Element = i32, Block = i32x4<Self::Simd>> + Neg<Output = Self::Lanes>;
    /// The same bits as twice as many lanes of i16.
    type Halves: SimdIntWiden<Self::Simd, Widened = Self::Lanes, ByteVector = <Self::Lanes as SimdBase<Self::Simd>>::ByteVector>;

    fn instructions(self) -> Self::Simd;

    /// Runs `work` as a function of its own, with the instruction set enabled. It must be `inline(always)`.
    #[inline(never)]
    fn outlined<T>(self, work: impl FnOnce() -> T) -> T {
        self.instructions().vectorize(work)
    }
}

impl<S: Simd> Width for S {
    type Simd = S;
    type Lanes = S::i32s;
    type Halves = S::i16s;

    #[inline(always)]
    fn instructions(self) -> S {
        self
    }
}

/// Sixteen lanes, however many registers they take. The terrain's formulas are long chains of
/// multiplies, and with two AVX2 registers the processor works on one while the other waits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sixteen<S>(pub S);

impl<S: Simd> Width for Sixteen<S> {
    type Simd = S;
    type Lanes = i32x16<S>;
    type Halves = fearless_simd::i16x32<S>;

    #[inline(always)]
    fn instructions(self) -> S {
        self.0
    }
}

/// Whether the terrain uses [`Sixteen`] on an instruction set. Narrower registers stay single, since
/// four to a vector would take minutes to compile.
pub(crate) const fn takes_two_registers<S: Simd>() -> bool {
    <S::i32s as SimdBase<S>>::LEN == MOST_LANES / 2
}
