//! Grids over a world, as layers and as meshes.

use isoterra_core::{self as exact, Cpu, InputError, Layer, Raster};

use crate::{
    geometry::{Position, Region},
    world::World,
};

/// Samples of a world in rows, the north row first.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) world: exact::World,
    pub(crate) exact: exact::Grid,
}

/// Triangles in metres from `origin`, their north-west corner. As in engines, x is east, y up and z south.
#[derive(Clone, Debug)]
pub struct Mesh {
    pub origin: Position,
    /// Three to a vertex, as are the normals and the sRGB colours.
    pub positions: Vec<f32>,
    pub normals: Vec<f32>,
    pub colours: Vec<u8>,
    /// The y of the water over each vertex, or NaN where it is dry.
    pub water: Vec<f32>,
    /// Three to a triangle, counter-clockwise from above.
    pub indices: Vec<u32>,
}

/// The bytes that a layer takes over any grid of this size.
pub fn fill_size(layer: Layer, width: u32, height: u32) -> Result<u64, InputError> {
    Ok(layer.bytes_for(&exact::Grid::new(exact::Region::ISLAND, width, height)?))
}

impl World {
    /// Samples that reach all four edges of a region, or of the whole world.
    pub fn grid(&self, width: u32, height: u32, region: Option<Region>) -> Result<Grid, InputError> {
        let exact = match region {
            Some(region) => exact::Grid::new(region.within(&self.exact)?, width, height)?.suited_to(&self.exact),
            None => self.exact.whole_grid(width, height)?,
        };
        Ok(Grid { world: self.exact.clone(), exact })
    }
}

impl Grid {
    /// The very samples that it has from some column and row on.
    pub fn window(&self, [column, row, width, height]: [u32; 4]) -> Result<Self, InputError> {
        let (columns, rows) = (column..column.saturating_add(width), row..row.saturating_add(height));
        Ok(Self { world: self.world.clone(), exact: self.exact.window(columns, rows)? })
    }

    /// The layer of a name in its world.
    pub fn layer(&self, name: &str) -> Result<Layer, InputError> {
        self.world.layer(name)
    }

    pub fn sample_count(&self) -> u64 {
        self.exact.sample_count()
    }

    /// The x of each column, and the y of each row.
    pub fn coordinates(&self) -> [Vec<f64>; 2] {
        let at = |column: u32, row: u32| Position::of(&self.world, self.exact.position(column, row));
        let xs = (0..self.exact.width()).map(|column| at(column, 0).x);
        let ys = (0..self.exact.height()).map(|row| at(0, row).y);
        [xs.collect(), ys.collect()]
    }

    pub fn fill(&self, layer: Layer) -> Raster {
        Cpu::new().fill(&self.world, &self.exact, layer)
    }

    pub fn fill_buffer(&self, layer: Layer, buffer: &mut [u8]) -> Result<(), InputError> {
        Cpu::new().fill_buffer(&self.world, &self.exact, layer, buffer)
    }

    pub fn mesh(&self) -> Result<Mesh, InputError> {
        let mesh = Cpu::new().mesh(&self.world, &self.exact)?;
        Ok(Mesh {
            origin: Position::of(&self.world, mesh.origin),
            positions: mesh.positions.into_flattened(),
            normals: mesh.normals.into_flattened(),
            colours: mesh.colours.into_flattened(),
            water: mesh.water.iter().map(|level| level.unwrap_or(f32::NAN)).collect(),
            indices: mesh.indices,
        })
    }
}
