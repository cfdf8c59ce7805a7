//! Grids over a world, as layers and as meshes.

use isoterra_bindings::{self as bindings, Region};
use numpy::{PyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::{
    arrays::{Numbers, Vector, raise},
    world::World,
};

/// The origin, and then the positions, normals, colours, water and indices.
pub type Mesh<'py> =
    ([f64; 2], Vector<'py, f32>, Vector<'py, f32>, Vector<'py, u8>, Vector<'py, f32>, Vector<'py, u32>);

pub fn mesh_arrays(py: Python<'_>, mesh: bindings::Mesh) -> Mesh<'_> {
    let [positions, normals, water] =
        [mesh.positions, mesh.normals, mesh.water].map(|each| PyArray1::from_vec(py, each));
    let (colours, indices) = (PyArray1::from_vec(py, mesh.colours), PyArray1::from_vec(py, mesh.indices));
    (mesh.origin.numbers(), positions, normals, colours, water, indices)
}

#[pyclass(frozen, module = "isoterra._native")]
pub struct Grid(bindings::Grid);

#[pymethods]
impl Grid {
    #[new]
    fn new(world: &World, width: u32, height: u32, region: Option<[f64; 4]>) -> PyResult<Self> {
        world.0.grid(width, height, region.map(Region::from)).map(Self).map_err(raise)
    }

    /// A layer's own name, and the bytes in one of its samples.
    #[staticmethod]
    fn layer(world: &World, name: &str) -> PyResult<(String, usize)> {
        let layer = world.0.layer(name).map_err(raise)?;
        Ok((world.0.layer_name(layer).into(), layer.bytes_per_sample()))
    }

    fn coordinates<'py>(&self, py: Python<'py>) -> [Numbers<'py>; 2] {
        self.0.coordinates().map(|metres| PyArray1::from_vec(py, metres))
    }

    fn fill(&self, layer: &str, window: [u32; 4], mut bytes: PyReadwriteArray1<'_, u8>) -> PyResult<()> {
        let (py, bytes) = (bytes.py(), bytes.as_slice_mut()?);
        py.detach(|| self.0.window(window)?.fill_buffer(self.0.layer(layer)?, bytes)).map_err(raise)
    }

    fn mesh<'py>(&self, py: Python<'py>) -> PyResult<Mesh<'py>> {
        Ok(mesh_arrays(py, py.detach(|| self.0.mesh()).map_err(raise)?))
    }
}
