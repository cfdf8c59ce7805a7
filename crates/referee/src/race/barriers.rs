//! A picture of where a walker cannot go, for the race's map.

use base64::{Engine, prelude::BASE64_STANDARD};
use isoterra::{Barrier, Ground};
use serde::Serialize;
use utoipa::ToSchema;

use super::course::Course;
use crate::place::Place;

/// The picture reaches this many metres beyond the start and the flags.
const MARGIN: f64 = 250.0;
/// Open ground, a cliff and deep water.
const PALETTE: [u8; 9] = [0, 0, 0, 0x8e, 0x12, 0x40, 0x0b, 0x1f, 0x4d];
const OPACITIES: [u8; 3] = [0, 0xb0, 0xb0];
/// A place in each of the two triangles of a cell, as a share of its side.
const TRIANGLES: [f64; 2] = [0.25, 0.75];

#[derive(Clone, Serialize, ToSchema)]
pub struct Barriers {
    north_west: Place,
    south_east: Place,
    /// A PNG in base64, with a pixel for each metre: red where it is too steep, blue where it is too deep, and
    /// otherwise clear.
    png: String,
}

impl Barriers {
    pub fn around(course: &Course, ground: &Ground) -> Result<Self, png::EncodingError> {
        let corner = |extreme: fn(f64, f64) -> f64, margin: f64| {
            let outer = |a: Place, b: &Place| Place { x: extreme(a.x, b.x), y: extreme(a.y, b.y) };
            course.flags.iter().fold(course.start, outer).moved(margin, margin).rounded(1.0)
        };
        let (north_west, south_east) = (corner(f64::min, -MARGIN), corner(f64::max, MARGIN));
        let [width, height] = [south_east.x - north_west.x, south_east.y - north_west.y].map(|metres| metres as u32);
        let colour = |column: u32, row: u32| {
            let cell = north_west.moved(column.into(), row.into());
            let barrier_at = |share: f64| ground.barrier(cell.moved(share, share).position(ground.world()));
            match TRIANGLES.into_iter().find_map(barrier_at) {
                None => 0,
                Some(Barrier::Water) => 2,
                Some(_) => 1,
            }
        };
        let pixels: Vec<u8> = (0..width * height).map(|index| colour(index % width, index / width)).collect();

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&PALETTE);
        encoder.set_trns(&OPACITIES);
        encoder.write_header()?.write_image_data(&pixels)?;
        Ok(Self { north_west, south_east, png: BASE64_STANDARD.encode(bytes) })
    }
}
