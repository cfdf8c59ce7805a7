//! The hashes and the random streams. All arithmetic wraps in 32 bits.

use super::lane::Arithmetic;

/// Hashes a lattice point and a seed to 32 well-mixed bits.
///
/// ```
/// # use isoterra_core as isoterra;
/// assert_eq!(isoterra::hash2(17, -42, 1234), 1262881590);
/// ```
pub fn hash2(i: i32, j: i32, seed: u32) -> u32 {
    hash_lanes(i, j, seed) as u32
}

#[inline(always)]
pub fn hash_lanes<L: Arithmetic>(i: L, j: L, seed: u32) -> L {
    hash_each(i, j, i.splat(seed as i32))
}

/// [`hash2`] with a seed for each sample.
#[inline(always)]
pub(crate) fn hash_each<L: Arithmetic>(i: L, j: L, seed: L) -> L {
    let salt = seed.wrap_add(0x3c6e_f372).wrap_mul(0xc2b2_ae35);
    let h = i.wrap_mul(0x27d4_eb2d) ^ (j.wrap_add(0x1656_67b1).wrap_mul(0x85eb_ca6b) ^ salt);
    let h = (h ^ h.shr_unsigned(15)).wrap_mul(0x2c1b_3c6d);
    let h = (h ^ h.shr_unsigned(12)).wrap_mul(0x297a_2d39);
    h ^ h.shr_unsigned(15)
}

/// Hashes text as it stands: 32-bit FNV-1a over its UTF-16 code units.
///
/// Parsing a [`Seed`](crate::Seed) tidies the text first.
///
/// ```
/// # use isoterra_core as isoterra;
/// assert_eq!(isoterra::hash_text("foobar"), 3214735720);
/// ```
pub fn hash_text(text: &str) -> u32 {
    text.encode_utf16().fold(0x811c_9dc5, |h, unit| (h ^ u32::from(unit)).wrapping_mul(0x0100_0193))
}

/// A sequence of random numbers (mulberry32) that is the same on every machine.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::Seed;
///
/// const LOOT: u32 = 1;
/// let (mut here, mut there) = (Seed(7).stream(LOOT), Seed(7).stream(LOOT));
/// assert_eq!(here.below(6), there.below(6));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stream {
    state: u32,
}

impl Stream {
    /// Starts mulberry32 at a raw state. [`Seed::stream`](crate::Seed::stream) picks one for a purpose.
    pub fn from_state(state: u32) -> Self {
        Self { state }
    }

    /// The state to save, for [`Stream::from_state`] to carry on from.
    pub fn state(&self) -> u32 {
        self.state
    }

    /// The next 32 bits.
    pub fn next_u32(&mut self) -> u32 {
        self.state = self.state.wrapping_add(0x6d2b_79f5);
        let t = (self.state ^ (self.state >> 15)).wrapping_mul(self.state | 1);
        let t = t ^ t.wrapping_add((t ^ (t >> 7)).wrapping_mul(t | 61));
        t ^ (t >> 14)
    }

    /// A number under `bound` (0 if that is 0), from one draw: ⌊draw × bound / 2³²⌋.
    pub fn below(&mut self, bound: u32) -> u32 {
        ((u64::from(self.next_u32()) * u64::from(bound)) >> 32) as u32
    }
}
