//! What a watershed is made from, beside the generator's ground.

use super::node_grid::NodeGrid;
use crate::{
    input::{param::Param, params::Params},
    math::hash::hash2,
    terrain::config::TERRAIN_SALT,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaterSettings {
    pub grid: NodeGrid,
    pub rivers: u32,
    pub age: u32,
    /// The seed of its hashes.
    pub salt: u32,
}

impl WaterSettings {
    /// The settings of a world, if it has rivers or erosion.
    pub fn new(seed: u32, params: &Params) -> Option<Self> {
        let (rivers, age) = (params.get(Param::Rivers), params.get(Param::Age));
        params.has_drainage().then(|| Self {
            grid: NodeGrid::ISLAND,
            rivers,
            age,
            salt: hash2(seed as i32, -2, TERRAIN_SALT),
        })
    }
}
