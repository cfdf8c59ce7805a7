//! An image's samples as they are stored: differences, split into planes of bytes, and deflated.

use crc::{CRC_32_ISO_HDLC, Crc};
use miniz_oxide::{
    DataFormat, MZFlush,
    deflate::core::{CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params},
    inflate::stream::{InflateState, inflate},
};

use super::{Header, plane::Plane};

/// ZIP's checksum.
pub(crate) static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Some bytes as a ZIP file holds them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Packed {
    pub deflated: Vec<u8>,
    /// The CRC-32 of the bytes.
    pub crc: u32,
}

impl Header {
    /// The bytes of one sample: as few as hold the steps from the lowest to the highest.
    fn depth(&self) -> usize {
        ((self.highest.abs_diff(self.lowest) / self.step.max(1)).max(1).ilog2() / 8 + 1) as usize
    }

    /// How many bytes the samples take before they are deflated.
    pub(crate) fn stored_bytes(&self) -> usize {
        self.depth() * self.columns as usize * self.rows as usize
    }
}

impl Packed {
    /// Each row is the lowest byte of each of its differences, and then each higher byte. A difference is from the
    /// sample that the west, north and north-west neighbours would put on their plane, with its sign as its lowest bit.
    pub(super) fn of(header: &Header, plane: &Plane) -> Self {
        let (columns, depth, spare) = (plane.columns, header.depth(), 32 - 8 * header.depth() as u32);
        let mut compressor = Box::new(CompressorOxide::new(create_comp_flags_from_zip_params(1, 0, 0)));
        let (mut deflated, mut crc) = (Vec::new(), CRC.digest());
        let (mut north, mut bytes) = (vec![0_i32; columns], vec![0; depth * columns]);
        for (index, row) in plane.samples.chunks(columns).enumerate() {
            let mut west = 0;
            for (column, (sample, north)) in row.iter().zip(&mut north).enumerate() {
                let count = (sample.abs_diff(header.lowest) / header.step) as i32;
                let rise = count - std::mem::replace(north, count);
                let difference = ((rise - std::mem::replace(&mut west, rise)) << spare) >> spare;
                let folded = ((difference << 1) ^ (difference >> 31)).to_le_bytes();
                (0..depth).for_each(|byte| bytes[byte * columns + column] = folded[byte]);
            }
            crc.update(&bytes);
            let flush = if index + 1 == plane.rows { TDEFLFlush::Finish } else { TDEFLFlush::None };
            compress_to_output(&mut compressor, &bytes, flush, |output| {
                deflated.extend_from_slice(output);
                true
            });
        }
        Self { deflated, crc: crc.finalize() }
    }

    /// The samples of some stored bytes, unless there are too few. A tool that has zipped them again may not have deflated them.
    pub(super) fn unpack(header: &Header, (mut input, is_deflated): (&[u8], bool)) -> Option<Plane> {
        let (columns, rows, depth) = (header.columns as usize, header.rows as usize, header.depth());
        let mut state = InflateState::new_boxed(DataFormat::Raw);
        let (mut north, mut bytes, mut samples) = (vec![0_u32; columns], vec![0; depth * columns], Vec::new());
        samples.try_reserve_exact(columns * rows).ok()?;
        for _ in 0..rows {
            let mut filled = 0;
            if !is_deflated {
                filled = bytes.len();
                bytes.copy_from_slice(input.split_off(..filled)?);
            }
            while filled < bytes.len() {
                let result = inflate(&mut state, input, &mut bytes[filled..], MZFlush::None);
                result.status.ok().filter(|_| result.bytes_consumed + result.bytes_written > 0)?;
                (input, filled) = (&input[result.bytes_consumed..], filled + result.bytes_written);
            }
            let mut rise = 0_u32;
            samples.extend(north.iter_mut().enumerate().map(|(column, north)| {
                let folded =
                    (0..depth).fold(0, |word, byte| word | u32::from(bytes[byte * columns + column]) << (8 * byte));
                rise = rise.wrapping_add((folded >> 1) ^ (folded & 1).wrapping_neg());
                *north = north.wrapping_add(rise) & (u32::MAX >> (32 - 8 * depth));
                header.lowest.wrapping_add_unsigned(north.wrapping_mul(header.step))
            }));
        }
        Some(Plane { columns, rows, samples })
    }
}
