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

#[cfg(not(target_arch = "wasm32"))]
pub use isoterra_formats::{
    Export, Format, ObjectFormat, TILESET_FILE, tileset_of, tileset_png, write_objects, write_rivers,
};
pub use isoterra_formats::{ExportError, encode_png};
