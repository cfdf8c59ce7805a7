//! The reference formulas of what lies on the ground: climate, biomes, cover, the map's colours and objects.
//!
//! `shaders/surface/` mirrors them file for file, and a change is made in both.

pub mod biome;
pub mod climate;
pub mod cover;
pub mod scatter;
pub mod shade;
