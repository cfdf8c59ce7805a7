//! The fast twins of the generator and of drainage, on SIMD vectors and on one thread.

mod basins;
mod coast;
pub(crate) mod noise;
mod router;
pub(crate) mod strip;
pub(crate) mod survey;
mod sweep;
pub(crate) mod twin;
pub(crate) mod vector;
