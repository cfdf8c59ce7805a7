//! What search.js needs: one seed tried at a time, and the thumbnail of one that matches.

use isoterra_core::search::{Condition, Search};
use wasm_bindgen::prelude::*;

use crate::{Code, Cpu, Grid, Layer, Params, Seed, World};

/// A search among the seeds of one world's parameters.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Finder {
    search: Search,
    params: Params,
}

#[wasm_bindgen]
impl Finder {
    #[wasm_bindgen(constructor)]
    pub fn new(code: &str, conditions: Vec<String>) -> Result<Finder, JsError> {
        let params = code.parse::<Code>()?.params;
        let conditions = conditions.iter().map(|text| text.parse()).collect::<Result<Vec<Condition>, _>>()?;
        Ok(Self { search: Search::new(params, &conditions)?, params })
    }

    /// A seed's share code, if it matches.
    pub fn try_seed(&self, seed: u32) -> Option<String> {
        self.search.matches(Seed(seed)).then(|| Code::new(Seed(seed), self.params).to_string())
    }

    /// The RGBA pixels of a seed's map, without rivers.
    pub fn thumbnail(&self, seed: u32, side: u32) -> Result<Vec<u8>, JsError> {
        let world = World::new(Seed(seed), self.params).with_water_settings(None);
        Ok(Cpu::new().fill(&world, &Grid::island(side, side)?, Layer::Map).bytes().into())
    }
}
