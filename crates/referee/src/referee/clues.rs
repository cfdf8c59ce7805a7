//! The cache of the duels' painted clues.

use axum::body::Bytes;
use quick_cache::{Weighter, sync::Cache};

use crate::random::Id;

/// The memory for painted clues. One that has been dropped is painted again.
const CLUE_BYTES: u64 = 32 << 20;
const TYPICAL_CLUE_BYTES: u64 = 1 << 20;

/// PNGs by their match and round. With a spot for the key, a quick reply would say that someone had hidden there.
pub(super) type Clues = Cache<(Id, usize), Bytes, ByLength>;

#[derive(Clone)]
pub(super) struct ByLength;

impl Weighter<(Id, usize), Bytes> for ByLength {
    fn weight(&self, _: &(Id, usize), png: &Bytes) -> u64 {
        png.len() as u64
    }
}

pub(super) fn empty_clues() -> Clues {
    Cache::with_weighter((CLUE_BYTES / TYPICAL_CLUE_BYTES) as usize, CLUE_BYTES, ByLength)
}
