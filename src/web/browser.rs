//! The services that page.js provides.

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;

use crate::{saves::Saves, viewer::storage::Storage};

const NO_STORAGE: &str = "this browser does not allow storage";

#[wasm_bindgen]
extern "C" {
    /// The `Browser` of isoterra-page.d.ts. Each method that runs page code is caught, since an
    /// exception that passed through the event loop would stop it for good.
    pub type Browser;
    #[wasm_bindgen(method, catch)]
    pub fn show(this: &Browser, view: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn walked(this: &Browser, trail: &[f64], log: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch, js_name = showThumbnail)]
    pub fn show_thumbnail(this: &Browser, key: &str, pixels: &[u8]) -> Result<(), JsValue>;
    #[wasm_bindgen(method, getter)]
    pub fn saves(this: &Browser) -> Saves;
    #[wasm_bindgen(method, catch, js_name = storedNames)]
    fn stored_names(this: &Browser) -> Result<Vec<String>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn stored(this: &Browser, name: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(method, catch)]
    fn store(this: &Browser, name: &str, text: Option<&str>) -> Result<(), JsValue>;
    #[wasm_bindgen(method, catch)]
    pub fn save(this: &Browser, name: &str, bytes: &[u8], metadata: Option<&str>) -> Result<(), JsValue>;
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

impl Storage for Browser {
    fn names(&self) -> Result<Vec<String>, String> {
        self.stored_names().map_err(|_| NO_STORAGE.into())
    }

    fn read(&self, name: &str) -> Result<Option<String>, String> {
        self.stored(name).map_err(|_| NO_STORAGE.into())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        self.store(name, Some(text)).map_err(|_| format!("{NO_STORAGE}, or it is full"))
    }

    fn remove(&self, name: &str) {
        _ = self.store(name, None);
    }
}
