//! A world, and the grids, layers and rasters in which it is sampled.

pub(crate) mod cover;
mod definition;
pub(crate) mod digest;
pub(crate) mod drainage;
pub(crate) mod edit;
mod editing;
pub(crate) mod file;
pub(crate) mod grid;
#[cfg(feature = "render")]
pub(crate) mod identity;
pub(crate) mod layer;
pub(crate) mod mesh;
pub(crate) mod objects;
pub(crate) mod plots;
pub(crate) mod raster;
pub(crate) mod reference;
pub(crate) mod scatter;
mod spawn;
pub(crate) mod stages;
pub(crate) mod trial;
pub(crate) mod units;
pub(crate) mod waters;
pub(crate) mod wgsl;

pub use definition::World;
