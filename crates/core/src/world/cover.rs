//! `Cover`: how the ground at one position is painted, and how thickly it is wooded.

use super::{
    World,
    stages::{Spot, Want},
    units::Position,
};
use crate::surface::cover::paint;

/// The blended weights of the `paint` layer, which add up to 255, and the value of the `forest` layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Cover {
    /// Turf, moss and the floor of a wood.
    pub grass: u8,
    /// Cliffs, scree and gravel.
    pub rock: u8,
    /// Beaches, deserts and the beds of water.
    pub sand: u8,
    /// Lasting snow.
    pub snow: u8,
    /// From 0 where no tree grows, to 255 in a closed wood.
    pub forest: u8,
    /// The value of the `road` layer, which lies over the other weights.
    pub road: u8,
}

impl Cover {
    pub(super) fn of(&Spot { cover, flow, .. }: &Spot<i32>) -> Self {
        let [grass, rock, sand, snow] = paint(cover).to_le_bytes();
        Self { grass, rock, sand, snow, forest: cover.to_le_bytes()[3], road: flow.to_le_bytes()[1] }
    }
}

impl World {
    /// The paint and the forest's density at a position.
    pub fn cover(&self, at: Position) -> Cover {
        Cover::of(&self.evaluate(at, Want::Cover))
    }
}
