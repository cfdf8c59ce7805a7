//! A person on foot, and the log of the walk.

use isoterra_bindings::{self as bindings, Barrier};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Vector, raise};

#[pyclass(module = "isoterra._native")]
pub struct Walker(pub bindings::Walker);

#[pymethods]
impl Walker {
    /// The name of what was in its way, if anything was.
    fn step(&mut self, heading: i32, pace: u32) -> PyResult<Option<&'static str>> {
        Ok(self.0.step(heading, pace).map_err(raise)?.map(Barrier::name))
    }

    fn feet(&self) -> [f64; 3] {
        self.0.feet().numbers()
    }

    fn eye(&self) -> [f64; 3] {
        self.0.eye().numbers()
    }

    fn log(&self) -> PyResult<Vec<u8>> {
        self.0.log().map_err(raise)
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }
}

#[pyclass(frozen, module = "isoterra._native")]
pub struct WalkLog(bindings::WalkLog);

#[pymethods]
impl WalkLog {
    #[new]
    fn new(bytes: &[u8]) -> PyResult<Self> {
        bindings::WalkLog::from_bytes(bytes).map(Self).map_err(raise)
    }

    fn code(&self) -> String {
        self.0.code()
    }

    fn start(&self) -> (f64, f64) {
        self.0.start().numbers().into()
    }

    fn steps(&self) -> u32 {
        self.0.steps()
    }

    /// Each step's heading and pace, in turn.
    fn strides<'py>(&self, py: Python<'py>) -> Vector<'py, u16> {
        PyArray1::from_iter(py, self.0.strides().flat_map(|stride| [stride.heading, stride.pace]))
    }
}
