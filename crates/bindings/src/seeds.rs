//! Hashes, seeds, random streams and days.

use isoterra_core::{Day, InputError, Seed, Stream, Zone};
pub use isoterra_core::{hash_text, hash2};

pub fn parse_seed(text: &str) -> Result<u32, InputError> {
    Ok(text.parse::<Seed>()?.0)
}

/// A date with its year first, as YYYY-MM-DD.
pub fn parse_day(text: &str) -> Result<String, InputError> {
    Ok(text.parse::<Day>()?.to_string())
}

pub fn day_at(seconds: i64, zone: &str) -> Result<String, InputError> {
    Ok(zone.parse::<Zone>()?.day_at(seconds)?.to_string())
}

pub fn next_rollover(seconds: i64, zone: &str) -> Result<i64, InputError> {
    zone.parse::<Zone>()?.next_rollover(seconds)
}

/// The first state of a stream. The caller keeps it, so that it can be saved.
pub fn stream_start(seed: u32, purpose: u32) -> u32 {
    Seed(seed).stream(purpose).state()
}

/// A draw, and the state after it. The draw is under `bound`, or without one is any 32 bits.
pub fn stream_draw(state: u32, bound: Option<u32>) -> [u32; 2] {
    let mut stream = Stream::from_state(state);
    let draw = match bound {
        Some(bound) => stream.below(bound),
        None => stream.next_u32(),
    };
    [draw, stream.state()]
}
