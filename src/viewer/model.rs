//! The state together with what follows from it: the worlds, their digests and the camera.

use std::collections::HashMap;

use glam::{DVec2, DVec3};

use super::{
    input::{Gesture, Held},
    rig::Rig,
    state::{Action, Side, State},
};
use crate::{
    Backend, Code, Digest, Position, World,
    render::{Stats, Sun, tiles::STEPS_PER_METRE},
};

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

    fn height(&self) -> f64 {
        self.size[1].max(1).into()
    }

    /// A pixel as a distance from the middle, in heights of the area, if it is inside.
    fn place(&self, pixel: DVec2) -> Option<DVec2> {
        let (offset, size) = (pixel - DVec2::from(self.origin.map(f64::from)), DVec2::from(self.size.map(f64::from)));
        (offset.cmpge(DVec2::ZERO).all() && offset.cmplt(size).all()).then(|| (offset - size / 2.0) / self.height())
    }
}

/// A world on screen, with the backend that makes it.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub world: World,
    pub backend: Backend,
    /// `None` while it is being worked out.
    pub digest: Option<Digest>,
}

#[derive(Debug)]
pub(crate) struct Model {
    pub state: State,
    pub rig: Rig,
    /// The CPU backend or the reference.
    pub host: Backend,
    /// The GPU, if it passed the self-check.
    pub gpu: Option<Backend>,
    /// The adapter that draws. With none there is only the map.
    pub adapter: Option<String>,
    /// A, and B if there is one.
    pub shown: Vec<Shown>,
    /// The recent worlds, with their digests from the host and from the GPU.
    worlds: HashMap<Code, (World, [Option<Digest>; 2])>,
    pub area: Area,
    pub stats: Stats,
    pub frame_seconds: f64,
    /// The long job that is running.
    pub busy: Option<&'static str>,
}

impl Model {
    pub fn new(state: State, host: Backend) -> Self {
        let (shown, worlds) = (Vec::new(), HashMap::new());
        let mut model = Self {
            state,
            rig: Rig::default(),
            host,
            gpu: None,
            adapter: None,
            shown,
            worlds,
            area: Area::default(),
            stats: Stats::default(),
            frame_seconds: 0.0,
            busy: None,
        };
        model.refresh();
        model
    }

    /// Builds the worlds that the state has come to name. Actions since the last call collapse into one.
    pub fn refresh(&mut self) {
        let Self { state, worlds, gpu, host, .. } = self;
        let in_use = |code: &Code| {
            state.recent.contains(code) || state.sides().any(|side| [side.code, state.shown(side)].contains(code))
        };
        worlds.retain(|code, _| in_use(code));
        let show = |side: &Side| {
            let code = state.shown(side);
            let (world, digests) = worlds.entry(code).or_insert_with(|| (code.into(), [None; 2]));
            let backend = gpu.as_ref().filter(|_| side.prefers_gpu).unwrap_or(host);
            Shown { world: world.clone(), backend: backend.clone(), digest: digests[usize::from(backend.is_gpu())] }
        };
        self.shown = state.sides().map(show).collect();

        let (world, aspect) = (&self.shown[0].world, self.panes()[0].aspect());
        if self.state.flying != self.rig.flight.is_some() {
            self.rig.set_flying(world, self.state.flying, aspect);
        }
        self.rig.confine(world);
        if !self.is_map() {
            self.rig.limit_for_landscape();
        }
    }

    pub fn learn_digest(&mut self, code: Code, on_gpu: bool, digest: Digest) {
        self.worlds.entry(code).and_modify(|(_, digests)| digests[usize::from(on_gpu)] = Some(digest));
    }

    /// Whether the two sides generated the same data, once both have.
    pub fn verdict(&self) -> Option<bool> {
        Some(self.shown[0].digest? == self.shown.get(1)?.digest?)
    }

    pub fn is_map(&self) -> bool {
        self.state.map || self.adapter.is_none()
    }

    /// Two worlds get halves of the same size, split along the longer side. Their difference gets the whole.
    pub fn panes(&self) -> Vec<Area> {
        if self.state.b.is_none() || self.state.difference {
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
        if self.state.difference { &self.shown } else { &self.shown[pane..=pane] }
    }

    fn place_under(&self, pixel: DVec2) -> Option<(&World, DVec2)> {
        self.panes().iter().zip(&self.shown).find_map(|(pane, Shown { world, .. })| {
            Some((world, self.rig.place_under(world, self.is_map(), pane.place(pixel)?, pane.aspect())?))
        })
    }

    /// The biome and height under the pointer, in words.
    pub fn probe(&self, pixel: DVec2) -> Option<String> {
        let (world, place) = self.place_under(pixel)?;
        let at = Position { x: (place.x * STEPS_PER_METRE) as i32, y: (place.y * STEPS_PER_METRE) as i32 };
        let (sample, (east, south)) = (world.sample(at), world.position_metres(at));
        Some(format!("{}, {:.1} m at {east:.0}, {south:.0}", sample.biome(), world.metres(sample.height())))
    }

    /// The overlay's text.
    pub fn figures(&self) -> String {
        let Stats { triangles, tiles_drawn, tiles_made, tiles_held, .. } = self.stats;
        let adapter = self.adapter.as_deref().unwrap_or("2D canvas");
        format!(
            "{:.1} ms a frame, {triangles} triangles\ntiles: {tiles_drawn} drawn, {tiles_made} made, {tiles_held} held\n{adapter}",
            1e3 * self.frame_seconds
        )
    }

    /// Moves the camera, which both sides share.
    pub fn gesture(&mut self, gesture: Gesture) {
        let (pane, is_map, world) = (self.panes()[0], self.is_map(), self.shown[0].world.clone());
        match gesture {
            Gesture::Drag(by) if !is_map => self.rig.turn(by / pane.height()),
            Gesture::Drag(by) | Gesture::Pan(by) => self.rig.pan(&world, is_map, by / pane.height(), pane.aspect()),
            Gesture::Zoom(factor, pixel) => {
                let towards = pixel
                    .filter(|_| is_map || factor < 1.0)
                    .and_then(|pixel| self.place_under(pixel))
                    .map(|(_, place)| place);
                self.rig.zoom(&world, factor, towards);
            }
            Gesture::Twist(degrees) if !is_map => self.rig.heading -= degrees,
            Gesture::Twist(_) | Gesture::Key(_) => {}
        }
    }

    /// Acts on keys that have been held for `seconds`.
    pub fn hold(&mut self, held: Held, seconds: f64) {
        let height = self.panes()[0].height();
        if self.state.flying {
            self.rig.fly(&self.shown[0].world, held.travel * seconds + DVec3::Z * held.zoom * seconds);
        } else {
            self.gesture(Gesture::Pan(DVec2::new(-held.travel.x, held.travel.z) * 0.6 * height * seconds));
            self.gesture(Gesture::Zoom((-1.5 * held.zoom * seconds).exp(), None));
        }
        let sense = if self.is_map() { -0.6 } else { 0.5 };
        self.gesture(Gesture::Drag(held.arrows * sense * height * seconds));
        if held.sun != 0.0 {
            self.state.apply(Action::Sun(Sun {
                azimuth: self.state.sun.azimuth + 60.0 * held.sun * seconds,
                ..self.state.sun
            }));
        }
    }
}
