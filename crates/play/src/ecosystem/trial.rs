//! States in which a few ticks meet every rule, for the checks of backends.

use isoterra_core::hash2;

use super::{
    cell::{Cell, GREATEST_WORDS},
    state::Ecosystem,
    weather::{DAY, HOUR},
};

/// The ticks of a trial.
pub const TICKS: u32 = 12;
/// Ticks that start just before an autumn dusk, a winter dawn, a summer noon and the end of time.
pub const STARTS: [u32; 4] = [2 * DAY + 13 * HOUR - 6, 2 * DAY + 21 * HOUR - 6, DAY + 4 * HOUR - 6, u32::MAX - TICKS];

/// The same island at some tick, with cells in every condition. Small values are as common as large ones.
pub fn scrambled(island: &Ecosystem, tick: u32) -> Ecosystem {
    let mut scrambled = Ecosystem::from_words(island.habitat.clone(), tick, std::iter::empty());
    let most = Cell::unpack(GREATEST_WORDS);
    for &index in &island.habitat.land {
        let up_to = |field: i32, most: i32| {
            let roll = hash2(index as i32, field, tick);
            let value = (roll >> 4) as i32 & most;
            [0, 0, 0, value & 7, value >> 2, value, value, most][roll as usize & 7]
        };
        let cell = Cell {
            growth: up_to(0, most.growth),
            thirst: up_to(1, most.thirst),
            fire: up_to(2, most.fire),
            soil: up_to(3, most.soil),
            snow: up_to(4, most.snow),
            deadwood: up_to(5, most.deadwood),
            stream: up_to(6, if index % 64 == 0 { most.stream } else { 255 }),
        };
        scrambled.set_cell(index, cell);
    }
    scrambled
}
