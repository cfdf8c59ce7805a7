//! What the coming weather would do to seedlings. It follows from the seed and the tick, so it can be known.

use super::{
    care::Care,
    layout,
    rules::{self, Surroundings},
    sky::Sky,
    state::Ecosystem,
    weather::DAY,
};

/// Seedlings that last this many ticks have roots for the next drought.
const FORECAST_TICKS: u32 = 2 * DAY;

impl Ecosystem {
    /// How far seedlings that were planted now would grow in each of some bare cells, with no help from their neighbours.
    pub(crate) fn forecast_seedlings(&self, cells: impl Iterator<Item = usize>) -> Vec<u32> {
        let (habitat, seed) = (&self.habitat, self.habitat.seed);
        let ticks = self.tick()..self.tick().saturating_add(FORECAST_TICKS);
        let skies: Vec<Sky> = ticks.map(|tick| Sky::at(seed, tick)).collect();
        let grow = |index: usize| {
            let (niche, [column, row]) = (habitat.niche(index), layout::place(index));
            let mut cell = Care::Plant.apply(self.cell(index), niche);
            for sky in &skies {
                let cloud = habitat.clouds[sky.cloud_index(column, row)];
                let around =
                    Surroundings { index: index as i32, niche, cloud, inflow: 0, seed_source: 0, fire_sources: [0; 2] };
                rules::tick(&mut cell, &around, sky);
            }
            cell.growth as u32
        };
        cells.map(grow).collect()
    }
}
