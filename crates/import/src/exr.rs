//! OpenEXR, with one channel or with equal colours.

use std::io::{BufRead, Seek};

use exr::{
    error::Error,
    meta::MetaData,
    prelude::{ReadChannels, ReadLayers, ReadSpecificChannel, Vec2, read},
};

use crate::{
    ImportError,
    decoded::{Decoded, Meaning},
};

impl From<Error> for ImportError {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error.into(),
            // This is how it tells of a file's end.
            Error::Invalid(reason) if reason.contains("missing bytes") => Self::CutShort,
            other => Self::damaged("EXR", other),
        }
    }
}

fn several_bands(count: usize) -> ImportError {
    ImportError::unusable(format_args!("it has {count} channels that differ, as a photograph has, and heights are one"))
}

pub fn decode(mut reader: impl BufRead + Seek) -> Result<Decoded, ImportError> {
    let meta = MetaData::read_from_buffered(&mut reader, false)?;
    let [header] = &meta.headers[..] else {
        return Err(ImportError::unusable("it has several layers, and heights are one"));
    };
    let mut decoded =
        Decoded::new("an EXR", [header.layer_size.0 as u64, header.layer_size.1 as u64], Meaning::Unstated)?;
    let names: Vec<_> =
        header.channels.list.iter().map(|channel| channel.name.clone()).filter(|name| !name.eq("A")).collect();
    let (Some(first), ..=3) = (names.first(), names.len()) else { return Err(several_bands(names.len())) };
    if (1..names.len()).any(|index| names[..index].contains(&names[index])) {
        return Err(ImportError::damaged("EXR", "two of its channels have one name"));
    }
    // Channels are asked for by names that differ, so those that it lacks get names that it cannot have.
    let [second, third] =
        [1, 2].map(|index| names.get(index).cloned().unwrap_or_else(|| "?".repeat(255 + index).as_str().into()));
    let (columns, count) = (decoded.columns, decoded.count());
    let reserved = std::cell::Cell::new(std::mem::take(&mut decoded.values));
    let take = move |(values, differs): &mut (Vec<f32>, bool),
                     Vec2(column, row): Vec2<usize>,
                     (value, second, third): (f32, f32, f32)| {
        if values.len() <= row * columns {
            values.resize((row + 1) * columns, f32::NAN);
        }
        values[row * columns + column] = value;
        *differs |= [second, third].iter().any(|other| (other - value).abs() > 0.0);
    };
    reader.rewind()?;
    let channels = read().no_deep_data().largest_resolution_level().specific_channels();
    let channels = channels.required(first.clone()).optional(second, f32::NAN).optional(third, f32::NAN);
    let image = channels.collect_pixels(|_, _| (reserved.take(), false), take).first_valid_layer().all_attributes();
    match image.non_parallel().from_buffered(reader)?.layer_data.channel_data.pixels {
        (_, true) => Err(several_bands(names.len())),
        (values, _) if values.len() < count => Err(ImportError::CutShort),
        (values, _) => Ok(Decoded { values, ..decoded }),
    }
}
