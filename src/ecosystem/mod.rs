//! The simulation of a living island: weather, soil, streams, plants and fire on a grid, a tick at a time.
//!
//! [`rules`] is the whole of a tick, and `shaders/ecosystem/` is its twin. The game on top of it is `src/life/`.

pub(crate) mod care;
pub(crate) mod cell;
pub(crate) mod census;
pub(crate) mod clouds;
pub(crate) mod habitat;
pub(crate) mod layout;
pub(crate) mod parcel;
pub(crate) mod rules;
pub(crate) mod sky;
pub(crate) mod state;
pub(crate) mod stored;
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod trial;
pub(crate) mod weather;
