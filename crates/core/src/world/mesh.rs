//! Triangle arrays for chunks and colliders.

use super::{
    World,
    grid::Grid,
    units::{Height, Normal, Position, Sample},
};
use crate::{
    input::error::InputError,
    surface::shade::{normal, slope},
};

/// A grid as triangles: metres, with x east, y up and z south, and one vertex a sample.
///
/// Normals look past the grid's edge, so neighbouring chunks shade alike.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mesh {
    /// Where x = 0 and z = 0 lie: the grid's north-west corner. Floats stay exact far out this way.
    pub origin: Position,
    /// Rows from the north. y is 0 at the sea's surface.
    pub positions: Vec<[f32; 3]>,
    /// Unit vectors.
    pub normals: Vec<[f32; 3]>,
    /// The colour of each vertex's biome, in sRGB.
    pub colours: Vec<[u8; 3]>,
    /// The y of the sea, a lake or a river over each vertex, or `None` where it is dry.
    pub water: Vec<Option<f32>>,
    /// Three to a triangle, counter-clockwise from above.
    pub indices: Vec<u32>,
}

impl Mesh {
    /// The most samples in one mesh: 4097².
    pub const MAX_SAMPLES: u64 = 4097 * 4097;

    /// The grid whose samples [`Mesh::new`] needs.
    #[doc(hidden)]
    pub fn source(grid: &Grid) -> Result<Grid, InputError> {
        if grid.sample_count() > Self::MAX_SAMPLES { Err(InputError::MeshTooLarge) } else { Ok(grid.grown(1)) }
    }

    /// The indices of the two triangles of each cell between a row of `width` vertices and the next.
    #[doc(hidden)]
    pub fn cells(width: u32, row: u32) -> impl Iterator<Item = [u32; 6]> {
        (row * width..(row + 1) * width - 1)
            .map(move |corner| [corner, corner + width, corner + 1, corner + 1, corner + width, corner + width + 1])
    }

    #[doc(hidden)]
    pub fn new(world: &World, grid: &Grid, samples: &[Sample]) -> Self {
        let (origin, width) = (grid.position(0, 0), grid.width());
        let stride = width as usize + 2;
        let columns: Vec<(i32, i32)> = grid.columns.positions().zip(grid.columns.reciprocals()).collect();
        let metres = |to: i32, from: i32| (f64::from(to.abs_diff(from)) * world.metres_per_step()) as f32;
        let count = grid.sample_count() as usize;
        let mut mesh = Self {
            origin,
            positions: Vec::with_capacity(count),
            normals: Vec::with_capacity(count),
            colours: Vec::with_capacity(count),
            water: Vec::with_capacity(count),
            indices: Vec::with_capacity(6 * count),
        };
        for (row, (y, down)) in grid.rows.positions().zip(grid.rows.reciprocals()).enumerate() {
            for (column, &(x, across)) in columns.iter().enumerate() {
                let centre = (row + 1) * stride + column + 1;
                let height = |index: usize| samples[index].height;
                let [east, south, up] = normal(
                    slope(height(centre - 1), height(centre + 1), across),
                    slope(height(centre - stride), height(centre + stride), down),
                );
                mesh.positions.push([
                    metres(x, origin.x),
                    world.metres(Height(height(centre))) as f32,
                    metres(y, origin.y),
                ]);
                mesh.normals.push(Normal { east, up, south }.to_f32());
                let biome = samples[centre].biome();
                mesh.colours.push(world.biome_of(samples[centre]).colour);
                let sea = biome.is_water().then_some(Height(0));
                let water = if biome.is_fresh_water() { world.water(Position { x, y }) } else { sea };
                mesh.water.push(water.map(|level| world.metres(level) as f32));
            }
        }
        mesh.indices.extend((0..grid.height() - 1).flat_map(|row| Self::cells(width, row)).flatten());
        mesh
    }
}
