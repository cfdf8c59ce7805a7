//! Moisture, temperature and the biome that they give.

use super::biome::Biome;
use crate::{
    math::{
        fixed::{milli, scale},
        lane::Lane,
    },
    terrain::{
        config::{CLIMATE, MOISTURE, PATCHES, TerrainConfig},
        height::Terrain,
        site::Site,
    },
};

// What each cause adds to moisture, which runs from 0 to 1.
pub const WET_BY_REGION: i32 = milli(520);
pub const WET_BY_PATCH: i32 = milli(170);
pub const WET_BY_RIDGE: i32 = milli(-130);
pub const WET_BY_WINDWARD_SLOPE: i32 = milli(90);
pub const WET_BY_SUNNY_SLOPE: i32 = milli(-110);

// What each cause adds to temperature, which runs from 0 to 1.
pub const WARM_BY_REGION: i32 = milli(220);
pub const WARM_BY_PATCH: i32 = milli(45);
pub const WARM_BY_RIDGE: i32 = milli(75);
pub const WARM_BY_SUNNY_SLOPE: i32 = milli(70);
/// Per 1,024 m of height.
pub const WARM_BY_HEIGHT: i32 = milli(-580);

// Biome borders, on the 0 to 255 scales of the packed sample.
pub const SNOW_BELOW: i32 = 26;
pub const TUNDRA_BELOW: i32 = 66;
pub const TAIGA_BELOW: i32 = 104;
pub const TROPICAL_FROM: i32 = 172;
pub const DESERT_BELOW: i32 = 48;
pub const SCRUB_BELOW: i32 = 84;
pub const TAIGA_FROM: i32 = 100;
pub const FOREST_FROM: i32 = 134;
pub const RAINFOREST_FROM: i32 = 176;
pub const MARSH_FROM: i32 = 172;
/// Steepness is 128 at 45°.
pub const MARSH_STEEPNESS: i32 = 5;
pub const BEACH_STEEPNESS: i32 = 36;
pub const ROCK_STEEPNESS: i32 = 88;
pub const SNOW_STEEPNESS: i32 = 132;
/// Heights, in steps: 2.5 m and −30 m.
pub const BEACH_TOP: i32 = 10_240;
pub const DEEP_BELOW: i32 = -122_880;

/// The surface of the sea: wet and level, with no temperature.
pub const SEA_SURFACE: i32 = 255;

#[inline(always)]
fn byte<L: Lane>(value: L) -> L {
    (value >> 16).within(0, 255)
}

#[inline(always)]
fn land_biome<L: Lane>(height: L, steepness: L, moisture: L, temperature: L) -> L {
    let id = |biome: Biome| height.splat(biome as i32);
    let dry = moisture.if_below(DESERT_BELOW, id(Biome::Desert), id(Biome::Scrub));
    let open = temperature.if_below(TROPICAL_FROM, id(Biome::Grassland), id(Biome::Savanna));
    let wooded = moisture.if_below(RAINFOREST_FROM, id(Biome::Forest), id(Biome::Rainforest));
    let wooded = steepness.if_below(MARSH_STEEPNESS, moisture.if_below(MARSH_FROM, wooded, id(Biome::Marsh)), wooded);
    let mild = moisture.if_below(SCRUB_BELOW, dry, moisture.if_below(FOREST_FROM, open, wooded));
    let cool = moisture.if_below(TAIGA_FROM, id(Biome::Tundra), id(Biome::Taiga));
    let green = temperature.if_below(TAIGA_BELOW, temperature.if_below(TUNDRA_BELOW, id(Biome::Tundra), cool), mild);
    let green =
        height.if_below(BEACH_TOP, steepness.if_below(BEACH_STEEPNESS, id(Biome::Beach), id(Biome::Rock)), green);
    // Soil holds on steeper ground where it is warm.
    let bare = (steepness - (temperature >> 2)).if_below(ROCK_STEEPNESS, green, id(Biome::Rock));
    temperature.if_below(SNOW_BELOW, steepness.if_below(SNOW_STEEPNESS, id(Biome::Snow), id(Biome::Rock)), bare)
}

/// Moisture and temperature in Q24. Both run from about 0 to 1, and mean nothing at sea.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Climate<L> {
    pub moisture: L,
    pub temperature: L,
}

/// `regional` is the climate before the ground's own effects, where a recipe gives that.
#[inline(always)]
pub(crate) fn climate<L: Lane>(
    config: &TerrainConfig,
    site: &mut impl Site<L>,
    ground: &Terrain<L>,
    regional: Option<Climate<L>>,
) -> Climate<L> {
    if ground.inland.all_negative() {
        return Climate { moisture: ground.height.splat(0), temperature: ground.height.splat(0) };
    }
    let patch = config.seamless_fbm(site, PATCHES);
    let regional = match regional {
        Some(regional) => regional,
        None => Climate {
            moisture: scale(site.fbm(MOISTURE), WET_BY_REGION) + config.moisture,
            temperature: scale(site.fbm(CLIMATE), WARM_BY_REGION) + config.temperature,
        },
    };
    // The wind is from the west and the sun in the south, so ground that rises southwards is shaded.
    let aspect = config.fold.aspect;
    let (windward, sunny) = (ground.dx.within(-aspect, aspect), -ground.dy.within(-aspect, aspect));
    let moisture = regional.moisture
        + scale(patch, WET_BY_PATCH)
        + scale(ground.ridge, WET_BY_RIDGE)
        + scale(windward, WET_BY_WINDWARD_SLOPE)
        + scale(sunny, WET_BY_SUNNY_SLOPE)
        + ground.wetness;
    let temperature = regional.temperature
        + scale(patch, WARM_BY_PATCH)
        + scale(ground.ridge, WARM_BY_RIDGE)
        + scale(sunny, WARM_BY_SUNNY_SLOPE)
        + scale(ground.height << 2, WARM_BY_HEIGHT);
    Climate { moisture, temperature }
}

/// Packs four bytes, from the lowest: moisture, biome, temperature and steepness.
#[inline(always)]
pub(crate) fn surface<L: Lane>(ground: &Terrain<L>, climate: &Climate<L>) -> L {
    let height = ground.height;
    let sea = height.if_below(DEEP_BELOW, height.splat(Biome::Ocean as i32), height.splat(Biome::Shallows as i32));
    let sea = (sea << 8) + SEA_SURFACE;
    if ground.inland.all_negative() {
        return sea;
    }
    let (moisture, temperature, steepness) =
        (byte(climate.moisture), byte(climate.temperature), byte(ground.steepness >> 1));
    // Wet ground is green closer to the sea's level.
    let biome = land_biome(height + (ground.wetness >> 9), steepness, moisture, temperature);
    ground.inland.if_below(0, sea, moisture | (biome << 8) | (temperature << 16) | (steepness << 24))
}
