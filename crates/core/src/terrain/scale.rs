//! The range of a world's heights, and their 16-bit form.

use crate::math::lane::Arithmetic;

/// The greatest 16-bit value.
const TOP: i32 = 65_535;

/// Every height of a world is from `lowest`, which is 16-bit 0, to `highest`. They are in height steps.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct HeightScale {
    pub lowest: i32,
    pub highest: i32,
    /// The height steps in a 16-bit one, and 2³⁰ over that, rounded up.
    pub step: i32,
    pub inverse: i32,
}

impl HeightScale {
    /// That of the presets: −512 m to almost 3,584 m.
    pub const USUAL: Self = Self::new(256, 8192);

    /// `zero` is the 16-bit value of a height of 0.
    const fn new(step: i32, zero: i32) -> Self {
        Self { lowest: -zero * step, highest: (TOP - zero) * step, step, inverse: ((1 << 30) + step - 1) / step }
    }

    /// The finest scale that spans two heights, and on which 0 is a whole value.
    pub fn spanning(low: i32, high: i32) -> Self {
        let scales = ((high - low + TOP - 1) / TOP..).map(|step| Self::new(step, -low.div_euclid(step)));
        scales.into_iter().find(|scale| scale.highest >= high).expect("a coarser scale spans more")
    }

    /// The same scale for heights that count from `datum`.
    pub fn above(self, datum: i32) -> Self {
        Self { lowest: self.lowest - datum, highest: self.highest - datum, ..self }
    }

    #[inline(always)]
    pub fn hold<L: Arithmetic>(&self, height: L) -> L {
        height.within(self.lowest, self.highest)
    }

    /// The nearest 16-bit value to a height within the range, halves rounded up.
    #[inline(always)]
    pub fn to_u16<L: Arithmetic>(&self, height: L) -> L {
        let above = height + ((self.step >> 1) - self.lowest);
        if self.step == Self::USUAL.step {
            return above >> 8;
        }
        // The guess is right, or one too many.
        let guess = (above << 2).mul_high(height.splat(self.inverse));
        above.if_less(guess * self.step, guess - 1, guess)
    }

    pub fn height_of(&self, value: u16) -> i32 {
        self.lowest + i32::from(value) * self.step
    }
}

#[test]
fn the_16_bit_form_is_the_exact_quotient_on_any_scale() {
    assert_eq!(HeightScale::spanning(HeightScale::USUAL.lowest, HeightScale::USUAL.highest), HeightScale::USUAL);
    for [low, high] in [[-11_000, 9_000], [0, 1], [-30, 120], [8_000, 9_000], [-700, -650], [-512, 3_584]]
        .map(|ends| ends.map(|end| end * 4096))
    {
        let scale = HeightScale::spanning(low, high);
        assert!(scale.lowest <= low && high <= scale.highest && scale.step <= (high - low) / TOP + 2);
        for value in 0..=u16::MAX {
            let (height, half) = (scale.height_of(value), scale.step / 2);
            assert_eq!(
                [height - half, height - half + scale.step - 1].map(|end| scale.to_u16(end)),
                [i32::from(value); 2]
            );
        }
    }
}
