//! Numbers that no player can predict. isoterra's own streams have 32 bits of state, which their output gives away.

use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::place::Place;

/// The name of a player, a run or a match. It is below 2⁵³, so JavaScript holds it exactly.
pub type Id = i64;

/// 256 bits of the system's randomness, as text.
pub fn secret() -> String {
    let mut bytes = [0; 32];
    getrandom::fill(&mut bytes).expect("the system has a source of randomness");
    BASE64_URL_SAFE_NO_PAD.encode(bytes)
}

pub fn id() -> Id {
    Random::fresh().bits() as Id
}

/// HMAC-SHA-256 of a label and a counter.
pub struct Random {
    labelled: Hmac<Sha256>,
    counter: u64,
}

impl Random {
    /// The same numbers for the same key and label, and none that can be worked out without the key.
    pub fn keyed(key: &str, label: &str) -> Self {
        let keyed = Hmac::<Sha256>::new_from_slice(key.as_bytes()).expect("HMAC takes a key of any length");
        Self { labelled: keyed.chain_update(label), counter: 0 }
    }

    /// Numbers from a new key of the system's randomness.
    pub fn fresh() -> Self {
        Self::keyed(&secret(), "")
    }

    /// A number of 53 bits.
    fn bits(&mut self) -> u64 {
        self.counter += 1;
        let block = self.labelled.clone().chain_update(self.counter.to_le_bytes()).finalize().into_bytes();
        block[..8].iter().fold(0, |number, byte| number << 8 | u64::from(*byte)) >> 11
    }

    /// From 0 up to but not including 1.
    pub fn share(&mut self) -> f64 {
        self.bits() as f64 / (1_u64 << 53) as f64
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.bits() % count as u64) as usize
    }

    /// Anywhere in the island's square, in whole metres.
    pub fn place(&mut self) -> Place {
        let [x, y] = [(); 2].map(|()| (2.0 * self.share() - 1.0) * Place::ISLAND_REACH);
        Place { x, y }.rounded(1.0)
    }
}
