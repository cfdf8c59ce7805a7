//! Hashes, seeds, random streams and days.

use isoterra_bindings::seeds;
use pyo3::prelude::*;

use crate::arrays::raise;

#[pyfunction]
pub fn hash2(i: u32, j: u32, seed: u32) -> u32 {
    seeds::hash2(i.cast_signed(), j.cast_signed(), seed)
}

#[pyfunction]
pub fn hash_text(text: &str) -> u32 {
    seeds::hash_text(text)
}

#[pyfunction]
pub fn parse_seed(text: &str) -> PyResult<u32> {
    seeds::parse_seed(text).map_err(raise)
}

#[pyfunction]
pub fn parse_day(text: &str) -> PyResult<String> {
    seeds::parse_day(text).map_err(raise)
}

#[pyfunction]
pub fn day_at(seconds: f64, zone: &str) -> PyResult<String> {
    seeds::day_at(seconds.floor() as i64, zone).map_err(raise)
}

#[pyfunction]
pub fn next_rollover(seconds: f64, zone: &str) -> PyResult<i64> {
    seeds::next_rollover(seconds.floor() as i64, zone).map_err(raise)
}

#[pyfunction]
pub fn stream_start(seed: u32, purpose: u32) -> u32 {
    seeds::stream_start(seed, purpose)
}

#[pyfunction]
pub fn stream_draw(state: u32, bound: Option<u32>) -> [u32; 2] {
    seeds::stream_draw(state, bound)
}
