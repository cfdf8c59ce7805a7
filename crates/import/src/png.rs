//! PNG: greys of 8 or 16 bits, a drawing with alpha, or heights that are encoded as colours.

use std::io::{BufRead, Seek};

use png::{BitDepth, Decoder, DecodingError, Transformations};

use crate::{
    Encoding, ImportError, Options, Purpose, Source,
    decoded::{Decoded, Meaning, check_piece},
};

/// A pixel is grey if its channels are within this of each other, in 255ths.
const TINT: u32 = 6;

impl From<DecodingError> for ImportError {
    fn from(error: DecodingError) -> Self {
        match error {
            DecodingError::IoError(error) => error.into(),
            other => Self::damaged("PNG", other),
        }
    }
}

impl Encoding {
    fn metres(self, [red, green, blue]: [u32; 3]) -> f32 {
        let whole = (red << 16 | green << 8 | blue) as i32;
        match self {
            Self::TerrainRgb => (whole - 100_000) as f32 / 10.0,
            Self::Terrarium => (whole - (1 << 23)) as f32 / 256.0,
        }
    }
}

/// Turns rows of pixels into values, and notes what they have been like.
struct Pixels {
    options: Options,
    channels: usize,
    white: u32,
    /// How many have had a colour.
    coloured: usize,
    /// For each encoding, whether every pixel would have been a height on Earth.
    are_heights: [bool; 2],
    /// The opacity of each, while all that show have been black, as in a drawing in ink on nothing.
    ink: Option<Vec<u8>>,
}

impl Pixels {
    fn push(&mut self, row: &[u8], values: &mut Vec<f32>) {
        let size = if self.white > 255 { 2 } else { 1 };
        for pixel in row.chunks_exact(self.channels * size) {
            let channel =
                |index: usize| pixel[index * size..][..size].iter().fold(0, |word, byte| word << 8 | u32::from(*byte));
            let colour = if self.channels < 3 { [channel(0); 3] } else { [0, 1, 2].map(channel) };
            let alpha = if self.channels.is_multiple_of(2) { channel(self.channels - 1) } else { self.white };
            let (least, most) = (colour[0].min(colour[1]).min(colour[2]), colour[0].max(colour[1]).max(colour[2]));
            if self.channels >= 3 && alpha > 0 {
                self.coloured += usize::from((most - least) * 255 > TINT * self.white);
                for (is_heights, encoding) in self.are_heights.iter_mut().zip(Encoding::ALL) {
                    *is_heights &= size == 1 && (-11_000.0..9000.0).contains(&encoding.metres(colour));
                }
            }
            self.ink.take_if(|_| alpha > 0 && most > TINT);
            if let Some(ink) = &mut self.ink {
                ink.push(alpha as u8);
            }
            // Tools mark a void in 16-bit heights as transparent.
            let is_void = alpha == 0
                && (size == 2 && self.options.purpose == Purpose::Heights || self.options.encoding.is_some());
            values.push(match self.options.encoding {
                _ if is_void => f32::NAN,
                Some(encoding) => encoding.metres(colour),
                None => ((colour[1] * alpha + self.white / 2) / self.white) as f32,
            });
        }
    }
}

pub fn decode(source: Source<'_, impl BufRead + Seek>, mut options: Options) -> Result<Decoded, ImportError> {
    let mut decoder = Decoder::new(source.reader);
    decoder.set_transformations(Transformations::EXPAND);
    decoder.set_ignore_text_chunk(true);
    let (columns, rows) = decoder.read_header_info()?.size();
    let mut decoded = Decoded::new("", [columns.into(), rows.into()], Meaning::METRES)?;
    let mut reader = decoder.read_info()?;
    let (kind, depth) = reader.output_color_type();
    let (channels, white) = (kind.samples(), if depth == BitDepth::Sixteen { u16::MAX } else { 255 });
    // One flag may stand beside several files, of which only some are in colour.
    options.encoding.take_if(|_| channels < 3 || white > 255);
    let ink = (channels % 2 == 0 && white == 255 && options.encoding.is_none()).then(Vec::new);
    let mut pixels = Pixels { options, channels, white: white.into(), coloured: 0, are_heights: [true; 2], ink };
    if reader.info().interlaced {
        let size = reader.output_buffer_size().ok_or(DecodingError::LimitsExceeded)?;
        // A palette's bit can stand for four bytes.
        check_piece(source.bytes * 32, size)?;
        let mut frame = vec![0; size];
        reader.next_frame(&mut frame)?;
        pixels.push(&frame, &mut decoded.values);
    } else {
        while let Some(row) = reader.next_row()? {
            pixels.push(row.data(), &mut decoded.values);
        }
    }
    if decoded.values.len() != decoded.count() {
        return Err(ImportError::damaged("PNG", "its first frame is not of its size"));
    }
    match options.encoding {
        Some(Encoding::TerrainRgb) => decoded.format = "a Terrain-RGB PNG".into(),
        Some(Encoding::Terrarium) => decoded.format = "a Terrarium PNG".into(),
        // A brush's soft edge may leave a few tinted pixels.
        None if pixels.coloured * 200 > decoded.count() => {
            let likely = Encoding::ALL.into_iter().zip(pixels.are_heights).find(|(_, is_likely)| *is_likely);
            return Err(ImportError::InColour(likely.map(|(encoding, _)| encoding)));
        }
        None => {
            (decoded.format, decoded.meaning) =
                (format!("{} PNG", if white > 255 { "a 16-bit" } else { "an 8-bit" }), Meaning::Grey(white))
        }
    }
    if let Some(ink) = pixels.ink.filter(|ink| ink.contains(&0)) {
        decoded.values.iter_mut().zip(ink).for_each(|(value, opacity)| *value = opacity.into());
        decoded.format += " in black ink, whose opacity is its grey";
    }
    Ok(decoded)
}
