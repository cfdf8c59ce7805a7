//! Hashes, seeds, random streams and days.

use isoterra::{Day, Seed, Stream, Zone};
use pyo3::prelude::*;

use crate::arrays::raise;

#[pyfunction]
pub fn hash2(i: u32, j: u32, seed: u32) -> u32 {
    isoterra::hash2(i.cast_signed(), j.cast_signed(), seed)
}

#[pyfunction]
pub fn hash_text(text: &str) -> u32 {
    isoterra::hash_text(text)
}

#[pyfunction]
pub fn parse_seed(text: &str) -> PyResult<u32> {
    Ok(text.parse::<Seed>().map_err(raise)?.0)
}

#[pyfunction]
pub fn parse_day(text: &str) -> PyResult<String> {
    Ok(text.parse::<Day>().map_err(raise)?.to_string())
}

#[pyfunction]
pub fn day_at(seconds: f64, zone: &str) -> PyResult<String> {
    Ok(zone.parse::<Zone>().and_then(|zone| zone.day_at(seconds.floor() as i64)).map_err(raise)?.to_string())
}

#[pyfunction]
pub fn next_rollover(seconds: f64, zone: &str) -> PyResult<i64> {
    zone.parse::<Zone>().and_then(|zone| zone.next_rollover(seconds.floor() as i64)).map_err(raise)
}

#[pyfunction]
pub fn stream_start(seed: u32, purpose: u32) -> u32 {
    Seed(seed).stream(purpose).state()
}

/// The draw, and the state after it.
#[pyfunction]
pub fn stream_next(state: u32) -> (u32, u32) {
    let mut stream = Stream::from_state(state);
    (stream.next_u32(), stream.state())
}
