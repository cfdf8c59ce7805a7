//! The wasm behind walker.js.

use isoterra_bindings::{WalkLog, Walker};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawWalker(pub(crate) Walker);

#[wasm_bindgen]
impl RawWalker {
    /// The name of what was in its way, if anything was.
    pub fn step(&mut self, heading: i32, pace: u32) -> Result<Option<String>, JsError> {
        Ok(self.0.step(heading, pace)?.map(|barrier| barrier.name().into()))
    }

    /// The x, y and z of its feet, and the z of its eye.
    pub fn place(&self) -> Vec<f64> {
        let feet = self.0.feet();
        vec![feet.x, feet.y, feet.z, self.0.eye().z]
    }

    pub fn log(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.log()?)
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawLog(WalkLog);

#[wasm_bindgen]
impl RawLog {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<RawLog, JsError> {
        Ok(Self(WalkLog::from_bytes(bytes)?))
    }

    pub fn code(&self) -> String {
        self.0.code()
    }

    pub fn start(&self) -> Vec<f64> {
        self.0.start().numbers().into()
    }

    pub fn steps(&self) -> u32 {
        self.0.steps()
    }

    /// Each step's heading and pace, in turn.
    pub fn strides(&self) -> Vec<u16> {
        self.0.strides().flat_map(|stride| [stride.heading, stride.pace]).collect()
    }
}
