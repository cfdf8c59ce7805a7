//! The reference formulas that give a position its eroded ground, its river and its lake.
//!
//! They read a table that `watershed` makes once for a world. `shaders/water/sampling/` mirrors them
//! file for file, and a change is made in both.

pub mod channel;
pub mod ground;
pub mod hydrology;
pub mod map;
pub mod spline;
