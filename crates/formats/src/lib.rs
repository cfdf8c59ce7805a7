//! Writes layers as heightmaps, images, meshes and tile maps, rivers as GeoJSON, and objects as CSV or GeoJSON.
//!
//! This is a part of the `isoterra` crate, whose `export` module has the names that are promised.

mod chart;
#[cfg(not(target_arch = "wasm32"))]
pub mod choices;
#[cfg(not(target_arch = "wasm32"))]
mod colour;
#[cfg(not(target_arch = "wasm32"))]
pub mod delivery;
#[cfg(not(target_arch = "wasm32"))]
pub mod drainage;
#[cfg(not(target_arch = "wasm32"))]
mod earlier;
#[cfg(not(target_arch = "wasm32"))]
pub mod engine;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod exr;
#[cfg(not(target_arch = "wasm32"))]
mod file;
#[cfg(not(target_arch = "wasm32"))]
pub mod framing;
#[cfg(not(target_arch = "wasm32"))]
mod geojson;
#[cfg(not(target_arch = "wasm32"))]
mod geotiff;
#[cfg(not(target_arch = "wasm32"))]
mod glb;
#[cfg(not(target_arch = "wasm32"))]
mod instructions;
#[cfg(not(target_arch = "wasm32"))]
pub mod level;
#[cfg(not(target_arch = "wasm32"))]
pub mod lock;
pub mod metadata;
#[cfg(not(target_arch = "wasm32"))]
mod names;
#[cfg(not(target_arch = "wasm32"))]
mod objects;
#[cfg(not(target_arch = "wasm32"))]
pub mod pending;
#[cfg(not(target_arch = "wasm32"))]
pub mod plan;
pub mod png;
#[cfg(not(target_arch = "wasm32"))]
pub mod range;
mod rows;
#[cfg(not(target_arch = "wasm32"))]
mod streamed;
#[cfg(not(target_arch = "wasm32"))]
mod tiled;
#[cfg(not(target_arch = "wasm32"))]
pub mod tiling;
#[cfg(not(target_arch = "wasm32"))]
mod triangles;

pub use error::ExportError;
#[cfg(not(target_arch = "wasm32"))]
pub use file::{Export, Format};
#[cfg(not(target_arch = "wasm32"))]
pub use geojson::write_rivers;
#[cfg(not(target_arch = "wasm32"))]
pub use objects::{ObjectFormat, check_object_regions, write_objects};
pub use png::encode_png;
#[cfg(not(target_arch = "wasm32"))]
pub use tiled::{TILESET_FILE, tileset_of, tileset_png};
