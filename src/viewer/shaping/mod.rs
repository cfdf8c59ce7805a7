//! Shaping the ground in the viewer: the brushes, and a stroke of one.

pub(crate) mod brush;
mod model;
pub(crate) mod stroke;
