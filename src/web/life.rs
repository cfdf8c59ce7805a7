//! What life.js needs: the checks of a save that is uploaded.

use wasm_bindgen::prelude::*;

use crate::{Code, InputError, Life, viewer::labels};

/// The name of a save's world. It refuses a save that cannot be opened.
#[wasm_bindgen]
pub fn world_of_save(bytes: &[u8]) -> Result<String, JsError> {
    Ok(Life::from_bytes(bytes)?.ecosystem().world().code().to_string())
}

#[wasm_bindgen]
pub fn world_file_of_save(bytes: &[u8]) -> Result<String, JsError> {
    Ok(Life::world_of(bytes)?.to_string())
}

#[wasm_bindgen]
pub fn is_newer_save(bytes: &[u8]) -> bool {
    matches!(Life::world_of(bytes), Err(InputError::NewerSave | InputError::NewerCode))
}

/// The label for a [`WorldFile::name`](crate::WorldFile::name). One from a newer release stands for itself.
#[wasm_bindgen]
pub fn world_name(name: &str) -> String {
    let (code, edits) =
        name.split_once('+').map_or((name, String::new()), |(code, digest)| (code, format!(", edits {digest:.4}")));
    code.parse::<Code>().map_or_else(|_| name.into(), |code| labels::world_name(&code.into()) + &edits)
}
