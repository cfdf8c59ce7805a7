//! What one cell holds, and how that is packed into words.

use isoterra_core::math::lane::Lane;

/// A cell's growth runs from 0, which is bare, to this.
pub const FULL_GROWTH: i32 = 16_383;
/// The growth from which plants shed seed.
pub const SEEDING: i32 = 1_200;
/// The growth from which there are shrubs, trees and old trees, where the climate allows them.
pub const SHRUBS: i32 = 3_072;
pub const TREES: i32 = 7_168;
pub const OLD_TREES: i32 = 14_336;

pub const FULL_SOIL: i32 = 8_191;
pub const DEEPEST_SNOW: i32 = 2_047;
pub const MOST_THIRST: i32 = 255;
pub const MOST_DEADWOOD: i32 = 127;
/// More than a cloudburst and a thaw on every cell could bring. Eight of these add up within an `i32`.
pub const GREATEST_STREAM: i32 = (1 << 26) - 1;

/// A cell's fire counts down from this. Above [`FRESH_ASH`] it burns, and from there to 1 it is ash.
pub const IGNITED: i32 = 511;
pub const FRESH_ASH: i32 = 479;
/// Where the fire is in its word. Nothing is above it, so whole words can be compared.
const FIRE_SHIFT: u32 = 22;
/// The least word of plants that are burning.
pub const BURNING_WORD: i32 = (FRESH_ASH + 1) << FIRE_SHIFT;

/// The planes of a state, in order: plants, ground and streams.
pub(crate) const PLANES: usize = 3;
/// The greatest word of each plane.
pub(super) const GREATEST_WORDS: [i32; PLANES] = [i32::MAX, i32::MAX, GREATEST_STREAM];

/// One cell, or a few side by side. Every field is 0 at sea, and no field is ever negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell<L> {
    pub growth: L,
    /// It counts the ticks of daylight for which the plants have had dry soil.
    pub thirst: L,
    pub fire: L,
    /// The water in the soil.
    pub soil: L,
    /// Each unit melts into eight of water.
    pub snow: L,
    /// It builds up under trees, and feeds fire.
    pub deadwood: L,
    /// The water that leaves for the next cell downhill in a tick.
    pub stream: L,
}

impl<L: Lane> Cell<L> {
    #[inline(always)]
    pub fn unpack([plants, ground, stream]: [L; PLANES]) -> Self {
        Self {
            growth: plants & FULL_GROWTH,
            thirst: (plants >> 14) & MOST_THIRST,
            fire: plants >> FIRE_SHIFT,
            soil: ground & FULL_SOIL,
            snow: (ground >> 13) & DEEPEST_SNOW,
            deadwood: ground >> 24,
            stream,
        }
    }

    #[inline(always)]
    pub fn pack(self) -> [L; PLANES] {
        [
            self.growth | (self.thirst << 14) | (self.fire << FIRE_SHIFT),
            self.soil | (self.snow << 13) | (self.deadwood << 24),
            self.stream,
        ]
    }
}

/// What never changes about a cell, in one word. It is 0 at sea.
///
/// From the lowest bit: a byte of warmth, a byte of wetness, two bits of ceiling, a bit for land that
/// can burn, a bit for land, and in the top byte a bit for each neighbour that drains into it.
#[derive(Clone, Copy, Debug)]
pub struct Niche<L>(pub L);

const CEILING_SHIFT: u32 = 16;
const BURNS: i32 = 1 << 18;
const LAND: i32 = 1 << 19;

impl Niche<i32> {
    /// Land with no neighbour draining into it. No fire enters a niche that `has_water`.
    pub fn land(warmth: i32, wetness: i32, ceiling: i32, has_water: bool) -> Self {
        Self(warmth | wetness << 8 | ceiling << CEILING_SHIFT | if has_water { LAND } else { LAND | BURNS })
    }

    pub fn add_donor(&mut self, direction: usize) {
        self.0 |= 1 << (31 - direction);
    }

    pub fn add_river(&mut self) {
        self.0 &= !BURNS;
    }

    pub fn is_land(self) -> bool {
        self.0 & LAND != 0
    }
}

impl<L: Lane> Niche<L> {
    /// The `temperature` layer, over the cell.
    #[inline(always)]
    pub fn warmth(self) -> L {
        self.0 & 255
    }

    /// The `moisture` layer, over the cell.
    #[inline(always)]
    pub fn wetness(self) -> L {
        (self.0 >> 8) & 255
    }

    /// The most that the climate allows: 0 for nothing, 1 for grass, 2 for shrubs and 3 for trees.
    #[inline(always)]
    pub fn ceiling(self) -> L {
        (self.0 >> CEILING_SHIFT) & 3
    }

    /// 0 at sea, and where a river, a lake or the shore stops fire.
    #[inline(always)]
    pub fn burns(self) -> L {
        self.0 & BURNS
    }

    /// `value` on land, and 0 at sea.
    #[inline(always)]
    pub fn on_land(self, value: L) -> L {
        (self.0 & LAND).if_below(1, value.splat(0), value)
    }

    /// `value` if the neighbour in a direction drains into this cell, and otherwise 0.
    #[inline(always)]
    pub fn if_donor(self, direction: usize, value: L) -> L {
        (self.0 << direction as u32).if_below(0, value, value.splat(0))
    }
}
