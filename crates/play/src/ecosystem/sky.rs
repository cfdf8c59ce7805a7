//! All that one tick's cells share: the weather, and the tick's own rolls of the dice.

use isoterra_core::hash2;

use super::{
    clouds::{CLOUD_STRIDE, PERIOD},
    layout::{self, NEIGHBOURS, STRIDE},
    weather::{Season, Weather},
};

/// The chance in 256 that lightning strikes somewhere on the grid in a tick, most of which is sea.
const SUMMER_LIGHTNING: u32 = 16;
const OTHER_LIGHTNING: u32 = 4;
/// How readily fire crosses to a neighbour in still air, and the most that the wind adds or takes.
const STILL_AIR: i32 = 10;
const FANNING: i32 = 7;
/// Ash fades, and deadwood builds up, by one in this many ticks.
const ASH_TICKS: u32 = 3;
const DEADWOOD_TICKS: u32 = 32;

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Sky {
    /// The seed of the cells' own rolls.
    pub salt: i32,
    /// 1 at night, and otherwise 0.
    pub is_night: i32,
    pub warmth: i32,
    pub rain_from: i32,
    /// The column and row of the table of clouds that lie over the first cell.
    pub cloud_column: i32,
    pub cloud_row: i32,
    /// The index offset of the neighbour that seeds this cell in this tick.
    pub seed_from: i32,
    /// The cell that lightning strikes, or 0, which is sea.
    pub strike: i32,
    /// The ways to the two neighbours whose fire can cross in this tick. Neither is diagonal, so no
    /// fire slips between two cells of a river.
    pub fire_from: [i32; 2],
    /// How readily it crosses from each.
    pub fanning: [i32; 2],
    /// 1 in the ticks in which ash fades, and in those in which deadwood builds up.
    pub ash_fades: i32,
    pub deadwood_falls: i32,
}

impl Sky {
    /// The sky of the tick that leads from `tick` to the next.
    pub fn at(seed: u32, tick: u32) -> Self {
        let weather = Weather::at(seed, tick);
        let roll = |draw: i32| hash2(tick as i32, draw, !seed);
        let [luck, column, row, ways] = roll(1).to_le_bytes().map(usize::from);
        let lightning = if weather.season == Season::Summer { SUMMER_LIGHTNING } else { OTHER_LIGHTNING };
        // Each axis looks one way or the other. Fire that is west of a cell comes on a wind that blows east.
        let downwind = [0, 1].map(|axis| if ways >> axis & 1 == 1 { 1 } else { -1 });
        let [cloud_column, cloud_row] = weather.drift.map(|cells| (-cells).rem_euclid(PERIOD as i64) as i32);
        Self {
            salt: roll(0) as i32,
            is_night: weather.is_night.into(),
            warmth: weather.warmth,
            rain_from: weather.rain_from,
            cloud_column,
            cloud_row,
            seed_from: NEIGHBOURS[ways >> 5],
            strike: if (luck as u32) < lightning { layout::index(column, row) as i32 } else { 0 },
            fire_from: [-downwind[0], -downwind[1] * STRIDE as i32],
            fanning: [0, 1].map(|axis| STILL_AIR + (downwind[axis] * weather.wind[axis] / 32).clamp(-FANNING, FANNING)),
            ash_fades: tick.is_multiple_of(ASH_TICKS).into(),
            deadwood_falls: tick.is_multiple_of(DEADWOOD_TICKS).into(),
        }
    }

    /// Where the cloud over a cell is in the table.
    #[inline(always)]
    pub fn cloud_index(&self, column: usize, row: usize) -> usize {
        (row + self.cloud_row as usize) % PERIOD * CLOUD_STRIDE + self.cloud_column as usize + column
    }
}
