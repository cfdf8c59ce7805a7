//! What can go wrong with an export.

use std::io;

use isoterra_backend::FillError;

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
