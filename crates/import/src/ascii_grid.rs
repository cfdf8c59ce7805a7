//! ESRI's ASCII grid: a few keys with their values, and then every sample as text.

use std::{io::BufRead, path::Path};

use isoterra_core::image::Georeference;

use crate::{
    ImportError, Source,
    decoded::{Decoded, Meaning},
    place::{in_degrees, of_projection},
};

const LONGEST_WORD: usize = 400;
const KEYS: [&str; 10] =
    ["ncols", "nrows", "xllcorner", "yllcorner", "xllcenter", "yllcenter", "cellsize", "dx", "dy", "nodata_value"];
/// With no `.prj`, cells that are smaller than this are in degrees, if their place could be.
const LARGEST_DEGREES: f64 = 0.02;
const LONGEST_PROJECTION: usize = 8000;

struct Words<R> {
    reader: R,
    word: Vec<u8>,
}

impl<R: BufRead> Words<R> {
    /// The next run of bytes between spaces. It is empty at the end.
    fn next(&mut self) -> Result<&[u8], ImportError> {
        self.word.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let start = if self.word.is_empty() {
                buffer.iter().take_while(|byte| byte.is_ascii_whitespace()).count()
            } else {
                0
            };
            let end = start + buffer[start..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
            // Where a locale has decimal commas, some tools write them.
            self.word.extend(
                buffer[start..end].iter().take(LONGEST_WORD).map(|byte| if *byte == b',' { b'.' } else { *byte }),
            );
            let is_whole = end < buffer.len() || buffer.is_empty() || self.word.len() >= LONGEST_WORD;
            self.reader.consume(end);
            if is_whole {
                return Ok(self.word.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&self.word));
            }
        }
    }
}

fn number(word: &[u8], place: impl FnOnce() -> String) -> Result<f64, ImportError> {
    str::from_utf8(word).ok().and_then(|text| text.parse().ok()).ok_or_else(|| match word {
        [] => ImportError::CutShort,
        _ => ImportError::unusable(format_args!(
            "{} is \"{}\", which is not a number",
            place(),
            word[..word.len().min(24)].escape_ascii()
        )),
    })
}

pub fn decode(source: Source<'_, impl BufRead>) -> Result<Decoded, ImportError> {
    let (mut words, mut header) = (Words { reader: source.reader, word: Vec::new() }, [None; KEYS.len()]);
    while let Some(key) =
        words.next().map(|word| KEYS.iter().position(|key| word.eq_ignore_ascii_case(key.as_bytes())))?
    {
        header[key] = Some(number(words.next()?, || format!("its {}", KEYS[key]))?);
    }
    let [columns, rows, west_edge, south_edge, west, south, cell, across, down, no_data] = header;
    let ([Some(columns), Some(rows), Some(across), Some(down)], true) =
        ([columns, rows, across.or(cell), down.or(cell)], !words.word.is_empty())
    else {
        return Err(ImportError::unusable(
            "it is cut short, or is no ASCII grid: one is UTF-8 text with ncols, nrows, cellsize and then its samples",
        ));
    };
    let mut decoded = Decoded::new("an ESRI ASCII grid", [columns as u64, rows as u64], Meaning::METRES)?;
    let mut word = &words.word[..];
    for index in 0..decoded.count() {
        let value =
            number(word, || format!("column {} of row {}", index % decoded.columns, index / decoded.columns))? as f32;
        decoded.values.push(if Some(value) == no_data.map(|value| value as f32) { f32::NAN } else { value });
        word = words.next()?;
    }
    if word.first().is_some_and(|first| first.is_ascii_digit() || *first == b'-') {
        return Err(ImportError::unusable("it has more samples than its ncols and nrows say"));
    }

    let (west, south) = (
        west.unwrap_or(west_edge.unwrap_or(0.0) + across / 2.0),
        south.unwrap_or(south_edge.unwrap_or(0.0) + down / 2.0),
    );
    let north = south + down * (decoded.rows - 1) as f64;
    let projection = (source.beside)(&Path::new(source.name).with_extension("prj").to_string_lossy());
    let system = match projection.as_deref().map(|text| text.trim_start_matches('\u{feff}').trim()) {
        Some(text) if text.starts_with("PROJCS") && text.len() < LONGEST_PROJECTION => of_projection(text),
        Some(text) if text.starts_with("GEOG") => in_degrees(),
        _ if across.max(down) < LARGEST_DEGREES && west.abs() <= 360.0 && north.abs().max(south.abs()) <= 90.0 => {
            in_degrees()
        }
        _ => Georeference::default(),
    };
    decoded.locate(Georeference { first: [west, north], step: [across, -down], ..system })?;
    Ok(decoded)
}
