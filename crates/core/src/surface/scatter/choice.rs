//! What stands at a place: a tree, a shrub, a boulder or nothing.
//!
//! Moisture, temperature and the weights of the cover are bytes here, and chances are in 65,536ths.

use super::{
    kind::{Class, Kind},
    lattice::Lattice,
};
use crate::{fold::isometry::Orientation, math::fixed::height_mm, surface::biome::Biome};

/// Where the ground around a place is looked at, in position steps: west, east, north and south.
/// They are the points of [`World::slope`](crate::World::slope).
pub const PROBES: [[i32; 2]; 4] = [[-PROBE_REACH, 0], [PROBE_REACH, 0], [0, -PROBE_REACH], [0, PROBE_REACH]];
/// In position steps.
pub const PROBE_REACH: i32 = 64;
/// Nothing stands on a steeper slope than this, in steps of 1/4096: 42°.
pub const STEEPEST_FOOTING: i32 = 3_688;
/// Plants stand at least this far above any water.
pub const FREEBOARD: i32 = height_mm(400);
pub const PALM_SHORE: i32 = height_mm(14_000);

/// The thickest forest has a tree at this many of 257 places, which leaves room for undergrowth.
pub const FULL_FOREST: i32 = 216;
pub const SHRUBS_IN_WOODS: i32 = 24_000;
pub const SHRUBS_AT_EDGES: i32 = 14_000;
pub const SHRUBS_IN_SCRUB: i32 = 15_000;
pub const SHRUBS_IN_THE_OPEN: i32 = 1_000;
pub const BOULDERS_ON_SCREE: i32 = 12_000;
pub const BOULDERS_ELSEWHERE: i32 = 500;

// Borders in temperature.
pub const TOO_COLD_FOR_SHRUBS: i32 = 44;
pub const CONIFERS_BELOW: i32 = 104;
pub const BIRCHES_BELOW: i32 = 120;
pub const TROPICAL_TREES_FROM: i32 = 172;
pub const PALMS_FROM: i32 = 156;
// Borders in moisture.
pub const DRY_BELOW: i32 = 96;
pub const SPRUCE_FROM: i32 = 126;
pub const JUNGLE_FROM: i32 = 134;
pub const SCRUB_MOISTURE: i32 = 64;

/// What is known of the ground at a place.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footing {
    pub height: i32,
    pub depth: i32,
    /// The packed surface and the packed cover.
    pub surface: i32,
    pub cover: i32,
}

/// A kind, a scatter, a yaw and a size in one word: 4 bits, 4 more, 9 of degrees, and 15 of centimetres. No object is 0.
#[repr(transparent)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Form(pub(crate) u32);

impl Form {
    pub fn kind(self) -> Option<Kind> {
        Kind::all().nth(self.0 as usize & 15).filter(|_| self.0 != 0)
    }

    /// That of its [`Plot`](super::lattice::Plot).
    pub fn scatter(self) -> u8 {
        self.0 as u8 >> 4
    }

    pub fn yaw(self) -> u16 {
        (self.0 >> 8) as u16 & 511
    }

    /// The same object, mirrored or turned.
    pub(crate) fn oriented(self, orientation: Orientation) -> Self {
        Self((self.0 & !(511 << 8)) | orientation.yaw(self.yaw().into()) << 8)
    }

    pub fn centimetres(self) -> u16 {
        (self.0 >> 17) as u16
    }
}

/// The tree that grows in a climate. Each tree reads the climate a little differently, so that kinds mingle.
fn tree(moisture: i32, temperature: i32, height: i32, forest: i32, roll: u32) -> Kind {
    let [warmer, wetter, luck, _] = roll.to_le_bytes().map(i32::from);
    let (temperature, moisture) = (temperature + (warmer >> 3) - 16, moisture + (wetter >> 3) - 16);
    if temperature >= PALMS_FROM && height < PALM_SHORE && luck < 200 {
        Kind::Palm
    } else if temperature >= TROPICAL_TREES_FROM {
        match (moisture >= JUNGLE_FROM, luck < 64) {
            (false, _) => Kind::Acacia,
            (true, true) => Kind::Palm,
            (true, false) => Kind::Kapok,
        }
    } else if temperature < CONIFERS_BELOW {
        if moisture >= SPRUCE_FROM || luck < 90 { Kind::Spruce } else { Kind::Pine }
    } else if moisture < DRY_BELOW || luck < 14 {
        Kind::Pine
    } else if luck < if temperature < BIRCHES_BELOW { 170 } else { 100 - (forest >> 2) } {
        Kind::Birch
    } else {
        Kind::Oak
    }
}

/// What would stand at a place, if the ground around it is sound. See [`is_sound`].
pub(crate) fn choose(lattice: &Lattice, at: [i32; 2], footing: &Footing) -> Option<Form> {
    let [moisture, biome, temperature, _] = footing.surface.to_le_bytes().map(i32::from);
    let [rock, sand, snow, forest] = footing.cover.to_le_bytes().map(i32::from);
    let (chances, looks) = (lattice.roll(at, 0), lattice.roll(at, 1));
    let (first, second) = ((chances & 0xffff) as i32, (chances >> 16) as i32);

    let scrub = (48 - (moisture - SCRUB_MOISTURE).abs()).clamp(0, 32);
    let edge = (forest * (255 - forest)) >> 6;
    let thicket = (forest * SHRUBS_IN_WOODS + edge * SHRUBS_AT_EDGES + (scrub << 3) * SHRUBS_IN_SCRUB) >> 8;
    let soil = if temperature < TOO_COLD_FOR_SHRUBS { 0 } else { 255 - snow - rock - sand + ((sand * scrub) >> 6) };
    let shrubs = ((thicket + SHRUBS_IN_THE_OPEN) * soil) >> 8;
    let boulders = (rock * BOULDERS_ON_SCREE + (255 - snow - sand) * BOULDERS_ELSEWHERE) >> 8;

    let kind = if first < forest * FULL_FOREST {
        tree(moisture, temperature, footing.height, forest, lattice.roll(at, 2))
    } else if second < boulders {
        Kind::Boulder
    } else if second >= boulders + shrubs {
        return None;
    } else if moisture < DRY_BELOW || temperature < CONIFERS_BELOW - 32 {
        Kind::Sagebrush
    } else {
        Kind::Bush
    };

    // Sizes are in 4096ths of the full one. Most boulders are small, and trees are stunted near the tree line.
    // Each curve has an even part, so that no one size is common.
    let luck = looks & 4095;
    let squared = (luck * luck) >> 12;
    let share = match kind.class() {
        Class::Tree => ((4096 - ((luck + 3 * squared) >> 3)) * (temperature.clamp(56, 88) as u32 * 4 - 96)) >> 8,
        Class::Shrub => 1792 + ((luck * 9) >> 4),
        Class::Rock => 896 + (((luck + 7 * ((squared * luck) >> 12)) * 25) >> 8),
    };
    let (yaw, centimetres) = (((looks >> 16) * 360) >> 16, (kind.full_size() * 10 * share) >> 12);
    let freeboard = if kind == Kind::Boulder { 0 } else { FREEBOARD };
    let is_free = footing.depth < -freeboard && biome != Biome::Earth as i32;
    is_free.then_some(Form(kind as u32 | yaw << 8 | centimetres << 17))
}

/// Whether the ground at the [`PROBES`] is dry, and no cliff.
pub(crate) fn is_sound(heights: [i32; 4], depths: [i32; 4]) -> bool {
    let [east, south] = [0, 2].map(|before| (heights[before + 1] - heights[before]).clamp(-8192, 8192));
    depths.iter().all(|depth| *depth <= 0) && east * east + south * south <= STEEPEST_FOOTING * STEEPEST_FOOTING
}
