//! Drainage and erosion with compute shaders. The grid stays on the GPU from step to step.

mod check;
mod erosion;
pub mod executor;
pub mod kernels;
pub mod routes;
pub mod script;
