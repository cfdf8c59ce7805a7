//! The memory that holds a filled grid.

use std::fmt;

use super::{
    grid::Grid,
    layer::Layer,
    units::{Position, Sample},
};
use crate::input::error::InputError;

/// A filled grid, or one band of it: rows from the north, with no padding.
#[derive(Clone, PartialEq, Eq)]
pub struct Raster {
    grid: Grid,
    layer: Layer,
    /// Words, so that the bytes can be seen as wider values.
    words: Vec<u32>,
}

impl Raster {
    /// Zeros, ready for [`Cpu::fill_into`](crate::Cpu::fill_into).
    ///
    /// # Panics
    /// If memory cannot hold it, which [`Raster::try_new`] returns as an error.
    pub fn new(grid: &Grid, layer: Layer) -> Self {
        Self::try_new(grid, layer).expect("a raster fits in memory")
    }

    /// Zeros, unless the system refuses the memory. The largest grids need [`Backend::bands`](isoterra_backend::Backend::bands).
    pub fn try_new(grid: &Grid, layer: Layer) -> Result<Self, InputError> {
        let bytes = layer.bytes_for(grid);
        // A slice holds at most `isize::MAX` bytes.
        let count = isize::try_from(bytes).ok().map(|bytes| bytes.unsigned_abs().div_ceil(4));
        let words = count.and_then(|count| bytemuck::try_zeroed_vec(count).ok());
        Ok(Self { grid: *grid, layer, words: words.ok_or(InputError::OutOfMemory { bytes })? })
    }

    /// Makes it stand for another grid, and keeps its memory if that is enough. Its values are stale until it is filled.
    ///
    /// # Panics
    /// Like [`Raster::new`].
    pub fn reuse_for(&mut self, grid: &Grid) {
        if self.layer.bytes_for(grid) > 4 * self.words.capacity() as u64 {
            *self = Self::new(grid, self.layer);
        }
        self.grid = *grid;
        self.words.resize(self.byte_count().div_ceil(4), 0);
    }

    fn byte_count(&self) -> usize {
        self.layer.bytes_for(&self.grid) as usize
    }

    #[doc(hidden)]
    pub fn row_bytes(&self) -> usize {
        self.grid.width() as usize * self.layer.bytes_per_sample()
    }

    /// The grid that says where its samples lie.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The layer that these samples belong to.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// The values as little-endian bytes.
    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.words)[..self.byte_count()]
    }

    #[doc(hidden)]
    pub fn bytes_mut(&mut self) -> &mut [u8] {
        let count = self.byte_count();
        &mut bytemuck::cast_slice_mut(&mut self.words)[..count]
    }

    /// The values, if the layer is [`Layer::Height`] or [`Layer::Fbm`].
    pub fn as_u16(&self) -> Option<&[u16]> {
        (self.layer.bytes_per_sample() == 2).then(|| bytemuck::cast_slice(self.bytes()))
    }

    /// The values, if the layer is [`Layer::Samples`].
    pub fn as_samples(&self) -> Option<&[Sample]> {
        (self.layer == Layer::Samples).then(|| bytemuck::cast_slice(self.bytes()))
    }

    /// Where `other`, a fill of the same grid and layer, differs from this one.
    ///
    /// # Panics
    /// If its grid or its layer is another.
    pub fn mismatches<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Mismatch> + 'a {
        assert!((self.grid, self.layer) == (other.grid, other.layer), "{self:?} and {other:?} hold different things");
        let (size, width) = (self.layer.bytes_per_sample(), self.grid.width() as usize);
        let number = |bytes: &[u8]| bytes.iter().rev().fold(0, |value, byte| value << 8 | u64::from(*byte));
        let pairs = self.bytes().chunks_exact(size).zip(other.bytes().chunks_exact(size));
        pairs.enumerate().filter(|(_, (a, b))| a != b).map(move |(index, (expected, actual))| Mismatch {
            layer: self.layer,
            position: self.grid.position((index % width) as u32, (index / width) as u32),
            expected: number(expected),
            actual: number(actual),
        })
    }
}

/// One sample on which two backends disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The layer that was filled.
    pub layer: Layer,
    /// Where the sample lies.
    pub position: Position,
    /// The reference's bytes, as a little-endian number.
    pub expected: u64,
    /// The other backend's bytes, in the same form.
    pub actual: u64,
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { layer, position: Position { x, y }, expected, actual } = self;
        write!(f, "{layer} at position ({x}, {y}) is {actual:#x}, and the reference has {expected:#x}")
    }
}

impl fmt::Debug for Raster {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Raster({}, {}x{})", self.layer, self.grid.width(), self.grid.height())
    }
}
