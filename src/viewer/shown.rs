//! `Shown`: a world on screen, and what is drawn for it while its water is made.

use std::sync::Arc;

use super::surface::Surface;
use crate::{Backend, Digest, World};

/// A world on screen, with the backend that makes it.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    /// What is drawn. While `pending` is being prepared, this is its ground without water, or with the water from before an edit.
    pub world: World,
    /// The whole world, until its rivers and erosion have been made.
    pub pending: Option<World>,
    /// The ground of `world`.
    pub surface: Arc<Surface>,
    pub backend: Backend,
    /// `None` while it is being worked out.
    pub digest: Option<Digest>,
}

impl Shown {
    /// The whole world, prepared or not.
    pub fn whole(&self) -> &World {
        self.pending.as_ref().unwrap_or(&self.world)
    }
}

/// What to draw in place of a world that is not prepared. `earlier` is what its pane showed last.
pub(super) fn placeholder(whole: &World, earlier: Option<&Shown>) -> World {
    let origin = whole.bare();
    let earlier = earlier.filter(|shown| shown.world.definition().origin == whole.definition().origin);
    if origin.is_prepared() {
        whole.with_water_of(
            earlier.map(|shown| &shown.world).filter(|old| old.stages.water_settings.is_some()).unwrap_or(&origin),
        )
    } else {
        earlier
            .filter(|shown| shown.whole() == whole)
            .map_or_else(|| whole.with_water_settings(None), |shown| shown.world.clone())
    }
}
