//! The wasm behind walker.js.

use isoterra_play::{LoggedWalker, Stride, WalkLog};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct RawWalker(pub(super) LoggedWalker);

#[wasm_bindgen]
impl RawWalker {
    /// The name of what was in its way, if anything was.
    pub fn step(&mut self, heading: i32, pace: u32) -> Result<Option<String>, JsError> {
        Ok(self.0.step(Stride::new(heading, pace)?).map(|barrier| barrier.name().into()))
    }

    /// The x, y and z of its feet, and the z of its eye.
    pub fn place(&self) -> Vec<f64> {
        let walker = self.0.walker();
        let world = walker.ground().world();
        let [x, y, z] = world.point_metres(walker.feet());
        vec![x, y, z, world.metres(walker.eye().height)]
    }

    pub fn log(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.0.log()?.to_bytes())
    }

    pub fn copy(&self) -> Self {
        self.clone()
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
        self.0.code().to_string()
    }

    /// Its start's x and y, and the number of its steps.
    pub fn facts(&self) -> Vec<f64> {
        let (start, metres) = (self.0.start(), self.0.code().params.metres_per_step());
        vec![f64::from(start.x) * metres, f64::from(start.y) * metres, self.0.steps().into()]
    }

    /// Each step's heading and pace, in turn.
    pub fn strides(&self) -> Vec<u16> {
        let mut numbers = Vec::new();
        self.0.strides().for_each(|stride| numbers.extend([stride.heading(), stride.pace().into()]));
        numbers
    }
}
