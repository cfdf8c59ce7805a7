//! Where on Earth an image is. No sample depends on it, and exports pass it on.

use serde::{Deserialize, Serialize};

/// An image's place in its file's own coordinates, with GeoTIFF's keys for what those are.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Georeference {
    /// The middle of the north-west sample.
    pub first: [f64; 2],
    /// What a column adds to the first coordinate, and a row to the second.
    pub step: [f64; 2],
    /// The tags `GeoKeyDirectory`, `GeoDoubleParams` and `GeoAsciiParams`. They are empty if the file names no system.
    pub keys: Vec<u16>,
    pub doubles: Vec<f64>,
    pub text: String,
}

impl Georeference {
    /// The value of a key that is one number.
    pub fn key(&self, id: u16) -> Option<u16> {
        self.keys
            .as_chunks()
            .0
            .iter()
            .skip(1)
            .find_map(|&[own, tag, _, value]| (own == id && tag == 0).then_some(value))
    }

    /// The EPSG code of its coordinate system, if it has one.
    pub fn epsg(&self) -> Option<u16> {
        const USER_DEFINED: u16 = 32_767;
        let code = if self.is_in_degrees() { self.key(2048) } else { self.key(3072) };
        code.filter(|code| (1..USER_DEFINED).contains(code))
    }

    /// How many steps a sample lies beyond the tie point that a GeoTIFF with these keys gives for it.
    pub fn inset(&self) -> f64 {
        let is_pixel_a_point = self.key(1025) == Some(2);
        if is_pixel_a_point { 0.0 } else { 0.5 }
    }

    /// The projection's own description, if that came from a `.prj` file.
    pub fn wkt(&self) -> Option<&str> {
        self.text.split_once("ESRI PE String = ")?.1.split('|').next()
    }

    pub fn is_in_degrees(&self) -> bool {
        self.key(1024) == Some(2)
    }
}
