//! Rows that come from a backend as they are read, and rows that are made from others.

use isoterra_backend::{Backend, Fill};
use isoterra_core::{Grid, Layer, World};

use crate::{ExportError, rows::Rows};

/// A layer's rows, of which one band is in memory at a time.
pub(super) struct Streamed {
    fill: Fill,
    /// Rows of the current band that are yet to be handed out.
    left: usize,
}

impl Streamed {
    pub fn new(backend: &Backend, world: &World, grid: &Grid, layer: Layer) -> Self {
        Self { fill: backend.bands(world, grid, layer), left: 0 }
    }
}

impl Rows for Streamed {
    fn next_row(&mut self) -> Result<&[u8], ExportError> {
        if self.left == 0 {
            let band = pollster::block_on(self.fill.next())?.expect("a writer reads no more rows than its grid has");
            self.left = band.grid().height() as usize;
        }
        let band = self.fill.band();
        let start = band.bytes().len() - self.left * band.row_bytes();
        self.left -= 1;
        Ok(&band.bytes()[start..][..band.row_bytes()])
    }
}

struct Made<F> {
    make: F,
    row: Vec<u8>,
}

impl<F: FnMut(&mut Vec<u8>) -> Result<(), ExportError>> Rows for Made<F> {
    fn next_row(&mut self) -> Result<&[u8], ExportError> {
        self.row.clear();
        (self.make)(&mut self.row)?;
        Ok(&self.row)
    }
}

/// Rows that `make` writes, one for each call.
pub(super) fn made(make: impl FnMut(&mut Vec<u8>) -> Result<(), ExportError>) -> impl Rows {
    Made { make, row: Vec::new() }
}

/// Rows with each sample of `FROM` bytes turned into one of `TO` bytes.
pub(super) fn converted<const FROM: usize, const TO: usize>(
    mut rows: impl Rows,
    mut convert: impl FnMut([u8; FROM]) -> [u8; TO],
) -> impl Rows {
    made(move |row| {
        row.extend(rows.next_row()?.as_chunks().0.iter().flat_map(|sample| convert(*sample)));
        Ok(())
    })
}

/// Rows that tell `progress` which is next, from 1, and end in an error when it returns false.
pub(super) struct Watched<'a, F> {
    rows: &'a mut dyn Rows,
    done: u32,
    progress: F,
}

impl<'a, F: FnMut(u32) -> bool> Watched<'a, F> {
    pub fn new(rows: &'a mut dyn Rows, progress: F) -> Self {
        Self { rows, done: 0, progress }
    }
}

impl<F: FnMut(u32) -> bool> Rows for Watched<'_, F> {
    fn next_row(&mut self) -> Result<&[u8], ExportError> {
        self.done += 1;
        if (self.progress)(self.done) { self.rows.next_row() } else { Err(ExportError::Cancelled) }
    }
}
