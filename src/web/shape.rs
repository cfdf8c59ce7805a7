//! What shape.js needs: the check of a world file that is opened.

use wasm_bindgen::prelude::*;

use crate::WorldFile;

/// The text of a file that is a sound world file.
#[wasm_bindgen]
pub fn read_world_file(bytes: &[u8]) -> Result<String, JsError> {
    Ok(WorldFile::from_bytes(bytes)?.to_string())
}
