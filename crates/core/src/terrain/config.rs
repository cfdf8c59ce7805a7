//! The integers that the stages read, which are also the shaders' uniform.

use std::ops::Range;

use super::{lattice::Octave, scale::HeightScale};
use crate::fold::sector::Fold;

/// A run of the terrain's octaves that is summed as one noise.
pub(crate) type Field = Range<usize>;

// The octaves of each noise. Those before `SHORELINE` are wide.
pub const CONTINENT: Field = 0..3;
pub const RANGES: Field = 3..5;
pub const MASSIFS: Field = 5..7;
pub const HEADLANDS: Field = 7..9;
pub const SHORELINE: Field = 9..16;
pub const BAYS: Field = 16..19;
pub const ROUGHNESS: Field = 19..25;
pub const MOISTURE: Field = 25..28;
pub const PATCHES: Field = 28..32;
pub const CLIMATE: Field = 32..33;
pub const FBM: Field = 33..41;
pub const GULLIES: Field = 41..48;

/// The third argument of `hash2` for terrain. A game's streams use 0.
pub(crate) const TERRAIN_SALT: u32 = 0x7465_7272;

/// Everything that the formulas need to know of one world. Amounts are Q24.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct TerrainConfig {
    pub scale: HeightScale,
    pub fold: Fold,
    /// Where the three noises of the coast end in `octaves`.
    pub continent_end: u32,
    pub shoreline_end: u32,
    pub bays_end: u32,
    /// The strength of the shoreline's noise.
    pub shoreline: i32,
    /// The falloff's factors for the squared radius, and for the rim beyond it.
    pub bowl: i32,
    pub rim: i32,
    pub sea_level: i32,
    /// How fast the interior rises with the coast field.
    pub rise: i32,
    pub massif_cover: i32,
    pub cliff_cover: i32,
    /// Lengths: the greatest heights before erosion, and the bumps on a 45° slope.
    pub mountains: i32,
    pub hills: i32,
    pub roughness: i32,
    pub erosion: i32,
    pub moisture: i32,
    pub temperature: i32,
    /// A length: how strongly the shoreline's noise shows on hills that erosion has not carved.
    pub lumps: i32,
    /// A length: four times the height that the tallest summits gain.
    pub horns: i32,
    /// In height steps: how far eroded ground may lie below that of the nodes, at the coast.
    pub deepest_dip: i32,
    /// In height steps: the deepest water that a walker wades.
    pub wading: i32,
    pub octaves: [Octave; GULLIES.end],
}

impl TerrainConfig {
    /// The octaves of [`CONTINENT`], [`SHORELINE`] and [`BAYS`] that this world uses.
    #[inline(always)]
    pub fn coast_fields(&self) -> [Field; 3] {
        [
            CONTINENT.start..self.continent_end as usize,
            SHORELINE.start..self.shoreline_end as usize,
            BAYS.start..self.bays_end as usize,
        ]
    }
}
