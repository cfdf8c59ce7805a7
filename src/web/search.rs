//! What search.js needs: one seed tried at a time, and the thumbnail of one that matches.

use std::cell::RefCell;

use isoterra_core::search::Condition;
use isoterra_play::search::Search;
use wasm_bindgen::prelude::*;

use crate::{Cpu, Definition, Layer, Seed, World};

thread_local! {
    /// World A without its edits. No text can hold its images, so the script does not pass it.
    pub(super) static TERRAIN: RefCell<Definition> = RefCell::default();
}

/// A search among the seeds of one world's terrain.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Finder {
    search: Search,
    terrain: Definition,
}

#[wasm_bindgen]
impl Finder {
    #[wasm_bindgen(constructor)]
    pub fn new(conditions: Vec<String>) -> Result<Finder, JsError> {
        let terrain = TERRAIN.with_borrow(Definition::clone);
        let conditions = conditions.iter().map(|text| text.parse()).collect::<Result<Vec<Condition>, _>>()?;
        Ok(Self { search: Search::like(&terrain, &conditions)?, terrain })
    }

    /// A seed's share code, if it matches.
    pub fn try_seed(&self, seed: u32) -> Option<String> {
        self.search.matches(Seed(seed)).then(|| self.terrain.with_seed(Seed(seed)).code().to_string())
    }

    /// The RGBA pixels of a seed's map, without rivers.
    pub fn thumbnail(&self, seed: u32, side: u32) -> Result<Vec<u8>, JsError> {
        let world = World::from(&self.terrain.with_seed(Seed(seed))).with_water_settings(None);
        Ok(Cpu::new().fill(&world, &world.whole_grid(side, side)?, Layer::Map).bytes().into())
    }
}
