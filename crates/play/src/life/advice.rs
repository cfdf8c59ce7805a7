//! Where an action would do the most good: a hint for a player, and a gardener for a demonstration.

use isoterra_core::{InputError, Position};

use super::game::Life;
use crate::ecosystem::{
    care::Care,
    cell::{Cell, Niche},
    layout::{self, SIDE},
    parcel::THIRSTY,
};

/// Need is added up over blocks of this many cells a side.
const BLOCK: usize = 8;
const BLOCKS: usize = SIDE.div_ceil(BLOCK);
/// The deadwood from which a wood is worth thinning.
const CHOKED: i32 = 96;
/// Less need than this in a block and around it is not worth an action, unless it is a fire.
const WORTH_DOING: u32 = 60;
/// The places at which seedlings are tried against the weather.
const MOST_FORECASTS: usize = 48;

/// The need in and around a block, and a cell near its middle.
type Candidate = (u32, usize);

/// How much one cell would gain.
fn need(care: Care, cell: Cell<i32>, niche: Niche<i32>) -> u32 {
    match care {
        _ if !care.is_of_use(cell, niche) => 0,
        Care::Plant if niche.ceiling() == 3 => 4,
        Care::Plant => 1,
        Care::Water => (cell.thirst >= THIRSTY).into(),
        Care::Fell => (cell.deadwood >= CHOKED).into(),
        Care::Douse => WORTH_DOING,
    }
}

impl Life {
    /// About where a kind of action is needed most, if it is worth doing anywhere.
    pub fn best_place(&self, care: Care) -> Option<Position> {
        let habitat = &self.ecosystem.habitat;
        // Each block's need, and its cell in need that is nearest to its middle.
        let mut blocks = vec![(0, (usize::MAX, 0)); BLOCKS * BLOCKS];
        for &index in &habitat.land {
            let (own, [column, row]) =
                (need(care, self.ecosystem.cell(index), habitat.niche(index)), layout::place(index));
            let off_middle = (column % BLOCK).abs_diff(BLOCK / 2) + (row % BLOCK).abs_diff(BLOCK / 2);
            let (sum, nearest) = &mut blocks[row / BLOCK * BLOCKS + column / BLOCK];
            if own > 0 {
                (*sum, *nearest) = (*sum + own, (off_middle, index).min(*nearest));
            }
        }
        let around = |block: usize| {
            let near = |count: usize| count.saturating_sub(1)..(count + 2).min(BLOCKS);
            let of_row = |row: usize| near(block % BLOCKS).map(|column| blocks[row * BLOCKS + column].0).sum::<u32>();
            near(block / BLOCKS).map(of_row).sum::<u32>()
        };
        let worthy = (0..blocks.len()).filter(|block| blocks[*block].0 > 0 && around(*block) >= WORTH_DOING);
        let candidates: Vec<Candidate> =
            worthy.map(|block| (3 * blocks[block].0 + around(block), blocks[block].1.1)).collect();
        let best =
            if care == Care::Plant { self.likeliest_to_thrive(candidates) } else { candidates.into_iter().max() };
        best.map(|(_, cell)| layout::position(self.ecosystem().world(), cell))
    }

    /// Of the places where much could be planted, the one whose seedlings the coming weather will treat best.
    fn likeliest_to_thrive(&self, mut candidates: Vec<Candidate>) -> Option<Candidate> {
        let greatest = candidates.iter().max()?.0;
        candidates.retain(|(need, _)| 2 * need >= greatest);
        let spread: Vec<Candidate> =
            candidates.iter().copied().step_by(candidates.len().div_ceil(MOST_FORECASTS)).collect();
        let growths = self.ecosystem.forecast_seedlings(spread.iter().map(|(_, cell)| *cell));
        spread.into_iter().zip(growths).map(|((need, cell), growth)| (need * (1 + growth), cell)).max()
    }

    /// Whether [`Life::advice`] would water, unless there is a fire.
    pub(super) fn is_in_drought(&self) -> bool {
        self.ecosystem.census().thirsty >= WORTH_DOING && self.best_place(Care::Water).is_some()
    }

    /// The most useful action that can be afforded now: dousing, then watering, planting and felling.
    /// If there is none, the error says why.
    pub fn advice(&self) -> Result<(Care, Position), InputError> {
        // Watering takes nothing but effort, as every action does.
        self.ledger.allow(Care::Water)?;
        let by_urgency = [Care::Douse, Care::Water, Care::Plant, Care::Fell].into_iter();
        let mut affordable = by_urgency.filter(|care| self.ledger.allow(*care).is_ok());
        affordable.find_map(|care| Some((care, self.best_place(care)?))).ok_or(InputError::NothingNeeded)
    }
}
