//! Makes a world's hydrology buffer, once: it erodes the ground, lays down sediment, and traces the rivers.
//!
//! The work on whole grids (heights, drainage and erosion) runs on any backend. What lies between
//! is serial work on a few thousand cells and points, and every backend shares this code for it.
//! It is integer code, like the rest.

mod bends;
mod branches;
pub mod course;
mod difference;
pub mod executor;
mod hollows;
pub mod lakes;
mod land;
mod network;
pub mod node_grid;
mod nodes;
pub mod prepare;
pub mod redrain;
mod rivers;
mod sector;
mod sediment;
pub mod settings;
mod sightings;
mod straits;
