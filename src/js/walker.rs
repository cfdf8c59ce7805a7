//! The wasm behind walker.js.

use std::rc::Rc;

use wasm_bindgen::prelude::*;

use crate::{InputError, Stride, WalkLog, Walker};

/// A walker's latest strides join its log in batches of this many.
const BATCH: usize = 256;

#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct RawWalker {
    walker: Walker,
    /// Copies share it until one of them adds a batch, so a copy costs little however long the walk.
    /// The walk goes on when the log is full, and only asking for the log then fails.
    log: Result<Rc<WalkLog>, InputError>,
    latest: Vec<Stride>,
}

impl RawWalker {
    pub(super) fn new(walker: Walker, log: WalkLog) -> Self {
        Self { walker, log: Ok(log.into()), latest: Vec::new() }
    }

    fn log_latest(&mut self) {
        for stride in self.latest.drain(..) {
            if let Ok(Err(error)) = self.log.as_mut().map(|log| Rc::make_mut(log).push(stride)) {
                self.log = Err(error);
            }
        }
    }
}

#[wasm_bindgen]
impl RawWalker {
    /// The name of what was in its way, if anything was.
    pub fn step(&mut self, heading: i32, pace: u32) -> Result<Option<String>, JsError> {
        let stride = Stride::new(heading, pace)?;
        self.latest.push(stride);
        if self.latest.len() == BATCH {
            self.log_latest();
        }
        Ok(self.walker.step(stride).map(|barrier| barrier.name().into()))
    }

    /// The x, y and z of its feet, and the z of its eye.
    pub fn place(&self) -> Vec<f64> {
        let world = self.walker.ground().world();
        let [x, y, z] = world.point_metres(self.walker.feet());
        vec![x, y, z, world.metres(self.walker.eye().height)]
    }

    pub fn log(&mut self) -> Result<Vec<u8>, JsError> {
        self.log_latest();
        Ok(self.log.as_ref()?.to_bytes())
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
