//! The wasm behind world.js.

use isoterra_bindings::{Array, Grid, Lake, Object, Place, Point, Position, Region, River, RiverPoint, World};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::{ecosystem::RawEcosystem, ground::RawGround, mesh::RawMesh, rows};

/// The most samples in one fill, so that a refusal comes before memory runs out.
const MOST_SAMPLES: u64 = 8193 * 8193;

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct RawRiver {
    pub points: Vec<f64>,
    pub mouth: String,
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct RawLake {
    pub level: f64,
    /// The x and y of each ring's points, and how many points each ring has.
    pub points: Vec<f64>,
    pub lengths: Vec<u32>,
}

/// `None` for an empty `region`, which stands for the island. Any other has four numbers, as checks.js sees to.
fn optional(region: &[f64]) -> Option<Region> {
    region.first_chunk().map(|numbers| Region::from(*numbers))
}

#[wasm_bindgen]
pub fn set_cost_limit(limit: u32) {
    isoterra_bindings::set_cost_limit(limit);
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawWorld(pub(crate) World);

#[wasm_bindgen]
impl RawWorld {
    /// `options` is names and values in turn. `sizes` has the columns and the rows of each image that is named, and `values`
    /// has theirs in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(
        seed: &str,
        options: Vec<String>,
        names: Vec<String>,
        sizes: &[u32],
        mut values: &[f32],
    ) -> Result<RawWorld, JsError> {
        let options = options.as_chunks().0.iter().map(|[name, value]| (name.as_str(), value.as_str()));
        let arrays = names.iter().zip(sizes.as_chunks().0).map(|(name, &[columns, rows])| Array {
            name,
            columns,
            rows,
            values: values.split_off(..columns as usize * rows as usize).unwrap_or_default(),
        });
        Ok(Self(World::with_images(
            seed,
            options,
            &arrays.collect::<Vec<_>>(),
            Some((js_sys::Date::now() / 1000.0) as i64),
        )?))
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<RawWorld, JsError> {
        Ok(Self(World::from_file(bytes)?))
    }

    pub fn with_edits(&self, json: &str) -> Result<RawWorld, JsError> {
        Ok(Self(self.0.with_edits(json)?))
    }

    pub fn to_file(&self) -> Result<String, JsError> {
        Ok(self.0.to_file()?)
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn id(&self) -> String {
        self.0.id()
    }

    /// Whether it can come to hold much memory.
    pub fn is_large(&self) -> bool {
        self.0.is_large()
    }

    pub fn cost(&self) -> u32 {
        self.0.cost()
    }

    pub fn code(&self) -> String {
        self.0.code()
    }

    pub fn note(&self) -> Option<String> {
        self.0.note().map(String::from)
    }

    pub fn seed(&self) -> u32 {
        self.0.info().seed
    }

    pub fn params(&self) -> Vec<u32> {
        self.0.params()
    }

    pub fn metres_per_u16(&self) -> f64 {
        self.0.info().metres_per_u16
    }

    pub fn sea_level_u16(&self) -> i32 {
        self.0.sea_level_u16()
    }

    pub fn size(&self) -> Option<u32> {
        self.0.size()
    }

    pub fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    pub fn prepare(&self) {
        self.0.prepare();
    }

    pub fn facts(&self) -> String {
        self.0.facts_json()
    }

    pub fn spawn(&self) -> Option<Vec<f64>> {
        self.0.spawn().map(|spawn| spawn.numbers().into())
    }

    pub fn height(&self, x: f64, y: f64) -> Result<f64, JsError> {
        Ok(self.0.height(x, y)?)
    }

    /// The sample's numbers, and then its height in steps and in 16 bits.
    pub fn sample(&self, x: f64, y: f64) -> Result<Vec<f64>, JsError> {
        let sample = self.0.sample(x, y)?;
        let (steps, value) = self.0.exact_height(sample.height)?;
        Ok([&sample.numbers()[..], &[steps.into(), value.into()]].concat())
    }

    pub fn cover(&self, x: f64, y: f64) -> Result<Vec<f64>, JsError> {
        Ok(self.0.cover(x, y)?.numbers().into())
    }

    pub fn mask(&self, layer: &str, x: f64, y: f64) -> Result<u8, JsError> {
        Ok(self.0.mask(layer, x, y)?)
    }

    pub fn biome_names(&self) -> Vec<String> {
        self.0.biome_names()
    }

    pub fn scatter_names(&self) -> Vec<String> {
        self.0.scatter_names()
    }

    pub fn slope(&self, x: f64, y: f64) -> Result<Vec<f64>, JsError> {
        Ok(self.0.slope(x, y)?.numbers().into())
    }

    pub fn normal(&self, x: f64, y: f64) -> Result<Vec<f64>, JsError> {
        Ok(self.0.normal(x, y)?.numbers().into())
    }

    pub fn objects(&self, region: &[f64]) -> Result<Vec<f64>, JsError> {
        Ok(rows(self.0.objects(optional(region))?.into_iter().map(Object::numbers)))
    }

    pub fn scatter(&self, spacing: f64, purpose: u32, region: &[f64]) -> Result<Vec<f64>, JsError> {
        Ok(rows(self.0.scatter(spacing, purpose, optional(region))?.into_iter().map(Place::numbers)))
    }

    pub fn starts(&self) -> Vec<f64> {
        rows(self.0.starts().into_iter().map(Point::numbers))
    }

    /// The points of each road in turn, as its number, x, y and z.
    pub fn roads(&self) -> Vec<f64> {
        let roads = (0_u32..).zip(self.0.roads());
        rows(roads.flat_map(|(road, line)| line.into_iter().map(move |at| [road.into(), at.x, at.y, at.z])))
    }

    pub fn rivers(&self) -> Vec<RawRiver> {
        let raw = |river: River| RawRiver {
            points: rows(river.points.into_iter().map(RiverPoint::numbers)),
            mouth: river.mouth.name().into(),
        };
        self.0.rivers().into_iter().map(raw).collect()
    }

    pub fn lakes(&self) -> Vec<RawLake> {
        let raw = |lake: Lake| RawLake {
            level: lake.level,
            lengths: lake.rings.iter().map(|ring| ring.len() as u32).collect(),
            points: rows(lake.rings.into_iter().flatten().map(Position::numbers)),
        };
        self.0.lakes().into_iter().map(raw).collect()
    }

    /// An empty `window` is the whole grid.
    pub fn fill(
        &self,
        layer: &str,
        width: u32,
        height: u32,
        region: &[f64],
        window: &[u32],
    ) -> Result<Uint8Array, JsError> {
        let mut grid: Grid = self.0.grid(width, height, optional(region))?;
        if let Some(window) = window.first_chunk() {
            grid = grid.window(*window)?;
        }
        if grid.sample_count() > MOST_SAMPLES {
            return Err(JsError::new("a grid holds at most 8193x8193 samples: fill it in windows or regions"));
        }
        Ok(grid.fill(self.0.layer(layer)?).bytes().into())
    }

    pub fn mesh(&self, width: u32, height: u32, region: &[f64]) -> Result<RawMesh, JsError> {
        Ok(self.0.grid(width, height, optional(region))?.mesh()?.into())
    }

    pub fn ground(&self, spacing: Option<f64>, cache_bytes: Option<usize>) -> Result<RawGround, JsError> {
        Ok(RawGround(self.0.ground(spacing, cache_bytes)?))
    }

    pub fn ecosystem(&self) -> Result<RawEcosystem, JsError> {
        Ok(RawEcosystem(self.0.ecosystem()?))
    }
}
