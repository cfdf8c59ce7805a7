//! Paints the ground and the water's own colour, one column at a time from the nearest row up.

use glam::{Vec2, Vec3};

use super::{
    canvas::{Canvas, HEIGHT, Pixel, direction_of_column, rise_of_row, row_of_rise},
    light::{mottle, through_haze},
    ranges::{MIDDLE, NEAR},
    relief::Relief,
};

/// A step outwards is this share of the distance so far, which is about three pixels' width, and at least `LEAST_STEP`.
const STEP_SHARE: f32 = 0.009;
const LEAST_STEP: f32 = 2.0;
/// The height in metres of a distant wood.
const CANOPY: f32 = 13.0;
/// The ground is mottled by noise of these widths, each of which fades out by some distance. Both are metres.
const GRAINS: [(f32, f32); 3] = [(0.45, 110.0), (1.7, 400.0), (7.0, 1200.0)];
const SHALLOW_WATER: Vec3 = Vec3::new(62.0, 132.0, 148.0);
const DEEP_WATER: Vec3 = Vec3::new(26.0, 72.0, 118.0);

pub fn paint(canvas: &mut Canvas, near: &Relief, island: &Relief) {
    let scene = Scene { eye: canvas.eye, near, island };
    for (column, pixels) in canvas.columns.iter_mut().enumerate() {
        scene.paint_column(direction_of_column(column), pixels);
    }
}

struct Scene<'a> {
    eye: Vec3,
    near: &'a Relief,
    island: &'a Relief,
}

impl Scene<'_> {
    fn relief_at(&self, distance: f32) -> &Relief {
        if distance < NEAR { self.near } else { self.island }
    }

    fn paint_column(&self, direction: Vec2, pixels: &mut [Pixel; HEIGHT]) {
        let place_at = |distance: f32| self.eye.truncate() + direction * distance;
        // The rows from `top` down are painted, and `skyline` is the exact top of the ground.
        let (mut top, mut skyline) = (HEIGHT, HEIGHT as f32);
        let (mut distance, mut height) = (0.0, self.near.height(place_at(0.0), 0.0) - self.eye.z);
        while top > 0 && self.island.holds(place_at(distance)) {
            let next = distance + (distance * STEP_SHARE).max(LEAST_STEP);
            let canopy = if next < MIDDLE { 0.0 } else { CANOPY };
            let next_height = self.relief_at(next).height(place_at(next), canopy) - self.eye.z;
            skyline = skyline.min(row_of_rise(next_height / next));
            while top > 0 && top as f32 - 0.5 > skyline {
                top -= 1;
                // Where this row's ray meets the ground between the two samples.
                let rise = rise_of_row(top);
                let (above, below) = (rise * distance - height, next_height - rise * next);
                let hit = distance + (next - distance) * (above / (above + below).max(1e-6)).clamp(0.0, 1.0);
                pixels[top] = self.shade(place_at(hit), hit);
            }
            (distance, height) = (next, next_height);
        }
        // The open sea reaches the horizon.
        while top > 0 && rise_of_row(top - 1) < 0.0 {
            top -= 1;
            let hit = self.eye.z / -rise_of_row(top);
            pixels[top] = Pixel { water: u8::MAX, ..Pixel::new(through_haze(DEEP_WATER, hit), hit) };
            skyline = top as f32;
        }
        if (1..HEIGHT).contains(&top) {
            soften(pixels, top, skyline);
        }
    }

    fn shade(&self, at: Vec2, distance: f32) -> Pixel {
        let (ground, depth) = self.relief_at(distance).colour_and_depth(at);
        let grains = GRAINS.into_iter().filter(|(_, reach)| distance < *reach);
        let grain: f32 = grains.map(|(metres, reach)| mottle(at / metres) * (1.0 - distance / reach)).sum();
        let water = SHALLOW_WATER.lerp(DEEP_WATER, depth / (depth + 4.0));
        let wetness = (4.0 * depth).min(1.0);
        let colour = (ground * (1.0 + 0.065 * grain)).lerp(water, wetness * (depth + 0.9) / (depth + 1.3));
        Pixel { water: (255.0 * wetness) as u8, ..Pixel::new(through_haze(colour, distance), distance) }
    }
}

/// Blends the pixel that the skyline passes through, so that ridges have no steps.
fn soften(pixels: &mut [Pixel; HEIGHT], top: usize, skyline: f32) {
    let (row, ground_share) = (skyline as usize, 1.0 - skyline.fract());
    let colour = pixels[top - 1].colour().lerp(pixels[top].colour(), ground_share);
    pixels[row].colour = colour.as_u8vec3().to_array();
}
