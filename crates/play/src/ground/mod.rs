//! The ground that a game collides with: a surface of triangles, rays against it, and a person on foot.
//!
//! Every answer is worked out in integers. Floats appear only where a caller gives a spacing in metres.

mod cache;
mod cell;
mod range;
mod ray;
pub mod spacing;
mod square;
pub mod surface;
mod tile;

pub use surface::Ground;
