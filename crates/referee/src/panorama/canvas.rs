//! The picture while it is painted, and its projection onto a cylinder.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

pub const WIDTH: usize = 2048;
pub const HEIGHT: usize = 544;
/// The row of the horizon.
const HORIZON: f32 = 288.0;
/// Pixels for each radian across, and for each unit of rise up or down.
pub const SCALE: f32 = WIDTH as f32 / TAU;

#[derive(Clone, Copy, Debug)]
pub struct Pixel {
    pub colour: [u8; 3],
    /// How much of it is the surface of water, out of 255.
    pub water: u8,
    /// Metres along the ground. The sky's is infinite.
    pub distance: f32,
}

impl Pixel {
    pub fn new(colour: Vec3, distance: f32) -> Self {
        Self { colour: colour.as_u8vec3().to_array(), water: 0, distance }
    }

    pub fn colour(self) -> Vec3 {
        Vec3::from(self.colour.map(f32::from))
    }
}

pub struct Canvas {
    /// East, south and up, in metres.
    pub eye: Vec3,
    /// Clockwise from north, each from its top.
    pub columns: Vec<[Pixel; HEIGHT]>,
}

/// The rise for each metre of the ray through the middle of a row.
pub fn rise_of_row(row: usize) -> f32 {
    (HORIZON - 0.5 - row as f32) / SCALE
}

/// Where a rise is seen, in rows from the top.
pub fn row_of_rise(rise: f32) -> f32 {
    HORIZON - rise * SCALE
}

/// East and south along the middle of a column.
pub fn direction_of_column(column: usize) -> Vec2 {
    let (sine, cosine) = ((column as f32 + 0.5) / SCALE).sin_cos();
    Vec2::new(sine, -cosine)
}

/// Where a direction is seen, in columns from the left. West of north it is negative.
pub fn column_of_direction(way: Vec2) -> f32 {
    way.x.atan2(-way.y) * SCALE
}

impl Canvas {
    /// Nothing but sky.
    pub fn new(eye: Vec3) -> Self {
        let sky = std::array::from_fn(|row| Pixel::new(super::light::sky(rise_of_row(row)), f32::INFINITY));
        Self { eye, columns: vec![sky; WIDTH] }
    }

    /// The pixels, and no metadata.
    pub fn to_png(&self) -> Result<Vec<u8>, png::EncodingError> {
        let mut rows = vec![[0; 3]; WIDTH * HEIGHT];
        for (column, pixels) in self.columns.iter().enumerate() {
            for (row, pixel) in pixels.iter().enumerate() {
                rows[row * WIDTH + column] = pixel.colour;
            }
        }
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, WIDTH as u32, HEIGHT as u32);
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fast);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(rows.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
