//! The fingerprint by which two machines compare worlds.

use std::fmt;

/// A 64-bit FNV-1a hash. It prints as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Digest(pub u64);

impl Digest {
    #[doc(hidden)]
    pub const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);
    /// A world's digest covers the island with this many samples a side.
    #[doc(hidden)]
    pub const SIDE: u32 = 129;

    /// The digest of some bytes, such as a layer's.
    pub fn of_bytes(bytes: &[u8]) -> Self {
        Self::EMPTY.then(bytes)
    }

    #[doc(hidden)]
    pub fn then(self, bytes: &[u8]) -> Self {
        Self(bytes.iter().fold(self.0, |hash, byte| (hash ^ u64::from(*byte)).wrapping_mul(0x100_0000_01b3)))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
