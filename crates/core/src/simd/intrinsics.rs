//! Operations that x86 does in far fewer instructions than their portable forms take.
//!
//! The portable widening multiply first sorts the lanes, and the portable permute works on bytes.
//! Each function replaces `first` with its result. Both of its slices fill whole registers, and a shorter `second` is repeated.

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::*;

use fearless_simd::{i16x8, i32x4, prelude::*};
#[cfg(target_arch = "x86_64")]
use fearless_simd::{i32x8, i32x16, kernel};

/// The shuffle that copies each odd lane to the even one before it.
#[cfg(target_arch = "x86_64")]
const ODD: i32 = 0xf5;

#[inline(always)]
fn by_registers<S: Simd, V: SimdBase<S, Element = i32>>(
    simd: S,
    first: &mut [i32],
    second: &[i32],
    apply: impl Fn(V, V) -> V,
) {
    for register in 0..first.len() / V::LEN {
        let (own, other) =
            (&mut first[register * V::LEN..][..V::LEN], &second[register * V::LEN % second.len()..][..V::LEN]);
        apply(V::from_slice(simd, own), V::from_slice(simd, other)).store_slice(own);
    }
}

/// Writes a function from its forms for AVX-512, for AVX2, and for four lanes of any instruction set.
macro_rules! operation {
    ($(#[$doc:meta])* $name:ident($a:ident, $b:ident), $avx512:expr, $avx2:expr, $portable:expr) => {
        $(#[$doc])*
        #[inline(always)]
        pub(super) fn $name<S: Simd>(simd: S, first: &mut [i32], second: &[i32]) {
            #[cfg(target_arch = "x86_64")]
            {
                kernel!(
                    #[inline(always)]
                    fn on_avx512(token: Avx512, $a: __m512i, $b: __m512i) -> __m512i {
                        $avx512
                    }
                );
                kernel!(
                    #[inline(always)]
                    fn on_avx2(token: Avx2, $a: __m256i, $b: __m256i) -> __m256i {
                        $avx2
                    }
                );
                // The level is a constant once this is inlined.
                if let Some(simd) = simd.level().as_avx512() {
                    return by_registers(simd, first, second, #[inline(always)] |a: i32x16<_>, b| {
                        on_avx512(simd, a.into(), b.into()).simd_into(simd)
                    });
                }
                if let Some(simd) = simd.level().as_avx2() {
                    return by_registers(simd, first, second, #[inline(always)] |a: i32x8<_>, b| {
                        on_avx2(simd, a.into(), b.into()).simd_into(simd)
                    });
                }
            }
            by_registers(simd, first, second, #[inline(always)] |$a: i32x4<S>, $b| $portable);
        }
    };
}

operation!(
    /// The 64-bit products of half of the lanes.
    first_products(a, b),
    _mm512_mul_epi32(a, b),
    _mm256_mul_epi32(a, b),
    a.widening_mul(b).0.bitcast()
);

operation!(
    /// The 64-bit products of the other half.
    second_products(a, b),
    _mm512_mul_epi32(_mm512_shuffle_epi32::<ODD>(a), _mm512_shuffle_epi32::<ODD>(b)),
    _mm256_mul_epi32(_mm256_shuffle_epi32::<ODD>(a), _mm256_shuffle_epi32::<ODD>(b)),
    a.widening_mul(b).1.bitcast()
);

operation!(
    /// The upper words of [`first_products`] and [`second_products`], each in the lane that it came from.
    upper_words(first, second),
    _mm512_mask_shuffle_epi32::<ODD>(second, 0x5555, first),
    _mm256_blend_epi32::<0xaa>(_mm256_shuffle_epi32::<ODD>(first), second),
    first.unzip_high(second)
);

operation!(
    /// The lane of the second register that each lane of the first names.
    permute(indices, table),
    _mm512_permutexvar_epi32(indices, table),
    _mm256_permutevar8x32_epi32(table, indices),
    table.swizzle_dyn_within_blocks((indices * 0x0404_0404 + 0x0302_0100).to_bytes())
);

operation!(
    /// See [`Halves::half_products`](crate::math::halves::Halves::half_products).
    half_products(a, b),
    _mm512_mulhrs_epi16(a, b),
    _mm256_mulhrs_epi16(a, b),
    {
        let (first, second) = a.bitcast::<i16x8<S>>().widening_mul(b.bitcast::<i16x8<S>>());
        ((first + (1 << 14)) >> 15).relaxed_narrow((second + (1 << 14)) >> 15).bitcast()
    }
);

operation!(
    /// The low half of each lane of the first, and the high half of the second.
    low_and_high(a, b),
    _mm512_mask_blend_epi16(0xaaaa_aaaa, a, b),
    _mm256_blend_epi16::<0xaa>(a, b),
    (a & 0xffff) | (b & !0xffff)
);
