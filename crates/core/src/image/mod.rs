//! Images: grids of integers that a recipe reads as heights or as masks. `docs/images.md` defines them.
//!
//! A file is decoded once, elsewhere. From then on a world needs neither a decoder nor a float.

mod blur;
mod contour;
mod error;
mod georeference;
mod grid;
pub(crate) mod packing;
pub mod plane;
pub mod voids;

pub use blur::box_blur;
pub use contour::distances;
pub use error::ImageError;
pub use georeference::Georeference;
pub use grid::{Header, Image, Unit};
pub use packing::Packed;
