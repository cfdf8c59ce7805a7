//! Shaping the ground in the viewer: the brushes, and a stroke of one, and drawing on a sketch.

pub(crate) mod brush;
mod model;
pub(crate) mod sketch;
pub(crate) mod stroke;
