//! Files that are only samples: SRTM's `.hgt`, and `.r16`, `.raw` and `.r32`.

use std::io::BufRead;

use isoterra_core::image::Georeference;

use crate::{
    ImportError, Source,
    decoded::{Decoded, Meaning},
    own_export::OwnExport,
    place::in_degrees,
};

/// The columns and the rows of each kind of SRTM tile.
const SRTM_SIZES: [[u64; 2]; 3] = [[1201, 1201], [3601, 3601], [1801, 3601]];

fn fill<const SIZE: usize>(
    decoded: &mut Decoded,
    mut reader: impl BufRead,
    number: fn([u8; SIZE]) -> f32,
) -> Result<(), ImportError> {
    let mut row = vec![0; SIZE * decoded.columns];
    for _ in 0..decoded.rows {
        reader.read_exact(&mut row)?;
        decoded.values.extend(row.as_chunks().0.iter().copied().map(number));
    }
    Ok(())
}

/// The longitude and the latitude of the south-west corner, from a name with a part such as `N42E001`.
fn corner_in(name: &str) -> Option<[f64; 2]> {
    let degrees = |part: &[u8], signs: &[u8; 2]| {
        let sign = [1.0, -1.0][signs.iter().position(|sign| sign.eq_ignore_ascii_case(&part[0]))?];
        Some(sign * f64::from(str::from_utf8(&part[1..]).ok()?.parse::<u8>().ok()?))
    };
    name.as_bytes().windows(7).find_map(|part| Some([degrees(&part[3..], b"EW")?, degrees(&part[..3], b"NS")?]))
}

pub fn srtm(source: Source<'_, impl BufRead>) -> Result<Decoded, ImportError> {
    let size = SRTM_SIZES.into_iter().find(|[columns, rows]| 2 * columns * rows == source.bytes).ok_or_else(|| {
        ImportError::unusable(format_args!(
            "it is cut short, or is no SRTM tile: it has {} bytes, and a tile has 2,884,802 or 25,934,402",
            source.bytes
        ))
    })?;
    let [west, south] = corner_in(source.name).ok_or_else(|| {
        ImportError::unusable(
            "only its name can say where an SRTM tile is, and so how wide: give it back its own, such as N42E001.hgt",
        )
    })?;
    let mut decoded = Decoded::new("an SRTM tile", size, Meaning::METRES)?;
    fill(&mut decoded, source.reader, |bytes| {
        Some(i16::from_be_bytes(bytes)).filter(|it| *it > i16::MIN).map_or(f32::NAN, f32::from)
    })?;
    let step = [1.0 / (size[0] - 1) as f64, -1.0 / (size[1] - 1) as f64];
    decoded.locate(Georeference { first: [west, south + 1.0], step, ..in_degrees() })?;
    Ok(decoded)
}

/// The side of the square that a file's samples of some size make.
fn square(bytes: u64, size: u64) -> Result<[u64; 2], ImportError> {
    let side = (bytes / size).isqrt();
    (side * side * size == bytes).then_some([side; 2]).ok_or_else(|| {
        ImportError::unusable(format_args!(
            "it is cut short, or is not square: its {bytes} bytes are no square of {}-bit samples",
            8 * size
        ))
    })
}

/// Unsigned 16-bit samples. They are little-endian, unless the other order makes far smoother ground.
pub fn words(source: Source<'_, impl BufRead>, own: Option<&OwnExport>) -> Result<Decoded, ImportError> {
    let size = own.map_or_else(|| square(source.bytes, 2), |own| Ok(own.size.map(u64::from)))?;
    let mut decoded = Decoded::new("a raw file of 16-bit samples", size, Meaning::Grey(u16::MAX))?;
    fill(&mut decoded, source.reader, |bytes| u16::from_le_bytes(bytes).into())?;
    let roughness = |order: fn(u16) -> u16| {
        let rises = decoded
            .values
            .windows(2)
            .step_by(1 + decoded.count() / 100_000)
            .map(|pair| order(pair[0] as u16).abs_diff(order(pair[1] as u16)));
        rises.map(u64::from).sum::<u64>()
    };
    // Bytes that were widened by a shift would seem smoother too, but then the lower of each pair is 0.
    let is_widened = decoded.values.iter().all(|value| (*value as u16).is_multiple_of(256));
    if own.is_none() && !is_widened && 8 * roughness(u16::swap_bytes) < roughness(|word| word) {
        decoded.values.iter_mut().for_each(|value| *value = (*value as u16).swap_bytes().into());
        decoded.format += " that are big-endian";
    }
    Ok(decoded)
}

pub fn floats(source: Source<'_, impl BufRead>) -> Result<Decoded, ImportError> {
    let mut decoded = Decoded::new("a raw file of floats", square(source.bytes, 4)?, Meaning::Unstated)?;
    fill(&mut decoded, source.reader, f32::from_le_bytes)?;
    Ok(decoded)
}
