//! The reference formulas that raise, flatten, grade and dig the ground, and the tables that they read.
//!
//! `shaders/edit/` mirrors them file for file, and a change is made in both.

pub mod copies;
pub mod digs;
pub mod piece;
pub mod shaping;
pub mod table;
