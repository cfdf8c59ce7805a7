//! The wasm behind the JavaScript module. The scripts beside it check types and give it a friendlier shape.

mod ecosystem;
mod ground;
mod mesh;
mod walker;

use isoterra_core::{
    Biome, Code, Cpu, Day, Grid, Height, Heightmap, Kind, Lake, Object, Param, Place, Region, River, RiverPoint,
    Scatter, Seed, Stream, World, Zone,
};
use isoterra_play::{Ecosystem, Ground};
use wasm_bindgen::prelude::*;

use self::{ecosystem::RawEcosystem, ground::RawGround, mesh::RawMesh};

/// The most samples in one grid, so that a refusal comes before memory runs out.
const MOST_SAMPLES: u64 = 8193 * 8193;

#[wasm_bindgen]
pub fn hash2(i: i32, j: i32, seed: u32) -> u32 {
    isoterra_core::hash2(i, j, seed)
}

#[wasm_bindgen]
pub fn hash_text(text: &str) -> u32 {
    isoterra_core::hash_text(text)
}

#[wasm_bindgen]
pub fn parse_seed(text: &str) -> Result<u32, JsError> {
    Ok(text.parse::<Seed>()?.0)
}

#[wasm_bindgen]
pub fn parse_day(text: &str) -> Result<String, JsError> {
    Ok(text.parse::<Day>()?.to_string())
}

#[wasm_bindgen]
pub fn day_at(seconds: f64, zone: &str) -> Result<String, JsError> {
    Ok(zone.parse::<Zone>()?.day_at(seconds as i64)?.to_string())
}

#[wasm_bindgen]
pub fn next_rollover(seconds: f64, zone: &str) -> Result<f64, JsError> {
    Ok(zone.parse::<Zone>()?.next_rollover(seconds as i64)? as f64)
}

#[wasm_bindgen]
pub fn stream_start(seed: u32, purpose: u32) -> u32 {
    Seed(seed).stream(purpose).state()
}

/// The draw, and the state after it.
#[wasm_bindgen]
pub fn stream_next(state: u32) -> Vec<u32> {
    let mut stream = Stream::from_state(state);
    vec![stream.next_u32(), stream.state()]
}

#[wasm_bindgen]
pub fn biome_names() -> Vec<String> {
    Biome::all().map(|biome| biome.name().into()).collect()
}

/// Each kind's name and the name of its class, in turn.
#[wasm_bindgen]
pub fn kind_names() -> Vec<String> {
    Kind::all().flat_map(|kind| [kind.name().into(), kind.class().name().into()]).collect()
}

/// The radius of each kind's solid part, in thousandths of its size.
#[wasm_bindgen]
pub fn solid_thousandths() -> Vec<u32> {
    Kind::all().map(|kind| kind.solid_thousandths().unwrap_or(0)).collect()
}

#[wasm_bindgen]
pub fn param_names() -> Vec<String> {
    Param::all().map(|param| param.name().into()).collect()
}

#[wasm_bindgen]
pub fn instructions() -> String {
    Cpu::new().instructions().into()
}

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawWorld {
    world: World,
    note: Option<String>,
}

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct RawRiver {
    /// For each point: x, y, level, width and flow.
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

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct RawDrainage {
    pub directions: Vec<u8>,
    pub flow: Vec<u32>,
    pub level: Vec<u16>,
}

#[wasm_bindgen]
pub fn drain(heights: &[u16], width: u32, height: u32, rain: Option<Vec<u8>>) -> Result<RawDrainage, JsError> {
    let mut heightmap = Heightmap::new(width, height, heights.iter().copied().map(Height::from_u16))?;
    if let Some(rain) = rain {
        heightmap = heightmap.with_rain(rain)?;
    }
    let drainage = Cpu::new().drain(&heightmap);
    let level = drainage.levels().map(Height::to_u16).collect();
    Ok(RawDrainage { directions: drainage.0.directions, flow: drainage.0.flow, level })
}

#[wasm_bindgen]
impl RawWorld {
    /// `text` is a seed, a share code or a link. `options` is names and values in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, options: Vec<String>) -> Result<RawWorld, JsError> {
        let options = options.as_chunks().0.iter().map(|[name, value]| (name.as_str(), value.as_str()));
        let (code, note) = Code::from_options(text, options, Some((js_sys::Date::now() / 1000.0) as i64))?;
        Ok(Self { world: code.into(), note })
    }

    pub fn from_file(text: &str) -> Result<RawWorld, JsError> {
        Ok(Self { world: World::from_file(text)?, note: None })
    }

    /// `edits` is a JSON array of them.
    pub fn with_edits(&self, edits: &str) -> Result<RawWorld, JsError> {
        Ok(Self { world: self.world.with_json_edits(edits)?, note: None })
    }

    pub fn to_file(&self) -> String {
        self.world.to_file().to_string()
    }

    /// A JSON object, as `isoterra info` has it.
    pub fn facts(&self) -> String {
        serde_json::Value::from_iter(self.world.facts().named(&self.world)).to_string()
    }

    pub fn note(&self) -> Option<String> {
        self.note.clone()
    }

    pub fn seed(&self) -> u32 {
        self.world.seed().0
    }

    pub fn code(&self) -> String {
        self.world.code().to_string()
    }

    pub fn params(&self) -> Vec<u32> {
        Param::all().map(|param| self.world.params().get(param)).collect()
    }

    pub fn metres_per_u16(&self) -> f64 {
        self.world.metres_per_u16()
    }

    pub fn digest(&self) -> String {
        Cpu::new().digest(&self.world).to_string()
    }

    /// Height, 16-bit height, biome, moisture and temperature, and then the water's height if there is any.
    pub fn sample(&self, x: f64, y: f64) -> Result<Vec<i32>, JsError> {
        let at = self.world.position(x, y)?;
        let sample = self.world.sample(at);
        let (height, biome) = (sample.height(), sample.biome());
        let water = (biome.is_water() || biome.is_fresh_water()).then(|| self.world.water(at)).flatten();
        let mut values = vec![
            height.0,
            height.to_u16().into(),
            biome.id().into(),
            sample.moisture().into(),
            sample.temperature().into(),
        ];
        values.extend(water.map(|level| level.0));
        Ok(values)
    }

    pub fn prepare(&self) {
        Cpu::new().prepare(&self.world);
    }

    pub fn rivers(&self) -> Vec<RawRiver> {
        let world = &self.world;
        let numbers = |point: &RiverPoint| {
            let (x, y) = world.position_metres(point.position);
            [x, y, world.metres(point.level), f64::from(point.width) * world.metres_per_step(), point.flow.into()]
        };
        let raw = |river: River| RawRiver {
            points: river.points.iter().flat_map(numbers).collect(),
            mouth: river.mouth.name().into(),
        };
        world.rivers().into_iter().map(raw).collect()
    }

    pub fn lakes(&self) -> Vec<RawLake> {
        let world = &self.world;
        let raw = |lake: Lake| RawLake {
            level: world.metres(lake.level),
            points: lake.rings.iter().flatten().flat_map(|at| <[f64; 2]>::from(world.position_metres(*at))).collect(),
            lengths: lake.rings.iter().map(|ring| ring.len() as u32).collect(),
        };
        world.lakes().into_iter().map(raw).collect()
    }

    /// Grass, rock, sand, snow and forest.
    pub fn cover(&self, x: f64, y: f64) -> Result<Vec<u8>, JsError> {
        let cover = self.world.cover(self.world.position(x, y)?);
        Ok(vec![cover.grass, cover.rock, cover.sand, cover.snow, cover.forest])
    }

    /// For each object: id, kind, x, y, z, yaw and size.
    pub fn objects(&self, region: &[f64]) -> Result<Vec<f64>, JsError> {
        let world = &self.world;
        let numbers = |object: Object| {
            let ((x, y), kind) = (world.position_metres(object.position), f64::from(object.kind as u8));
            [object.id as f64, kind, x, y, world.metres(object.height), object.yaw.into(), world.size_metres(&object)]
        };
        let region = self.region(region)?.unwrap_or(Region::ISLAND);
        Ok(Cpu::new().objects(world, region)?.into_iter().flat_map(numbers).collect())
    }

    /// For each place: id, x, y, z, yaw, roll, biome, forest, and the water's height or NaN.
    pub fn places(&self, region: &[f64], spacing: f64, purpose: u32) -> Result<Vec<f64>, JsError> {
        let world = &self.world;
        let numbers = |Place { id, position, yaw, roll, sample, cover, water, .. }| {
            let ((x, y), z) = (world.position_metres(position), world.metres(sample.height()));
            let water = water.map_or(f64::NAN, |level| world.metres(level));
            [id as f64, x, y, z, yaw.into(), roll.into(), sample.biome().id().into(), cover.forest.into(), water]
        };
        let region = self.region(region)?.unwrap_or(Region::ISLAND);
        Ok(Scatter::new(world, spacing, purpose)?.list(region)?.into_iter().flat_map(numbers).collect())
    }

    /// East, south and steepest.
    pub fn slope(&self, x: f64, y: f64) -> Result<Vec<i32>, JsError> {
        let slope = self.world.slope(self.world.position(x, y)?);
        Ok(vec![slope.east, slope.south, slope.steepest() as i32])
    }

    pub fn normal(&self, x: f64, y: f64) -> Result<Vec<i32>, JsError> {
        let normal = self.world.normal(self.world.position(x, y)?);
        Ok(vec![normal.east, normal.up, normal.south])
    }

    pub fn spawn(&self) -> Option<Vec<f64>> {
        self.world.spawn().map(|spawn| <[f64; 2]>::from(self.world.position_metres(spawn)).into())
    }

    /// Without a spacing, the walkers' ground.
    pub fn ground(&self, spacing: Option<f64>, cache_bytes: Option<u32>) -> Result<RawGround, JsError> {
        let ground = match spacing {
            Some(spacing) => Ground::new(&self.world, spacing)?,
            None => Ground::for_walkers(&self.world),
        };
        Ok(RawGround(ground.with_cache_bytes(cache_bytes.map_or(Ground::DEFAULT_CACHE_BYTES, |bytes| bytes as usize))))
    }

    pub fn ecosystem(&self) -> Result<RawEcosystem, JsError> {
        Ok(RawEcosystem(Ecosystem::new(&self.world)?))
    }

    pub fn fill(&self, layer: &str, width: u32, height: u32, region: &[f64]) -> Result<Vec<u8>, JsError> {
        Ok(Cpu::new().fill(&self.world, &self.grid(width, height, region)?, layer.parse()?).bytes().into())
    }

    pub fn mesh(&self, width: u32, height: u32, region: &[f64]) -> Result<RawMesh, JsError> {
        RawMesh::new(&self.world, &self.grid(width, height, region)?)
    }
}

impl RawWorld {
    /// `None` for an empty `region`, which stands for the island. Any other has four numbers, as `checks.js` sees to.
    fn region(&self, region: &[f64]) -> Result<Option<Region>, JsError> {
        let [x, y, across, down] = *region else { return Ok(None) };
        Ok(Some(self.world.region(x, y, across, down)?))
    }

    fn grid(&self, width: u32, height: u32, region: &[f64]) -> Result<Grid, JsError> {
        let grid = match self.region(region)? {
            None => Grid::island(width, height)?,
            Some(region) => Grid::new(region, width, height)?,
        };
        if grid.sample_count() > MOST_SAMPLES {
            Err(JsError::new("a grid holds at most 8193x8193 samples: fill it in regions"))
        } else {
            Ok(grid)
        }
    }
}
