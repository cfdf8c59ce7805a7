//! The daily race's rules: how a course is set, and how a run is judged.

mod course;
mod judge;
mod planner;
mod routes;
#[cfg(test)]
mod tests;

pub use course::Course;
pub use judge::{Claim, GHOST_TICKS, RUN_LIFE, Verdict};
pub use planner::plan;
