//! Two lanes as one, so that a formula's steps for each alternate.
//!
//! A processor looks only a few dozen instructions ahead. With one long chain of products in view, it mostly waits.

use std::ops::{Add, BitAnd, BitOr, BitXor, Mul, Neg, Shl, Shr, Sub};

use super::lane::Arithmetic;

#[derive(Clone, Copy, Debug)]
pub struct Both<L>(pub L, pub L);

impl<L: Copy> Both<L> {
    #[inline(always)]
    pub fn unzip<const COUNT: usize>(pairs: [Self; COUNT]) -> [[L; COUNT]; 2] {
        let mut halves = [[pairs[0].0; COUNT]; 2];
        for (index, pair) in pairs.iter().enumerate() {
            (halves[0][index], halves[1][index]) = (pair.0, pair.1);
        }
        halves
    }
}

/// A method that is called on each half, with its own half of each pair or with one scalar.
macro_rules! method {
    ($name:ident($($pair:ident),*)) => {
        #[inline(always)]
        fn $name(self $(, $pair: Self)*) -> Self {
            Self(self.0.$name($($pair.0),*), self.1.$name($($pair.1),*))
        }
    };
    ($name:ident($scalar:ident: $kind:ty)) => {
        #[inline(always)]
        fn $name(self, $scalar: $kind) -> Self {
            Self(self.0.$name($scalar), self.1.$name($scalar))
        }
    };
}

macro_rules! operators {
    ($($operator:path: $name:ident $inputs:tt,)*) => {$(
        impl<L: Arithmetic> $operator for Both<L> {
            type Output = Self;
            method!($name $inputs);
        }
    )*};
}

operators! {
    Add: add(other), Sub: sub(other), Mul: mul(other), BitOr: bitor(other), BitXor: bitxor(other), Neg: neg(),
    Add<i32>: add(value: i32), Sub<i32>: sub(value: i32), Mul<i32>: mul(value: i32),
    BitAnd<i32>: bitand(value: i32), BitXor<i32>: bitxor(value: i32), Shl<u32>: shl(count: u32), Shr<u32>: shr(count: u32),
}

impl<L: Arithmetic> Arithmetic for Both<L> {
    method!(splat(value: i32));
    method!(smaller(other));
    method!(larger(other));
    method!(magnitude());
    method!(if_less(other, then, otherwise));
    method!(wrap_sum(other));
    method!(wrap_difference(other));
    method!(wrap_product(other));
    method!(mul_high(other));
    method!(mul_short(other));
    method!(shr_unsigned(count: u32));
}
