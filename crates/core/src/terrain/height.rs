//! The height of the ground: plains, hills and mountain ranges, eroded and brought down to the sea.

use super::{
    coast::{Coast, broad_slope, coast_at, sea_floor},
    config::{CONTINENT, Field, HEADLANDS, MASSIFS, RANGES, ROUGHNESS, TerrainConfig},
    gully::{Gullies, erode, uncarved},
    site::WideSite,
};
use crate::math::{
    fixed::{ONE, Sloped, ease_out, metres, milli, mul, scale},
    lane::Lane,
};

pub(crate) const UPLAND_FIELDS: [Field; 3] = [MASSIFS, RANGES, HEADLANDS];

/// The interior's rise starts a little offshore, so that spurs reach the water.
pub const RISE_OFFSET: i32 = milli(70);
pub const MASSIF_CONTRAST: i32 = milli(800);
/// A range's crest is rounded within 1 / this of its noise's zero line.
pub const CREST_SHARPNESS: i32 = 8;
/// Half of 1 / `CREST_SHARPNESS`, which joins the rounded crest to the flanks.
pub const CREST_ROUNDING: i32 = ONE / 16;
/// How fast a range falls away from its crest.
pub const RANGE_FALL: i32 = milli(1900);
/// The share of a massif's height that it has between its ranges.
pub const FOOTHILLS: i32 = milli(60);
pub const HEADLAND_CONTRAST: i32 = milli(3200);
pub const CLIFF_HEIGHT: i32 = metres(42);
/// Lowlands steer their gullies as if they stood this much higher.
pub const STEER_BY_RISE: i32 = metres(300);
pub const STEER_BY_HILLS: i32 = metres(100);
/// The plain's height at the shore, and what it gains inland.
pub const PLAIN_BASE: i32 = metres(5);
pub const PLAIN_RISE: i32 = metres(50);
/// How strongly the shoreline's noise breaks a smooth crest into summits and notches.
pub const NOTCHES: i32 = 5;
/// Valleys fill with sediment: relief under this is flattened into their floors.
pub const VALLEY_FILL: i32 = metres(24);
/// The half-width of the curve between floor and wall, 32 m.
pub const VALLEY_KNEE: i32 = ONE >> 5;
/// Above this, heights are squeezed into 1,024 m more, so that no peak is clipped flat.
pub const CEILING_START: i32 = metres(2500);
/// Gully depth, as a share of the uplands' height and as a share of the mass around them.
pub const CUT_BY_HEIGHT: i32 = milli(52);
pub const CUT_BY_MASS: i32 = milli(72);
pub const CUT_OF_PLAIN: i32 = metres(14);
/// The depth levels off here, since deeper gullies turn ridges into blades.
pub const DEEPEST_CUT: i32 = metres(165);
/// How fast land climbs from the water at a beach, and how much faster at a cliff.
pub const BEACH_RATE: i32 = 5;
pub const CLIFF_RATE: i32 = 50;
/// High ground meets the water abruptly too: this much faster for each 1,024 m, up to a limit.
pub const HIGH_SHORE_RATE: i32 = 300;
pub const HIGH_SHORE: i32 = metres(200);
/// The steepness that roughness is scaled by on level ground.
pub const LEVEL_ROUGHNESS: i32 = milli(70);
/// The factors of [`Terrain::unmeasured_slope`] for the gullies' depth and for a scarp. They are fitted to measured slopes.
pub const UNMEASURED_BY_CUT: i32 = 22;
pub const UNMEASURED_BY_SCARP: i32 = 11;

/// What the terrain stages found at a site. Everything but `height` is Q24.
#[derive(Clone, Copy, Debug)]
pub struct Terrain<L> {
    /// In steps of 1/4096 m above the sea.
    pub height: L,
    /// The coast field: negative at sea.
    pub inland: L,
    /// The analytic slope, without the finest roughness.
    pub dx: L,
    pub dy: L,
    /// Its length, made ragged by the roughness.
    pub steepness: L,
    /// The steepness that the analytic slope misses on average: that of horns, the finer folds of gullies and cliffs.
    pub unmeasured_slope: L,
    /// About −2 in gullies to 2 on ridges.
    pub ridge: L,
    /// What rivers and lakes add to the moisture. The generator leaves it at 0.
    pub wetness: L,
}

/// Ranges along the zero lines of a noise: 1 on the crest, 0 far from it.
#[inline(always)]
fn ranges<L: Lane>(noise: Sloped<L>) -> Sloped<L> {
    let side = (noise.value * CREST_SHARPNESS).within(-ONE, ONE);
    let distance = mul(side, noise.value - scale(side, CREST_ROUNDING));
    let near = noise.chain(distance, side).linear(-RANGE_FALL, ONE);
    let flank = near.value.at_least(0);
    near.chain(mul(flank, flank), flank << 1)
}

/// The length of (x, y) to within 4%.
#[inline(always)]
pub(crate) fn length<L: Lane>(x: L, y: L) -> L {
    let (x, y) = (x.magnitude(), y.magnitude());
    let (long, short) = (x.larger(y), x.smaller(y));
    long.larger(long - (long >> 3) + (short >> 1))
}

/// The smooth shapes of the land, before any gully is cut. Everything is Q24.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Uplands<L> {
    /// How far inland the site is, and how much it is in a massif, on a range and on a cliff. Each is about 0 to 1.
    rise: L,
    mass: L,
    pub mountains: L,
    cliffs: L,
    /// The height of mountains, hills and cliffs together.
    upland: Sloped<L>,
    /// The slope that the gullies run down.
    pub steer: (L, L),
}

impl<L: Lane> Uplands<L> {
    /// One value in every field, for memory that is about to be overwritten.
    #[inline(always)]
    pub fn filled(value: L) -> Self {
        let upland = Sloped { value, dx: value, dy: value };
        Self { rise: value, mass: value, mountains: value, cliffs: value, upland, steer: (value, value) }
    }
}

/// The uplands, from [`broad_slope`] and the noises of [`UPLAND_FIELDS`].
#[inline(always)]
pub(crate) fn uplands<L: Lane>(
    config: &TerrainConfig,
    broad: Sloped<L>,
    [massifs, ridges, headlands]: [Sloped<L>; 3],
) -> Uplands<L> {
    let rise = broad.linear(config.rise, RISE_OFFSET).ease_in_out();
    let mass = massifs.linear(MASSIF_CONTRAST, config.massif_cover).smoothstep().times(rise);
    let crests = ranges(ridges).linear(ONE - FOOTHILLS, FOOTHILLS);
    // The headlands' noise also breaks a range into peaks and passes.
    let mountains = mass.times(crests.times(headlands.half(ONE)));
    let cliffs = headlands.linear(HEADLAND_CONTRAST, config.cliff_cover).smoothstep();
    let hills = headlands.plus(massifs).half(ONE / 2).smoothstep().times(rise);
    let upland =
        mountains.linear(config.mountains, 0).plus(hills.linear(config.hills, 0)).plus(cliffs.linear(CLIFF_HEIGHT, 0));

    let steer = upland.plus(rise.linear(STEER_BY_RISE, 0)).plus(hills.linear(STEER_BY_HILLS, 0));
    Uplands {
        rise: rise.value,
        mass: mass.value,
        mountains: mountains.value,
        cliffs: cliffs.value,
        upland,
        steer: (steer.dx, steer.dy),
    }
}

/// Cuts the gullies into the uplands, roughens them, and brings them down to the shore. `grain` is the
/// noise of [`ROUGHNESS`].
#[inline(always)]
pub(crate) fn land<L: Lane>(
    config: &TerrainConfig,
    coast: &Coast<L>,
    uplands: &Uplands<L>,
    erosion: &Gullies<L>,
    grain: L,
) -> Terrain<L> {
    let Uplands { rise, mass, mountains, cliffs, upland, .. } = *uplands;
    let cut = scale(upland.value, CUT_BY_HEIGHT) + scale(mass, mul(config.mountains, CUT_BY_MASS)) + CUT_OF_PLAIN;
    let cut = scale(scale(ease_out(cut * 3), DEEPEST_CUT), config.erosion);

    // Smooth noise has round tops, so the high ones are drawn up into horns.
    let detail = coast.inland - coast.broad;
    let horn = mul(scale(mul(mountains, mountains).at_most(ONE / 4), config.horns), erosion.peak);
    let horn = horn + mul(horn, detail * NOTCHES);

    // What the gullies cut below the fill line becomes level floor.
    let relief = upland.value + scale(detail, config.lumps) + horn + mul(cut, erosion.relief) - VALLEY_FILL;
    let knee = (relief + VALLEY_KNEE).within(0, 2 * VALLEY_KNEE);
    let wall = knee << 4;
    let walls = (mul(knee, wall) >> 1) + (relief - VALLEY_KNEE).at_least(0);
    let body = walls + scale(rise, PLAIN_RISE) + PLAIN_BASE;
    let excess = (body - CEILING_START).within(0, 2 * ONE);
    let body = body.at_most(CEILING_START) + excess - (mul(excess, excess) >> 2);
    let dx = mul(upland.dx + mul(cut, erosion.dx), wall);
    let dy = mul(upland.dy + mul(cut, erosion.dy), wall);

    // The land is scaled by its distance from the water, so no stage moves the coast.
    let rate = mul(cliffs, cliffs) * CLIFF_RATE + body.at_most(HIGH_SHORE) * HIGH_SHORE_RATE + BEACH_RATE * ONE;
    let climb = mul(coast.inland.within(0, ONE / 4), rate).at_most(ONE);
    let shore = ease_out(climb);
    let scarp = mul(mul(body, -climb + ONE), rate >> 2).at_most(ONE) << 1;
    let steepness = (mul(length(dx, dy), shore) + scarp).at_most(2 * ONE);

    let bumps = mul(scale(grain, config.roughness), steepness.at_most(ONE) + (mountains >> 1) + LEVEL_ROUGHNESS);
    let height = mul(body + bumps, shore).at_least(0) >> 2;
    // On a continent of a higher frequency the flow turns faster, and so does the coast.
    let frequency = config.octaves[CONTINENT.start].slope_gain;
    let folds = scale(cut, frequency * UNMEASURED_BY_CUT) + scale(mountains, config.mountains.min(ONE));
    Terrain {
        height,
        inland: coast.inland,
        dx,
        dy,
        steepness: steepness + (mul(steepness, grain) >> 1),
        unmeasured_slope: mul(folds, mul(wall, shore)) + scale(scarp, frequency * UNMEASURED_BY_SCARP),
        ridge: scale(erosion.relief, config.erosion),
        wetness: height.splat(0),
    }
}

/// The sea floor, which is the ground wherever the coast field is negative.
#[inline(always)]
pub(crate) fn seabed<L: Lane>(coast: &Coast<L>) -> Terrain<L> {
    let (height, inland, zero) = (sea_floor(coast) >> 2, coast.inland, coast.inland.splat(0));
    Terrain { height, inland, dx: zero, dy: zero, steepness: zero, unmeasured_slope: zero, ridge: zero, wetness: zero }
}

/// The generator's ground at one position.
pub(crate) fn ground(config: &TerrainConfig, site: &mut impl WideSite) -> Terrain<i32> {
    let (x, y, coast) = (site.x(), site.y(), coast_at(config, site));
    if coast.inland < 0 {
        return seabed(&coast);
    }
    let [continent, ..] = config.coast_fields();
    let broad = broad_slope(config, x, y, coast.broad, site.landform_slope(continent));
    let uplands = uplands(config, broad, UPLAND_FIELDS.map(|field| site.sloped(field)));
    let erosion = erode(config, x, y, uncarved(uplands.steer, uplands.mountains));
    land(config, &coast, &uplands, &erosion, site.fbm(ROUGHNESS))
}
