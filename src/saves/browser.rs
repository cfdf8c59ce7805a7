//! Saves in the browser's IndexedDB, which `src/web/saves.js` reaches.

use js_sys::{Array, Uint8Array};
use wasm_bindgen::prelude::*;

use super::SaveError;

#[wasm_bindgen]
extern "C" {
    /// The `Saves` of isoterra-page.d.ts.
    #[derive(Clone, Debug)]
    pub type Saves;
    #[wasm_bindgen(method)]
    pub fn store(this: &Saves, name: &str) -> Store;
    #[wasm_bindgen(method, catch, js_name = names)]
    async fn list(this: &Saves) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = remove)]
    async fn delete(this: &Saves, name: &str) -> Result<JsValue, JsValue>;

    /// The `Store` of isoterra-page.d.ts.
    #[derive(Clone, Debug)]
    pub type Store;
    #[wasm_bindgen(method, catch, js_name = read)]
    async fn get(this: &Store) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method, catch, js_name = replace)]
    async fn put(this: &Store, expected: Option<Uint8Array>, bytes: Uint8Array) -> Result<JsValue, JsValue>;
}

fn refused(_: JsValue) -> SaveError {
    SaveError::Storage("this browser does not allow storage, or has no room left".into())
}

impl Saves {
    /// Where storage is switched off there are none.
    pub(crate) async fn names(&self) -> Vec<String> {
        self.list().await.iter().flat_map(Array::from).filter_map(|name| name.as_string()).collect()
    }

    pub(crate) async fn remove(&self, name: &str) {
        // One that stays is listed again.
        _ = self.delete(name).await;
    }
}

impl Store {
    /// The save's bytes, if there is one.
    pub(crate) async fn read(&self) -> Result<Option<Vec<u8>>, SaveError> {
        let found = self.get().await.map_err(refused)?;
        Ok((!found.is_undefined()).then(|| Uint8Array::new(&found).to_vec()))
    }

    /// Writes a whole new save if what is there is still `expected`, and says whether it was.
    pub(crate) async fn replace(&self, expected: Option<&[u8]>, bytes: &[u8]) -> Result<bool, SaveError> {
        Ok(self.put(expected.map(Uint8Array::from), bytes.into()).await.map_err(refused)?.is_truthy())
    }
}
