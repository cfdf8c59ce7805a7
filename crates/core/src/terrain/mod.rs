//! The reference formulas of the terrain: integer code with no text, dates or I/O.
//!
//! `shaders/terrain/` mirrors them file for file, and a change is made in both.

pub mod coast;
pub mod config;
pub mod gully;
pub mod height;
pub mod landform;
pub mod lattice;
pub mod noise;
pub mod scale;
pub mod setup;
pub mod site;
#[cfg(test)]
mod tests;
