//! The simulation of a living island.

use isoterra_bindings::{self as bindings, Parcel};
use pyo3::prelude::*;

use crate::{
    arrays::{Numbers, raise, rows},
    world::World,
};

#[pyclass(module = "isoterra._native")]
pub struct Ecosystem(bindings::Ecosystem);

#[pymethods]
impl Ecosystem {
    #[new]
    fn new(py: Python<'_>, world: &World) -> PyResult<Self> {
        py.detach(|| world.0.ecosystem()).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, save: &[u8]) -> PyResult<Self> {
        py.detach(|| bindings::Ecosystem::from_bytes(save)).map(Self).map_err(raise)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    fn code(&self) -> String {
        self.0.code()
    }

    fn tick(&self) -> u32 {
        self.0.tick()
    }

    fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    fn advance(&mut self, py: Python<'_>, ticks: u32) -> [f64; 3] {
        py.detach(|| self.0.advance(ticks).numbers())
    }

    fn tend(&mut self, care: &str, x: f64, y: f64) -> PyResult<u32> {
        self.0.tend(care, x, y).map_err(raise)
    }

    fn weather(&self) -> [f64; 7] {
        self.0.weather().numbers()
    }

    fn census(&self) -> Vec<u32> {
        self.0.census().numbers()
    }

    /// One row, or none at sea.
    fn parcel<'py>(&self, py: Python<'py>, x: f64, y: f64) -> PyResult<Numbers<'py>> {
        Ok(rows(py, self.0.parcel(x, y).map_err(raise)?.into_iter().map(Parcel::numbers)))
    }

    fn parcels<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        rows(py, self.0.parcels().into_iter().map(Parcel::numbers))
    }
}
