//! The wasm behind seeds.js.

use isoterra_bindings::seeds;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn hash2(i: i32, j: i32, seed: u32) -> u32 {
    seeds::hash2(i, j, seed)
}

#[wasm_bindgen]
pub fn hash_text(text: &str) -> u32 {
    seeds::hash_text(text)
}

#[wasm_bindgen]
pub fn parse_seed(text: &str) -> Result<u32, JsError> {
    Ok(seeds::parse_seed(text)?)
}

#[wasm_bindgen]
pub fn parse_day(text: &str) -> Result<String, JsError> {
    Ok(seeds::parse_day(text)?)
}

#[wasm_bindgen]
pub fn day_at(seconds: f64, zone: &str) -> Result<String, JsError> {
    Ok(seeds::day_at(seconds as i64, zone)?)
}

#[wasm_bindgen]
pub fn next_rollover(seconds: f64, zone: &str) -> Result<f64, JsError> {
    Ok(seeds::next_rollover(seconds as i64, zone)? as f64)
}

#[wasm_bindgen]
pub fn stream_start(seed: u32, purpose: u32) -> u32 {
    seeds::stream_start(seed, purpose)
}

#[wasm_bindgen]
pub fn stream_draw(state: u32, bound: Option<u32>) -> Vec<u32> {
    seeds::stream_draw(state, bound).into()
}
