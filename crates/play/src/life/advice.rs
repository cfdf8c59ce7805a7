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
        let (_, (_, cell)) = blocks[worthy.max_by_key(|block| 3 * blocks[*block].0 + around(*block))?];
        Some(layout::position(cell))
    }

    /// The most useful action that can be afforded now: dousing, then planting, watering and felling.
    /// If there is none, the error says why.
    pub fn advice(&self) -> Result<(Care, Position), InputError> {
        // Watering takes nothing but effort, as every action does.
        self.ledger.allow(Care::Water)?;
        let by_urgency = [Care::Douse, Care::Plant, Care::Water, Care::Fell].into_iter();
        let mut affordable = by_urgency.filter(|care| self.ledger.allow(*care).is_ok());
        affordable.find_map(|care| Some((care, self.best_place(care)?))).ok_or(InputError::NothingNeeded)
    }
}
