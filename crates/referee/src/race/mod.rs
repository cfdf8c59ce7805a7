//! The daily race's rules: how a course is set, and how a run is judged.

mod barriers;
mod course;
mod judge;
mod planner;
#[cfg(test)]
mod tests;

pub use barriers::Barriers;
pub use course::Course;
pub use judge::{Claim, GHOST_TICKS, RUN_LIFE, Verdict};
pub use planner::plan;
