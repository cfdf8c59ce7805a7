//! Symmetry and wrapping. Every position is folded into one sector of the world, its fundamental domain, before any stage
//! reads it, so the other sectors are exact copies. Near the sector's edges the ground is blended with what lies across them.

pub mod blend;
pub mod isometry;
pub mod sector;
pub mod wander;
