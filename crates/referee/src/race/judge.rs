//! Judges a run by replaying its inputs. Nothing else that a client says about it is believed.

use base64::{Engine, prelude::BASE64_STANDARD};
use isoterra::{Ground, WalkLog, Walker};
use jiff::SignedDuration;

use super::course::Course;
use crate::{place::Place, player::hash, refusal::Refusal};

/// An unfinished run expires this long after its start, not counting any outage.
pub const RUN_LIFE: SignedDuration = SignedDuration::from_mins(15);
/// A ghost has one place for each of this many ticks.
pub const GHOST_TICKS: usize = 10;
const TICK: SignedDuration = SignedDuration::from_millis(1000 / Walker::STEPS_PER_SECOND as i64);

/// A run that is well formed, and that there has been time for.
pub struct Claim {
    ticks: u32,
    log: WalkLog,
}

/// A run that has been replayed to the finish.
pub struct Verdict {
    pub ticks: u32,
    /// The same for any two logs that pass through the same places, so padding a copy does not disguise it.
    pub path_hash: String,
    /// Where it was at the start, after every [`GHOST_TICKS`], and at the finish.
    pub ghost: Vec<Place>,
}

impl Claim {
    /// The checks that need no replay. `inputs` is a `WalkLog` in base64, and `elapsed` is by the server's clock.
    pub fn new(ticks: u32, inputs: &str, elapsed: SignedDuration) -> Result<Self, Refusal> {
        let malformed = |error: &dyn std::fmt::Display| Refusal::Malformed(format!("inputs: {error}"));
        let bytes = BASE64_STANDARD.decode(inputs.trim()).map_err(|_| malformed(&"this is not base64"))?;
        let log = WalkLog::from_bytes(&bytes).map_err(|error| malformed(&error))?;
        // A walker takes its first step at once.
        let most_in = |time: SignedDuration| 1 + time.as_millis() / TICK.as_millis();
        if i128::from(ticks) > most_in(elapsed) {
            return Err(Refusal::TooQuick);
        } else if i128::from(ticks) > most_in(RUN_LIFE) {
            return Err(Refusal::ImpossibleRun(format!("a run takes at most {RUN_LIFE:#}")));
        }
        Ok(Self { ticks, log })
    }

    pub fn replay(&self, course: &Course, ground: &Ground) -> Result<Verdict, Refusal> {
        let mut path = follow(course, ground, &self.log, self.ticks)?;
        if path.len() != self.ticks as usize {
            return Err(Refusal::ImpossibleRun(format!("these inputs take {} ticks, not {}", path.len(), self.ticks)));
        }
        let on_the_way = path.chunks(GHOST_TICKS).filter_map(<[Place]>::last).map(|place| place.rounded(10.0));
        let ghost = std::iter::once(course.start).chain(on_the_way).collect();

        path.insert(0, course.start);
        path.dedup();
        let bytes: Vec<u8> = path.iter().flat_map(|place| [place.x, place.y]).flat_map(f64::to_le_bytes).collect();
        Ok(Verdict { ticks: self.ticks, path_hash: hash(&bytes), ghost })
    }
}

/// Where each of a log's steps ends, up to the one that reaches the last flag, if that is within `most_ticks`.
pub(super) fn follow(course: &Course, ground: &Ground, log: &WalkLog, most_ticks: u32) -> Result<Vec<Place>, Refusal> {
    let impossible = |reason: &str| Refusal::ImpossibleRun(reason.into());
    if log.start() != course.start.position(ground.world()) {
        return Err(impossible("these inputs do not begin at the course's start"));
    }
    // This refuses a log of another island.
    let mut walker = log.walker(ground).map_err(|error| impossible(&error.to_string()))?;
    let (mut path, mut reached) = (Vec::new(), 0);
    for stride in log.strides().take(most_ticks as usize) {
        walker.step(stride);
        let place = Place::of(ground.world(), walker.position());
        path.push(place);
        reached += usize::from(place.is_within(course.radius, course.flags[reached]));
        if reached == course.flags.len() {
            return Ok(path);
        }
    }
    Err(impossible(&format!("these inputs do not reach flag {} in {most_ticks} ticks", reached + 1)))
}
