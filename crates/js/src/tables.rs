//! What is the same for every world.

use isoterra_bindings::names;
use wasm_bindgen::prelude::*;

fn owned(names: Vec<&str>) -> Vec<String> {
    names.into_iter().map(String::from).collect()
}

#[wasm_bindgen]
pub fn biome_names() -> Vec<String> {
    owned(names::biomes())
}

#[wasm_bindgen]
pub fn kind_names() -> Vec<String> {
    owned(names::kinds())
}

#[wasm_bindgen]
pub fn classes_of_kinds() -> Vec<String> {
    owned(names::classes_of_kinds())
}

#[wasm_bindgen]
pub fn param_names() -> Vec<String> {
    owned(names::params())
}

#[wasm_bindgen]
pub fn instructions() -> String {
    names::instructions().into()
}

#[wasm_bindgen]
pub fn solid_radius(kind: u32, size: f64) -> f64 {
    isoterra_bindings::solid_radius(kind, size)
}
