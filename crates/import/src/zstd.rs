//! A TIFF's chunk that is compressed with ZSTD. The `tiff` crate reads those only through a C library, which neither the
//! page nor a cross build has.

use std::io::Read;

use ruzstd::decoding::StreamingDecoder;
use tiff::{decoder::DecodingResult, tags::ByteOrder};

use crate::ImportError;

const DIFFERENCES: u16 = 2;
const BYTE_PLANES: u16 = 3;

/// The tags that say how a chunk's bytes become numbers.
pub struct Layout {
    pub width: usize,
    pub bits: u16,
    /// 1 is unsigned, 2 signed and 3 floating-point.
    pub format: u16,
    pub predictor: u16,
    pub order: ByteOrder,
}

impl Layout {
    fn number(&self, word: u64) -> f32 {
        match (self.format, self.bits) {
            (3, 64) => f64::from_bits(word) as f32,
            (3, 32) => f32::from_bits(word as u32),
            (3, _) => exr::prelude::f16::from_bits(word as u16).to_f32(),
            (2, bits) => ((word << (64 - bits)).cast_signed() >> (64 - bits)) as f32,
            (_, bits) => (word << (64 - bits) >> (64 - bits)) as f32,
        }
    }

    /// The first rows of the chunk at which a reader stands.
    pub fn read(&self, reader: impl Read, rows: usize) -> Result<DecodingResult, ImportError> {
        let mut decoder = StreamingDecoder::new(reader).map_err(|error| ImportError::damaged("TIFF", error))?;
        let (width, size) = (self.width, usize::from(self.bits / 8));
        let (mut bytes, mut values) = (vec![0_u8; width * size], Vec::new());
        for _ in 0..rows {
            decoder.read_exact(&mut bytes).map_err(|error| ImportError::damaged("TIFF", error))?;
            if self.predictor == BYTE_PLANES {
                (1..bytes.len()).for_each(|index| bytes[index] = bytes[index].wrapping_add(bytes[index - 1]));
            }
            // Where a sample's bytes are, from the highest.
            let place = |column: usize, rank: usize| match self.order {
                _ if self.predictor == BYTE_PLANES => rank * width + column,
                ByteOrder::BigEndian => column * size + rank,
                ByteOrder::LittleEndian => column * size + size - 1 - rank,
            };
            let mut last = 0_u64;
            values.extend((0..width).map(|column| {
                let word = (0..size).fold(0, |word, rank| word << 8 | u64::from(bytes[place(column, rank)]));
                last = if self.predictor == DIFFERENCES { last.wrapping_add(word) } else { word };
                self.number(last)
            }));
        }
        Ok(DecodingResult::F32(values))
    }
}
