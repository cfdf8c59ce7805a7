//! Counts of cells: what stands on the island now, and what has happened to it over some ticks.

use std::ops::AddAssign;

use super::{
    cell::{Cell, FRESH_ASH, Niche, SEEDING},
    parcel::{THIRSTY, Vegetation},
    rules::{CAUGHT_FIRE, DIED, WAS_STRUCK},
};

/// What has happened over some ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Events {
    /// The fires that lightning has started.
    pub fires: u64,
    /// The cells that have caught fire.
    pub burnt: u64,
    /// The cells whose plants have died of thirst.
    pub withered: u64,
}

impl Events {
    /// Counts the bits that one cell's tick has returned.
    pub(super) fn count(&mut self, bits: i32) {
        self.fires += u64::from(bits & WAS_STRUCK != 0);
        self.burnt += u64::from(bits & CAUGHT_FIRE != 0);
        self.withered += u64::from(bits & DIED != 0);
    }
}

impl AddAssign for Events {
    fn add_assign(&mut self, other: Self) {
        self.fires += other.fires;
        self.burnt += other.burnt;
        self.withered += other.withered;
    }
}

/// How many cells of land are in each condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Census {
    /// All of them.
    pub land: u32,
    /// Those that are on fire.
    pub burning: u32,
    /// Those that have burnt in about the last day.
    pub ash: u32,
    /// Those under snow.
    pub snow: u32,
    /// Those whose plants are close to withering, or are withering.
    pub thirsty: u32,
    /// Those whose plants shed seed.
    pub seeding: u32,
    /// By [`Vegetation`], those that have just that, and those whose climate allows no more than that.
    standing: [u32; 5],
    ceilings: [u32; 5],
}

impl Census {
    #[inline(always)]
    pub(super) fn add(&mut self, cell: Cell<i32>, niche: Niche<i32>) {
        self.land += 1;
        self.burning += u32::from(cell.fire > FRESH_ASH);
        self.ash += u32::from((1..=FRESH_ASH).contains(&cell.fire));
        self.snow += u32::from(cell.snow > 0);
        self.thirsty += u32::from(cell.thirst >= THIRSTY);
        self.seeding += u32::from(cell.growth >= SEEDING);
        self.standing[Vegetation::of(cell.growth, niche) as usize] += 1;
        self.ceilings[Vegetation::ceiling(niche) as usize] += 1;
    }

    /// The cells that have some vegetation, or more than that.
    pub fn with(&self, least: Vegetation) -> u32 {
        self.standing[least as usize..].iter().sum()
    }

    /// The cells whose climate allows some vegetation.
    pub fn room_for(&self, vegetation: Vegetation) -> u32 {
        self.ceilings[vegetation as usize..].iter().sum()
    }

    /// [`Census::with`] as a share of [`Census::room_for`], in whole percent rounded down. It is 0 if there is no room.
    pub fn percent(&self, vegetation: Vegetation) -> u32 {
        100 * self.with(vegetation) / self.room_for(vegetation).max(1)
    }
}
