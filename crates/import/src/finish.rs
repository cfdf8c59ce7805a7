//! Makes an image of a file's numbers, and says what was done.

use isoterra_core::{
    Image, ImageError,
    image::{
        Unit, box_blur,
        plane::Plane,
        voids::{self, VOID},
    },
};

use crate::{
    ImportError, Imported, Purpose,
    decoded::{Decoded, Meaning},
    drawing,
    place::Place,
    sea,
};

/// The radii of the blurs that take the terraces out of 8 bits, in samples.
const TERRACE_BLURS: [u32; 7] = [27, 9, 9, 3, 3, 1, 1];
/// The metres between the samples of a file that has heights and no size, which are those of most surveys.
const USUAL_CELL: usize = 30;
/// What black stands for in a picture that has a black sea.
const SEA_BED: &str = "-8 m";

/// Smooths greys that were bytes, but moves none by as much as half a step. Black and white stay as they are.
fn remove_terraces(plane: &mut Plane) {
    let step = Image::WHITE / 255;
    let bytes: Vec<u8> = plane.samples.iter().map(|sample| (sample / step) as u8).collect();
    for radius in TERRACE_BLURS {
        box_blur(plane, [radius * 256; 2]);
        for (sample, byte) in plane.samples.iter_mut().zip(&bytes) {
            let (middle, room) = (i32::from(*byte) * step, if [0, 255].contains(byte) { 0 } else { step / 2 - 256 });
            // 16 bits are enough, and pack well.
            *sample = ((*sample).clamp(middle - room, middle + room) + 128) & !255;
        }
    }
}

/// The least value that is not a void, and the greatest.
fn extremes(values: impl Iterator<Item = f32>) -> [f32; 2] {
    values.fold([f32::INFINITY, f32::NEG_INFINITY], |[least, most], value| [least.min(value), most.max(value)])
}

impl Decoded {
    /// Takes for voids what tools write in their place when the format has no way to mark one.
    fn mark_voids(&mut self) {
        let is_void: fn(f32) -> bool = match self.meaning {
            Meaning::Grey(u16::MAX) | Meaning::METRES if self.has_stray_zeros() => |value| value == 0.0,
            Meaning::METRES | Meaning::Unstated => {
                |value| value == -9999.0 || value == -10_000.0 || !(-32_766.0..1e30).contains(&value)
            }
            Meaning::Grey(_) | Meaning::Metres { .. } => return,
        };
        self.values.iter_mut().filter(|value| is_void(**value)).for_each(|value| *value = f32::NAN);
    }

    /// Whether its zeros are few, and far below all else beside the rises from one sample to the next.
    fn has_stray_zeros(&self) -> bool {
        let zeros = self.values.iter().filter(|value| **value == 0.0).count();
        if zeros == 0 || zeros * 10 >= self.values.len() {
            return false;
        }
        let [least, most] = extremes(self.values.iter().copied().filter(|value| *value != 0.0));
        let rises: f64 = self.values.windows(2).map(|pair| f64::from((pair[0] - pair[1]).abs().max(0.0))).sum();
        least > 50.0 && least * 32.0 > most - least && f64::from(least) > 4.0 * rises / self.values.len() as f64
    }

    /// Its values as samples, in the memory that they had.
    fn take_plane(&mut self) -> Result<(Plane, Unit), ImageError> {
        let is_grey = self.meaning == Meaning::Unstated && !self.values.iter().any(|value| (value - 0.5).abs() > 0.501);
        let (columns, rows, mut samples) =
            (self.columns, self.rows, bytemuck::cast_vec::<f32, i32>(std::mem::take(&mut self.values)));
        let (unit, scale, offset) = match self.meaning {
            Meaning::Metres { scale, offset } => (Unit::Height, scale, offset),
            Meaning::Grey(white) => (Unit::Grey, 1.0 / f64::from(white), 0.0),
            Meaning::Unstated => (if is_grey { Unit::Grey } else { Unit::Height }, 1.0, 0.0),
        };
        for (index, sample) in samples.iter_mut().enumerate() {
            let value = f64::from(f32::from_bits(*sample as u32)) * scale + offset;
            *sample = if unit == Unit::Grey { Image::grey_of(value) } else { Image::steps_of(value, index, columns)? };
        }
        Ok((Plane { columns, rows, samples }, unit))
    }
}

/// A number with three figures or so.
fn rounded(number: f64) -> String {
    let decimals = usize::from(number.abs() < 100.0) + usize::from(number.abs() < 10.0);
    let text = format!("{number:.decimals$}");
    if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

fn percent(count: usize, plane: &Plane) -> String {
    format!("{}%", rounded((100.0 * count as f64 / plane.samples.len() as f64).max(0.01)))
}

fn spacing(Place { cell, remark, .. }: &Place, [across, down]: [f64; 2]) -> String {
    let pair = |[a, b]: [f64; 2]| {
        if rounded(a) == rounded(b) { rounded(a) } else { format!("{} by {}", rounded(a), rounded(b)) }
    };
    let (unit, size) = if across.max(down) < 2000.0 { ("m", 1.0) } else { ("km", 1000.0) };
    let remark = remark.as_ref().map(|remark| format!(" ({remark})")).unwrap_or_default();
    format!("{} m apart{remark}, over {} {unit}", pair(*cell), pair([across / size, down / size]))
}

pub fn finish(mut decoded: Decoded, purpose: Purpose) -> Result<Imported, ImportError> {
    let is_bytes = decoded.meaning == Meaning::Grey(255);
    let is_survey = purpose == Purpose::Heights && !decoded.is_own;
    if is_survey {
        decoded.mark_voids();
    }
    let (mut plane, unit) = decoded.take_plane()?;
    let known = || plane.samples.iter().copied().filter(|sample| *sample != VOID);
    let (lowest, highest, count) =
        (known().min().ok_or(ImageError::Empty)?, known().max().unwrap_or(0), known().count());
    let span = decoded
        .place
        .as_ref()
        .map(|place| [place.cell[0] * (plane.columns - 1) as f64, place.cell[1] * (plane.rows - 1) as f64]);
    let mut parts = vec![decoded.format, format!("{} by {} samples", plane.columns, plane.rows)];
    parts.extend(decoded.place.as_ref().zip(span).map(|(place, span)| spacing(place, span)));
    parts.extend((unit == Unit::Height).then(|| {
        format!("from {} to {} m", rounded(f64::from(lowest) / 4096.0), rounded(f64::from(highest) / 4096.0))
    }));

    if count < plane.samples.len() {
        let voids = percent(plane.samples.len() - count, &plane);
        parts.push(format!(
            "with {voids} voids, which are {}",
            if purpose == Purpose::Heights { "filled" } else { "black" }
        ));
        if purpose != Purpose::Heights {
            let black = if unit == Unit::Grey { 0 } else { lowest };
            plane.samples.iter_mut().filter(|sample| **sample == VOID).for_each(|sample| *sample = black);
        } else if is_survey {
            sea::flatten_voids(&mut plane, unit);
        }
        voids::fill(&mut plane);
    }
    let mut values = Vec::from_iter(
        decoded
            .scale
            .map(|[low, high]| ("heights".into(), format!("{} m .. {} m", low.max(-11_000.0), high.min(9000.0)))),
    );
    if let Some((marks, count)) = is_survey.then(|| sea::find(&plane)).flatten() {
        parts.push(format!("with {} sea, which gets a bed", percent(count, &plane)));
        match unit {
            Unit::Height => sea::dig(&mut plane, &marks, decoded.place.as_ref().map_or([30.0; 2], |place| place.cell)),
            Unit::Grey => values.push(("low".into(), SEA_BED.into())),
        }
    }
    if unit == Unit::Height && span.is_none() {
        values.push(("size".into(), (USUAL_CELL * (plane.columns.max(plane.rows) - 1)).clamp(32, 131_072).to_string()));
    }
    let is_drawing = unit == Unit::Grey && !decoded.is_own && drawing::looks_drawn(&plane, is_bytes);
    if purpose == Purpose::Sketch && unit == Unit::Grey {
        parts.extend(drawing::make_sketch(&mut plane).map(Into::into));
    }
    if is_bytes {
        remove_terraces(&mut plane);
    }
    let span_mm = span.map(|span| span.map(|metres| (1000.0 * metres).round() as u64));
    let image = Image::of_plane(plane, unit, span_mm, decoded.place.and_then(|place| place.georeference))?;
    Ok(Imported { image, description: parts.join(", "), values, is_drawing })
}
