//! The fast versions of the generator and of drainage, on SIMD vectors and on one thread.

mod basins;
mod coast;
mod edits;
pub mod fill;
mod fold;
pub mod ground;
mod gully;
mod intrinsics;
mod landform;
mod lattice;
pub mod noise;
pub mod octaves;
pub mod point;
pub mod prefetch;
pub mod recipe;
mod router;
pub mod rows;
pub mod solver;
mod strip;
pub mod survey;
mod sweep;
pub mod vector;
pub mod width;
