//! A person on foot, and the log of the walk.

use isoterra_core::InputError;
use isoterra_play::{Barrier, LoggedWalker};

use crate::{
    geometry::{Point, Position},
    ground::Ground,
};

/// A person on foot, who moves the same on every machine. A second has 20 steps.
#[derive(Clone, Debug)]
pub struct Walker {
    exact: LoggedWalker,
}

impl Ground {
    pub fn walker(&self, x: f64, y: f64) -> Result<Walker, InputError> {
        Ok(Walker { exact: LoggedWalker::new(&self.exact, self.exact.world().position(x, y)?)? })
    }

    /// The walker at the end of a log.
    pub fn replay(&self, log: &[u8]) -> Result<Walker, InputError> {
        Ok(Walker { exact: LoggedWalker::replay(&self.exact, isoterra_play::WalkLog::from_bytes(log)?)? })
    }
}

impl Walker {
    /// Takes one step, and returns what was in its way.
    pub fn step(&mut self, heading: i32, pace: u32) -> Result<Option<Barrier>, InputError> {
        Ok(self.exact.step(isoterra_play::Stride::new(heading, pace)?))
    }

    pub fn feet(&self) -> Point {
        let walker = self.exact.walker();
        Point::of(walker.ground().world(), walker.feet())
    }

    pub fn eye(&self) -> Point {
        let walker = self.exact.walker();
        Point::of(walker.ground().world(), walker.eye())
    }

    pub fn log(&self) -> Result<Vec<u8>, InputError> {
        Ok(self.exact.log()?.to_bytes())
    }
}

/// The input for one step.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Stride {
    /// Degrees clockwise from north.
    pub heading: u16,
    /// From 0, standing, to 100, a run.
    pub pace: u16,
}

impl Stride {
    /// cbindgen:ignore
    pub const STANDING: Self = Self { heading: 0, pace: 0 };

    pub(crate) fn of(stride: isoterra_play::Stride) -> Self {
        Self { heading: stride.heading(), pace: stride.pace().into() }
    }
}

/// What a log holds, read without its world.
#[derive(Clone, Debug)]
pub struct WalkLog {
    exact: isoterra_play::WalkLog,
}

impl WalkLog {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Ok(Self { exact: isoterra_play::WalkLog::from_bytes(bytes)? })
    }

    pub fn code(&self) -> String {
        self.exact.code().to_string()
    }

    pub fn start(&self) -> Position {
        let (start, metres) = (self.exact.start(), self.exact.code().params.metres_per_step());
        Position { x: f64::from(start.x) * metres, y: f64::from(start.y) * metres }
    }

    pub fn steps(&self) -> u32 {
        self.exact.steps()
    }

    pub fn strides(&self) -> impl Iterator<Item = Stride> {
        self.exact.strides().map(Stride::of)
    }
}
