//! The reference formulas that give a position its eroded ground, its river and its lake.
//!
//! They read a table that `src/watershed/` makes once for a world. `shaders/water/` mirrors them
//! file for file, and a change is made in both.

pub(crate) mod channel;
pub(crate) mod ground;
pub(crate) mod map;
pub(crate) mod spline;
pub(crate) mod table;
