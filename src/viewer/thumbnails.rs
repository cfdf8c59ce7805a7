//! The small maps of My worlds. They are made again in each run, which is quicker than they could be stored.

use std::{collections::HashMap, sync::Arc};

use super::{
    group::Group,
    state::State,
    worlds::kept::{Kept, WorldKey},
};
use crate::{Cpu, Definition, Layer, World};

pub(crate) const SIDE: u32 = 128;

#[derive(Debug)]
pub(crate) struct Thumbnail {
    of: Definition,
    /// RGBA rows.
    pub pixels: Vec<u8>,
}

impl Thumbnail {
    /// The map with its edits, and without the rivers, which are narrower than a pixel.
    pub fn of(definition: Definition) -> Self {
        let world = World::from(&definition).with_water_settings(None);
        let grid = world.whole_grid(SIDE, SIDE).expect("the smallest world holds the grid");
        Self { of: definition, pixels: Cpu::new().fill(&world, &grid, Layer::Map).bytes().into() }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Thumbnails(pub HashMap<WorldKey, Arc<Thumbnail>>);

impl Thumbnails {
    /// The first world on show whose thumbnail is missing or out of date.
    pub fn first_lacking<'a>(&self, state: &'a State) -> Option<&'a Kept> {
        let is_lacking = |kept: &Kept| self.0.get(&kept.key).is_none_or(|made| made.of != *kept.definition());
        (state.group == Group::Worlds).then(|| state.worlds.find(is_lacking))?
    }
}
