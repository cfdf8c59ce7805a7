//! The integer arithmetic and the hashes that every result is built from. `shaders/math/` is its WGSL port.

pub mod both;
pub mod digest;
pub mod fixed;
pub mod halves;
pub mod hash;
pub mod lane;
pub mod sorting;
