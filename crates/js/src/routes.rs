//! The wasm behind routes.js.

use isoterra_bindings::{Flow, FlowField, Follower, Mover, Passability, Point, Route};
use wasm_bindgen::prelude::*;

use crate::rows;

/// A slope, a wading depth, a radius, and 0 if objects do not stop it.
pub(crate) fn mover(numbers: &[f64]) -> Mover {
    let &[slope, wading, radius, objects] = numbers else { return Mover::default() };
    Mover { slope, wading, radius, objects: objects != 0.0 }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawPassability(pub(crate) Passability);

#[wasm_bindgen]
impl RawPassability {
    pub fn info(&self) -> Vec<f64> {
        self.0.info().numbers().into()
    }

    pub fn parts(&self) -> Vec<u32> {
        self.0.parts().into()
    }

    pub fn part(&self, x: f64, y: f64) -> Result<u32, JsError> {
        Ok(self.0.part(x, y)?)
    }

    pub fn connects(&self, x: f64, y: f64, to_x: f64, to_y: f64) -> Result<bool, JsError> {
        Ok(self.0.connects([x, y].into(), [to_x, to_y].into())?)
    }

    pub fn prepare(&self) {
        self.0.prepare();
    }

    pub fn route(&self, x: f64, y: f64, to_x: f64, to_y: f64) -> Result<Option<RawRoute>, JsError> {
        Ok(self.0.route([x, y].into(), [to_x, to_y].into())?.map(RawRoute))
    }

    pub fn flow_field(&self, x: f64, y: f64) -> Result<RawFlowField, JsError> {
        Ok(RawFlowField(self.0.flow_field(x, y)?))
    }

    pub fn sites(&self, count: u32, radius: f64, near: Option<String>) -> Result<Vec<f64>, JsError> {
        Ok(rows(self.0.sites(count, radius, near.as_deref())?.into_iter().map(Point::numbers)))
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawRoute(pub(crate) Route);

#[wasm_bindgen]
impl RawRoute {
    pub fn info(&self) -> Vec<f64> {
        self.0.info().numbers().into()
    }

    pub fn points(&self) -> Vec<f64> {
        rows(self.0.points().into_iter().map(Point::numbers))
    }

    pub fn follower(&self) -> RawFollower {
        RawFollower(self.0.follower())
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawFollower(Follower);

#[wasm_bindgen]
impl RawFollower {
    /// A heading and a pace, or nothing.
    pub fn stride(&mut self, x: f64, y: f64) -> Result<Vec<u16>, JsError> {
        Ok(self.0.stride(x, y)?.map_or(Vec::new(), |stride| vec![stride.heading, stride.pace]))
    }
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawFlowField(FlowField);

#[wasm_bindgen]
impl RawFlowField {
    pub fn way(&self, x: f64, y: f64) -> Result<Vec<f64>, JsError> {
        Ok(Flow::numbers(self.0.at(x, y)?).into())
    }
}
