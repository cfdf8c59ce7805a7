//! The state together with what follows from it: the worlds, their digests and the camera.

use std::{collections::HashMap, sync::Arc};

use glam::DVec2;
use isoterra_core::{search::Facts, world::cache_key::WorldId};
use isoterra_play::life::words;
use isoterra_render::{Stats, tiles::units::position};

use super::{
    home::{Framing, home},
    input::Aim,
    rig::Rig,
    shaping::stroke::Stroke,
    state::State,
    surface::Surface,
    tending::session::Session,
    walk::Walk,
};
use crate::{Backend, Code, Digest, World};

/// A rectangle of the window, in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Area {
    pub origin: [u32; 2],
    pub size: [u32; 2],
}

impl Area {
    pub fn aspect(&self) -> f64 {
        f64::from(self.size[0].max(1)) / self.height()
    }

    pub fn middle(&self) -> DVec2 {
        DVec2::from(self.origin.map(f64::from)) + DVec2::from(self.size.map(f64::from)) / 2.0
    }

    pub fn height(&self) -> f64 {
        self.size[1].max(1).into()
    }

    /// A pixel as a distance from the middle, in heights of the area, if it is inside.
    fn place(&self, pixel: DVec2) -> Option<DVec2> {
        let (offset, size) = (pixel - DVec2::from(self.origin.map(f64::from)), DVec2::from(self.size.map(f64::from)));
        (offset.cmpge(DVec2::ZERO).all() && offset.cmplt(size).all()).then(|| (offset - size / 2.0) / self.height())
    }

    /// The pixel at a distance from the middle, in heights of the area, if it is inside.
    pub fn pixel(&self, place: DVec2) -> Option<DVec2> {
        Some(self.middle() + place * self.height()).filter(|pixel| self.place(*pixel).is_some())
    }
}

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
fn stand_in(whole: &World, earlier: Option<&Shown>) -> World {
    let origin = whole.without_edits();
    let earlier = earlier.filter(|shown| shown.world.code() == whole.code());
    if origin.is_prepared() {
        whole
            .with_water_of(earlier.map(|shown| &shown.world).filter(|old| old.stages.plan.is_some()).unwrap_or(&origin))
    } else {
        earlier
            .filter(|shown| shown.whole() == whole)
            .map_or_else(|| whole.with_plan(None), |shown| shown.world.clone())
    }
}

/// Each watershed takes about 25 MB, so only this many of the recent worlds keep theirs.
const RECENT_WATERSHEDS: usize = 3;

/// What the picture is drawn with.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Display {
    /// A GPU is being opened, so it is not yet known which backend will make the world.
    Opening,
    /// The adapter of this name.
    Gpu(String),
    /// There is no GPU, and so only the map.
    MapOnly,
}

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

/// The worlds on screen, and how they are drawn.
type Subject = (Vec<WorldId>, Framing);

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
    /// The place that was last clicked or tapped.
    pub picked: Option<DVec2>,
    /// Whether the viewer is inside another page's game. Its shortcuts are then off, its walker always
    /// runs, and its walks are recorded.
    pub is_embedded: bool,
    /// The places that such a page draws its own marks on, in the world's metres.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub places: Vec<DVec2>,
    /// The last Home view, and what it was worked out for.
    home: Option<(Rig, Subject)>,
    /// The CPU backend or the reference.
    pub cpu: Backend,
    /// The GPU, if it passed the self-check.
    pub gpu: Option<Backend>,
    pub display: Display,
    /// Whether the GPU has finished a frame since it was opened.
    pub gpu_has_drawn: bool,
    /// A, and B if there is one.
    pub shown: Vec<Shown>,
    /// The worlds that the state names, without edits, and world A with its own.
    worlds: HashMap<Code, World>,
    edited: Option<World>,
    /// Their facts in words.
    facts: HashMap<Code, [String; 2]>,
    /// Their digests, by whether a GPU made them.
    digests: HashMap<(WorldId, bool), Digest>,
    pub area: Area,
    pub stats: Stats,
    pub frame_seconds: f64,
    pub busy: Option<Busy>,
}

impl Model {
    pub fn new(mut state: State, cpu: Backend) -> Self {
        let viewpoint = state.first_viewpoint.take();
        let mut model = Self {
            state,
            rig: Rig::default(),
            walk: None,
            session: None,
            stroke: None,
            picked: None,
            is_embedded: false,
            #[cfg(any(test, target_arch = "wasm32"))]
            places: Vec::new(),
            home: None,
            cpu,
            gpu: None,
            display: Display::Opening,
            gpu_has_drawn: false,
            shown: Vec::new(),
            worlds: HashMap::new(),
            edited: None,
            facts: HashMap::new(),
            digests: HashMap::new(),
            area: Area::default(),
            stats: Stats::default(),
            frame_seconds: 0.0,
            busy: None,
        };
        model.refresh();
        model.go_home();
        viewpoint.into_iter().for_each(|viewpoint| model.look_from(viewpoint));
        model
    }

    /// Frames the whole of every world on screen, and goes on doing so until the camera is moved.
    pub fn go_home(&mut self) {
        (self.state.flying, self.state.walking, self.walk) = (false, false, None);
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
        (self.shown.iter().map(|shown| shown.world.id()).collect(), self.framing())
    }

    /// The world of each side. Those that are no longer on screen or recent are dropped.
    fn whole_worlds(&mut self) -> Vec<World> {
        let Self { state, worlds, edited, facts, .. } = self;
        let view = &state.view;
        let on_either_side = view.sides().flat_map(|side| [side.world.code, view.shown(side).code]);
        let (drained, plain): (Vec<Code>, Vec<Code>) =
            state.recent().map(|world| world.code).partition(|code| code.params.has_drainage());
        let in_use: Vec<Code> =
            drained.into_iter().take(RECENT_WATERSHEDS).chain(plain).chain(on_either_side).collect();
        worlds.retain(|code, _| in_use.contains(code));
        facts.retain(|code, _| in_use.contains(code));
        let codes = view.sides().map(|side| view.shown(side).code);
        let mut wholes: Vec<World> =
            codes.map(|code| worlds.entry(code).or_insert_with(|| code.into()).clone()).collect();
        // Edits that are put aside for a moment keep their rivers.
        let file = state.world_file();
        let kept = state.file_to_save();
        edited.take_if(|world| world.to_file() != kept);
        if !file.edits.is_empty() {
            wholes[0] = edited.get_or_insert_with(|| wholes[0].with_only(file.edits)).clone();
        }
        wholes
    }

    /// How the world of one side is shown.
    fn show(&self, side: usize, whole: World) -> Shown {
        let earlier = self.shown.get(side);
        let (world, pending) =
            if whole.is_prepared() { (whole, None) } else { (stand_in(&whole, earlier), Some(whole)) };
        let prefers_gpu = self.state.view.sides().nth(side).is_some_and(|side| side.prefers_gpu);
        let (id, backend) = (world.id(), self.gpu.as_ref().filter(|_| prefers_gpu).unwrap_or(&self.cpu).clone());
        // A stroke follows the ground as it was, or rising ground would move under the pointer.
        let kept = earlier.filter(|_| self.stroke.is_some());
        let kept = kept.or_else(|| self.shown.iter().find(|shown| shown.surface.world().id() == id));
        let surface = kept.map_or_else(|| Surface::new(&world).into(), |shown| shown.surface.clone());
        Shown { digest: self.digests.get(&(id, backend.is_gpu())).copied(), world, pending, surface, backend }
    }

    /// Builds the worlds that the state has come to name. Actions since the last call collapse into one.
    pub fn refresh(&mut self) {
        let was_endless = self.shown.first().is_some_and(|shown| shown.world.params().is_endless());
        let shown: Vec<Shown> =
            self.whole_worlds().into_iter().enumerate().map(|(side, whole)| self.show(side, whole)).collect();
        self.picked.take_if(|_| self.shown.first().is_some_and(|old| old.world.seed() != shown[0].world.seed()));
        let in_use: Vec<WorldId> =
            self.worlds.values().chain(shown.iter().map(|it| &it.world)).map(World::id).collect();
        self.digests.retain(|(id, _), _| in_use.contains(id));
        self.shown = shown;

        // Wherever the camera had roamed to, an island has only sea there.
        let is_stranded = was_endless && !self.shown[0].world.params().is_endless();
        let home_is_stale = self.is_home() && self.home.as_ref().is_some_and(|(_, subject)| *subject != self.subject());
        if is_stranded || (home_is_stale && !self.state.flying && !self.state.walking && self.stroke.is_none()) {
            self.go_home();
        }
        self.refresh_session();
        self.refresh_walk();
        let (Shown { world, surface, .. }, aspect) = (&self.shown[0], self.panes()[0].aspect());
        if self.state.flying != self.rig.is_flying() {
            self.rig.set_flying(surface, self.state.flying, aspect);
        }
        self.rig.confine(world);
        if !self.is_map() {
            self.rig.limit_for_landscape();
        }
    }

    /// Whether closing now would lose a file or an action that has been asked for.
    pub fn is_saving(&self) -> bool {
        self.busy == Some(Busy::Saving) || self.session.as_ref().is_some_and(Session::has_unsaved_errands)
    }

    /// Takes a world that has been built elsewhere, in place of its own with that code.
    #[cfg(any(feature = "cli", feature = "page"))]
    pub fn take_world(&mut self, world: World) {
        self.worlds.insert(world.code(), world.without_edits());
        self.edited = Some(world).filter(|world| !world.edits().is_empty());
    }

    /// World A's facts in words, once they are known.
    pub fn facts(&self) -> Option<&[String; 2]> {
        self.facts.get(&self.shown[0].world.code())
    }

    pub fn learn_facts(&mut self, code: Code, facts: &Facts) {
        self.facts.insert(code, super::labels::facts(facts));
    }

    pub fn learn_digest(&mut self, world: WorldId, on_gpu: bool, digest: Digest) {
        self.digests.insert((world, on_gpu), digest);
    }

    /// Whether the two sides generated the same data, once both have.
    pub fn verdict(&self) -> Option<bool> {
        Some(self.shown[0].digest? == self.shown.get(1)?.digest?)
    }

    /// What to say while the walker is held up.
    pub fn hindrance(&self) -> Option<&'static str> {
        self.walk.as_ref()?.hindrance()
    }

    /// What to say while some world on screen still lacks its rivers.
    pub fn progress(&self) -> Option<&'static str> {
        self.shown.iter().any(|shown| shown.pending.is_some()).then_some("Making rivers…")
    }

    pub fn is_map(&self) -> bool {
        self.state.view.map || !matches!(self.display, Display::Gpu(_))
    }

    /// Two worlds get halves of the same size, split along the longer side. Their difference gets the whole.
    pub fn panes(&self) -> Vec<Area> {
        if self.state.view.b.is_none() || self.state.view.difference {
            return vec![self.area];
        }
        let axis = usize::from(self.area.size[1] > self.area.size[0]);
        let (mut first, mut second) = (self.area, self.area);
        first.size[axis] = self.area.size[axis].saturating_sub(2) / 2;
        second.size = first.size;
        second.origin[axis] += self.area.size[axis] - first.size[axis];
        vec![first, second]
    }

    /// The worlds that a pane shows: its own, or both for their difference.
    pub fn shown_in(&self, pane: usize) -> &[Shown] {
        if self.state.view.difference { &self.shown } else { &self.shown[pane..=pane] }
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

    /// The biome, or what lives there, and the height of that place, in words.
    pub fn probe(&self, aim: Aim) -> Option<String> {
        let (world, place) = self.place_aimed_at(aim)?;
        let at = position(place);
        let (sample, (east, south)) = (world.sample(at), world.position_metres(at));
        let (biome, height) = (sample.biome(), world.metres(sample.height()));
        let parcel = self.living().and_then(|living| living.ecosystem.parcel(at)).filter(|_| !biome.is_water());
        let ground = parcel.map_or_else(|| biome.to_string(), |parcel| words::parcel(&parcel));
        Some(match world.water(at).filter(|_| biome.is_fresh_water()).map(|level| world.metres(level)) {
            Some(level) => format!("{biome}, {level:.1} m, {:.1} m deep at {east:.0}, {south:.0}", level - height),
            None => format!("{ground}, {height:.1} m at {east:.0}, {south:.0}"),
        })
    }

    /// Whether a ring belongs in the middle of the view, on the place that the readout describes.
    pub fn aims_at_middle(&self, aim: Aim) -> bool {
        aim == Aim::Middle && self.walk.is_none()
    }

    /// The overlay's text.
    pub fn figures(&self) -> String {
        let Stats { triangles, draw_calls, tiles_drawn, tiles_made, tiles_held, .. } = self.stats;
        let adapter = if let Display::Gpu(name) = &self.display { name } else { "2D canvas" };
        format!(
            "{:.1} ms a frame, {triangles} triangles of ground, {draw_calls} draws\ntiles: {tiles_drawn} drawn, {tiles_made} made, {tiles_held} held\n{adapter}",
            1e3 * self.frame_seconds
        )
    }
}
