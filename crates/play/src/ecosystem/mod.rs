//! The simulation of a living island: weather, soil, streams, plants and fire on a grid, a tick at a time.
//!
//! [`rules`] is the whole of a tick, and `shaders/ecosystem/` is its WGSL port. The game on top of it is [`life`](crate::life).

pub mod care;
pub mod cell;
pub mod census;
pub mod clouds;
mod forecast;
pub mod habitat;
pub mod layout;
pub mod parcel;
pub mod rules;
pub mod sky;
pub mod state;
pub mod stored;
mod sweep;
#[cfg(test)]
mod tests;
pub mod trial;
pub mod weather;
