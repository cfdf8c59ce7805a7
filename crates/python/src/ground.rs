//! The surface that a game collides with, and a person on it.

use isoterra::{Barrier, LoggedWalker, Stride, WalkLog};
use pyo3::prelude::*;

use crate::{
    arrays::{Answers, Given, answer_each, east_south_up, raise},
    world::World,
};

#[pyclass(frozen, module = "isoterra._native")]
pub struct Ground(isoterra::Ground);

#[pymethods]
impl Ground {
    /// Without a spacing, the walkers' ground.
    #[new]
    fn new(world: &World, spacing: Option<f64>) -> PyResult<Self> {
        Ok(Self(match spacing {
            Some(spacing) => isoterra::Ground::new(&world.world, spacing).map_err(raise)?,
            None => isoterra::Ground::for_walkers(&world.world),
        }))
    }

    fn spacing(&self) -> f64 {
        self.0.spacing()
    }

    fn height(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        let world = self.0.world();
        answer_each(places, answers, |[x, y]| Ok([world.metres(self.0.height(world.position(x, y)?))]))
    }

    fn water_depth(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        let world = self.0.world();
        answer_each(places, answers, |[x, y]| Ok([world.metres(self.0.water_depth(world.position(x, y)?))]))
    }

    fn normal(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok(east_south_up(self.0.normal(self.0.world().position(x, y)?))))
    }

    /// A ray is its two ends, and a miss is NaN.
    fn raycast(&self, rays: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        let world = self.0.world();
        answer_each(rays, answers, |[x, y, z, to_x, to_y, to_z]| {
            let hit = self.0.raycast(world.point(x, y, z)?, world.point(to_x, to_y, to_z)?)?;
            Ok(hit.map_or([f64::NAN; 3], |hit| world.point_metres(hit)))
        })
    }

    fn height_range(&self, py: Python<'_>, region: [f64; 4]) -> PyResult<(f64, f64)> {
        let (world, [x, y, width, height]) = (self.0.world(), region);
        let range = py.detach(|| self.0.height_range(world.region(x, y, width, height)?)).map_err(raise)?;
        Ok((world.metres(*range.start()), world.metres(*range.end())))
    }

    fn walker(&self, py: Python<'_>, x: f64, y: f64) -> PyResult<Walker> {
        let start = self.0.world().position(x, y).map_err(raise)?;
        py.detach(|| LoggedWalker::new(&self.0, start)).map(Walker).map_err(raise)
    }

    fn replay(&self, py: Python<'_>, log: &[u8]) -> PyResult<Walker> {
        let log = WalkLog::from_bytes(log).map_err(raise)?;
        py.detach(|| LoggedWalker::replay(&self.0, log)).map(Walker).map_err(raise)
    }
}

#[pyclass(module = "isoterra._native")]
pub struct Walker(LoggedWalker);

#[pymethods]
impl Walker {
    /// The name of what was in its way, if anything was.
    fn step(&mut self, heading: i32, pace: u32) -> PyResult<Option<&'static str>> {
        Ok(self.0.step(Stride::new(heading, pace).map_err(raise)?).map(Barrier::name))
    }

    fn feet(&self) -> [f64; 3] {
        let walker = self.0.walker();
        walker.ground().world().point_metres(walker.feet())
    }

    fn eye(&self) -> [f64; 3] {
        let walker = self.0.walker();
        walker.ground().world().point_metres(walker.eye())
    }

    fn log(&self) -> PyResult<Vec<u8>> {
        Ok(self.0.log().map_err(raise)?.to_bytes())
    }

    fn copy(&self) -> Self {
        Self(self.0.clone())
    }
}
