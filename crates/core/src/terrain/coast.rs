//! The coast field, whose sign divides land from sea, and the sea floor.

use super::{config::TerrainConfig, site::WideSite};
use crate::math::{
    fixed::{ONE, Sloped, ease_out, metres, milli, mul, scale, smoothstep},
    lane::{Arithmetic, Lane},
};

/// The falloff stops growing at two island radii on each axis, in position steps.
pub const FALLOFF_REACH: i32 = 2 << 20;
/// The falloff counts x² at this share, so islands are a little wider than tall.
pub const WIDENING: i32 = milli(900);
/// The squared radius at which the rim starts to keep land off the map's edge.
pub const RIM_START: i32 = milli(400);
pub const BAY_STRENGTH: i32 = milli(120);

pub const SHELF_DEPTH: i32 = metres(11);
/// The shelf levels off at 1 / this of the coast field.
pub const SHELF_RATE: i32 = 7;
/// Where the continental slope begins, in the coast field.
pub const SHELF_EDGE: i32 = milli(70);
pub const SLOPE_DEPTH: i32 = metres(300);
pub const SEABED_RELIEF: i32 = metres(60);

/// The coast field at a site. Both parts are Q24, and zero at sea level.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Coast<L> {
    /// The broad continent alone, which the mountains follow.
    pub broad: L,
    /// With the shoreline's detail. Land is where this is not negative.
    pub inland: L,
    /// The noise alone, without falloff or sea level.
    pub noise: L,
}

/// How far the field is lowered towards the map's edge: Q24, 0 at the centre.
#[inline(always)]
fn falloff<L: Lane>(config: &TerrainConfig, x: L, y: i32) -> Sloped<L> {
    let x = x.within(-FALLOFF_REACH, FALLOFF_REACH) << 4;
    let y = y.within(-FALLOFF_REACH, FALLOFF_REACH) << 4;
    let narrowed = scale(x, WIDENING);
    // The radius is 8 units of length, so the slope of r² is a quarter of r.
    let square = Sloped { value: mul(narrowed, x) + mul(y, y), dx: narrowed >> 2, dy: x.splat(y >> 2) };
    let past = (square.value - RIM_START).within(0, 3 * ONE);
    let wall = scale(past, config.rim);
    square.chain(scale(square.value, config.bowl) + mul(wall, past), (wall << 1) + config.bowl)
}

/// How far land can lie from the centre on each axis, in position steps. `None` if there is no such bound.
pub(crate) fn land_reach(config: &TerrainConfig) -> Option<i32> {
    // Each of the three noises is under 2, and the falloff never falls on the way out.
    let most_noise = 2 * (ONE + config.shoreline + BAY_STRENGTH) + milli(1);
    let is_sea_beyond = |reach: &i32| falloff(config, *reach, 0).value + config.sea_level > most_noise;
    (FALLOFF_REACH / 2..=FALLOFF_REACH).step_by(1 << 14).find(is_sea_beyond)
}

/// The coast field, from the three noises of [`TerrainConfig::coast_fields`].
#[inline(always)]
pub(crate) fn coast<L: Lane>(config: &TerrainConfig, x: L, y: i32, [continent, shoreline, bays]: [L; 3]) -> Coast<L> {
    let detail = scale(shoreline, config.shoreline) + scale(bays, BAY_STRENGTH);
    let broad = continent - falloff(config, x, y).value - config.sea_level;
    Coast { broad, inland: broad + detail, noise: continent + detail }
}

/// The coast field at one position.
#[inline(always)]
pub(crate) fn coast_at(config: &TerrainConfig, site: &mut impl WideSite) -> Coast<i32> {
    let [continent, shoreline, bays] = config.coast_fields();
    let noises = [site.landform(continent), site.fbm(shoreline), site.fbm(bays)];
    coast(config, site.x(), site.y(), noises)
}

/// [`Coast::broad`] with its slope, which only land needs. `(dx, dy)` is the slope of the continent's noise.
#[inline(always)]
pub(crate) fn broad_slope<L: Lane>(config: &TerrainConfig, x: L, y: i32, broad: L, (dx, dy): (L, L)) -> Sloped<L> {
    let falloff = falloff(config, x, y);
    Sloped { value: broad, dx: dx - falloff.dx, dy: dy - falloff.dy }
}

/// The sea floor as a negative Q24 length: a shelf, a slope, and a rolling abyss.
#[inline(always)]
pub(crate) fn sea_floor<L: Lane>(coast: &Coast<L>) -> L {
    let offshore = (-coast.inland).within(0, 2 * ONE);
    let shelf = scale(ease_out(offshore * SHELF_RATE), SHELF_DEPTH);
    let abyss = -scale(coast.noise, SEABED_RELIEF) + SLOPE_DEPTH;
    let slope = mul(smoothstep(offshore - SHELF_EDGE), abyss);
    -(shelf + slope + 1)
}
