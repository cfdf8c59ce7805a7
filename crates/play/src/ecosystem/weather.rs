//! The hour, the season, the wind and the spells of wet and dry, which come from the seed and the tick alone.

use std::fmt;

use isoterra_core::hash2;

use super::clouds::blend;

/// The ticks in an hour, and in a day.
pub const HOUR: u32 = 60;
pub const DAY: u32 = 24 * HOUR;
/// Each season lasts a day.
const YEAR: u32 = 4 * DAY;
/// Tick 0 is at this time of the first day of spring.
const FIRST_MINUTE: u32 = 8 * HOUR;
/// The minutes of the day at which night ends and begins.
pub const DAWN: u32 = 5 * HOUR;
pub const DUSK: u32 = 21 * HOUR;
const WARMEST_MINUTE: u32 = 14 * HOUR;

/// What the season adds to the `temperature` layer, at noon of each.
const SEASONS_WARMTH: [i32; 4] = [0, 30, -2, -52];
/// What the afternoon adds, and the small hours take.
const DAYS_WARMTH: i32 = 8;
/// The thickness from which cloud rains, at noon of each season. Half of the sky's is over 128.
const SEASONS_RAIN_FROM: [i32; 4] = [142, 208, 144, 132];
/// A wet or a dry spell moves that by up to this much, and lasts about this many ticks.
const SPELL: (i32, u32) = (26, 300);
/// The steady wind, from the west, in 256ths of a cell a tick. Its part from the north moves each day's clouds to new ground.
const STEADY_WIND: [i64; 2] = [230, 37];
/// The clouds stray from that wind's path by up to this many 256ths of a cell, over about this many ticks.
const STRAYING: (i32, u32) = (110 * 256, 512);

/// A quarter of the island's year. Each lasts one day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Season {
    /// Mild and showery. The snow melts.
    Spring,
    /// Hot and dry, with lightning.
    Summer,
    /// Mild and showery.
    Autumn,
    /// Cold and wet. Snow lies far down the hills.
    Winter,
}

impl Season {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        ["spring", "summer", "autumn", "winter"][self as usize]
    }
}

impl fmt::Display for Season {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The time and the weather over the whole island at one tick. [`Parcel::rain`](crate::Parcel::rain) is the rain at a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Weather {
    /// The island's day, from 1.
    pub day: u32,
    /// The minutes since the island's midnight. Tick 0 is at 08:00.
    pub minute: u32,
    /// The season, which changes at midnight.
    pub season: Season,
    /// True from 21:00 until 05:00, when plants neither grow nor thirst.
    pub is_night: bool,
    /// What the season and the hour add to the `temperature` layer.
    pub warmth: i32,
    /// How far the clouds move east and south in a tick, in 256ths of a cell.
    pub wind: [i32; 2],
    /// The thickness from which cloud rains.
    pub(crate) rain_from: i32,
    /// How far the clouds have moved east and south since tick 0, in whole cells.
    pub(crate) drift: [i64; 2],
}

/// Smooth noise over time from −`reach` to `reach`, which takes a new turn every `period` ticks.
fn wandering(tick: u64, (reach, period): (i32, u32), seed: u32, strand: i32) -> i32 {
    let (turn, share) = (tick / u64::from(period), tick % u64::from(period) * 256 / u64::from(period));
    let [from, to] = [turn, turn + 1].map(|turn| (hash2(turn as i32, strand, seed) >> 24) as i32 - 128);
    blend(from * reach, to * reach, share as i32) >> 7
}

/// Where the clouds are, in 256ths of a cell.
fn travelled(tick: u64, seed: u32) -> [i64; 2] {
    [0, 1].map(|axis| tick as i64 * STEADY_WIND[axis] + i64::from(wandering(tick, STRAYING, seed, axis as i32)))
}

/// A value that passes smoothly through one for noon of each season.
fn by_season(values: [i32; 4], minute_of_year: u32) -> i32 {
    let since_first_noon = minute_of_year + YEAR - DAY / 2;
    let (season, share) = ((since_first_noon / DAY) as usize, since_first_noon % DAY * 256 / DAY);
    blend(values[season % 4], values[(season + 1) % 4], share as i32)
}

impl Weather {
    pub(crate) fn at(seed: u32, tick: u32) -> Self {
        /// The wind is measured over this many ticks.
        const GUST: u64 = 32;
        let (tick, minutes) = (u64::from(tick), u64::from(tick) + u64::from(FIRST_MINUTE));
        let (minute, minute_of_year) = ((minutes % u64::from(DAY)) as u32, (minutes % u64::from(YEAR)) as u32);
        let from_warmest = minute.abs_diff(WARMEST_MINUTE).min(DAY - minute.abs_diff(WARMEST_MINUTE));
        let (here, later) = (travelled(tick, seed), travelled(tick + GUST, seed));
        Self {
            day: (minutes / u64::from(DAY)) as u32 + 1,
            minute,
            season: [Season::Spring, Season::Summer, Season::Autumn, Season::Winter][(minute_of_year / DAY) as usize],
            is_night: !(DAWN..DUSK).contains(&minute),
            warmth: by_season(SEASONS_WARMTH, minute_of_year)
                + blend(DAYS_WARMTH, -DAYS_WARMTH, (from_warmest * 512 / DAY) as i32),
            wind: [0, 1].map(|axis| ((later[axis] - here[axis]) / GUST as i64) as i32),
            rain_from: by_season(SEASONS_RAIN_FROM, minute_of_year) + wandering(tick, SPELL, seed, 2),
            drift: here.map(|distance| distance >> 8),
        }
    }

    /// How much of each season there is in the look of the leaves, from 0 to 256.
    #[doc(hidden)]
    pub fn share_of(&self, season: Season) -> i32 {
        let mut values = [0; 4];
        values[season as usize] = 256;
        by_season(values, self.season as u32 * DAY + self.minute)
    }
}
