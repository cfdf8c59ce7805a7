//! The wasm behind ground.js.

use wasm_bindgen::prelude::*;

use super::mesh::RawMesh;
use crate::{Ground, InputError, Point, Position, Stride, WalkLog, Walker, World};

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawGround(pub(super) Ground);

#[wasm_bindgen]
#[derive(Clone, Debug)]
pub struct RawWalker {
    walker: Walker,
    /// The walk goes on when its log is full, and only asking for the log then fails.
    log: Result<WalkLog, InputError>,
}

/// The share code of a log's world, and its start's x and y in metres followed by each step's heading and pace.
#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct RawLog {
    pub code: String,
    pub numbers: Vec<f64>,
}

#[wasm_bindgen]
pub fn read_log(bytes: &[u8]) -> Result<RawLog, JsError> {
    let log = WalkLog::from_bytes(bytes)?;
    let (x, y) = World::from(log.code()).position_metres(log.start());
    let mut numbers = vec![x, y];
    log.strides().for_each(|stride| numbers.extend([f64::from(stride.heading()), stride.pace().into()]));
    Ok(RawLog { code: log.code().to_string(), numbers })
}

impl RawGround {
    fn position(&self, x: f64, y: f64) -> Result<Position, InputError> {
        self.0.world().position(x, y)
    }

    fn metres(&self, point: Point) -> Vec<f64> {
        self.0.world().point_metres(point).into()
    }
}

#[wasm_bindgen]
impl RawGround {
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
        Ok(hit.map_or(Vec::new(), |hit| self.metres(hit)))
    }

    pub fn walker(&self, x: f64, y: f64) -> Result<RawWalker, JsError> {
        let start = self.position(x, y)?;
        Ok(RawWalker { walker: Walker::new(&self.0, start)?, log: Ok(WalkLog::new(self.0.world(), start)) })
    }

    pub fn replay(&self, bytes: &[u8]) -> Result<RawWalker, JsError> {
        let log = WalkLog::from_bytes(bytes)?;
        Ok(RawWalker { walker: log.replay(&self.0)?, log: Ok(log) })
    }
}

#[wasm_bindgen]
impl RawWalker {
    pub fn step(&mut self, heading: i32, pace: u32) -> Result<(), JsError> {
        let stride = Stride::new(heading, pace)?;
        self.walker.step(stride);
        if let Ok(Err(error)) = self.log.as_mut().map(|log| log.push(stride)) {
            self.log = Err(error);
        }
        Ok(())
    }

    /// The x, y and z of its feet, and the z of its eye.
    pub fn place(&self) -> Vec<f64> {
        let world = self.walker.ground().world();
        let [x, y, z] = world.point_metres(self.walker.feet());
        vec![x, y, z, world.metres(self.walker.eye().height)]
    }

    pub fn log(&self) -> Result<Vec<u8>, JsError> {
        Ok(self.log.as_ref()?.to_bytes())
    }

    pub fn copy(&self) -> Self {
        self.clone()
    }
}
