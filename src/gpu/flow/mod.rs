//! Drainage and erosion with compute shaders. The grid stays on the GPU from step to step.

mod check;
mod drainage;
mod erosion;
pub(crate) mod kernels;
pub(super) mod script;
pub(crate) mod worker;
