//! Mirrors the sky and the far shore in the water.

use super::{
    canvas::{Canvas, Pixel, rise_of_row},
    light::sky,
};

/// The share of light that water mirrors when it is seen from above, and at a graze.
const LEAST_MIRRORED: f32 = 0.1;
const MOST_MIRRORED: f32 = 0.55;

/// Level water keeps a ray within its column, so each column can be mirrored by itself.
pub fn reflect(canvas: &mut Canvas) {
    // What stands on land in a column above the current row, the top first, with its height above the eye.
    let mut standing: Vec<(Pixel, f32)> = Vec::new();
    for pixels in &mut canvas.columns {
        standing.clear();
        for (row, pixel) in pixels.iter_mut().enumerate().filter(|(_, pixel)| pixel.distance.is_finite()) {
            let (rise, distance) = (rise_of_row(row), pixel.distance);
            if pixel.water == 0 {
                standing.push((*pixel, rise * distance));
                continue;
            }
            let climb = rise.abs();
            let is_hit = |(other, height): &&(Pixel, f32)| {
                other.distance > distance && *height >= rise * distance + (other.distance - distance) * climb
            };
            let mirrored = standing.iter().rev().find(is_hit).map_or(sky(climb + 0.1), |(other, _)| other.colour());
            let share = LEAST_MIRRORED + (MOST_MIRRORED - LEAST_MIRRORED) / (1.0 + 6.0 * climb);
            let colour = pixel.colour().lerp(mirrored, share * f32::from(pixel.water) / 255.0);
            pixel.colour = colour.as_u8vec3().to_array();
        }
    }
}
