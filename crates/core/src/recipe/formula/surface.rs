//! Between a recipe's numbers and the packed bytes of a surface, a cover and an object.

use crate::{
    edit::shaping::cleared,
    math::{fixed::ONE, lane::Arithmetic},
    surface::{biome::Biome, climate::TAIGA_BELOW},
};

/// One byte of a word as a Q24 share, where 255 is 1.
#[inline(always)]
pub fn share<L: Arithmetic>(word: L, shift: u32) -> L {
    let byte = (word >> shift) & 255;
    byte * 65_793 + (byte >> 7)
}

/// The byte that is nearest to a Q24 share.
#[inline(always)]
pub fn byte<L: Arithmetic>(share: L) -> L {
    ((share.within(0, ONE) >> 8) * 255 + (1 << 15)) >> 16
}

/// Four bytes as a word, from the lowest.
#[inline(always)]
pub fn packed<L: Arithmetic>([first, second, third, fourth]: [L; 4]) -> L {
    first | (second << 8) | (third << 16) | (fourth << 24)
}

/// A packed cover from Q24 shares, which a pad or a path then clears by some 256ths. The running sums are rounded, so
/// the weights never add up to more than 255.
#[inline(always)]
pub fn cover<L: Arithmetic>([rock, sand, snow, forest]: [L; 4], clearing: L) -> L {
    let [rock, sand, snow] = [rock.within(0, ONE), sand.within(0, ONE), snow.within(0, ONE)];
    let sums = [byte(snow), byte(snow + rock), byte(snow + rock + sand)];
    cleared(packed([sums[1] - sums[0], sums[2] - sums[1], sums[0], byte(forest)]), clearing)
}

/// The biome that a packed cover looks like.
#[inline(always)]
fn biome_of_cover<L: Arithmetic>(cover: L, temperature: L) -> L {
    let by_warmth = |cool: Biome, mild: Biome| {
        temperature.if_below(TAIGA_BELOW, cover.splat(cool as i32), cover.splat(mild as i32))
    };
    let open = by_warmth(Biome::Tundra, Biome::Grassland);
    let mut biome = cover.shr_unsigned(24).if_below(128, open, by_warmth(Biome::Taiga, Biome::Forest));
    for (shift, bare) in [(8, Biome::Desert), (0, Biome::Rock), (16, Biome::Snow)] {
        biome = ((cover >> shift) & 255).if_below(128, biome, cover.splat(bare as i32));
    }
    biome
}

/// 1 where the biome of a packed surface is neither water nor bare earth, and else 0.
#[inline(always)]
pub fn is_open_land<L: Arithmetic>(surface: L) -> L {
    let (biome, zero) = ((surface >> 8) & 255, surface.splat(0));
    biome.if_below(Biome::Beach as i32, zero, biome.if_below(Biome::River as i32, zero + 1, zero))
}

/// A packed surface whose open land has the biome `own`. Where that is 0, it has the biome that its cover looks like, if
/// that is not what the usual cover looks like.
#[inline(always)]
pub fn with_biome<L: Arithmetic>([surface, usual, cover, own]: [L; 4]) -> L {
    let (biome, temperature) = ((surface >> 8) & 255, (surface >> 16) & 255);
    let painted = biome_of_cover(cover, temperature);
    let painted = (painted ^ biome_of_cover(usual, temperature)).if_below(1, biome, painted);
    let biome = is_open_land(surface).if_below(1, biome, own.if_below(1, painted, own));
    (surface & !0xff00) | (biome << 8)
}

/// An object's [`Form`](crate::surface::scatter::choice::Form), or 0 if the Q24 `chance` goes against it. `luck` and
/// `looks` are hashes, `kind` is the form's low byte, and the size is in centimetres. Small ones are the commoner.
#[inline(always)]
pub fn form<L: Arithmetic>([chance, luck, looks, kind, least, spread]: [L; 6]) -> L {
    let (yaw, roll) = ((looks.shr_unsigned(16) * 360) >> 16, looks & 4095);
    let size = least + ((spread * ((roll + ((roll * roll) >> 12)) >> 1)) >> 12);
    luck.shr_unsigned(8).if_less(chance, kind | (yaw << 8) | (size << 17), chance.splat(0))
}
