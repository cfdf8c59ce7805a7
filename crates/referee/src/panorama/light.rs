//! The sun, the sky and the haze. Colours are sRGB, from 0 to 255.

use glam::{FloatExt, IVec2, Vec2, Vec3};

/// East, south and up towards the sun, which stands where the viewer's does: at 252°, and 27° high.
pub const SUN: Vec3 = Vec3::new(-0.847, 0.275, 0.454);
const SKYLIGHT: Vec3 = Vec3::new(0.30, 0.36, 0.47);
const SUNLIGHT: Vec3 = Vec3::new(1.50, 1.38, 1.14);
const HORIZON: Vec3 = Vec3::new(198.0, 217.0, 231.0);
const ZENITH: Vec3 = Vec3::new(78.0, 138.0, 204.0);
const NEAR_HAZE: Vec3 = Vec3::new(140.0, 172.0, 210.0);
/// Half of a colour is lost to the haze over this many metres.
const HAZE_METRES: f32 = 15_000.0;

/// A colour as it is seen. `sun` is from 0 in shadow to 1 when facing the sun; level ground keeps its colour.
pub fn lit(colour: Vec3, sun: f32) -> Vec3 {
    colour * (SKYLIGHT + SUNLIGHT * sun).map(f32::sqrt)
}

/// The sky in a direction that rises by so much for each metre.
pub fn sky(rise: f32) -> Vec3 {
    HORIZON.lerp(ZENITH, rise.max(0.0) / (rise.max(0.0) + 0.28))
}

pub fn through_haze(colour: Vec3, metres: f32) -> Vec3 {
    let amount = metres / (metres + HAZE_METRES);
    colour.lerp(NEAR_HAZE.lerp(HORIZON, amount), amount)
}

/// Four numbers from 0 to 1 for each point of a lattice. It is far quicker than isoterra's hash, and good enough for the eye.
#[inline]
pub fn chances(point: IVec2) -> [f32; 4] {
    let mixed = (point.x as u32).wrapping_mul(0x9e37_79b1) ^ (point.y as u32).wrapping_mul(0x85eb_ca77);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x2c1b_3c6d);
    (mixed ^ mixed >> 16).to_be_bytes().map(|byte| f32::from(byte) * (1.0 / 256.0))
}

/// Smooth noise from −1 to 1, with features one unit wide.
#[inline]
pub fn mottle(at: Vec2) -> f32 {
    // Truncating rounds down only above 0, and is far quicker than `floor` on plain x86-64.
    let at = at + 32_768.0;
    let corner = at.as_ivec2();
    let share = at - corner.as_vec2();
    let row = |west: IVec2| chances(west)[0].lerp(chances(west + IVec2::X)[0], share.x);
    2.0 * row(corner).lerp(row(corner + IVec2::Y), share.y) - 1.0
}
