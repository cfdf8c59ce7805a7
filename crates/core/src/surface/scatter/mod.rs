//! The reference formulas of the scatter: where things stand, and what stands there.
//!
//! `shaders/surface/scatter/` mirrors them file for file, and a change is made in both.

pub mod choice;
pub mod folded;
pub mod kind;
pub mod lattice;
