//! The rows that a writer reads, one at a time.

use std::io;

use super::ExportError;

/// A layer's rows, north first.
pub(super) trait Rows {
    /// The next row. There is one for every row of the grid.
    fn next_row(&mut self) -> Result<&[u8], ExportError>;
}

impl Rows for std::slice::ChunksExact<'_, u8> {
    fn next_row(&mut self) -> Result<&[u8], ExportError> {
        self.next().ok_or_else(|| io::Error::from(io::ErrorKind::UnexpectedEof).into())
    }
}

/// A row of the `samples` layer as heights in metres. At the default extent a float holds them exactly.
#[cfg(not(target_arch = "wasm32"))]
pub(super) fn metres<'a>(world: &'a crate::World, row: &'a [u8]) -> impl Iterator<Item = f32> + 'a {
    bytemuck::cast_slice::<_, crate::Sample>(row).iter().map(|sample| world.metres(sample.height()) as f32)
}
