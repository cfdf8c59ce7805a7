//! The wasm behind the JavaScript module. index.js checks types and gives it a friendlier shape.

use wasm_bindgen::prelude::*;

use crate::{Biome, Code, Cpu, Day, Grid, Param, Params, Preset, Seed, Stream, World, Zone};

/// The most samples in one grid, so that a refusal comes before memory runs out.
const MOST_SAMPLES: u64 = 8193 * 8193;

#[wasm_bindgen]
pub fn hash2(i: i32, j: i32, seed: u32) -> u32 {
    crate::hash2(i, j, seed)
}

#[wasm_bindgen]
pub fn hash_text(text: &str) -> u32 {
    crate::hash_text(text)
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
pub struct RawWorld(World);

#[wasm_bindgen(getter_with_clone)]
#[derive(Debug)]
pub struct RawMesh {
    pub x: f64,
    pub y: f64,
    pub positions: Vec<f32>,
    pub normals: Vec<f32>,
    pub colours: Vec<u8>,
    pub indices: Vec<u32>,
}

#[wasm_bindgen]
impl RawWorld {
    /// `text` is a seed or a share code. `overrides` is parameter names and values in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str, preset: Option<String>, overrides: Vec<String>) -> Result<RawWorld, JsError> {
        if preset.is_some() && text.parse::<Code>().is_ok() {
            return Err(JsError::new("a share code already holds its preset"));
        }
        let params = preset.map_or(Ok(Params::default()), |name| name.parse().map(Preset::params))?;
        let mut code = Code::from_seed_or_code(text, params)?;
        for [name, value] in overrides.as_chunks().0 {
            let param: Param = name.parse()?;
            code.params = code.params.with(param, param.parse_value(value)?)?;
        }
        Ok(Self(code.into()))
    }

    pub fn seed(&self) -> u32 {
        self.0.seed().0
    }

    pub fn code(&self) -> String {
        self.0.code().to_string()
    }

    pub fn params(&self) -> Vec<u32> {
        Param::all().map(|param| self.0.params().get(param)).collect()
    }

    pub fn metres_per_u16(&self) -> f64 {
        self.0.metres_per_u16()
    }

    pub fn digest(&self) -> String {
        Cpu::new().digest(&self.0).to_string()
    }

    /// Height, 16-bit height, biome, moisture and temperature.
    pub fn sample(&self, x: f64, y: f64) -> Result<Vec<i32>, JsError> {
        let sample = self.0.sample(self.0.position(x, y)?);
        let height = sample.height();
        Ok(vec![
            height.0,
            height.to_u16().into(),
            sample.biome().id().into(),
            sample.moisture().into(),
            sample.temperature().into(),
        ])
    }

    /// East, south and steepest.
    pub fn slope(&self, x: f64, y: f64) -> Result<Vec<i32>, JsError> {
        let slope = self.0.slope(self.0.position(x, y)?);
        Ok(vec![slope.east, slope.south, slope.steepest() as i32])
    }

    pub fn normal(&self, x: f64, y: f64) -> Result<Vec<i32>, JsError> {
        let normal = self.0.normal(self.0.position(x, y)?);
        Ok(vec![normal.east, normal.up, normal.south])
    }

    pub fn spawn(&self) -> Option<Vec<f64>> {
        self.0.spawn().map(|spawn| <[f64; 2]>::from(self.0.position_metres(spawn)).into())
    }

    pub fn fill(&self, layer: &str, width: u32, height: u32, region: &[f64]) -> Result<Vec<u8>, JsError> {
        Ok(Cpu::new().fill(&self.0, &self.grid(width, height, region)?, layer.parse()?).bytes().into())
    }

    pub fn mesh(&self, width: u32, height: u32, region: &[f64]) -> Result<RawMesh, JsError> {
        let mesh = Cpu::new().mesh(&self.0, &self.grid(width, height, region)?)?;
        let (x, y) = self.0.position_metres(mesh.origin);
        Ok(RawMesh {
            x,
            y,
            positions: mesh.positions.into_flattened(),
            normals: mesh.normals.into_flattened(),
            colours: mesh.colours.into_flattened(),
            indices: mesh.indices,
        })
    }
}

impl RawWorld {
    /// An empty `region` is the island.
    fn grid(&self, width: u32, height: u32, region: &[f64]) -> Result<Grid, JsError> {
        let grid = match *region {
            [] => Grid::island(width, height)?,
            [x, y, across, down] => Grid::new(self.0.region(x, y, across, down)?, width, height)?,
            _ => return Err(JsError::new("a region is [x, y, width, height] in metres")),
        };
        if grid.sample_count() > MOST_SAMPLES {
            Err(JsError::new("a grid holds at most 8193x8193 samples: fill it in regions"))
        } else {
            Ok(grid)
        }
    }
}
