//! The state together with what follows from it: the worlds, their digests and the camera.

use glam::DVec2;
use isoterra_core::world::cache_key::CacheKey;
use isoterra_render::Stats;

use super::{
    area::Area,
    devices::{Devices, Display},
    home::{Framing, home},
    input::Aim,
    mode::Mode,
    rig::Rig,
    shaping::stroke::Stroke,
    shown::{Shown, placeholder},
    state::State,
    surface::Surface,
    tending::session::Session,
    thumbnails::Thumbnails,
    walk::Walk,
    world_cache::WorldCache,
};
use crate::{Backend, World, WorldId};

/// The long job that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Busy {
    Saving,
    Checking,
}

impl Busy {
    pub fn label(self) -> &'static str {
        match self {
            Self::Saving => "Saving…",
            Self::Checking => "Checking…",
        }
    }
}

/// A game that holds the viewer in its own page. Shortcuts are then off, the walker always runs, and walks are recorded.
#[derive(Debug, Default)]
pub(crate) struct Embedding {
    /// The places that the game draws its own marks on, in the world's metres.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub places: Vec<DVec2>,
}

/// The worlds on screen, and how they are drawn.
type Subject = (Vec<CacheKey>, Framing);

#[derive(Debug)]
pub(crate) struct Model {
    pub state: State,
    pub rig: Rig,
    /// The walker, once the state asks for one and world A is whole.
    pub walk: Option<Walk>,
    /// World A's life, while the state asks for it.
    pub session: Option<Session>,
    /// The stroke of a brush that is being made.
    pub stroke: Option<Stroke>,
    /// The last world that was looked over for a road with no way.
    pub(super) checked: Option<WorldId>,
    /// The place that was last clicked or tapped.
    pub picked: Option<DVec2>,
    /// The game of another page that the viewer is inside, if it is in one.
    pub embedding: Option<Embedding>,
    /// The last Home view, and what it was worked out for.
    home: Option<(Rig, Subject)>,
    pub devices: Devices,
    /// A, and B if there is one.
    pub shown: Vec<Shown>,
    pub cache: WorldCache,
    pub thumbnails: Thumbnails,
    pub area: Area,
    pub stats: Stats,
    pub frame_seconds: f64,
    pub busy: Option<Busy>,
    /// How many files are being read.
    pub opening: u32,
}

impl Model {
    pub fn new(mut state: State, cpu: Backend) -> Self {
        let viewpoint = state.viewpoint.take();
        let mut model = Self {
            state,
            rig: Rig::default(),
            walk: None,
            session: None,
            stroke: None,
            checked: None,
            picked: None,
            embedding: None,
            home: None,
            devices: Devices::new(cpu),
            shown: Vec::new(),
            cache: WorldCache::default(),
            thumbnails: Thumbnails::default(),
            area: Area::default(),
            stats: Stats::default(),
            frame_seconds: 0.0,
            busy: None,
            opening: 0,
        };
        model.refresh();
        model.go_home();
        if let Some(viewpoint) = viewpoint {
            model.look_from(viewpoint);
        }
        model
    }

    /// Frames the whole of every world on screen, and goes on doing so until the camera is moved.
    pub fn go_home(&mut self) {
        self.state.mode.browse();
        self.walk = None;
        self.rig = home(self.shown.iter().map(|shown| &shown.world), self.framing());
        self.home = Some((self.rig, self.subject()));
    }

    /// Whether the camera is where Home last put it.
    pub(super) fn is_home(&self) -> bool {
        self.home.as_ref().is_some_and(|(rig, _)| *rig == self.rig)
    }

    fn framing(&self) -> Framing {
        if self.is_map() { Framing::Map } else { Framing::Landscape(self.panes()[0].aspect()) }
    }

    fn subject(&self) -> Subject {
        (self.shown.iter().map(|shown| shown.world.cache_key()).collect(), self.framing())
    }

    /// How the world of one side is shown.
    fn show(&self, side: usize, whole: World) -> Shown {
        let earlier = self.shown.get(side);
        let (world, pending) =
            if whole.is_prepared() { (whole, None) } else { (placeholder(&whole, earlier), Some(whole)) };
        let prefers_gpu = self.state.view.sides().nth(side).is_some_and(|side| side.prefers_gpu);
        let (key, backend) = (world.cache_key(), self.devices.backend(prefers_gpu).clone());
        // A stroke follows the ground as it was, or rising ground would move under the pointer.
        let kept = earlier.filter(|_| self.stroke.is_some());
        let kept = kept.or_else(|| self.shown.iter().find(|shown| shown.surface.world().cache_key() == key));
        let fresh = || earlier.map_or_else(|| Surface::new(&world), |shown| shown.surface.for_world(&world)).into();
        let surface = kept.map_or_else(fresh, |shown| shown.surface.clone());
        let digest = self.cache.digest(&world, backend.is_gpu()).filter(|_| pending.is_none());
        Shown { world, pending, surface, backend, digest }
    }

    /// Builds the worlds that the state has come to name. Actions since the last call collapse into one.
    pub fn refresh(&mut self) {
        let old_width = self.shown.first().map(|shown| shown.world.params().width());
        let shown: Vec<Shown> = self
            .cache
            .worlds_of(&self.state)
            .into_iter()
            .enumerate()
            .map(|(side, whole)| self.show(side, whole))
            .collect();
        self.picked.take_if(|_| self.shown.first().is_some_and(|old| old.world.seed() != shown[0].world.seed()));
        self.shown = shown;

        // Wherever the camera had roamed to, a world of another size may have only sea there.
        let width = self.shown[0].world.params().width();
        let is_stranded = width.is_some() && old_width.is_some_and(|old| old != width);
        let home_is_stale = self.is_home() && self.home.as_ref().is_some_and(|(_, subject)| *subject != self.subject());
        if is_stranded || (home_is_stale && matches!(self.state.mode, Mode::Browse(_)) && self.stroke.is_none()) {
            self.go_home();
        }
        if let Some(viewpoint) = self.state.viewpoint.take() {
            self.look_from(viewpoint);
        }
        self.note_failed_road();
        self.refresh_session();
        self.refresh_walk();
        let (Shown { world, surface, .. }, aspect) = (&self.shown[0], self.panes()[0].aspect());
        if self.state.mode.is_flying() != self.rig.is_flying() {
            self.rig.set_flying(surface, self.state.mode.is_flying(), aspect);
        }
        self.rig.confine(world);
        if !self.is_map() {
            self.rig.limit_for_landscape();
        }
    }

    /// Whether a file or an action that has been asked for is still on its way to the disk.
    pub fn has_job_to_finish(&self) -> bool {
        self.busy == Some(Busy::Saving) || self.session.as_ref().is_some_and(Session::has_unsaved_requests)
    }

    /// World A's facts in words, once they are known.
    pub fn facts(&self) -> Option<&[String; 2]> {
        self.cache.facts(self.shown[0].whole())
    }

    /// Whether the two sides are the same world and their backends made the same data, once both have.
    pub fn verdict(&self) -> Option<bool> {
        let [a, b] = &self.shown[..] else { return None };
        Some(a.digest? == b.digest? && a.whole().id() == b.whole().id())
    }

    /// Whether the ground is tinted where a walker cannot stand. A walk on the map needs that, but a game draws its own.
    pub fn shows_barriers(&self) -> bool {
        let is_needed = self.walk.is_some() && self.is_map() && !self.is_embedded();
        (self.state.barriers || is_needed) && !self.state.mode.is_difference()
    }

    pub fn is_embedded(&self) -> bool {
        self.embedding.is_some()
    }

    pub fn is_map(&self) -> bool {
        self.state.mode.is_map() || !matches!(self.devices.display, Display::Gpu(_))
    }

    /// Two worlds get halves of the same size, split along the longer side. Their difference gets the whole.
    pub fn panes(&self) -> Vec<Area> {
        if self.state.view.b.is_none() || self.state.mode.is_difference() {
            return vec![self.area];
        }
        let axis = usize::from(self.area.size[1] > self.area.size[0]);
        let (mut first, mut second) = (self.area, self.area);
        first.size[axis] = self.area.size[axis].saturating_sub(2) / 2;
        second.size = first.size;
        second.origin[axis] += self.area.size[axis] - first.size[axis];
        vec![first, second]
    }

    /// Whether one pane lies over another.
    pub fn is_stacked(&self) -> bool {
        self.panes().get(1).is_some_and(|pane| pane.origin[1] > 0)
    }

    /// The worlds that a pane shows: its own, or both for their difference.
    pub fn shown_in(&self, pane: usize) -> &[Shown] {
        if self.state.mode.is_difference() { &self.shown } else { &self.shown[pane..=pane] }
    }

    pub(super) fn place_under(&self, pixel: DVec2) -> Option<(&World, DVec2)> {
        self.panes().iter().zip(&self.shown).find_map(|(pane, Shown { world, surface, .. })| {
            Some((world, self.rig.place_under(surface, self.is_map(), pane.place(pixel)?, pane.aspect())?))
        })
    }

    /// The place that is aimed at, or that the walker stands on.
    pub(super) fn place_aimed_at(&self, aim: Aim) -> Option<(&World, DVec2)> {
        match aim {
            _ if self.walk.is_some() => Some((&self.shown[0].world, self.rig.focus)),
            Aim::Nowhere => None,
            Aim::Pixel(pixel) => self.place_under(pixel),
            Aim::Middle => self.place_under(self.panes()[0].middle()),
        }
    }
}
