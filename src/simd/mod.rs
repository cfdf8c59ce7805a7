//! The fast twins of the generator and of drainage, on SIMD vectors and on one thread.

mod basins;
mod coast;
pub(crate) mod ground;
mod gully;
mod landform;
mod lattice;
pub(crate) mod noise;
pub(crate) mod octaves;
pub(crate) mod point;
pub(crate) mod prefetch;
mod router;
pub(crate) mod rows;
mod strip;
pub(crate) mod survey;
mod sweep;
pub(crate) mod twin;
pub(crate) mod vector;
pub(crate) mod width;
