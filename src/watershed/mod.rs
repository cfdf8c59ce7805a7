//! Makes a world's water table, once: it erodes the ground, lays down sediment, and traces the rivers.
//!
//! The work on whole grids (heights, drainage and erosion) runs on any backend. What lies between
//! is serial work on a few thousand cells and points, and every backend shares this code for it.
//! It is integer code, like the rest.

mod bends;
mod branches;
pub(crate) mod course;
mod difference;
mod hollows;
pub(crate) mod lakes;
mod land;
mod network;
mod nodes;
pub(crate) mod plan;
pub(crate) mod plot;
pub(crate) mod prepare;
pub(crate) mod redrain;
mod rivers;
mod sediment;
mod straits;
pub(crate) mod worker;
