//! The wasm behind ecosystem.js.

use isoterra_play::{Ecosystem, Parcel, Vegetation, Weather};
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
#[derive(Debug)]
pub struct RawEcosystem(pub(super) Ecosystem);

impl RawEcosystem {
    /// A parcel's x and y in metres, and then its other fields in their order.
    fn numbers(&self, parcel: Parcel) -> [f64; 14] {
        let (x, y) = self.0.world().position_metres(parcel.position);
        [
            x,
            y,
            (parcel.vegetation as u8).into(),
            (parcel.ceiling as u8).into(),
            parcel.growth.into(),
            parcel.thirst.into(),
            parcel.soil.into(),
            parcel.snow.into(),
            parcel.deadwood.into(),
            parcel.rain.into(),
            parcel.stream.into(),
            parcel.is_burning.into(),
            parcel.ash.into(),
            parcel.has_water.into(),
        ]
    }
}

#[wasm_bindgen]
impl RawEcosystem {
    #[wasm_bindgen(constructor)]
    pub fn new(bytes: &[u8]) -> Result<RawEcosystem, JsError> {
        Ok(Self(Ecosystem::from_bytes(bytes)?))
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    pub fn copy(&self) -> Self {
        Self(self.0.clone())
    }

    pub fn code(&self) -> String {
        self.0.world().code().to_string()
    }

    pub fn tick(&self) -> u32 {
        self.0.tick()
    }

    pub fn digest(&self) -> String {
        self.0.digest().to_string()
    }

    /// The fires, the cells that were burnt, and those that withered.
    pub fn advance(&mut self, ticks: u32) -> Vec<f64> {
        let events = self.0.advance(ticks);
        vec![events.fires as f64, events.burnt as f64, events.withered as f64]
    }

    pub fn tend(&mut self, care: &str, x: f64, y: f64) -> Result<u32, JsError> {
        Ok(self.0.tend(care.parse()?, self.0.world().position(x, y)?)?)
    }

    /// The day, the minute, the season, whether it is night, the warmth, and the wind east and south.
    pub fn weather(&self) -> Vec<i32> {
        let Weather { day, minute, season, is_night, warmth, wind: [east, south], .. } = self.0.weather();
        vec![day as i32, minute as i32, season as i32, is_night.into(), warmth, east, south]
    }

    /// The cells of land, burning, ash, snow and thirsty, and then for each vegetation but the bare, those with it and with room for it.
    pub fn census(&self) -> Vec<u32> {
        let census = self.0.census();
        let mut counts = vec![census.land, census.burning, census.ash, census.snow, census.thirsty];
        for vegetation in [Vegetation::Grass, Vegetation::Shrubs, Vegetation::Trees, Vegetation::OldTrees] {
            counts.extend([census.with(vegetation), census.room_for(vegetation)]);
        }
        counts
    }

    /// It is empty at sea.
    pub fn parcel(&self, x: f64, y: f64) -> Result<Vec<f64>, JsError> {
        Ok(self.0.parcel(self.0.world().position(x, y)?).map_or_else(Vec::new, |parcel| self.numbers(parcel).into()))
    }

    pub fn parcels(&self) -> Vec<f64> {
        self.0.parcels().flat_map(|parcel| self.numbers(parcel)).collect()
    }
}
