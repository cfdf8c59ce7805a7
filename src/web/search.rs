//! What search.js needs: one seed tried at a time, and the thumbnail of one that matches.

use isoterra_core::search::{Condition, Search};
use wasm_bindgen::prelude::*;

use crate::{Cpu, Definition, Layer, Seed, World, WorldFile};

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
    pub fn new(world_file: &str, conditions: Vec<String>) -> Result<Finder, JsError> {
        let terrain = Definition::from(world_file.parse::<WorldFile>()?);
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
