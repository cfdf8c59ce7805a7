//! The living island in the viewer: its clock, its visits to the save, and what the panels show of it.

pub(crate) mod board;
pub(crate) mod clock;
mod model;
pub(crate) mod session;
pub(crate) mod visit_job;
