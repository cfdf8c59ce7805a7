//! PNG: 16-bit grey for heights, and 8-bit grey, RGB or RGBA for the rest.

use std::io::{self, Write};

use isoterra_core::{Layer, Raster};
use png::{BitDepth, ColorType};

use crate::{ExportError, rows::Rows};

/// Past this many pixels, speed matters more than the file's size.
const LARGE: u64 = 1 << 22;

/// How a row's bytes become pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pixels {
    Grey16,
    Grey8,
    /// RGBA without its alpha.
    Rgb,
    Rgba,
}

impl Pixels {
    pub fn of(layer: Layer) -> Result<Self, ExportError> {
        match layer {
            Layer::Height | Layer::Fbm | Layer::Water => Ok(Self::Grey16),
            layer if layer.bytes_per_sample() == 1 => Ok(Self::Grey8),
            Layer::Map | Layer::Normal => Ok(Self::Rgb),
            Layer::Splat | Layer::Paint => Ok(Self::Rgba),
            other => Err(ExportError::Unsuitable(format!("a PNG cannot hold the {} layer", other.name()))),
        }
    }
}

pub(super) fn write(
    out: impl Write,
    (width, height): (u32, u32),
    pixels: Pixels,
    rows: &mut dyn Rows,
) -> Result<(), ExportError> {
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(match pixels {
        Pixels::Rgb => ColorType::Rgb,
        Pixels::Rgba => ColorType::Rgba,
        Pixels::Grey16 | Pixels::Grey8 => ColorType::Grayscale,
    });
    encoder.set_depth(if pixels == Pixels::Grey16 { BitDepth::Sixteen } else { BitDepth::Eight });
    if u64::from(width) * u64::from(height) > LARGE {
        encoder.set_compression(png::Compression::Fast);
    }
    let mut writer = encoder.write_header().map_err(io::Error::from)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(io::Error::from)?;
    let mut line = Vec::new();
    for _ in 0..height {
        let row = rows.next_row()?;
        line.clear();
        match pixels {
            Pixels::Grey16 => line.extend(row.as_chunks().0.iter().flat_map(|&[low, high]| [high, low])),
            Pixels::Rgb => line.extend(row.as_chunks().0.iter().flat_map(|&[red, green, blue, _]| [red, green, blue])),
            Pixels::Grey8 | Pixels::Rgba => line.extend_from_slice(row),
        }
        stream.write_all(&line)?;
    }
    stream.finish().map_err(io::Error::from)?;
    writer.finish().map_err(io::Error::from)?;
    Ok(())
}

/// A PNG of tightly packed rows in memory.
pub fn encode(size: (u32, u32), pixels: Pixels, bytes: &[u8]) -> Result<Vec<u8>, ExportError> {
    let mut file = Vec::new();
    write(&mut file, size, pixels, &mut bytes.chunks_exact(bytes.len() / size.1 as usize))?;
    Ok(file)
}

/// A PNG of a raster that is already filled.
pub fn encode_png(raster: &Raster) -> Result<Vec<u8>, ExportError> {
    encode((raster.grid().width(), raster.grid().height()), Pixels::of(raster.layer())?, raster.bytes())
}
