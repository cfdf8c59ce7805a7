//! A world, and the grids, layers and rasters in which it is sampled.

pub mod cache_key;
pub mod cost;
pub mod cover;
pub mod definition;
pub mod drainage;
pub mod edit;
pub mod edited;
mod editing;
pub mod file;
pub mod grid;
pub mod id;
pub mod lakes;
pub mod layer;
pub mod mesh;
pub mod objects;
mod own;
pub mod plots;
pub mod queries;
pub mod raster;
pub mod reference;
pub mod rivers;
pub mod scatter;
pub mod source;
mod spawn;
pub mod stages;
pub mod starts;
pub mod trial;
pub mod units;

pub use queries::World;
