//! Worlds, and grids over them.

use isoterra::{Biome, Code, Cpu, Kind, Lake, Object, Param, Point, Region, River, RiverPoint};
use numpy::{PyArray1, PyReadwriteArray1};
use pyo3::prelude::*;

use crate::arrays::{Answers, Given, answer_each, east_south_up, raise};

/// Rows of numbers, one after another.
type Numbers<'py> = Bound<'py, PyArray1<f64>>;

#[pyfunction]
pub fn biome_names() -> Vec<&'static str> {
    Biome::all().map(Biome::name).collect()
}

/// Each kind's name, and the name of its class.
#[pyfunction]
pub fn kind_names() -> Vec<(&'static str, &'static str)> {
    Kind::all().map(|kind| (kind.name(), kind.class().name())).collect()
}

#[pyclass(frozen, module = "isoterra._native")]
pub struct World {
    pub world: isoterra::World,
    #[pyo3(get)]
    note: Option<String>,
}

impl World {
    fn around(world: Result<isoterra::World, isoterra::InputError>) -> PyResult<Self> {
        Ok(Self { world: world.map_err(raise)?, note: None })
    }

    fn region(&self, region: Option<[f64; 4]>) -> PyResult<Option<Region>> {
        region.map(|[x, y, width, height]| self.world.region(x, y, width, height).map_err(raise)).transpose()
    }
}

#[pymethods]
impl World {
    #[new]
    fn new(seed: &str, options: Vec<(String, String)>, now: i64) -> PyResult<Self> {
        let options = options.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let (code, note) = Code::from_options(seed, options, Some(now)).map_err(raise)?;
        Ok(Self { world: code.into(), note })
    }

    #[staticmethod]
    fn from_file(bytes: &[u8]) -> PyResult<Self> {
        Self::around(isoterra::WorldFile::from_bytes(bytes).map(|file| (&file).into()))
    }

    fn with_edits(&self, json: &str) -> PyResult<Self> {
        Self::around(self.world.with_json_edits(json))
    }

    fn to_file(&self) -> String {
        self.world.to_file().to_string()
    }

    /// Its share code, with the digest of any edits.
    fn name(&self) -> String {
        self.world.to_file().name()
    }

    fn code(&self) -> String {
        self.world.code().to_string()
    }

    fn seed(&self) -> u32 {
        self.world.seed().0
    }

    fn params(&self) -> Vec<(&'static str, u32)> {
        Param::all().map(|param| (param.name(), self.world.params().get(param))).collect()
    }

    fn metres_per_u16(&self) -> f64 {
        self.world.metres_per_u16()
    }

    fn digest(&self, py: Python<'_>) -> String {
        py.detach(|| Cpu::new().digest(&self.world).to_string())
    }

    fn prepare(&self, py: Python<'_>) {
        py.detach(|| Cpu::new().prepare(&self.world));
    }

    fn spawn(&self, py: Python<'_>) -> Option<[f64; 3]> {
        let world = &self.world;
        py.detach(|| {
            world.spawn().map(|position| world.point_metres(Point { position, height: world.height(position) }))
        })
    }

    fn height(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        let world = &self.world;
        answer_each(places, answers, |[x, y]| Ok([world.metres(world.height(world.position(x, y)?))]))
    }

    fn normal(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| Ok(east_south_up(self.world.normal(self.world.position(x, y)?))))
    }

    /// The height, the water's surface or NaN, the biome, the moisture and the temperature.
    fn sample(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        let world = &self.world;
        answer_each(places, answers, |[x, y]| {
            let at = world.position(x, y)?;
            let (sample, water) = (world.sample(at), world.water(at).map_or(f64::NAN, |level| world.metres(level)));
            let [biome, moisture, warmth] =
                [sample.biome().id(), sample.moisture(), sample.temperature()].map(f64::from);
            Ok([world.metres(sample.height()), water, biome, moisture, warmth])
        })
    }

    fn cover(&self, places: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
        answer_each(places, answers, |[x, y]| {
            let cover = self.world.cover(self.world.position(x, y)?);
            Ok([cover.grass, cover.rock, cover.sand, cover.snow, cover.forest].map(f64::from))
        })
    }

    /// For each object: id, kind, x, y, z, yaw and size.
    fn objects<'py>(&self, py: Python<'py>, region: Option<[f64; 4]>) -> PyResult<Numbers<'py>> {
        let (world, region) = (&self.world, self.region(region)?.unwrap_or(Region::ISLAND));
        let numbers = |object: &Object| {
            let [x, y, z] = world.point_metres(Point { position: object.position, height: object.height });
            [object.id as f64, f64::from(object.kind as u8), x, y, z, object.yaw.into(), world.size_metres(object)]
        };
        let objects = py.detach(|| Cpu::new().objects(world, region)).map_err(raise)?;
        Ok(PyArray1::from_iter(py, objects.iter().flat_map(numbers)))
    }

    /// Each river's mouth, and for each of its points: x, y, level, width and flow.
    fn rivers<'py>(&self, py: Python<'py>) -> Vec<(&'static str, Numbers<'py>)> {
        let world = &self.world;
        let numbers = |RiverPoint { position, level, width, flow, .. }| {
            let [x, y, level] = world.point_metres(Point { position, height: level });
            [x, y, level, f64::from(width) * world.metres_per_step(), flow.into()]
        };
        let convert =
            |river: River| (river.mouth.name(), PyArray1::from_iter(py, river.points.into_iter().flat_map(numbers)));
        py.detach(|| world.rivers()).into_iter().map(convert).collect()
    }

    /// Each lake's level, and the x and y of the points of each of its rings.
    fn lakes<'py>(&self, py: Python<'py>) -> Vec<(f64, Vec<Numbers<'py>>)> {
        let world = &self.world;
        let ring = |ring: Vec<_>| {
            PyArray1::from_iter(py, ring.into_iter().flat_map(|at| <[f64; 2]>::from(world.position_metres(at))))
        };
        let convert = |lake: Lake| (world.metres(lake.level), lake.rings.into_iter().map(ring).collect());
        py.detach(|| world.lakes()).into_iter().map(convert).collect()
    }
}

/// A layer of a world over a grid, from which any window can be filled.
#[pyclass(frozen, module = "isoterra._native")]
pub struct Grid {
    world: isoterra::World,
    grid: isoterra::Grid,
    layer: isoterra::Layer,
}

#[pymethods]
impl Grid {
    #[new]
    fn new(world: &World, layer: &str, width: u32, height: u32, region: Option<[f64; 4]>) -> PyResult<Self> {
        let grid = match world.region(region)? {
            Some(region) => isoterra::Grid::new(region, width, height),
            None => isoterra::Grid::island(width, height),
        };
        Ok(Self { world: world.world.clone(), grid: grid.map_err(raise)?, layer: layer.parse().map_err(raise)? })
    }

    fn layer(&self) -> &'static str {
        self.layer.name()
    }

    fn bytes_per_sample(&self) -> usize {
        self.layer.bytes_per_sample()
    }

    /// The metres east of each column, and south of each row.
    fn coordinates<'py>(&self, py: Python<'py>) -> (Numbers<'py>, Numbers<'py>) {
        let metres = |column, row| self.world.position_metres(self.grid.position(column, row));
        (
            PyArray1::from_iter(py, (0..self.grid.width()).map(|column| metres(column, 0).0)),
            PyArray1::from_iter(py, (0..self.grid.height()).map(|row| metres(0, row).1)),
        )
    }

    /// `rows` and `columns` are each a start and a stop.
    fn fill(&self, rows: [u32; 2], columns: [u32; 2], mut bytes: PyReadwriteArray1<'_, u8>) -> PyResult<()> {
        let window = self.grid.window(columns[0]..columns[1], rows[0]..rows[1]).map_err(raise)?;
        let (py, bytes) = (bytes.py(), bytes.as_slice_mut()?);
        py.detach(|| Cpu::new().fill_buffer(&self.world, &window, self.layer, bytes)).map_err(raise)
    }
}
