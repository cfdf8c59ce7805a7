//! `Decoded`: a file's numbers, and what it says of them.

use isoterra_core::Image;

use crate::{ImportError, place::Place};

/// What a file's numbers stand for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    /// Metres are a number times `scale`, plus `offset`.
    Metres { scale: f64, offset: f64 },
    /// Greys, from 0 to this.
    Grey(u16),
    /// Floats, which are greys if all are from 0 to 1, and else metres.
    Unstated,
}

impl Meaning {
    pub const METRES: Self = Self::Metres { scale: 1.0, offset: 0.0 };
}

#[derive(Debug)]
pub struct Decoded {
    /// Such as "a 16-bit PNG".
    pub format: String,
    pub columns: usize,
    pub rows: usize,
    /// Rows from the north, with NaN for a void.
    pub values: Vec<f32>,
    pub meaning: Meaning,
    pub place: Option<Place>,
    /// Whether this program wrote it, so that nothing in it is a void or a flat sea.
    pub is_own: bool,
    /// The ends of the 16-bit scale that it was written with, in metres.
    pub scale: Option<[f64; 2]>,
}

fn reserve<T>(count: usize) -> Result<Vec<T>, ImportError> {
    let (mut items, mebibytes) = (Vec::new(), (count * size_of::<T>()) >> 20);
    let refusal = |_| ImportError::unusable(format_args!("there is no memory for the {mebibytes} MiB that it needs"));
    items.try_reserve_exact(count).map_err(refusal)?;
    Ok(items)
}

/// Refuses a piece that a decoder would allocate whole, if its packed bytes are too few for it or memory has no room.
pub fn check_piece(packed: u64, unpacked: usize) -> Result<(), ImportError> {
    /// Neither Deflate nor LZW packs bytes more tightly.
    const BEST_RATIO: u64 = 4096;
    if unpacked as u64 / BEST_RATIO > packed {
        Err(ImportError::CutShort)
    } else {
        reserve::<u8>(unpacked).map(|room| drop(std::hint::black_box(room)))
    }
}

impl Decoded {
    /// One with no values yet. Its memory is only reserved, so a header that lies costs none.
    pub fn new(format: impl Into<String>, [columns, rows]: [u64; 2], meaning: Meaning) -> Result<Self, ImportError> {
        let values = reserve(Image::check_size(columns, rows)?)?;
        let (columns, rows) = (columns as usize, rows as usize);
        Ok(Self { format: format.into(), columns, rows, values, meaning, place: None, is_own: false, scale: None })
    }

    pub fn count(&self) -> usize {
        self.columns * self.rows
    }

    /// Reverses the order of the rows.
    pub fn flip_rows(&mut self) {
        self.values.reverse();
        self.flip_columns();
    }

    pub fn flip_columns(&mut self) {
        self.values.chunks_mut(self.columns).for_each(<[f32]>::reverse);
    }
}
