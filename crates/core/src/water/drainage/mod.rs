//! Drainage and erosion over a whole grid of heights: the definitions, and the reference.
//!
//! Each result is defined by mathematics (a minimum, a sum, a spanning tree under a total order)
//! and not by an algorithm. So `simd` can work serially and `shaders/water/drainage/` in parallel, and
//! both get the reference's bits.

pub mod cell;
pub mod erosion;
pub mod receiver;
pub mod reference;
pub mod routes;
pub mod sets;
pub mod shape;
pub mod solver;
pub mod stencil;
