//! Rivers, lakes and erosion.
//!
//! Water cannot be worked out one position at a time. So [`watershed`] routes it over the whole island
//! once, with [`drainage`], and writes the hydrology buffer, which [`sampling`] then reads at any position.

pub mod drainage;
pub mod sampling;
pub mod watershed;
