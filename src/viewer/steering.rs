//! How gestures, held keys and viewpoints move the model's camera and its walker.

use glam::{DVec2, DVec3};
use isoterra_render::{
    Sun,
    tiles::units::{place, position},
};

use super::{
    action::Action,
    devices::Display,
    input::{Gesture, Held},
    mode::{Mode, Picture},
    model::Model,
    rig::{Rig, Stance},
    viewpoint::{Viewpoint, ViewpointKind},
    walk::{Walk, stride},
};
use crate::{InputError, saves::visit::Request};

/// The view makes this share of the turn to a route's heading at each step.
const TURN_PER_STEP: f64 = 0.12;

impl Model {
    /// Moves the camera, which both sides share, or the brush.
    pub fn gesture(&mut self, gesture: Gesture) {
        let (pane, is_map, world) = (self.panes()[0], self.is_map(), self.shown[0].world.clone());
        let is_walking = self.walk.is_some();
        match gesture {
            Gesture::Stroke(pixel) => self.stroke_to(pixel),
            Gesture::EndStroke { is_kept } => self.end_stroke(is_kept),
            Gesture::Drag(by) if !is_map => self.rig.turn(by / pane.height()),
            // A walker holds the middle of the view.
            Gesture::Zoom(factor, _) if is_walking && is_map => self.rig.zoom(&world, factor, None),
            Gesture::Pick(pixel) if is_walking && !self.is_embedded() => self.walk_to(pixel),
            _ if is_walking => {}
            Gesture::Drag(by) | Gesture::Pan(by) => self.rig.pan(&world, is_map, by / pane.height(), pane.aspect()),
            Gesture::Zoom(factor, pixel) => {
                let towards = pixel
                    .filter(|_| is_map || factor < 1.0)
                    .and_then(|pixel| self.place_under(pixel))
                    .map(|(_, place)| place);
                self.rig.zoom(&world, factor, towards);
            }
            Gesture::Twist(degrees) if !is_map => self.rig.heading -= degrees,
            Gesture::Pick(pixel) => {
                let place = self.place_under(pixel).map(|(_, place)| place);
                match self.tool().zip(place) {
                    Some((care, place)) => self.ask_for(Request::Act(care, position(place))),
                    None => self.picked = place,
                }
            }
            Gesture::Twist(_) | Gesture::Shortcut(_) | Gesture::Hold => {}
        }
    }

    fn walk_to(&mut self, pixel: DVec2) {
        let goal = self.place_under(pixel).map(|(_, place)| position(place));
        if let Some(Err(reason)) = goal.zip(self.walk.as_mut()).map(|(goal, walk)| walk.head_for(goal)) {
            self.state.report(Err(reason.into()));
        }
    }

    /// Acts on keys that have been held for `seconds`. [`Model::walk_on`] takes those that move a walker.
    pub fn hold(&mut self, held: Held, seconds: f64) {
        let height = self.panes()[0].height();
        if self.state.mode.is_flying() {
            self.rig.fly(&self.shown[0].world, held.travel * seconds + DVec3::Z * held.zoom * seconds);
        } else {
            self.gesture(Gesture::Pan(DVec2::new(-held.travel.x, held.travel.z) * 0.6 * height * seconds));
            self.gesture(Gesture::Zoom((-1.5 * held.zoom * seconds).exp(), None));
        }
        let turn = match self.walk {
            Some(_) => DVec2::new(1.5 * held.arrows.x, -held.travel.y.clamp(-1.0, 1.0)),
            None => held.arrows,
        };
        let sense = if self.is_map() { -0.6 } else { 0.5 };
        self.gesture(Gesture::Drag(turn * sense * height * seconds));
        if held.sun != 0.0 && self.devices.display != Display::MapOnly {
            let Sun { azimuth, elevation, .. } = self.state.sun;
            self.state.apply(Action::Sun(Sun::new(azimuth + 60.0 * held.sun * seconds, elevation)));
        }
    }

    /// Lets `seconds` pass for the walker, and says whether the view has moved. On the map, up is north.
    pub fn walk_on(&mut self, held: Held, seconds: f64) -> bool {
        let (is_map, is_embedded, before) = (self.is_map(), self.is_embedded(), self.rig);
        let Some(walk) = &mut self.walk else { return false };
        let held = Held { runs: held.runs || is_embedded, ..held };
        let stride = stride(held, if is_map { 0.0 } else { self.rig.heading }, is_map);
        if is_map && stride.pace() > 0 {
            self.rig.heading = stride.heading().into();
        }
        // On a living island most trees may not have grown, and nobody should meet one that cannot be seen.
        walk.pass_through_trees(self.session.is_some());
        if let Some(taken) = walk.advance(stride, seconds).filter(|_| walk.has_route()) {
            let turn = (f64::from(taken.heading()) - self.rig.heading + 180.0).rem_euclid(360.0) - 180.0;
            self.rig.heading += turn * TURN_PER_STEP;
        }
        if is_map {
            walk.find_solids();
        }
        self.rig.stand_at(walk.eye());
        self.rig != before || walk.has_route()
    }

    /// Starts or ends the walk as the state asks, and moves it to world A when that has changed.
    pub(super) fn refresh_walk(&mut self) {
        let (shown, is_embedded) = (&self.shown[0], self.is_embedded());
        let is_current = self.walk.as_ref().is_some_and(|walk| walk.world().cache_key() == shown.world.cache_key());
        if self.state.mode.is_walking() && !is_current && shown.pending.is_none() {
            let start_at = |start| Walk::new(&shown.surface, start, is_embedded);
            let at_spawn = || shown.surface.spawn().ok_or(InputError::NowhereToStand).and_then(start_at);
            let started = match (&self.walk, self.picked) {
                (Some(old), _) if old.world().seed() == shown.world.seed() => start_at(old.position()).or_else(|_| {
                    self.state.report(Ok("there is no footing there now, so you are at the spawn point".into()));
                    at_spawn()
                }),
                (None, Some(picked)) => start_at(position(picked)),
                _ => at_spawn(),
            };
            match started {
                Ok(walk) => {
                    if !matches!(self.rig.stance, Stance::Foot(_)) {
                        self.rig.start_walk(&shown.world);
                    }
                    self.rig.stand_at(walk.eye());
                    (self.walk, self.picked) = (Some(walk), None);
                }
                Err(error) => {
                    self.state.mode.end_walk();
                    self.state.report(Err(error.to_string()));
                }
            }
        }
        if !self.state.mode.is_walking() {
            // The next walk goes on from where this one ended.
            self.picked = self.walk.take().map(|walk| place(walk.position())).or(self.picked);
            if matches!(self.rig.stance, Stance::Foot(_)) && !self.state.mode.is_flying() {
                self.rig.end_walk();
            }
        }
    }

    /// The camera, unless it is the Home view.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn viewpoint(&self) -> Option<Viewpoint> {
        (!self.is_home()).then(|| self.rig.viewpoint(&self.shown[0].world))
    }

    pub fn look_from(&mut self, viewpoint: Viewpoint) {
        self.rig = Rig::at(&self.shown[0].world, viewpoint);
        let picture = self.state.mode.picture();
        self.state.mode = match viewpoint.kind {
            ViewpointKind::Walk => Mode::Walk(picture),
            _ if self.rig.is_flying() && picture == Picture::Landscape => Mode::Fly,
            _ => Mode::Browse(picture),
        };
        (self.walk, self.picked) = (None, self.state.mode.is_walking().then_some(self.rig.focus));
        self.refresh();
    }
}
