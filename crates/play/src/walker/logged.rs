//! `LoggedWalker`: a walker and the log of its walk, kept in step.

use std::sync::Arc;

use isoterra_core::{InputError, Position};

use super::{footing::Barrier, log::WalkLog, person::Walker, stride::Stride};
use crate::ground::surface::Ground;

/// The latest strides join the log in batches of this many.
const BATCH: usize = 256;

/// A [`Walker`] that keeps its own [`WalkLog`]. A clone costs little, however long the walk.
#[derive(Clone, Debug)]
pub struct LoggedWalker {
    walker: Walker,
    /// Clones share it until one of them adds a batch.
    log: Result<Arc<WalkLog>, InputError>,
    latest: Vec<Stride>,
}

impl LoggedWalker {
    /// [`Walker::new`], with an empty log.
    pub fn new(ground: &Ground, start: Position) -> Result<Self, InputError> {
        let log = WalkLog::new(ground.world(), start);
        Ok(Self { walker: Walker::new(ground, start)?, log: Ok(log.into()), latest: Vec::new() })
    }

    /// The walker at the end of a log, which it goes on with.
    pub fn replay(ground: &Ground, log: WalkLog) -> Result<Self, InputError> {
        Ok(Self { walker: log.replay(ground)?, log: Ok(log.into()), latest: Vec::new() })
    }

    /// [`Walker::step`]. The walk goes on when the log is full, and only asking for the log then fails.
    pub fn step(&mut self, stride: Stride) -> Option<Barrier> {
        self.latest.push(stride);
        if self.latest.len() == BATCH {
            if let Ok(Err(error)) = self.log.as_mut().map(|log| push_all(Arc::make_mut(log), &self.latest)) {
                self.log = Err(error);
            }
            self.latest.clear();
        }
        self.walker.step(stride)
    }

    /// The walker as it is now.
    pub fn walker(&self) -> &Walker {
        &self.walker
    }

    /// Every step so far, unless there are more than [`WalkLog::MAX_STEPS`].
    pub fn log(&self) -> Result<WalkLog, InputError> {
        let mut log = Arc::unwrap_or_clone(self.log.clone()?);
        push_all(&mut log, &self.latest)?;
        Ok(log)
    }
}

fn push_all(log: &mut WalkLog, strides: &[Stride]) -> Result<(), InputError> {
    strides.iter().try_for_each(|stride| log.push(*stride))
}
