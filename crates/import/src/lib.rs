//! Reads elevation files and drawings as images. `docs/images.md` says what each format is taken to be.
//!
//! This is a part of the `isoterra` crate, whose `import` module has the names that are promised.
//! Each format's module gives the numbers as the file has them, and `finish` makes an image of those.

mod ascii_grid;
mod decoded;
mod drawing;
mod error;
mod exr;
mod finish;
mod geotiff;
mod own_export;
mod place;
mod png;
mod raw;
mod sea;
mod zstd;

use std::{
    fs,
    io::{BufRead, BufReader, Read, Seek},
    path::Path,
    str::FromStr,
};

use isoterra_core::{Image, InputError, Recipe, input::names::by_name};

pub use self::error::ImportError;
use self::{decoded::Decoded, own_export::OwnExport};

/// No file beside an image is read further than this.
const MOST_BESIDE: u64 = 16 << 20;

/// How a colour PNG holds heights.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Encoding {
    /// Mapbox's: metres are −10000 + (65536 R + 256 G + B) / 10.
    TerrainRgb,
    /// Mapzen's: metres are 256 R + G + B / 256 − 32768.
    Terrarium,
}

impl Encoding {
    const ALL: [Self; 2] = [Self::TerrainRgb, Self::Terrarium];

    /// Its value of `--encoding`.
    pub fn name(self) -> &'static str {
        match self {
            Self::TerrainRgb => "terrain-rgb",
            Self::Terrarium => "terrarium",
        }
    }
}

impl FromStr for Encoding {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("encoding", &text.replace(['_', ' '], "-"), Self::ALL.into_iter(), Self::name)
    }
}

/// What a file is wanted as.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Purpose {
    /// Ground. Its voids are filled, and a sea at 0 m gets a bed.
    #[default]
    Heights,
    /// A mask. Its voids are black.
    Mask,
    /// A drawing for [`Recipe::sketch`]. It is read as a mask, and inverted if it is on white paper.
    Sketch,
}

/// How to read a file.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// What it is wanted as.
    pub purpose: Purpose,
    /// How it holds heights, if it is a colour PNG.
    pub encoding: Option<Encoding>,
}

/// A file as an image.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Imported {
    /// Its samples.
    pub image: Image,
    /// What the file was taken to be, in one line.
    pub description: String,
    /// The values for [`Recipe::heightmap`] that suit it.
    pub values: Vec<(String, String)>,
    /// Whether it looks like a sketch: a picture in a few even greys, or of 8 bits with black around its edge.
    pub is_drawing: bool,
}

impl Imported {
    /// [`Recipe::heightmap`] over it, with some values that win over its own.
    pub fn heightmap(&self, values: &[(String, String)]) -> Result<Recipe, InputError> {
        Recipe::heightmap().with_inputs(&[("ground".into(), self.image.clone())], &[&self.values, values].concat())
    }

    /// [`Recipe::sketch`] over it.
    pub fn sketch(&self) -> Result<Recipe, InputError> {
        Recipe::sketch().with_image("drawing", &self.image)
    }
}

/// The formats that other bytes begin with, and what to say of each.
const FOREIGN: [(&[u8], &str); 7] = [
    (b"\xff\xd8\xff", "it is a JPEG, which is for photographs and blurs each value: save it as a grey PNG"),
    (b"GIF8", "it is a GIF: save it as a grey PNG"),
    (b"RIFF", "it is a WebP or some other RIFF file: save it as a grey PNG"),
    (b"BM", "it is a BMP: save it as a grey PNG"),
    (b"8BPS", "it is a Photoshop document: export it as a grey PNG"),
    (b"PK\x03\x04", "it is a ZIP file: unpack the elevation file that is in it, or open a .isoworld with --world"),
    (b"\x1f\x8b", "it is compressed with gzip: unpack it first"),
];

/// A file that is being read.
struct Source<'a, R> {
    reader: R,
    name: &'a str,
    bytes: u64,
    /// Gives the text of another file in its folder.
    beside: &'a dyn Fn(&str) -> Option<String>,
}

fn decode(
    mut source: Source<'_, impl BufRead + Seek>,
    options: Options,
    own: Option<&OwnExport>,
) -> Result<Decoded, ImportError> {
    let extension = Path::new(source.name).extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let head = source.reader.fill_buf()?;
    let begins = |marks: &[&[u8]]| marks.iter().any(|mark| head.starts_with(mark));
    match extension.as_str() {
        _ if head.is_empty() => Err(ImportError::unusable("it is empty")),
        _ if begins(&[b"\x89PNG\r\n"]) => png::decode(source, options),
        "hgt" => raw::srtm(source),
        "r16" | "raw" => raw::words(source, own),
        "r32" => raw::floats(source),
        _ if begins(&[b"II*\0", b"MM\0*", b"II+\0", b"MM\0+"]) => geotiff::decode(source),
        _ if begins(&[b"\x76\x2f\x31\x01"]) => exr::decode(source.reader),
        _ if extension == "asc" || head.get(..5).is_some_and(|key| key.eq_ignore_ascii_case(b"ncols")) => {
            ascii_grid::decode(source)
        }
        _ => Err(ImportError::unusable(FOREIGN.iter().find(|(mark, _)| begins(&[mark])).map_or(
            "it is not a GeoTIFF, a PNG, an EXR, an ESRI .asc, an SRTM .hgt, or a .r16, .raw or .r32",
            |(_, reason)| reason,
        ))),
    }
}

trait ReadSeek: Read + Seek {}
impl<R: Read + Seek> ReadSeek for R {}

/// Reads a file that has some name. `beside` gives the text of another in its folder, such as an export's JSON.
pub fn read(
    mut reader: impl Read + Seek,
    name: &str,
    beside: &dyn Fn(&str) -> Option<String>,
    options: Options,
) -> Result<Imported, ImportError> {
    read_buffered(BufReader::with_capacity(1 << 16, &mut reader), name, beside, options)
}

/// With one type of reader, the decoders are compiled once, and here rather than in each caller.
fn read_buffered(
    mut reader: BufReader<&mut dyn ReadSeek>,
    name: &str,
    beside: &dyn Fn(&str) -> Option<String>,
    options: Options,
) -> Result<Imported, ImportError> {
    let bytes = reader.seek(std::io::SeekFrom::End(0))?;
    reader.rewind()?;
    let own = beside(&format!("{name}.json")).map(|text| OwnExport::read(&text)).transpose()?.flatten();
    let mut decoded = match decode(Source { reader, name, bytes, beside }, options, own.as_ref()) {
        Err(ImportError::InColour(_)) if options.purpose == Purpose::Sketch => Err(ImportError::unusable(
            "it is in colour, and a sketch is grey, with black for the sea and white for the peaks: save it in grey",
        )),
        other => other,
    }?;
    own.map(|own| own.apply_to(&mut decoded)).transpose()?;
    finish::finish(decoded, options.purpose)
}

/// [`read`], for a file on disk.
pub fn open(path: &Path, options: Options) -> Result<Imported, ImportError> {
    let beside = |name: &str| {
        let mut bytes = Vec::new();
        fs::File::open(path.with_file_name(name)).ok()?.take(MOST_BESIDE).read_to_end(&mut bytes).ok()?;
        Some(String::from_utf8_lossy(&bytes).into_owned())
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    read(fs::File::open(path)?, &name, &beside, options)
}
