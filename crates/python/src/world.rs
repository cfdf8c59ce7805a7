//! A world, and what it says of places and regions.

use isoterra_bindings::{self as bindings, Array, Lake, Object, Place, Point, Position, Region, River, RiverPoint};
use numpy::{PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;

use crate::arrays::{Answers, Given, Numbers, answer_each, raise, rows};

#[pyfunction]
pub fn set_cost_limit(limit: u32) {
    bindings::set_cost_limit(limit);
}

#[pyclass(frozen, module = "isoterra._native")]
pub struct World(pub bindings::World);

#[pymethods]
impl World {
    #[new]
    fn new(
        py: Python<'_>,
        seed: &str,
        options: Vec<(String, String)>,
        images: Vec<(String, PyReadonlyArray2<'_, f32>)>,
        now: i64,
    ) -> PyResult<Self> {
        let options = options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let mut arrays = Vec::new();
        for (name, image) in &images {
            let [rows, columns] = [0, 1].map(|axis| u32::try_from(image.shape()[axis]).unwrap_or(u32::MAX));
            arrays.push(Array { name, columns, rows, values: image.as_slice()? });
        }
        py.detach(|| bindings::World::with_images(seed, options, &arrays, Some(now))).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn from_file(bytes: &[u8]) -> PyResult<Self> {
        bindings::World::from_file(bytes).map(Self).map_err(raise)
    }

    fn with_edits(&self, json: &str) -> PyResult<Self> {
        self.0.with_edits(json).map(Self).map_err(raise)
    }

    fn to_file(&self) -> PyResult<String> {
        self.0.to_file().map_err(raise)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    fn id(&self) -> String {
        self.0.id()
    }

    fn cost(&self) -> u32 {
        self.0.cost()
    }

    fn code(&self) -> String {
        self.0.code()
    }

    fn note(&self) -> Option<&str> {
        self.0.note()
    }

    fn seed(&self) -> u32 {
        self.0.info().seed
    }

    fn params(&self) -> Vec<u32> {
        self.0.params()
    }

    fn metres_per_u16(&self) -> f64 {
        self.0.info().metres_per_u16
    }

    fn sea_level_u16(&self) -> i32 {
        self.0.sea_level_u16()
    }

    fn size(&self) -> Option<u32> {
        self.0.size()
    }

    fn digest(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.digest().to_string())
    }

    fn prepare(&self, py: Python<'_>) {
        py.detach(|| self.0.prepare());
    }

    fn facts(&self, py: Python<'_>) -> String {
        py.detach(|| self.0.facts_json())
    }

    fn spawn(&self, py: Python<'_>) -> Option<[f64; 3]> {
        py.detach(|| self.0.spawn().map(Point::numbers))
    }

    fn height(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok([self.0.height(x, y)?]))
    }

    fn slope(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok(self.0.slope(x, y)?.numbers()))
    }

    fn normal(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok(self.0.normal(x, y)?.numbers()))
    }

    fn sample(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok(self.0.sample(x, y)?.numbers()))
    }

    fn cover(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok(self.0.cover(x, y)?.numbers()))
    }

    fn mask(&self, layer: &str, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok([self.0.mask(layer, x, y)?.into()]))
    }

    fn biome_names(&self) -> Vec<String> {
        self.0.biome_names()
    }

    fn scatter_names(&self) -> Vec<String> {
        self.0.scatter_names()
    }

    fn objects<'py>(&self, py: Python<'py>, region: Option<[f64; 4]>) -> PyResult<Numbers<'py>> {
        let objects = py.detach(|| self.0.objects(region.map(Region::from))).map_err(raise)?;
        Ok(rows(py, objects.into_iter().map(Object::numbers)))
    }

    fn scatter<'py>(
        &self,
        py: Python<'py>,
        spacing: f64,
        purpose: u32,
        region: Option<[f64; 4]>,
    ) -> PyResult<Numbers<'py>> {
        let places = py.detach(|| self.0.scatter(spacing, purpose, region.map(Region::from))).map_err(raise)?;
        Ok(rows(py, places.into_iter().map(Place::numbers)))
    }

    /// Each river's mouth and points.
    fn rivers<'py>(&self, py: Python<'py>) -> Vec<(&'static str, Numbers<'py>)> {
        let convert = |river: River| (river.mouth.name(), rows(py, river.points.into_iter().map(RiverPoint::numbers)));
        py.detach(|| self.0.rivers()).into_iter().map(convert).collect()
    }

    fn starts<'py>(&self, py: Python<'py>) -> Numbers<'py> {
        rows(py, py.detach(|| self.0.starts()).into_iter().map(bindings::Point::numbers))
    }

    fn roads<'py>(&self, py: Python<'py>) -> Vec<Numbers<'py>> {
        let line = |points: Vec<bindings::Point>| rows(py, points.into_iter().map(bindings::Point::numbers));
        py.detach(|| self.0.roads()).into_iter().map(line).collect()
    }

    /// Each lake's level and rings.
    fn lakes<'py>(&self, py: Python<'py>) -> Vec<(f64, Vec<Numbers<'py>>)> {
        let ring = |ring: Vec<Position>| rows(py, ring.into_iter().map(Position::numbers));
        let convert = |lake: Lake| (lake.level, lake.rings.into_iter().map(ring).collect());
        py.detach(|| self.0.lakes()).into_iter().map(convert).collect()
    }
}
