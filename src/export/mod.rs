//! Writes layers as heightmaps, images, meshes and tile maps.
//!
//! Heightmaps and images stream in bounded memory. On wasm there is only [`encode_png`].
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
pub(crate) mod engine;
#[cfg(not(target_arch = "wasm32"))]
mod exr;
#[cfg(not(target_arch = "wasm32"))]
mod file;
#[cfg(not(target_arch = "wasm32"))]
mod geotiff;
#[cfg(not(target_arch = "wasm32"))]
mod glb;
pub(crate) mod png;
#[cfg(not(target_arch = "wasm32"))]
mod tiled;

use std::io;

#[cfg(not(target_arch = "wasm32"))]
pub use file::{Export, Format};
pub use png::encode_png;
#[cfg(not(target_arch = "wasm32"))]
pub use tiled::{TILESET_FILE, tileset_png};

use crate::backend::FillError;

/// Why nothing, or not everything, was written.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The format cannot hold this layer or size. The text says what it can hold.
    #[error("{0}")]
    Unsuitable(String),
    /// The backend failed.
    #[error(transparent)]
    Fill(#[from] FillError),
    /// The writer failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The progress callback asked to stop.
    #[error("interrupted")]
    Cancelled,
}

/// A layer's rows, north first.
trait Rows {
    /// The next row. There is one for every row of the grid.
    fn next_row(&mut self) -> Result<&[u8], ExportError>;
}

impl Rows for std::slice::ChunksExact<'_, u8> {
    fn next_row(&mut self) -> Result<&[u8], ExportError> {
        self.next().ok_or_else(|| io::Error::from(io::ErrorKind::UnexpectedEof).into())
    }
}
