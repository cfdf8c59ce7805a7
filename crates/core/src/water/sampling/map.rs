//! Draws rivers and lakes on the 2D map.

use super::channel::NO_COURSE;
use crate::{
    math::{
        fixed::{ONE, ease_out, mul},
        lane::Lane,
    },
    surface::{
        biome::Biome,
        shade::{blend, pack_rgb, slope, unpack},
    },
};

pub const SHOAL_COLOUR: u32 = 0x7c_bfd2;
pub const DEEP_COLOUR: u32 = 0x2f_6ca3;
/// A river's line has its full colour when this many of its half widths make a pixel.
pub const FAINTEST: i32 = 10;

/// Paints fresh water over the map's RGBA colour. `height`, `biome`, `depth` and `course` are those of
/// [`Water`](super::channel::Water), and `reciprocal` is that of two pixels' width.
///
/// A river that is narrower than a pixel is drawn a pixel wide, and more faintly the narrower it is.
#[inline(always)]
pub(crate) fn paint_water<L: Lane>(colour: L, height: L, biome: L, depth: L, course: L, reciprocal: L) -> L {
    let (zero, from_centre) = (colour.splat(0), course & 255);
    // The ids of dry land are below those of fresh water, but for bare earth.
    let biome = biome.if_below(Biome::Earth as i32, biome, zero + Biome::Rock as i32);
    let is_fresh = biome - Biome::River as i32;
    if is_fresh.larger(-from_centre + (NO_COURSE - 1)).all_negative() {
        return colour;
    }
    // Both are Q24 pixels. A slope is a height over 32 times the run, and the run is two pixels.
    let distance = slope(zero, (from_centre << 11) + (1 << 10), reciprocal);
    let half_width = slope(zero, ((course >> 8) & 255) << 10, reciprocal);
    let line = mul((-distance + ONE).within(0, ONE), (half_width.at_most(ONE) * FAINTEST).at_most(ONE));
    let has_current = course.shr_unsigned(16).if_below(1, zero, from_centre.if_below(NO_COURSE, line, zero));
    let exact = is_fresh.if_below(0, zero, zero + ONE);
    let is_thin = (-half_width + ONE).within(0, ONE / 2) << 1;
    let river = exact + mul(ease_out(has_current) - exact, is_thin);
    // A bed below 0 has the sea's colour already, and a river fades to that as it falls its last half metre.
    let is_inland = height.if_below(0, ((height + depth).within(0, 1 << 11) << 13).larger(is_thin), zero + ONE);
    let share =
        biome.if_below(Biome::Beach as i32, zero, biome.if_below(Biome::Lake as i32, mul(river, is_inland), exact));

    let water = blend(
        unpack(colour.splat(SHOAL_COLOUR as i32)),
        Biome::Lake.rgb(),
        ease_out(depth.within(0, 1 << 13) << 11) >> 16,
    );
    let water = blend(water, DEEP_COLOUR, ease_out(depth.within(0, 1 << 17) << 7) >> 16);
    let water = blend(water, Biome::River.rgb(), biome.if_below(Biome::Lake as i32, is_thin >> 16, zero));
    let mut mixed = [colour & 255, (colour >> 8) & 255, (colour >> 16) & 255];
    for (part, water) in mixed.iter_mut().zip(water) {
        *part = *part + (((water - *part) * (share >> 16) + 128) >> 8);
    }
    pack_rgb(mixed)
}
