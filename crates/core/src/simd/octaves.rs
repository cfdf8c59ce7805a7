//! A terrain's octaves side by side, so that each lane of a vector can work on an octave of its own.

use fearless_simd::Simd;

use super::{vector::Vector, width::MOST_LANES};
use crate::{
    math::lane::Lane,
    terrain::{
        config::{GULLIES, TerrainConfig},
        lattice::Cell,
    },
};

/// One value for each octave, and room to load or store a whole vector at the last of them.
pub(crate) type PerOctave = [i32; GULLIES.end + MOST_LANES];
pub(crate) const ZEROS: PerOctave = [0; GULLIES.end + MOST_LANES];

/// The fields of every [`Octave`](crate::terrain::lattice::Octave), all scaled to a `shift` of 24.
#[derive(Clone, Debug)]
pub struct Octaves {
    pub seeds: PerOctave,
    pub slope_gains: PerOctave,
    /// Cells in 2²⁴ position steps. It is under 2¹⁸.
    frequencies: PerOctave,
    /// How far each lattice is moved east and south, Q24 in cells.
    offsets: [PerOctave; 2],
}

impl Octaves {
    pub fn new(config: &TerrainConfig) -> Self {
        let mut all = Self { seeds: ZEROS, slope_gains: ZEROS, frequencies: ZEROS, offsets: [ZEROS; 2] };
        for (index, octave) in config.octaves.iter().enumerate() {
            let missing_bits = 24 - octave.shift;
            all.seeds[index] = octave.seed as i32;
            all.slope_gains[index] = octave.slope_gain;
            all.frequencies[index] = octave.cells << missing_bits;
            all.offsets[0][index] = octave.offset_x << missing_bits;
            all.offsets[1][index] = octave.offset_y << missing_bits;
            debug_assert!(all.frequencies[index] < 1 << 18);
        }
        all
    }

    /// Where x falls on the lattices of a vector of octaves, from `first` on.
    #[inline(always)]
    pub fn locate_x<S: Simd>(&self, simd: S, first: usize, x: i32) -> Cell<Vector<S>> {
        locate(x, Vector::load(simd, &self.frequencies[first..]), Vector::load(simd, &self.offsets[0][first..]))
    }

    /// The same for y.
    #[inline(always)]
    pub fn locate_y<S: Simd>(&self, simd: S, first: usize, y: i32) -> Cell<Vector<S>> {
        locate(y, Vector::load(simd, &self.frequencies[first..]), Vector::load(simd, &self.offsets[1][first..]))
    }
}

/// The reference's `locate` as a long multiplication, 12 bits at a time. Not every instruction set
/// can shift each lane by a count of its own, which the reference's way would need.
#[inline(always)]
fn locate<L: Lane>(position: i32, frequency: L, offset: L) -> Cell<L> {
    let low = frequency * (position & 4095) + offset;
    let middle = frequency * ((position >> 12) & 4095) + (low >> 12);
    Cell { index: frequency * (position >> 24) + (middle >> 12), fraction: ((middle & 4095) << 12) | (low & 4095) }
}
