//! The reference formulas of the terrain: integer code with no text, dates or I/O.
//!
//! `shaders/generator/` mirrors them file for file, and a change is made in both.

pub(crate) mod biome;
pub(crate) mod climate;
pub(crate) mod coast;
pub(crate) mod cover;
pub(crate) mod gully;
pub(crate) mod landform;
pub(crate) mod lattice;
pub(crate) mod noise;
pub(crate) mod recipe;
pub(crate) mod setup;
pub(crate) mod shade;
pub(crate) mod site;
pub(crate) mod terrain;
#[cfg(test)]
mod tests;
