//! The layers that look at neighbouring samples (map colours and normals), and the paint weights.

use super::{biome::Biome, cover::paint};
use crate::{
    math::{
        fixed::{ONE, ease_out, inverse_sqrt, milli, mul, scale},
        lane::{Lane, outlined},
    },
    world::stages::Spot,
};

/// Slopes are cut off at about 79°, in Q12.
pub const STEEPEST: i32 = 5 << 12;
pub const GENTLE: i32 = milli(200);
/// The unit vector towards the map's light, in the north-west: east, south and up.
pub const LIGHT: [i32; 3] = [milli(-660), milli(-600), milli(452)];
pub const SHADOW_COLOUR: u32 = 0x2c_3550;
pub const SUNLIT_COLOUR: u32 = 0xff_f6dc;
pub const SURF_COLOUR: u32 = 0xa9_dcd8;
pub const COASTLINE_COLOUR: u32 = 0x2f_5d74;
pub const ARID_COLOUR: u32 = 0xd2_c48a;
pub const LUSH_COLOUR: u32 = 0x4f_8a55;
pub const WOODS_COLOUR: u32 = 0x4a_7c4a;
/// A recipe's rock shows on the map down to this many height steps under the sea: 16 m.
pub const REEF_DEPTH: i32 = 1 << 16;

/// Grass, rock, sand and snow for each biome, from the lowest byte. Each adds up to 255.
const PAINT: [[u8; 4]; 17] = [
    [0, 64, 191, 0],
    [0, 0, 255, 0],
    [0, 0, 255, 0],
    [223, 0, 32, 0],
    [0, 16, 239, 0],
    [112, 32, 111, 0],
    [176, 0, 79, 0],
    [255, 0, 0, 0],
    [255, 0, 0, 0],
    [255, 0, 0, 0],
    [239, 16, 0, 0],
    [144, 95, 0, 16],
    [0, 255, 0, 0],
    [0, 0, 0, 255],
    [0, 127, 128, 0],
    [0, 32, 223, 0],
    [43, 72, 140, 0],
];

/// Packs the reciprocal of `span`, the distance between a sample's two neighbours (at least 2),
/// for [`slope`]: a Q24 mantissa above a 5-bit shift.
pub(crate) fn reciprocal(span: u32) -> i32 {
    let exponent = span.ilog2();
    let mantissa = ((1_u64 << (24 + exponent)) + u64::from(span / 2)) / u64::from(span);
    (mantissa << 5) as i32 | (exponent - 1) as i32
}

/// The Q24 slope between two neighbours, good to 2⁻¹².
#[inline(always)]
pub fn slope<L: Lane>(before: L, after: L, reciprocal: L) -> L {
    mul((after - before) << 6, reciprocal >> 5).shr_each(reciprocal & 31).within(-STEEPEST, STEEPEST) << 12
}

/// The unit normal in Q24: east, south and up.
#[inline(always)]
pub(crate) fn normal<L: Lane>(dx: L, dy: L) -> [L; 3] {
    let up = inverse_sqrt(mul(dx, dx) + mul(dy, dy) + ONE);
    [-mul(dx, up), -mul(dy, up), up]
}

/// The angle of a Q24 slope, with 0° to 90° as 0 to 255.
#[inline(always)]
pub(crate) fn slope_angle<L: Lane>(dx: L, dy: L) -> L {
    let [east, south, cosine] = normal(dx, dy);
    // Eight times the sine, so that the root is precise on gentle ground.
    let square = mul(east << 3, east << 3) + mul(south << 3, south << 3);
    let sine = mul(square, inverse_sqrt(square.at_least(ONE >> 12))) >> 3;
    // The angle is 45° plus the arcsine of (sine − cosine) / √2, which three terms give to 0.1°.
    let lean = sine - cosine;
    let lean_squared = mul(lean, lean);
    let turn = mul(lean, mul(scale(lean_squared, milli(14)) + milli(36), lean_squared) + milli(450)) + ONE / 2;
    ((turn >> 8) * 255 + 32768).at_least(0) >> 16
}

#[inline(always)]
pub(crate) fn pack_rgb<L: Lane>([red, green, blue]: [L; 3]) -> L {
    red | (green << 8) | (blue << 16) | red.splat(-1 << 24)
}

#[inline(always)]
fn signed_byte<L: Lane>(value: L) -> L {
    (((value + ONE) >> 9) * 255 + 32768).within(0, 255 << 16) >> 16
}

/// The normal as opaque RGBA: red is east, green north and blue up.
#[inline(always)]
pub fn normal_colour<L: Lane>(dx: L, dy: L) -> L {
    let [east, south, up] = normal(dx, dy);
    pack_rgb([signed_byte(east), signed_byte(-south), signed_byte(up)])
}

/// Moves `from` towards the colour `0xRRGGBB` by `share` / 256, rounded.
#[inline(always)]
pub(crate) fn blend<L: Lane>(from: [L; 3], to: u32, share: L) -> [L; 3] {
    let [_, red, green, blue] = to.to_be_bytes();
    [
        from[0] + (((-from[0] + i32::from(red)) * share + 128) >> 8),
        from[1] + (((-from[1] + i32::from(green)) * share + 128) >> 8),
        from[2] + (((-from[2] + i32::from(blue)) * share + 128) >> 8),
    ]
}

/// The paint weights of a packed surface, as RGBA.
#[inline(always)]
pub(crate) fn splat<L: Lane>(surface: L) -> L {
    let biome = (surface >> 8) & 255;
    let mut weights = surface.splat(0);
    for (id, paint) in PAINT.iter().enumerate() {
        weights = biome.if_below(id as i32, weights, surface.splat(i32::from_le_bytes(*paint)));
    }
    weights
}

#[inline(always)]
pub(crate) fn unpack<L: Lane>(colour: L) -> [L; 3] {
    [colour >> 16, (colour >> 8) & 255, colour & 255]
}

/// The colours that a recipe gives to a cover's materials, each weighted by its share. Last comes the sum of those shares,
/// of 255. `colours` are those of a [`Spot`](crate::world::stages::Spot).
#[inline(always)]
pub(crate) fn own_colour<L: Lane>(cover: L, colours: [L; 3]) -> [L; 4] {
    let (weights, zero) = (paint(cover), cover.splat(0));
    let mut sums = [zero; 4];
    for shift in [0, 8, 16, 24] {
        let weight = (weights >> shift) & 255;
        for channel in 0..3 {
            sums[channel] = sums[channel] + weight * ((colours[channel] >> shift) & 255);
        }
        sums[3] = sums[3] + ((colours[0] >> shift) & 255).if_below(1, zero, weight);
    }
    [over_255(sums[0]), over_255(sums[1]), over_255(sums[2]), sums[3]]
}

#[inline(always)]
fn over_255<L: Lane>(product: L) -> L {
    (product * 257 + 32768) >> 16
}

/// The map's colours of the land and of the sea, with a recipe's own laid over them. Woods darken the land, and the
/// colour of rock shows through shallow water. Bare earth keeps its own, so that paths can be seen.
#[inline(always)]
fn repainted<L: Lane>([land, sea]: [[L; 3]; 2], spot: &Spot<L>) -> [[L; 3]; 2] {
    let (own, zero) = (own_colour(spot.cover, spot.colours), spot.height.splat(0));
    let is_earth = ((spot.surface >> 8) & 255) ^ Biome::Earth as i32;
    let reef = ((spot.cover & 255) * (spot.height + REEF_DEPTH).within(0, REEF_DEPTH)) >> 17;
    let (mut painted, mut seen) = (land, sea);
    for channel in 0..3 {
        let mixed = (own[channel] + over_255(land[channel] * (-own[3] + 255))).at_most(255);
        painted[channel] = is_earth.if_below(1, land[channel], mixed);
        seen[channel] = sea[channel] + (((((spot.colours[channel] >> 8) & 255) - sea[channel]) * reef + 128) >> 8);
    }
    let woods = is_earth.if_below(1, zero, (spot.cover.shr_unsigned(24) * own[3]) >> 8);
    [blend(painted, WOODS_COLOUR, woods - (woods >> 2)), seen]
}

/// Gentle slopes are exaggerated and steep ones subdued, as on a printed relief map.
#[inline(always)]
fn exaggerate<L: Lane>(slope: L) -> L {
    (slope >> 1) + slope.within(-GENTLE, GENTLE)
}

/// The map's colour as opaque RGBA. `highest` is the highest of the four neighbours.
#[inline(always)]
pub(crate) fn map_colour<L: Lane>(spot: &Spot<L>, highest: L, dx: L, dy: L) -> L {
    let Spot { height, surface, .. } = *spot;
    let (biome, moisture) = ((surface >> 8) & 255, surface & 255);
    let mut palette = height.splat(0);
    for (id, each) in Biome::all().enumerate() {
        palette = biome.if_below(id as i32, palette, height.splat(each.rgb() as i32));
    }
    // Living ground shades from arid to lush within its biome.
    let living = biome.if_below(
        Biome::Marsh as i32,
        height.splat(0),
        biome.if_below(Biome::Rock as i32, height.splat(1), height.splat(0)),
    );
    let land = blend(unpack(palette), ARID_COLOUR, (-moisture + 140).within(0, 90) * living);
    let land = blend(land, LUSH_COLOUR, (moisture - 110).within(0, 70) * living);

    let depth = (-height).at_least(0);
    let sea = blend(
        unpack(height.splat(SURF_COLOUR as i32)),
        Biome::Shallows.rgb(),
        ease_out(depth.at_most(1 << 15) << 9) >> 16,
    );
    let sea = blend(sea, Biome::Ocean.rgb(), ease_out(ease_out(depth.at_most(1 << 20) << 4)) >> 16);
    let sea = blend(sea, COASTLINE_COLOUR, highest.if_below(0, height.splat(0), height.splat(120)));
    let [land, sea] = if spot.has_look() { outlined!(height, repainted([land, sea], spot)) } else { [land, sea] };

    let [east, south, up] = normal(exaggerate(dx), exaggerate(dy));
    let light = (scale(east, LIGHT[0]) + scale(south, LIGHT[1]) + scale(up, LIGHT[2]) - LIGHT[2]) >> 16;
    // The sea floor shows faintly.
    let light = height.if_below(0, light >> 2, light);
    let base =
        [height.if_below(0, sea[0], land[0]), height.if_below(0, sea[1], land[1]), height.if_below(0, sea[2], land[2])];
    let shaded = blend(base, SHADOW_COLOUR, (ease_out((-light).within(0, 320) * 52428) * 3) >> 18);
    pack_rgb(blend(shaded, SUNLIT_COLOUR, light.at_least(0)))
}
