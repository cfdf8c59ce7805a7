//! The services that page.js provides.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::saves::Store;

#[wasm_bindgen]
extern "C" {
    /// The `Browser` of isoterra-page.d.ts. Each method that runs page code is caught, since an
    /// exception that passed through the event loop would stop it for good.
    pub type Browser;
    #[wasm_bindgen(method, catch)]
    pub fn show(this: &Browser, view: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn walked(this: &Browser, trail: &[f64], log: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, js_name = lifeStore)]
    pub fn life_store(this: &Browser, world_name: &str) -> Store;
    #[wasm_bindgen(method, catch)]
    pub fn stored(this: &Browser, name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn store(this: &Browser, name: &str, text: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn save(this: &Browser, name: &str, media_type: &str, bytes: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    pub fn fail(this: &Browser, message: &str);
    #[wasm_bindgen(method, js_name = newCanvas)]
    pub fn new_canvas(this: &Browser, width: u32, height: u32) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    pub fn canvas(this: &Browser) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter, js_name = plainCanvas)]
    pub fn plain_canvas(this: &Browser) -> HtmlCanvasElement;

    /// Writes to the browser's console.
    #[wasm_bindgen(js_namespace = console)]
    pub fn warn(message: &JsValue);
}
