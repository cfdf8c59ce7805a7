//! Where a mover can go, and the cheapest way there. `docs/routes.md` defines each result.
//!
//! It is all integer code, so every client of a lockstep game finds the same route.

mod cells;
mod ends;
mod fairness;
mod finding;
mod flow;
mod line;
mod mover;
mod parts;
mod passability;
mod search;
mod sites;
mod survey;

pub use fairness::{Fairness, Territory};
pub use flow::FlowField;
pub use line::{Follower, Route};
pub use mover::Mover;
pub use passability::Passability;
pub use sites::{Near, SiteSearch};
