//! A mesh as flat arrays.

use isoterra_bindings::Mesh;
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

impl From<Mesh> for RawMesh {
    fn from(Mesh { origin, positions, normals, colours, water, indices }: Mesh) -> Self {
        Self { x: origin.x, y: origin.y, positions, normals, colours, water, indices }
    }
}
