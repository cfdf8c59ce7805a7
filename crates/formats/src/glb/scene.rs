//! What a .glb is made from, and how far the making has come.

use isoterra_backend::Backend;
use isoterra_core::{Biome, Grid, Layer, Mesh, Position, Sample, World};

use crate::{ExportError, rows::Rows, streamed::Streamed};

/// In position steps: 8 m. A coarser mesh meets a river only here and there, and would show it as puddles.
const WIDEST_SPACING_FOR_RIVERS: f64 = 1024.0;

/// The passes over the ground, in their order.
#[derive(Clone, Copy)]
pub(super) enum Pass {
    Vertices,
    Colours,
    Normals,
    Water,
    Objects,
}

pub(super) struct Scene<'a> {
    pub backend: &'a Backend,
    pub world: &'a World,
    pub grid: &'a Grid,
    progress: &'a mut dyn FnMut(u32) -> bool,
}

impl<'a> Scene<'a> {
    pub fn new(
        backend: &'a Backend,
        world: &'a World,
        grid: &'a Grid,
        progress: &'a mut dyn FnMut(u32) -> bool,
    ) -> Self {
        Self { backend, world, grid, progress }
    }

    /// Reports that a pass has done some of its `parts`, and returns whether to go on.
    pub fn report(&mut self, pass: Pass, done: u32, parts: u32) -> bool {
        let share = (f64::from(pass as u8) + f64::from(done) / f64::from(parts)) / f64::from(Pass::Objects as u8 + 1);
        (self.progress)((share * f64::from(self.grid.height())).ceil() as u32)
    }

    /// The metres east and south of the first vertex.
    pub fn offset(&self, to: Position) -> [f32; 2] {
        let ((x, y), (west, north)) =
            (self.world.position_metres(to), self.world.position_metres(self.grid.position(0, 0)));
        [(x - west) as f32, (y - north) as f32]
    }

    /// Hands each row of vertices to `take`, north first, as a mesh without triangles.
    pub fn for_each_row(
        &mut self,
        pass: Pass,
        mut take: impl FnMut(u32, Mesh) -> Result<(), ExportError>,
    ) -> Result<(), ExportError> {
        let (width, height) = (self.grid.width(), self.grid.height());
        let mut rows = Streamed::new(self.backend, self.world, &self.grid.grown(1), Layer::Samples);
        // A row's normals need the rows on both sides of it.
        let mut samples: Vec<Sample> = Vec::new();
        for row in 0..height {
            self.report(pass, row + 1, height).then_some(()).ok_or(ExportError::Cancelled)?;
            while samples.len() < 3 * (width as usize + 2) {
                samples.extend_from_slice(bytemuck::cast_slice(rows.next_row()?));
            }
            let mut mesh = Mesh::new(self.world, &self.grid.part(0..width, row..row + 1), &samples);
            let [_, south] = self.offset(mesh.origin);
            for position in mesh.positions.iter_mut() {
                position[2] = south;
            }
            if self.grid.spacing().0.max(self.grid.spacing().1) > WIDEST_SPACING_FOR_RIVERS {
                let is_river = samples[width as usize + 3..].iter().map(|sample| sample.biome() == Biome::River);
                mesh.water.iter_mut().zip(is_river).for_each(|(water, is_river)| *water = water.filter(|_| !is_river));
            }
            take(row, mesh)?;
            samples.drain(..width as usize + 2);
        }
        Ok(())
    }
}
