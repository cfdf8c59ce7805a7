//! The surface that a game collides with.

use isoterra_bindings::{self as bindings, Point};
use pyo3::prelude::*;

use crate::{
    arrays::{Answers, Given, answer_each, raise},
    grid::{Mesh, mesh_arrays},
    routes::{Mover, Passability, Route, mover},
    walker::Walker,
    world::World,
};

#[pyclass(frozen, module = "isoterra._native")]
pub struct Ground(bindings::Ground);

#[pymethods]
impl Ground {
    #[new]
    fn new(world: &World, spacing: Option<f64>, cache_bytes: Option<usize>) -> PyResult<Self> {
        world.0.ground(spacing, cache_bytes).map(Self).map_err(raise)
    }

    fn spacing(&self) -> f64 {
        self.0.spacing()
    }

    fn height(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok([self.0.height(x, y)?]))
    }

    fn water_depth(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok([self.0.water_depth(x, y)?]))
    }

    fn normal(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok(self.0.normal(x, y)?.numbers()))
    }

    /// A ray is its two ends, and a miss is NaN.
    fn raycast(&self, rays: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(rays, answers, |[x, y, z, to_x, to_y, to_z]| {
            let hit = self.0.raycast([x, y, z].into(), [to_x, to_y, to_z].into())?;
            Ok(hit.unwrap_or(Point::NOWHERE).numbers())
        })
    }

    fn line_of_sight(&self, rays: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(rays, answers, |[x, y, z, to_x, to_y, to_z]| {
            Ok([self.0.line_of_sight([x, y, z].into(), [to_x, to_y, to_z].into())?.into()])
        })
    }

    fn height_range(&self, py: Python<'_>, region: [f64; 4]) -> PyResult<(f64, f64)> {
        Ok(py.detach(|| self.0.height_range(region.into())).map_err(raise)?.into())
    }

    fn mesh<'py>(&self, py: Python<'py>, region: [f64; 4]) -> PyResult<Mesh<'py>> {
        Ok(mesh_arrays(py, py.detach(|| self.0.mesh(region.into())).map_err(raise)?))
    }

    fn for_world(&self, world: &World) -> Self {
        Self(self.0.for_world(&world.0))
    }

    fn passability(
        &self,
        py: Python<'_>,
        region: Option<[f64; 4]>,
        unit: Mover,
        spacing: Option<f64>,
    ) -> PyResult<Passability> {
        py.detach(|| self.0.passability(region.map(Into::into), mover(unit), spacing)).map(Passability).map_err(raise)
    }

    fn route(&self, py: Python<'_>, start: [f64; 2], end: [f64; 2], unit: Mover) -> PyResult<Option<Route>> {
        Ok(py.detach(|| self.0.route(start.into(), end.into(), mover(unit))).map_err(raise)?.map(Route))
    }

    fn walker(&self, py: Python<'_>, x: f64, y: f64) -> PyResult<Walker> {
        py.detach(|| self.0.walker(x, y)).map(Walker).map_err(raise)
    }

    fn replay(&self, py: Python<'_>, log: &[u8]) -> PyResult<Walker> {
        py.detach(|| self.0.replay(log)).map(Walker).map_err(raise)
    }
}
