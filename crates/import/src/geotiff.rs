//! TIFF and GeoTIFF, a strip or a tile at a time.

use std::io::{BufRead, Seek};

use isoterra_core::image::Georeference;
use tiff::{
    TiffError,
    decoder::{ChunkType, Decoder, DecodingResult, Limits, ifd::Value},
    tags::Tag,
};

use crate::{
    ImportError, Source,
    decoded::{Decoded, Meaning, check_piece},
    place::{VERTICAL_UNIT, metres_in},
    zstd,
};

const GDAL_METADATA: Tag = Tag::Unknown(42_112);
const PALETTE: u16 = 3;
/// No compression, LZW, both codes of Deflate, and PackBits.
const COMPRESSIONS: [u16; 5] = [1, 5, 8, 32_946, 32_773];
const ZSTD: u16 = 50_000;
/// A tile may be larger than its image, but not by more than this many samples.
const LARGEST_TILE: u64 = 4096 * 4096;
const LONGEST_TAG: u64 = 1 << 24;

impl From<TiffError> for ImportError {
    fn from(error: TiffError) -> Self {
        match error {
            TiffError::IoError(error) if error.kind() == std::io::ErrorKind::UnexpectedEof => Self::CutShort,
            other => Self::damaged("TIFF", other),
        }
    }
}

/// The text of one of a band's properties in GDAL's XML.
fn property<'a>(xml: &'a str, role: &str) -> Option<&'a str> {
    Some(xml.split_once(&format!("role=\"{role}\">"))?.1.split('<').next()?.trim())
}

struct Tiff<R: BufRead + Seek>(Decoder<R>);

impl<R: BufRead + Seek> Tiff<R> {
    /// A tag's value, which is empty if it is missing or of another type.
    fn tag<T: Default>(&mut self, tag: Tag, convert: fn(Value) -> Result<T, TiffError>) -> Result<T, ImportError> {
        // The decoder would print to standard error before it refused such a tag.
        if self.0.image_ifd().find_entry(tag).is_some_and(|entry| entry.count() > LONGEST_TAG) {
            return Err(ImportError::damaged("TIFF", "a tag is absurdly long"));
        }
        Ok(self.0.find_tag(tag)?.and_then(|value| convert(value).ok()).unwrap_or_default())
    }

    fn georeference(&mut self) -> Result<Option<Georeference>, ImportError> {
        let mut found = Georeference {
            keys: self.tag(Tag::GeoKeyDirectoryTag, Value::into_u16_vec)?,
            doubles: self.tag(Tag::GeoDoubleParamsTag, Value::into_f64_vec)?,
            text: self.tag(Tag::GeoAsciiParamsTag, Value::into_string)?,
            ..Georeference::default()
        };
        let (scale, ties) = (
            self.tag(Tag::ModelPixelScaleTag, Value::into_f64_vec)?,
            self.tag(Tag::ModelTiepointTag, Value::into_f64_vec)?,
        );
        let corner;
        (corner, found.step) =
            match (&scale[..], &ties[..], &self.tag(Tag::ModelTransformationTag, Value::into_f64_vec)?[..]) {
                (&[across, down, ..], &[column, row, _, x, y, ..], _) => {
                    ([x - column * across, y + row * down], [across, -down])
                }
                (&[across, down, ..], ..) => ([0.0; 2], [across, -down]),
                (_, _, &[across, 0.0, _, x, 0.0, down, _, y, ..]) => ([x, y], [across, down]),
                ([], [], []) => return Ok(None),
                _ => {
                    return Err(ImportError::unusable(
                        "its rows do not run east: turn it north up with `gdalwarp in.tif out.tif`",
                    ));
                }
            };
        found.first = [0, 1].map(|axis| corner[axis] + found.inset() * found.step[axis]);
        Ok(Some(found))
    }

    /// Refuses what holds no single band of numbers, and gives the compression.
    fn check_kind(&mut self) -> Result<u16, ImportError> {
        let (bands, compression) =
            (self.tag(Tag::SamplesPerPixel, Value::into_u16)?, self.tag(Tag::Compression, Value::into_u16)?.max(1));
        let problem = if bands > 1 {
            format!(
                "it has {bands} bands, as a photograph has, and heights are one: pick it with `gdal_translate -b 1 in.tif out.tif`"
            )
        } else if self.tag(Tag::PhotometricInterpretation, Value::into_u16)? == PALETTE {
            "its values are colours of a palette, and not heights".into()
        } else if !COMPRESSIONS.contains(&compression) && compression != ZSTD {
            format!(
                "its compression ({compression}) is not LZW, Deflate, ZSTD or PackBits: convert it with `gdal_translate in.tif out.tif`"
            )
        } else {
            return Ok(compression);
        };
        Err(ImportError::Unusable(problem))
    }

    fn meaning(&mut self, georeference: Option<&Georeference>, bits: u16, format: u16) -> Result<Meaning, ImportError> {
        let xml = self.tag(GDAL_METADATA, Value::into_string)?;
        let number = |role| property(&xml, role).and_then(|text| text.parse::<f64>().ok());
        let is_in_feet = property(&xml, "unittype")
            .is_some_and(|unit| ["ft", "foot", "feet"].iter().any(|it| unit.to_ascii_lowercase().contains(it)));
        let unit = metres_in(georeference.and_then(|it| it.key(VERTICAL_UNIT)).or(is_in_feet.then_some(9002)));
        Ok(match (format, bits) {
            (1, 8 | 16) if georeference.is_none() && number("scale").is_none() => {
                Meaning::Grey(u16::MAX >> (16 - bits))
            }
            (3, _) if georeference.is_none() && number("scale").is_none() => Meaning::Unstated,
            _ => Meaning::Metres {
                scale: unit * number("scale").unwrap_or(1.0),
                offset: unit * number("offset").unwrap_or(0.0),
            },
        })
    }
}

/// Hands each row of a chunk to `take`.
fn for_each_row(chunk: &DecodingResult, width: usize, mut take: impl FnMut(&mut dyn Iterator<Item = f32>)) {
    macro_rules! rows {
        ($($kind:ident)*) => {
            match chunk {
                $(DecodingResult::$kind(values) => values.chunks(width).for_each(|row| take(&mut row.iter().map(|it| *it as f32))),)*
                DecodingResult::F16(values) => values.chunks(width).for_each(|row| take(&mut row.iter().map(|it| it.to_f32()))),
            }
        };
    }
    rows!(U8 U16 U32 U64 I8 I16 I32 I64 F32 F64);
}

pub fn decode(source: Source<'_, impl BufRead + Seek>) -> Result<Decoded, ImportError> {
    // The size of a chunk is checked below, where the message can say more.
    let mut limits = Limits::default();
    (limits.decoding_buffer_size, limits.intermediate_buffer_size) = (600 << 20, 600 << 20);
    let mut tiff = Tiff(Decoder::new(source.reader)?);
    let (compression, (columns, rows), georeference) = (tiff.check_kind()?, tiff.0.dimensions()?, tiff.georeference()?);
    let (bits, format) =
        (tiff.tag(Tag::BitsPerSample, Value::into_u16)?, tiff.tag(Tag::SampleFormat, Value::into_u16)?.max(1));
    if ![8, 16, 32, 64].contains(&bits) || format > 3 {
        return Err(ImportError::unusable(format_args!(
            "its samples are of {bits} bits, or are complex: convert it with `gdal_translate -ot Float32 in.tif out.tif`"
        )));
    }
    let name = format!(
        "a {}TIFF of {bits}-bit {}",
        if georeference.is_some() { "Geo" } else { "" },
        if format == 3 { "floats" } else { "integers" }
    );
    let mut decoded =
        Decoded::new(name, [columns.into(), rows.into()], tiff.meaning(georeference.as_ref(), bits, format)?)?;
    decoded.is_own = tiff.tag(Tag::ImageDescription, Value::into_string)?.starts_with("iso-");
    let no_data = tiff.tag(Tag::GdalNodata, Value::into_string)?.trim().parse::<f64>().ok().map(|value| value as f32);

    let tags = if tiff.0.get_chunk_type() == ChunkType::Tile {
        [Tag::TileOffsets, Tag::TileByteCounts]
    } else {
        [Tag::StripOffsets, Tag::StripByteCounts]
    };
    let (offsets, lengths) = (tiff.0.get_tag_u64_vec(tags[0])?, tiff.0.get_tag_u64_vec(tags[1])?);
    let (width, height) = tiff.0.chunk_dimensions();
    let (width, height) = (width as usize, height.min(rows) as usize);
    if offsets.iter().zip(&lengths).any(|(offset, length)| offset.saturating_add(*length) > source.bytes) {
        return Err(ImportError::CutShort);
    } else if width as u64 * height as u64 > LARGEST_TILE.max(decoded.count() as u64)
        || offsets.len().min(lengths.len()) < decoded.columns.div_ceil(width) * decoded.rows.div_ceil(height)
    {
        return Err(ImportError::damaged("TIFF", "its strips or tiles do not suit its size"));
    }
    let layout = zstd::Layout {
        width,
        bits,
        format,
        predictor: tiff.tag(Tag::Predictor, Value::into_u16)?,
        order: tiff.0.byte_order(),
    };
    let (mut tiff, across) = (tiff.0.with_limits(limits), decoded.columns.div_ceil(width));
    for (index, (offset, length)) in
        offsets.into_iter().zip(lengths).enumerate().take(across * decoded.rows.div_ceil(height))
    {
        let (left, top) = (index % across * width, index / across * height);
        let (right, bottom) = (decoded.columns.min(left + width), decoded.rows.min(top + height));
        // A chunk that a sparse file leaves out has no data.
        let chunk = match length {
            0 => None,
            _ if compression == ZSTD => {
                tiff.goto_offset_u64(offset)?;
                Some((layout.read(tiff.inner(), bottom - top)?, width))
            }
            _ => {
                check_piece(length, (right - left) * (bottom - top) * usize::from(bits / 8))?;
                Some((tiff.read_chunk(index as u32)?, right - left))
            }
        };
        decoded.values.resize(bottom * decoded.columns, if no_data.is_some() { f32::NAN } else { 0.0 });
        let mut lines = decoded.values.chunks_mut(decoded.columns).skip(top);
        if let Some((chunk, stride)) = &chunk {
            for_each_row(chunk, *stride, |values| {
                for (place, value) in lines.next().into_iter().flat_map(|line| &mut line[left..right]).zip(values) {
                    *place = if Some(value) == no_data { f32::NAN } else { value };
                }
            });
        }
    }
    georeference.map(|georeference| decoded.locate(georeference)).transpose()?;
    Ok(decoded)
}
