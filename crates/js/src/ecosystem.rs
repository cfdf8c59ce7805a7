//! The wasm behind ecosystem.js.

use isoterra_bindings::{Ecosystem, Parcel};
use wasm_bindgen::prelude::*;

use crate::rows;

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawEcosystem(pub(crate) Ecosystem);

#[wasm_bindgen]
impl RawEcosystem {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<RawEcosystem, JsError> {
        Ok(Self(Ecosystem::from_bytes(bytes)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn code(&self) -> String {
        self.0.code()
    }

    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    pub fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    pub fn advance(&mut self, ticks: u32) -> Vec<f64> {
        self.0.advance(ticks).numbers().into()
    }

    pub fn tend(&mut self, care: &str, x: f64, y: f64) -> Result<u32, JsError> {
        Ok(self.0.tend(care, x, y)?)
    }

    pub fn weather(&self) -> Vec<f64> {
        self.0.weather().numbers().into()
    }

    pub fn census(&self) -> Vec<u32> {
        self.0.census().numbers()
    }

    /// One row, or none at sea.
    pub fn parcel(&self, x: f64, y: f64) -> Result<Vec<f64>, JsError> {
        Ok(rows(self.0.parcel(x, y)?.into_iter().map(Parcel::numbers)))
    }

    pub fn parcels(&self) -> Vec<f64> {
        rows(self.0.parcels().into_iter().map(Parcel::numbers))
    }
}
