//! The wasm behind ground.js.

use isoterra_core::{InputError, Position};
use isoterra_play::{Ground, LoggedWalker, WalkLog};
use wasm_bindgen::prelude::*;

use crate::{mesh::RawMesh, walker::RawWalker};

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawGround(pub(super) Ground);

impl RawGround {
    fn position(&self, x: f64, y: f64) -> Result<Position, InputError> {
        self.0.world().position(x, y)
    }
}

#[wasm_bindgen]
impl RawGround {
    pub fn spacing(&self) -> f64 {
        self.0.spacing()
    }

    pub fn height(&self, x: f64, y: f64) -> Result<f64, JsError> {
        Ok(self.0.world().metres(self.0.height(self.position(x, y)?)))
    }

    pub fn water_depth(&self, x: f64, y: f64) -> Result<f64, JsError> {
        Ok(self.0.world().metres(self.0.water_depth(self.position(x, y)?)))
    }

    pub fn normal(&self, x: f64, y: f64) -> Result<Vec<i32>, JsError> {
        let normal = self.0.normal(self.position(x, y)?);
        Ok(vec![normal.east, normal.up, normal.south])
    }

    pub fn height_range(&self, x: f64, y: f64, width: f64, height: f64) -> Result<Vec<f64>, JsError> {
        let world = self.0.world();
        let (low, high) = self.0.height_range(world.region(x, y, width, height)?)?.into_inner();
        Ok(vec![world.metres(low), world.metres(high)])
    }

    pub fn mesh(&self, x: f64, y: f64, width: f64, height: f64) -> Result<RawMesh, JsError> {
        let world = self.0.world();
        RawMesh::new(world, &self.0.grid(world.region(x, y, width, height)?)?)
    }

    /// The hit's x, y and z, or nothing.
    pub fn raycast(&self, x: f64, y: f64, z: f64, to_x: f64, to_y: f64, to_z: f64) -> Result<Vec<f64>, JsError> {
        let world = self.0.world();
        let hit = self.0.raycast(world.point(x, y, z)?, world.point(to_x, to_y, to_z)?)?;
        Ok(hit.map_or(Vec::new(), |hit| world.point_metres(hit).into()))
    }

    pub fn walker(&self, x: f64, y: f64) -> Result<RawWalker, JsError> {
        Ok(RawWalker(LoggedWalker::new(&self.0, self.position(x, y)?)?))
    }

    pub fn replay(&self, bytes: &[u8]) -> Result<RawWalker, JsError> {
        Ok(RawWalker(LoggedWalker::replay(&self.0, WalkLog::from_bytes(bytes)?)?))
    }
}
