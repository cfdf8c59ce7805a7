//! The noise that the terrain stages read at a position.

use fearless_simd::Level;

use super::{
    config::{Field, TerrainConfig},
    landform::{landform, landform_slope},
    noise::fbm,
};
use crate::math::{fixed::Sloped, lane::Lane};

/// One position, or a few side by side in a row, with the noise there.
pub trait Site<L: Lane> {
    fn x(&self) -> L;
    fn y(&self) -> i32;
    fn fbm(&mut self, field: Field) -> L;
}

/// One position, with the wide noises too. They shape the generator's ground, and no later stage reads them.
pub trait WideSite: Site<i32> {
    /// The instruction set for a recipe. The reference has none, and works it out step by step with no optimiser.
    fn level(&self) -> Option<Level>;

    fn move_to(&mut self, at: [i32; 2]);
    fn landform(&mut self, field: Field) -> i32;
    fn landform_slope(&mut self, field: Field) -> (i32, i32);

    fn sloped(&mut self, field: Field) -> Sloped<i32> {
        let (dx, dy) = self.landform_slope(field.clone());
        Sloped { value: self.landform(field), dx, dy }
    }
}

/// The reference site, which works everything out afresh.
#[derive(Debug)]
pub struct ScalarSite<'a> {
    pub config: &'a TerrainConfig,
    pub x: i32,
    pub y: i32,
}

impl Site<i32> for ScalarSite<'_> {
    fn x(&self) -> i32 {
        self.x
    }
    fn y(&self) -> i32 {
        self.y
    }
    fn fbm(&mut self, field: Field) -> i32 {
        fbm(&self.config.octaves[field], self.x, self.y)
    }
}

impl WideSite for ScalarSite<'_> {
    fn level(&self) -> Option<Level> {
        None
    }

    fn move_to(&mut self, at: [i32; 2]) {
        [self.x, self.y] = at;
    }
    fn landform(&mut self, field: Field) -> i32 {
        landform(&self.config.octaves[field], self.x, self.y)
    }
    fn landform_slope(&mut self, field: Field) -> (i32, i32) {
        landform_slope(&self.config.octaves[field], self.x, self.y)
    }
}
