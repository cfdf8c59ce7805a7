//! A mesh as flat arrays.

use isoterra_core::{Cpu, Grid, World};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct RawMesh {
    pub x: f64,
    pub y: f64,
    pub positions: Vec<f32>,
    pub normals: Vec<f32>,
    pub colours: Vec<u8>,
    /// NaN where a vertex is dry.
    pub water: Vec<f32>,
    pub indices: Vec<u32>,
}

impl RawMesh {
    pub(super) fn new(world: &World, grid: &Grid) -> Result<Self, JsError> {
        let mesh = Cpu::new().mesh(world, grid)?;
        let (x, y) = world.position_metres(mesh.origin);
        Ok(Self {
            x,
            y,
            positions: mesh.positions.into_flattened(),
            normals: mesh.normals.into_flattened(),
            colours: mesh.colours.into_flattened(),
            water: mesh.water.iter().map(|level| level.unwrap_or(f32::NAN)).collect(),
            indices: mesh.indices,
        })
    }
}
