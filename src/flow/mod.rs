//! Drainage and erosion over a whole grid of heights: the definitions, and the reference.
//!
//! Each result is defined by mathematics (a minimum, a sum, a spanning tree under a total order)
//! and not by an algorithm. So `src/simd/` can work serially and `shaders/flow/` in parallel, and
//! both get the reference's bits.

pub(crate) mod erosion;
pub(crate) mod method;
pub(crate) mod receiver;
pub(crate) mod reference;
pub(crate) mod routes;
pub(crate) mod sets;
pub(crate) mod shape;
pub(crate) mod stencil;
