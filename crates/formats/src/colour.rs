//! The ground's own colour, with no light or water on it, for an engine's texture.

use isoterra_backend::Backend;
use isoterra_core::{Biome, Grid, Layer, Recipe, Sample, World};

use crate::{
    rows::Rows,
    streamed::{Streamed, made},
};

/// In sRGB, from 0 to 255.
type Colour = [f32; 3];

const DRY_GRASS: Colour = [146.0, 136.0, 84.0];
const GRASS: Colour = [102.0, 122.0, 60.0];
const LUSH_GRASS: Colour = [78.0, 110.0, 52.0];
const TUNDRA: Colour = [116.0, 112.0, 76.0];
const WOODS: Colour = [54.0, 78.0, 42.0];
const ROCK: Colour = [124.0, 118.0, 110.0];
const BEACH: Colour = [196.0, 180.0, 142.0];
const DESERT: Colour = [190.0, 158.0, 110.0];
const SNOW: Colour = [230.0, 234.0, 240.0];
const EARTH: Colour = [146.0, 118.0, 84.0];
const TRACK: Colour = [158.0, 132.0, 98.0];
const SILT: Colour = [58.0, 64.0, 60.0];
/// The sea floor is all silt from this many height steps down: 30 m at the default extent.
const SILT_DEPTH: f32 = 30.0 * 4096.0;
/// Terrain3D reads alpha as a change of roughness, and this as none.
const ALPHA: u8 = 128;

/// `from` until `value` reaches `start`, `to` from `end` on, and a blend between.
fn fade(from: Colour, to: Colour, value: f32, [start, end]: [f32; 2]) -> Colour {
    let share = ((value - start) / (end - start)).clamp(0.0, 1.0);
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// `own` is the value of [`Layer::OwnColour`].
fn colour(sample: Sample, paint: [u8; 4], [forest, road]: [u8; 2], own: [u8; 4]) -> Colour {
    let [moisture, warmth, forest] = [sample.moisture(), sample.temperature(), forest].map(|it| f32::from(it) / 255.0);
    let (biome, height) = (sample.biome(), sample.height().0 as f32);
    let turf = fade(fade(DRY_GRASS, GRASS, moisture, [0.25, 0.52]), LUSH_GRASS, moisture, [0.5, 0.78]);
    let turf = fade(fade(TUNDRA, turf, warmth, [0.14, 0.4]), WOODS, forest, [0.1, 1.1]);
    let sand = if biome == Biome::Earth { EARTH } else { fade(BEACH, DESERT, height, [0.0, SILT_DEPTH]) };
    let parts = [turf, ROCK, sand, SNOW].into_iter().zip(paint);
    let dry = [0, 1, 2]
        .map(|channel| parts.clone().map(|(part, weight)| part[channel] * f32::from(weight)).sum::<f32>() / 255.0);
    let share = if biome == Biome::Earth { 0.0 } else { f32::from(own[3]) / 255.0 };
    let own = [0, 1, 2].map(|channel| f32::from(own[channel]) * 255.0 / f32::from(own[3].max(1)));
    let dry = fade(dry, fade(own, WOODS, forest, [0.1, 1.1]), share, [0.0, 1.0]);
    let dry = fade(dry, TRACK, road.into(), [0.0, 255.0]);
    fade(dry, SILT, if biome.is_fresh_water() { 0.7 } else { -height / SILT_DEPTH }, [0.0, 1.0])
}

/// Rows of RGBA.
pub(super) fn rows(backend: &Backend, world: &World, grid: &Grid) -> impl Rows + use<> {
    let [mut samples, mut paint, mut forest] =
        [Layer::Samples, Layer::Paint, Layer::Forest].map(|layer| Streamed::new(backend, world, grid, layer));
    let has_look = world.recipe().is_some_and(Recipe::has_look);
    let mut own = has_look.then(|| Streamed::new(backend, world, grid, Layer::OwnColour));
    let mut road = world.has_tracks().then(|| Streamed::new(backend, world, grid, Layer::Road));
    made(move |row| {
        let mut road = road.as_mut().map_or(Ok(&[][..]), |rows| rows.next_row())?.iter().copied();
        let mut own = own.as_mut().map_or(Ok(&[][..]), |rows| rows.next_row())?.as_chunks().0.iter().copied();
        let samples: &[Sample] = bytemuck::cast_slice(samples.next_row()?);
        for ((sample, paint), forest) in samples.iter().zip(paint.next_row()?.as_chunks().0).zip(forest.next_row()?) {
            let [red, green, blue] =
                colour(*sample, *paint, [*forest, road.next().unwrap_or(0)], own.next().unwrap_or_default())
                    .map(|channel| (channel + 0.5) as u8);
            row.extend([red, green, blue, ALPHA]);
        }
        Ok(())
    })
}
