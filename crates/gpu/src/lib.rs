//! The GPU backend: devices, jobs, the kernels, and the check that they give the reference's bits.
//!
//! This is a part of the `isoterra` crate, which re-exports [`Gpu`], [`Filler`] and [`GpuError`]. Nothing else here is promised.

pub mod adapters;
pub mod bands;
pub mod contest;
pub mod context;
mod device;
pub mod drainage;
mod ecosystem;
mod error;
mod filler;
pub mod job;
pub mod kernels;
pub mod meter;
pub mod once;
pub mod panics;
pub mod readback;
mod recent;
mod records;
pub mod sampling;
pub mod scatter;
mod scopes;
mod scratch;
mod self_check;
pub mod setup;
pub mod sources;
pub mod submit;
mod tables;

pub use device::Gpu;
pub use error::GpuError;
pub use filler::Filler;
