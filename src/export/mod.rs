//! Writes layers as heightmaps, images, meshes and tile maps, rivers as GeoJSON, and objects as CSV or GeoJSON.
//!
//! Heightmaps, images and meshes stream in bounded memory. On wasm there is only [`encode_png`].
//!
//! ```
//! use isoterra::{Backend, Cpu, Grid, Layer, World, export::{Export, Format}};
//!
//! let export = Export::new(&World::default(), &Grid::island(65, 65)?, Layer::Height, Format::R16)?;
//! let mut file = std::io::Cursor::new(Vec::new());
//! export.write(&Backend::Cpu(Cpu::new()), &mut file, |_rows| true)?;
//! assert_eq!(file.into_inner().len(), 65 * 65 * 2);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "cli")]
pub(crate) mod choices;
#[cfg(not(target_arch = "wasm32"))]
mod colour;
#[cfg(feature = "cli")]
pub(crate) mod engine;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod exr;
#[cfg(not(target_arch = "wasm32"))]
mod file;
#[cfg(feature = "cli")]
pub(crate) mod framing;
#[cfg(not(target_arch = "wasm32"))]
mod geojson;
#[cfg(not(target_arch = "wasm32"))]
mod geotiff;
#[cfg(not(target_arch = "wasm32"))]
mod glb;
#[cfg(feature = "cli")]
mod instructions;
#[cfg(feature = "cli")]
pub(crate) mod level;
#[cfg(feature = "viewer")]
pub(crate) mod metadata;
#[cfg(not(target_arch = "wasm32"))]
mod objects;
#[cfg(all(feature = "viewer", not(target_arch = "wasm32")))]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod pending;
#[cfg(feature = "cli")]
pub(crate) mod plan;
pub(crate) mod png;
#[cfg(not(target_arch = "wasm32"))]
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
pub(crate) mod range;
mod rows;
#[cfg(not(target_arch = "wasm32"))]
mod streamed;
#[cfg(not(target_arch = "wasm32"))]
mod tiled;
#[cfg(feature = "cli")]
pub(crate) mod tiling;

pub use error::ExportError;
#[cfg(not(target_arch = "wasm32"))]
pub use file::{Export, Format};
#[cfg(not(target_arch = "wasm32"))]
pub use geojson::write_rivers;
#[cfg(not(target_arch = "wasm32"))]
pub use objects::{ObjectFormat, write_objects};
pub use png::encode_png;
#[cfg(not(target_arch = "wasm32"))]
pub use tiled::{TILESET_FILE, tileset_of, tileset_png};
