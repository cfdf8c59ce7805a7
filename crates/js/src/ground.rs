//! The wasm behind ground.js.

use isoterra_bindings::{Ground, Region};
use wasm_bindgen::prelude::*;

use crate::{
    mesh::RawMesh,
    routes::{RawPassability, RawRoute, mover},
    rows,
    walker::RawWalker,
    world::RawWorld,
};

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawGround(pub(crate) Ground);

#[wasm_bindgen]
impl RawGround {
    pub fn spacing(&self) -> f64 {
        self.0.spacing()
    }

    pub fn height(&self, x: f64, y: f64) -> Result<f64, JsError> {
        Ok(self.0.height(x, y)?)
    }

    pub fn water_depth(&self, x: f64, y: f64) -> Result<f64, JsError> {
        Ok(self.0.water_depth(x, y)?)
    }

    pub fn normal(&self, x: f64, y: f64) -> Result<Vec<f64>, JsError> {
        Ok(self.0.normal(x, y)?.numbers().into())
    }

    pub fn height_range(&self, x: f64, y: f64, width: f64, height: f64) -> Result<Vec<f64>, JsError> {
        Ok(self.0.height_range(Region { x, y, width, height })?.into())
    }

    pub fn mesh(&self, x: f64, y: f64, width: f64, height: f64) -> Result<RawMesh, JsError> {
        Ok(self.0.mesh(Region { x, y, width, height })?.into())
    }

    /// The hit's x, y and z, or nothing.
    pub fn raycast(&self, x: f64, y: f64, z: f64, to_x: f64, to_y: f64, to_z: f64) -> Result<Vec<f64>, JsError> {
        let hit = self.0.raycast([x, y, z].into(), [to_x, to_y, to_z].into())?;
        Ok(rows(hit.into_iter().map(|hit| hit.numbers())))
    }

    pub fn line_of_sight(&self, x: f64, y: f64, z: f64, to_x: f64, to_y: f64, to_z: f64) -> Result<bool, JsError> {
        Ok(self.0.line_of_sight([x, y, z].into(), [to_x, to_y, to_z].into())?)
    }

    pub fn for_world(&self, world: &RawWorld) -> Self {
        Self(self.0.for_world(&world.0))
    }

    /// An empty region is the whole world.
    pub fn passability(&self, region: &[f64], unit: &[f64], spacing: Option<f64>) -> Result<RawPassability, JsError> {
        let region = <[f64; 4]>::try_from(region).ok().map(Region::from);
        Ok(RawPassability(self.0.passability(region, mover(unit), spacing)?))
    }

    pub fn route(&self, x: f64, y: f64, to_x: f64, to_y: f64, unit: &[f64]) -> Result<Option<RawRoute>, JsError> {
        Ok(self.0.route([x, y].into(), [to_x, to_y].into(), mover(unit))?.map(RawRoute))
    }

    pub fn walker(&self, x: f64, y: f64) -> Result<RawWalker, JsError> {
        Ok(RawWalker(self.0.walker(x, y)?))
    }

    pub fn replay(&self, log: &[u8]) -> Result<RawWalker, JsError> {
        Ok(RawWalker(self.0.replay(log)?))
    }
}
