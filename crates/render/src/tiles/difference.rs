//! The colours of the difference view, for the CPU. `difference_fragment` in map.wgsl is its WGSL port.

use glam::Vec3;
use isoterra_core::{Layer, Raster};

/// What the colours mean.
pub const LEGEND: &str = "Grey is equal. Red differs, and yellow the most";
/// The layers that [`difference`] needs of each world.
pub const LAYERS: [Layer; 2] = [Layer::Map, Layer::Samples];

/// The colour of one place, from its sRGB colour on each map and whether its samples are equal.
pub fn difference_colour(a: [u8; 3], b: [u8; 3], samples_equal: bool) -> [u8; 3] {
    let [a, b] = [a, b].map(|colour| Vec3::from(colour.map(f32::from)) / 255.0);
    let grey = a.dot(Vec3::new(0.3, 0.55, 0.15));
    let colour = if samples_equal && a == b {
        Vec3::splat(0.75 * grey)
    } else {
        let red = Vec3::new(0.75, 0.10, 0.22) * (0.55 + 0.6 * grey);
        red.lerp(Vec3::new(1.0, 0.85, 0.3), (1.2 * a.distance(b)).min(1.0))
    };
    (colour * 255.0).round().to_array().map(|part| part as u8)
}

/// Opaque RGBA pixels, from each world's [`LAYERS`] over one grid.
pub fn difference([map_a, samples_a]: &[Raster; 2], [map_b, samples_b]: &[Raster; 2]) -> Vec<u8> {
    let colours = map_a.bytes().as_chunks::<4>().0.iter().zip(map_b.bytes().as_chunks::<4>().0);
    let samples = samples_a.bytes().as_chunks::<8>().0.iter().zip(samples_b.bytes().as_chunks::<8>().0);
    let pixels = colours.zip(samples).flat_map(|(([a @ .., _], [b @ .., _]), (sample_a, sample_b))| {
        let [red, green, blue] = difference_colour(*a, *b, sample_a == sample_b);
        [red, green, blue, 255]
    });
    pixels.collect()
}
