//! Draws an ecosystem over its world. Its state is one small texture that the shaders read, so no
//! tile of ground and no object is made again when it changes.

mod living;
pub mod map_look;
pub mod overlay;
mod sun;
pub(super) mod texels;
pub mod weather;

pub use living::Living;
