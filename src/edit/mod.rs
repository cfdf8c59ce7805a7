//! The reference formulas that raise, flatten and grade the ground, and the table that they read.
//!
//! `shaders/edit/` mirrors them file for file, and a change is made in both.

pub(crate) mod piece;
pub(crate) mod shaping;
pub(crate) mod table;
