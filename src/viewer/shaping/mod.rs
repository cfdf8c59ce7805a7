//! Shaping the ground in the viewer: the brushes, a stroke of one, and the edits that are kept for each seed.

pub(crate) mod brush;
pub(crate) mod drafts;
mod model;
mod state;
pub(crate) mod stroke;
