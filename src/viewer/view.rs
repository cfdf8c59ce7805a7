//! Which worlds are on screen, and how they are set side by side.

use isoterra_core::input::request::NamedWorld;

use super::{action::Which, tending::clock::Clock, worlds::kept::WorldKey};
use crate::{Code, Params};

/// One of the worlds on screen.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Side {
    pub world: NamedWorld,
    /// The parameters that it was opened with, before any slider moved.
    pub baseline: Params,
    /// Whether the GPU should make it, where there is one.
    pub prefers_gpu: bool,
    /// The one of My worlds that it is. Only side A has one, and gets its edits from that.
    pub kept: Option<WorldKey>,
}

impl Side {
    pub fn new(world: NamedWorld, prefers_gpu: bool) -> Self {
        Self { baseline: world.code.params, world, prefers_gpu, kept: None }
    }
}

/// The part of the state that a link describes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct View {
    pub a: Side,
    pub b: Option<Side>,
    /// Whether each side is shown with its baseline, in place of its changed parameters.
    pub before: bool,
    /// The clock of world A's life, while that is open. There is then no world B.
    pub life: Option<Clock>,
}

impl View {
    /// One world in 3D.
    pub fn of(a: Side) -> Self {
        Self { a, b: None, before: false, life: None }
    }

    pub fn sides(&self) -> impl Iterator<Item = &Side> {
        std::iter::once(&self.a).chain(&self.b)
    }

    pub(super) fn sides_mut(&mut self) -> impl Iterator<Item = &mut Side> {
        std::iter::once(&mut self.a).chain(&mut self.b)
    }

    pub fn side(&self, which: Which) -> Option<&Side> {
        self.sides().nth(which as usize)
    }

    /// The world that a side has on screen.
    pub fn shown(&self, side: &Side) -> NamedWorld {
        let params = if self.before { side.baseline } else { side.world.code.params };
        NamedWorld { code: Code::new(side.world.code.seed, params), name: side.world.name.clone() }
    }

    /// Whether any side differs from its baseline.
    pub fn is_changed(&self) -> bool {
        self.sides().any(|side| side.world.code.params != side.baseline)
    }

    /// Opens the life of the world that side A has on screen, or leaves it.
    pub fn set_life(&mut self, clock: Option<Clock>) {
        if clock.is_some() {
            self.a.world = self.shown(&self.a);
            (self.b, self.before) = (None, false);
        }
        self.life = clock;
    }

    /// Puts a new seed on one side, which keeps its sliders' changes if the parameters are still theirs.
    pub(super) fn open(&mut self, which: Which, world: NamedWorld) {
        let side = self.sides_mut().nth(which as usize);
        match side.filter(|side| side.world.code.params == world.code.params) {
            Some(side) => {
                side.kept.take_if(|_| side.world.code != world.code);
                side.world = world;
            }
            None => self.open_whole(which, world),
        }
    }

    /// Shows a world on one side exactly as it is, whatever the sliders were doing.
    pub(super) fn open_whole(&mut self, which: Which, world: NamedWorld) {
        let side = Side::new(world, self.side(which).unwrap_or(&self.a).prefers_gpu);
        match which {
            Which::A => self.a = side,
            Which::B => self.b = Some(side),
        }
        (self.before, self.life) = (false, None);
    }
}
