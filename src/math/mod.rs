//! The integer arithmetic and the hashes that every result is built from. `shaders/math/` is its twin.

pub(crate) mod fixed;
pub(crate) mod hash;
pub(crate) mod lane;
