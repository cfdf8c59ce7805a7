//! What a page can ask of a viewer that it has put inside a game of its own. The viewer knows nothing of the game.

use glam::{DVec2, DVec3};
use isoterra_render::{scene::metres_per_view_metre, tiles::units::position};

use super::model::Model;
use crate::{InputError, WalkLog};

impl Model {
    /// Where each of the game's places is, in pixels, even beyond the view's edges. A place behind the eye has none.
    pub fn place_pixels(&self) -> impl Iterator<Item = Option<DVec2>> {
        let (world, pane) = (&self.shown[0].world, self.panes()[0]);
        let pointer_over = self.rig.projection(world, self.is_map(), pane.aspect());
        let scale = metres_per_view_metre(world);
        self.embedding
            .iter()
            .flat_map(|game| &game.places)
            .map(move |place| Some(pane.middle() + pointer_over(*place / scale)? * pane.height()))
    }

    /// The picked place in the world's own metres: east, south and above the sea.
    pub fn picked_metres(&self) -> Option<DVec3> {
        let (world, at) = (&self.shown[0].world, position(self.picked?));
        let (east, south) = world.position_metres(at);
        Some(DVec3::new(east, south, world.metres(world.height(at))))
    }

    /// Sets the width of the map's shorter side, in the world's own metres. A walk's viewpoint has none.
    pub fn set_span(&mut self, metres: f64) {
        self.rig.span = metres / metres_per_view_metre(&self.shown[0].world);
    }

    /// Makes the walker take the steps of a stored log at once, so that a walk can go on after a reload.
    pub fn retrace(&mut self, log: &[u8]) -> Result<(), InputError> {
        let log = WalkLog::from_bytes(log)?;
        if let Some(walk) = &mut self.walk {
            log.strides().for_each(|stride| walk.step(stride));
            self.rig.stand_at(walk.eye());
        }
        Ok(())
    }
}
