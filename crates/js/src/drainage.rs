//! The wasm behind drain.js.

use isoterra_bindings::Drainage;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct RawDrainage {
    pub directions: Vec<u8>,
    pub flow: Vec<u32>,
    pub level: Vec<u16>,
}

#[wasm_bindgen]
pub fn drain(heights: &[u16], width: u32, height: u32, rain: Option<Vec<u8>>) -> Result<RawDrainage, JsError> {
    let Drainage { directions, flow, level } = isoterra_bindings::drain(heights, width, height, rain.as_deref())?;
    Ok(RawDrainage { directions, flow, level })
}
