//! The GPU twin: devices, the kernels that fill grids, and the check that they give the reference's bits.

pub(crate) mod adapters;
pub(crate) mod context;
mod device;
pub(crate) mod drain;
mod ecosystem;
mod error;
pub(crate) mod filler;
pub(crate) mod flow;
pub(crate) mod job;
mod kernels;
pub(crate) mod panics;
mod records;
pub(crate) mod sampling;
pub(crate) mod scatter;
mod self_check;
pub(crate) mod setup;
mod tables;
#[cfg(test)]
pub(crate) mod tests;

pub use device::Gpu;
pub use error::GpuError;
