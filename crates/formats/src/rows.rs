//! The rows that a writer reads, one at a time.

use std::io;

use crate::ExportError;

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
