//! Passability, routes, flow fields and sites.

use isoterra_bindings::{self as bindings, Flow, Point};
use numpy::PyArray1;
use pyo3::prelude::*;

use crate::arrays::{Answers, Given, Numbers, Vector, answer_each, raise, rows};

/// A slope, a wading depth, a radius, and whether objects stop it.
pub type Mover = (f64, f64, f64, bool);

pub fn mover((slope, wading, radius, objects): Mover) -> bindings::Mover {
    bindings::Mover { slope, wading, radius, objects }
}

#[pyclass(frozen, module = "isoterra._native")]
pub struct Passability(pub bindings::Passability);

#[pymethods]
impl Passability {
    fn info(&self) -> [f64; 5] {
        self.0.info().numbers()
    }

    fn parts<'py>(&self, py: Python<'py>) -> Vector<'py, u32> {
        PyArray1::from_slice(py, self.0.parts())
    }

    fn part(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok([self.0.part(x, y)?.into()]))
    }

    fn connects(&self, start: [f64; 2], end: [f64; 2]) -> PyResult<bool> {
        self.0.connects(start.into(), end.into()).map_err(raise)
    }

    fn prepare(&self, py: Python<'_>) {
        py.detach(|| self.0.prepare());
    }

    fn route(&self, py: Python<'_>, start: [f64; 2], end: [f64; 2]) -> PyResult<Option<Route>> {
        Ok(py.detach(|| self.0.route(start.into(), end.into())).map_err(raise)?.map(Route))
    }

    fn flow_field(&self, py: Python<'_>, x: f64, y: f64) -> PyResult<FlowField> {
        py.detach(|| self.0.flow_field(x, y)).map(FlowField).map_err(raise)
    }

    fn sites<'py>(&self, py: Python<'py>, count: u32, radius: f64, near: Option<&str>) -> PyResult<Numbers<'py>> {
        let sites = py.detach(|| self.0.sites(count, radius, near)).map_err(raise)?;
        Ok(rows(py, sites.into_iter().map(Point::numbers)))
    }
}

#[pyclass(frozen, module = "isoterra._native")]
pub struct Route(pub bindings::Route);

#[pymethods]
impl Route {
    fn info(&self) -> [f64; 3] {
        self.0.info().numbers()
    }

    fn points<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        rows(py, self.0.points().into_iter().map(Point::numbers))
    }

    fn follower(&self) -> Follower {
        Follower(self.0.follower())
    }
}

#[pyclass(module = "isoterra._native")]
pub struct Follower(bindings::Follower);

#[pymethods]
impl Follower {
    /// A heading and a pace.
    fn stride(&mut self, x: f64, y: f64) -> PyResult<Option<(u16, u16)>> {
        Ok(self.0.stride(x, y).map_err(raise)?.map(|stride| (stride.heading, stride.pace)))
    }
}

#[pyclass(frozen, module = "isoterra._native")]
pub struct FlowField(bindings::FlowField);

#[pymethods]
impl FlowField {
    fn at(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok(Flow::numbers(self.0.at(x, y)?)))
    }
}
