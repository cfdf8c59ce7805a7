//! What covers the ground: blended weights of grass, rock, sand and snow, and the density of forest.
//!
//! The exports, the scatter and the renderer all read this one function of position.

use super::climate::Climate;
use crate::{
    math::{
        fixed::{ONE, milli, mul, scale, smoothstep},
        lane::Lane,
    },
    terrain::{
        config::{Field, PATCHES, ROUGHNESS, TerrainConfig},
        height::Terrain,
        site::Site,
    },
};

/// Noise of 170 to 25 m, which opens clearings, and of 26 to 5 m, which frays every edge.
pub const GLADES: Field = PATCHES.start + 1..PATCHES.end;
pub const MOTTLE: Field = ROUGHNESS.start + 1..ROUGHNESS.start + 4;

/// A soft border: the value at its middle, and 1 over its width. Both are thousandths.
type Edge = [i32; 2];

// Borders in steepness, where 1 is 45°.
pub const CLIFF: Edge = [700, 1_600];
pub const WASHED_SLOPE: Edge = [580, 3_500];
pub const TOO_STEEP_FOR_SNOW: Edge = [1_350, 1_500];
pub const TOO_STEEP_FOR_WOODS: Edge = [980, 2_200];
pub const DRAINED_SLOPE: Edge = [40, 14_000];
// Borders in temperature.
pub const SNOW_LINE: Edge = [102, 14_000];
pub const TURF_LINE: Edge = [150, 6_000];
pub const TREE_LINE: Edge = [270, 9_000];
pub const MILD: Edge = [400, 8_000];
pub const TROPICAL: Edge = [675, 8_000];
// Borders in moisture.
pub const DESERT: Edge = [215, 4_500];
pub const LONE_TREES: Edge = [290, 6_000];
pub const BOG: Edge = [690, 10_000];
/// In moisture beyond what trees need.
pub const WOODS: Edge = [0, 9_000];
/// In the value of the `flow` layer, over 256.
pub const STREAM_BED: Edge = [400, 4_000];
// Borders in height and in the water's depth, where 1 is 16 m.
pub const BEACH_TOP: Edge = [156, 5_000];
pub const WATERSIDE: Edge = [-22, 26_000];

/// The moisture that woods need where it is cool, and what they need beyond that where it is mild.
pub const WOODS_NEED: i32 = milli(400);
pub const MILD_WOODS_NEED: i32 = milli(115);
/// More moisture than this counts for nothing, so that the wettest woods have clearings too.
pub const AMPLE_MOISTURE: i32 = milli(95);
pub const GLADE_STRENGTH: i32 = milli(260);
/// The density of trees in open country, and what the tropics add to it.
pub const MEADOW_TREES: i32 = milli(9);
pub const SAVANNA_TREES: i32 = milli(28);

/// What a position's cover depends on, beside its [`Terrain`] and its [`Climate`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Waterside<L> {
    /// The value of the `flow` layer.
    pub flow: L,
    /// In height steps: above 0 under water, and a little below 0 at its edge.
    pub depth: L,
    /// In height steps: how far a river's banks have cut or raised the ground.
    pub reshaped: L,
}

impl<L: Lane> Waterside<L> {
    /// The ground's Q24 steepness, with that of a river's bank.
    #[inline(always)]
    pub fn steepness(&self, ground: &Terrain<L>) -> L {
        // A bank that has been moved by 3 m stands at about 45°.
        ground.steepness + ground.unmeasured_slope + self.reshaped.magnitude().at_most(1 << 14) * 1_365
    }
}

/// 0 well below the edge, and 1 well above it.
#[inline(always)]
fn above<L: Lane>(value: L, [middle, sharpness]: Edge) -> L {
    smoothstep(scale((value - milli(middle)).within(-ONE, ONE), milli(sharpness)) + ONE / 2)
}

#[inline(always)]
fn below<L: Lane>(value: L, edge: Edge) -> L {
    -above(value, edge) + ONE
}

/// `share` without the part of it that `other` takes.
#[inline(always)]
fn except<L: Lane>(share: L, other: L) -> L {
    share - mul(share, other)
}

/// What two shares cover together.
#[inline(always)]
fn either<L: Lane>(a: L, b: L) -> L {
    a + except(b, a)
}

/// Height steps as Q24, where 1 is 16 m.
#[inline(always)]
fn near_level<L: Lane>(steps: L) -> L {
    steps.within(-1 << 16, 1 << 16) << 8
}

/// A Q24 share of a whole number under 256, rounded.
#[inline(always)]
fn part_of<L: Lane>(whole: L, share: L) -> L {
    (whole * (share.within(0, ONE) >> 8) + (1 << 15)) >> 16
}

/// The sea's floor is sand, which turns a quarter to rock on the way down to 64 m.
#[inline(always)]
fn sea_floor<L: Lane>(height: L) -> L {
    let rock = (-height >> 12).within(0, 64);
    rock | ((-rock + 255) << 8)
}

/// Packs four bytes, from the lowest: the weights of rock, sand and snow, and the forest's density.
/// Grass has what is left of 255.
#[inline(always)]
pub(crate) fn cover<L: Lane>(
    config: &TerrainConfig,
    site: &mut impl Site<L>,
    ground: &Terrain<L>,
    climate: &Climate<L>,
    water: &Waterside<L>,
) -> L {
    if ground.inland.all_negative() {
        return sea_floor(ground.height);
    }
    let (glades, mottle) = (config.seamless_fbm(site, GLADES), config.seamless_fbm(site, MOTTLE));
    let moisture = climate.moisture + (mottle >> 4);
    let warmth = climate.temperature + (mottle >> 5) + (glades >> 5);
    let flow = water.flow << 16;
    let steepness = water.steepness(ground);

    let beach = below(near_level(ground.height + (ground.wetness >> 9)) + (mottle >> 3), BEACH_TOP);
    let waterside = above(near_level(water.depth) + (mottle >> 6), WATERSIDE);
    let wash = mul(above(flow + (mottle >> 3), STREAM_BED), above(steepness, WASHED_SLOPE));
    let gravel = either(except(waterside, beach), wash) >> 1;
    let bare = scale(below(warmth + (mottle >> 4), TURF_LINE), milli(800));
    let rock = either(either(above(steepness + (mottle >> 3), CLIFF), bare), gravel);
    let mild = above(warmth, MILD);
    let sand = either(either(beach, waterside), mul(below(moisture, DESERT), mild));
    let holds_snow = below(steepness - (ground.unmeasured_slope >> 1), TOO_STEEP_FOR_SNOW);
    let snow = except(mul(below(warmth - (flow >> 4), SNOW_LINE), holds_snow), waterside);

    let spare = (moisture + (flow >> 4) - scale(mild, MILD_WOODS_NEED) - WOODS_NEED).at_most(AMPLE_MOISTURE);
    let woods = above(spare + scale(glades, GLADE_STRENGTH) + (mottle >> 5), WOODS);
    let bog = mul(above(moisture, BOG), below(ground.steepness, DRAINED_SLOPE));
    let lone = mul(above(moisture, LONE_TREES), scale(above(warmth, TROPICAL), SAVANNA_TREES) + MEADOW_TREES);
    let trees = mul(either(except(woods, bog - (bog >> 2)), lone), above(warmth, TREE_LINE));
    let trees = except(except(mul(trees, below(steepness, TOO_STEEP_FOR_WOODS)), sand), gravel);

    let whole = rock.splat(255);
    let snow = part_of(whole, snow);
    let rock = part_of(whole - snow, rock);
    let sand = part_of(whole - snow - rock, sand);
    ground.inland.if_below(
        0,
        sea_floor(ground.height),
        rock | (sand << 8) | (snow << 16) | (part_of(whole, trees) << 24),
    )
}

/// The value of the `paint` layer: the weights of grass, rock, sand and snow, from the lowest byte.
#[inline(always)]
pub(crate) fn paint<L: Lane>(cover: L) -> L {
    (-(cover & 255) - ((cover >> 8) & 255) - ((cover >> 16) & 255) + 255) | (cover << 8)
}
