//! The reference formulas that raise, flatten and grade the ground, and the table that they read.
//!
//! `shaders/edit/` mirrors them file for file, and a change is made in both.

pub mod piece;
pub mod shaping;
pub mod table;
