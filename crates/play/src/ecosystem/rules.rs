//! One tick of one cell: first its water, then its plants, and last its fire.
//!
//! A cell reads only the state before the tick, so cells can be worked out in any order.
//! `shaders/ecosystem/rules.wgsl` is its WGSL port.

use isoterra_core::math::lane::Lane;

use super::{
    cell::{
        BURNING_WORD, Cell, DEEPEST_SNOW, FRESH_ASH, FULL_GROWTH, FULL_SOIL, GREATEST_STREAM, IGNITED, MOST_DEADWOOD,
        MOST_THIRST, Niche, SEEDING, TREES,
    },
    sky::Sky,
};

/// The warmth below which rain is snow, and nothing grows.
pub const FROST: i32 = 62;
pub const HEAVIEST_RAIN: i32 = 31;
/// The most that a stream adds to the soil of its banks in a tick.
pub const MOST_SEEPAGE: i32 = 6;

/// Seedlings go thirsty in soil that is drier than this, and than three times their country's wetness
/// more. Roots take up to 255 off.
pub const DRY_SOIL: i32 = 330;
/// What a tick of moist soil takes from thirst.
pub const QUENCHING: i32 = 4;
/// The thirst from which plants wither, and the growth that they then lose in a tick.
pub const WITHERING: i32 = 200;
pub const WITHERED: i32 = 6;
/// The most that plants grow in a tick, in eighths.
pub const FASTEST_GROWTH: i32 = 36;
/// The chance in 65,536 that a neighbour's seed takes in a tick.
pub const SEED_TAKES: i32 = 260;

/// Fire takes only where the soil is drier than this.
pub const DAMP_SOIL: i32 = 1_700;
/// What lightning adds to a cell's exposure, beside a burning neighbour's 3 to 17.
pub const LIGHTNING: i32 = 200;
/// The growth that a tick of fire takes.
pub const BURNT: i32 = 512;

/// The bits of what has happened to a cell in a tick.
pub const CAUGHT_FIRE: i32 = 1;
pub const WAS_STRUCK: i32 = 2;
pub const DIED: i32 = 4;

/// What a cell's tick reads beside the cell itself.
#[derive(Clone, Copy, Debug)]
pub(super) struct Surroundings<L> {
    pub index: L,
    pub niche: Niche<L>,
    pub cloud: L,
    /// The sum of the streams that drain into it.
    pub inflow: L,
    /// The words of plants of the neighbours that the sky names.
    pub seed_source: L,
    pub fire_sources: [L; 2],
}

/// The rain under a cloud, from 0 to [`HEAVIEST_RAIN`].
#[inline(always)]
pub(crate) fn rain<L: Lane>(sky: &Sky, cloud: L) -> L {
    (cloud - sky.rain_from).within(0, HEAVIEST_RAIN)
}

/// 32 random bits of a cell's own for this tick.
#[inline(always)]
fn roll<L: Lane>(sky: &Sky, index: L) -> L {
    let mixed = (index ^ sky.salt).wrap_mul(0x2c1b_3c6d);
    (mixed ^ mixed.shr_unsigned(15)).wrap_mul(0x297a_2d39)
}

/// Rain, snow and thaw. It returns the water that soaks in, and the water that runs off.
#[inline(always)]
fn shower<L: Lane>(cell: &mut Cell<L>, wetness: L, rain: L, warmth: L) -> (L, L) {
    let zero = rain.splat(0);
    if ((rain | cell.snow) - 1).all_negative() {
        return (zero, zero);
    }
    // Wet country gets more of each shower.
    let fall = (rain * (wetness + 96)) >> 7;
    let thaw = ((warmth - (FROST - 8)) >> 3).at_least(0).smaller(cell.snow);
    cell.snow = warmth.if_below(FROST, (cell.snow + ((fall + 7) >> 3)).at_most(DEEPEST_SNOW), cell.snow - thaw);
    let arriving = warmth.if_below(FROST, zero, fall + (thaw << 3));
    // The fuller the soil is, the more runs off it.
    let runoff = (arriving * cell.soil) >> 13;
    (arriving - runoff, runoff)
}

/// The soil's water, and the stream's. `dither` is from 0 to 255, and rounds at random.
#[inline(always)]
fn water<L: Lane>(cell: &mut Cell<L>, around: &Surroundings<L>, rain: L, warmth: L, dither: L) {
    let wetness = around.niche.wetness();
    let (soaked, runoff) = shower(cell, wetness, rain, warmth);
    let spring = cell.soil >> 11;
    cell.stream = (around.inflow + runoff + spring).at_most(GREATEST_STREAM);

    // Wet country dries more slowly.
    let heat = (warmth - (wetness >> 1) + 40).at_least(0);
    let drying = (((cell.soil * heat) >> 8) + dither) >> 8;
    let seepage = (around.inflow >> 6).at_most(MOST_SEEPAGE);
    cell.soil = (cell.soil + soaked - spring + seepage - drying).within(0, FULL_SOIL);
}

/// A tick of daylight: thirst, growth and seed. It returns [`DIED`] where the last of the plants has withered.
#[inline(always)]
fn plants<L: Lane>(cell: &mut Cell<L>, around: &Surroundings<L>, sky: &Sky, warmth: L, dither: L, luck: L) -> L {
    let (zero, growth) = (warmth.splat(0), cell.growth);
    // It is negative where the soil is too dry for these roots.
    let spare = cell.soil + (growth >> 6) - around.niche.wetness() * 3 - DRY_SOIL;
    let thirst = (cell.thirst + spare.if_below(0, zero + 1, zero - QUENCHING)).within(0, MOST_THIRST);
    let vigour = (spare >> 4).smaller(warmth - FROST).within(0, FASTEST_GROWTH);
    let vigour = (cell.snow + cell.fire.at_least(FRESH_ASH) - FRESH_ASH).if_below(1, vigour, zero);
    let gain = thirst.if_below(WITHERING, (vigour + (dither >> 5)) >> 3, zero - WITHERED);
    let grown = (growth + gain).within(0, FULL_GROWTH);

    // Seed takes on bare soil in which something could grow just now.
    let chance = (around.seed_source & FULL_GROWTH).if_below(SEEDING, zero, zero + SEED_TAKES);
    let sprout = (luck - chance).if_below(0, vigour.smaller(around.niche.ceiling()).at_most(1), zero);

    cell.growth = growth.if_below(1, sprout, grown);
    cell.thirst = cell.growth.if_below(1, zero, thirst);
    let has_trees = around.niche.ceiling().if_below(3, zero, growth);
    cell.deadwood =
        has_trees.if_below(TREES, cell.deadwood, (cell.deadwood + sky.deadwood_falls).at_most(MOST_DEADWOOD));
    growth.if_below(1, zero, grown.if_below(1, zero + DIED, zero))
}

/// Fire catches, burns and leaves ash. It returns [`CAUGHT_FIRE`] and [`WAS_STRUCK`] where they hold.
#[inline(always)]
fn fire<L: Lane>(cell: &mut Cell<L>, around: &Surroundings<L>, sky: &Sky, rain: L, luck: L) -> L {
    let (zero, [first, second], from_strike) = (rain.splat(0), around.fire_sources, around.index ^ sky.strike);
    // Most cells have no fire in them, beside them or over them.
    if (first.larger(second) - BURNING_WORD).larger(cell.fire - 1).larger(-from_strike).all_negative() {
        return zero;
    }
    let struck = from_strike.if_below(1, zero + LIGHTNING, zero);
    let exposure = struck
        + first.if_below(BURNING_WORD, zero, zero + sky.fanning[0])
        + second.if_below(BURNING_WORD, zero, zero + sky.fanning[1]);

    // Rain puts flames out four times as fast. Fire takes the plants down to their roots, which sprout again.
    let is_out = cell.fire - (FRESH_ASH + 1);
    let burnt_down = (cell.fire - rain.if_below(1, zero + 1, zero + 4)).at_least(FRESH_ASH);
    let left = is_out.if_below(0, (cell.fire - sky.ash_fades).at_least(0), burnt_down);
    cell.growth = is_out.if_below(0, cell.growth, (cell.growth - BURNT).larger(cell.growth.at_most(1)));
    cell.deadwood = is_out.if_below(0, cell.deadwood, zero);

    let fuel = (cell.growth >> 7).smaller(around.niche.ceiling() * 12) + (cell.deadwood >> 2);
    let dryness = (-cell.soil + DAMP_SOIL).at_least(0) >> (6 + sky.is_night as u32);
    let chance = (cell.fire + cell.snow + rain).if_below(1, fuel * dryness * exposure, zero);
    let caught = (luck - chance).if_below(0, around.niche.burns().at_most(CAUGHT_FIRE), zero);
    cell.fire = caught.if_below(1, left, zero + IGNITED);
    struck.if_below(1, caught, caught * (CAUGHT_FIRE | WAS_STRUCK))
}

/// Takes a cell of land through one tick, and returns the bits of what has happened to it.
#[inline(always)]
pub(super) fn tick<L: Lane>(cell: &mut Cell<L>, around: &Surroundings<L>, sky: &Sky) -> L {
    let roll = roll(sky, around.index);
    let (luck, dither) = (roll.shr_unsigned(16), (roll >> 8) & 255);
    let (rain, warmth) = (rain(sky, around.cloud), around.niche.warmth() + sky.warmth);
    water(cell, around, rain, warmth, dither);
    // At night plants rest. Nothing is counted for them, so nothing is made up in the morning.
    let died = if sky.is_night == 1 { rain.splat(0) } else { plants(cell, around, sky, warmth, dither, luck) };
    died | fire(cell, around, sky, rain, luck)
}
