//! The one function that puts a world's stages together, for the reference and the CPU backend.
//!
//! `shaders/world/stages.wgsl` is its twin. A new stage goes here and there, and nowhere else.

use super::change::Change;
use crate::{
    generator::{climate::surface, recipe::Recipe, site::Site, terrain::ground},
    math::lane::Lane,
};

/// What a world's samples are worked out from. Clones of a world share it.
#[derive(Clone, Debug)]
pub(crate) struct Stages {
    pub recipe: Recipe,
    /// What has been done to the generator's ground, in order.
    pub changes: Vec<Change>,
}

impl Stages {
    /// The height and the packed surface at a site. The surface is 0 unless `with_surface`.
    #[inline(always)]
    pub fn evaluate<L: Lane>(&self, site: &mut impl Site<L>, with_surface: bool) -> (L, L) {
        let mut ground = ground(&self.recipe, site);
        for change in &self.changes {
            ground.height = change.apply(site.x(), site.y(), ground.height);
        }
        let surface = if with_surface { surface(&self.recipe, site, &ground) } else { ground.height.splat(0) };
        (ground.height, surface)
    }
}
