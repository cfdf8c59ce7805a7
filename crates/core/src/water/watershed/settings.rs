//! What a watershed is made from, beside the source's ground.

use super::node_grid::{METRE, NodeGrid};
use crate::{
    fold::sector::Fold,
    input::{param::Param, params::Params},
    math::hash::hash2,
    terrain::{config::TERRAIN_SALT, scale::HeightScale},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WaterSettings {
    pub grid: NodeGrid,
    pub rivers: u32,
    pub age: u32,
    /// The seed of its hashes.
    pub salt: u32,
    pub scale: HeightScale,
    pub fold: Fold,
    /// The half width of a stream with no flow, in position steps.
    pub narrowest: i32,
}

impl WaterSettings {
    /// The settings of a world, if it has rivers or erosion.
    pub fn new(seed: u32, params: &Params) -> Option<Self> {
        let (rivers, age) = (params.get(Param::Rivers), params.get(Param::Age));
        let grid = NodeGrid::covering(params.shown_width());
        params.has_drainage().then(|| Self {
            grid: if params.has_recipe() { grid.widened() } else { grid },
            rivers,
            age,
            salt: hash2(seed as i32, -2, TERRAIN_SALT),
            scale: params.height_scale(),
            fold: params.fold(),
            // A recipe's grid can be fine enough to show brooks.
            narrowest: if params.has_recipe() { METRE / 6 } else { METRE / 2 },
        })
    }

    /// The nodes' heights are kept to 2^this height steps, which leaves them 24 bits.
    pub(super) fn height_shift(&self) -> u32 {
        self.scale.highest.max(-self.scale.lowest).ilog2().max(23) - 22
    }
}
