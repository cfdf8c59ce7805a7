//! `Chart`: the coordinates of a map file. They are those of the file that a world was made from, if that had any, and
//! otherwise metres east and north of the world's centre.

use isoterra_core::{Grid, Position, Recipe, World, image::Georeference};

/// GeoTIFF's keys for a local plane: their header, and then a user-defined model, pixels as areas, and metres.
const LOCAL_KEYS: [u16; 16] = [1, 1, 0, 3, 1024, 0, 1, 32767, 1025, 0, 1, 1, 3076, 0, 1, 9001];

#[derive(Clone, Debug)]
pub struct Chart {
    /// Its `first` is the world's centre, and its `step` is for a metre.
    pub georeference: Georeference,
    metres_per_step: f64,
}

impl Chart {
    pub fn of(world: &World) -> Self {
        let local = || Georeference { step: [1.0, -1.0], ..Georeference::default() };
        let mut georeference = world.recipe().and_then(Recipe::georeference).unwrap_or_else(local);
        if georeference.keys.is_empty() {
            georeference.keys = LOCAL_KEYS.into();
        }
        Self { georeference, metres_per_step: world.metres_per_step() }
    }

    pub fn coordinates(&self, at: Position) -> [f64; 2] {
        let Georeference { first, step, .. } = self.georeference;
        [0, 1].map(|axis| first[axis] + step[axis] * (f64::from([at.x, at.y][axis]) * self.metres_per_step))
    }

    /// The georeference of a grid's samples.
    pub fn of_grid(&self, grid: &Grid) -> Georeference {
        let (spacing, own) = (<[f64; 2]>::from(grid.spacing()), self.georeference.clone());
        let step = [0, 1].map(|axis| own.step[axis] * (spacing[axis] * self.metres_per_step));
        Georeference { first: self.coordinates(grid.position(0, 0)), step, ..own }
    }
}
