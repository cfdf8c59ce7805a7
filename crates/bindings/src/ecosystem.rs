//! The simulation of a living island, without the game.

use isoterra_core::{Digest, InputError};
use isoterra_play::Vegetation;

use crate::{geometry::Position, world::World};

/// An island's soil, streams, snow, plants and fires. It is the same on every machine after any ticks, of 60 seconds each.
#[derive(Clone, Debug)]
pub struct Ecosystem {
    exact: isoterra_play::Ecosystem,
}

/// What has happened over some ticks.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Events {
    /// The fires that lightning has started.
    pub fires: u64,
    /// The cells that have caught fire.
    pub burnt: u64,
    /// The cells whose plants have died of thirst.
    pub withered: u64,
}

impl Events {
    pub fn numbers(self) -> [f64; 3] {
        [self.fires, self.burnt, self.withered].map(|count| count as f64)
    }
}

/// The time and the weather over the whole island.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Weather {
    /// The island's day, from 1.
    pub day: u32,
    /// The minutes since the island's midnight.
    pub minute: u32,
    /// What the season and the hour add to the `temperature` layer.
    pub warmth: i32,
    /// How far the clouds move in a tick, in 256ths of a cell.
    pub wind_east: i32,
    pub wind_south: i32,
    /// From 0, spring, to 3, winter.
    pub season: u8,
    /// True from 21:00 until 05:00.
    pub is_night: bool,
}

impl Weather {
    pub fn numbers(self) -> [f64; 7] {
        let Self { day, minute, warmth, wind_east, wind_south, season, is_night } = self;
        [day.into(), minute.into(), season.into(), is_night.into(), warmth.into(), wind_east.into(), wind_south.into()]
    }
}

/// The cells that have at least some vegetation, and those whose climate allows it.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Share {
    pub cells: u32,
    pub room: u32,
}

/// How many cells of land are in each condition.
#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct Census {
    /// All of them.
    pub land: u32,
    pub burning: u32,
    /// Those that have burnt in about the last day.
    pub ash: u32,
    pub snow: u32,
    /// Those whose plants are withering, or are close to it.
    pub thirsty: u32,
    pub grass: Share,
    pub shrubs: Share,
    pub trees: Share,
    pub old_trees: Share,
}

impl Census {
    pub fn numbers(self) -> Vec<u32> {
        let shares = [self.grass, self.shrubs, self.trees, self.old_trees].map(|share| [share.cells, share.room]);
        [&[self.land, self.burning, self.ash, self.snow, self.thirsty], shares.as_flattened()].concat()
    }
}

/// One cell of land at one tick. It is 64 m wide at the default extent.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Parcel {
    /// Its middle.
    pub x: f64,
    pub y: f64,
    /// The water that it passes downhill in a tick, in the units of `soil`.
    pub stream: u32,
    /// From 0, which is bare, to 16,383.
    pub growth: u16,
    /// The water in the soil, from 0 to 8,191.
    pub soil: u16,
    /// From 0 to 2,047.
    pub snow: u16,
    /// From 479, when a fire has just gone out, down to 0 about a day later.
    pub ash: u16,
    /// What grows there now: 0 is nothing, and then come grass, shrubs, trees and old trees.
    pub vegetation: u8,
    /// The most vegetation that its climate allows.
    pub ceiling: u8,
    /// From 0 to 255. From 200 the plants wither.
    pub thirst: u8,
    /// From 0 to 127. It feeds fire.
    pub deadwood: u8,
    /// The rain or snow that is falling, from 0 to 31.
    pub rain: u8,
    pub is_burning: bool,
    /// Whether a river, a lake or the shore is in it.
    pub has_water: bool,
}

impl Parcel {
    pub fn numbers(self) -> [f64; 14] {
        [
            self.x,
            self.y,
            self.vegetation.into(),
            self.ceiling.into(),
            self.growth.into(),
            self.thirst.into(),
            self.soil.into(),
            self.snow.into(),
            self.deadwood.into(),
            self.rain.into(),
            self.stream.into(),
            self.is_burning.into(),
            self.ash.into(),
            self.has_water.into(),
        ]
    }
}

impl World {
    /// A bare island at tick 0.
    pub fn ecosystem(&self) -> Result<Ecosystem, InputError> {
        Ok(Ecosystem { exact: isoterra_play::Ecosystem::new(&self.exact)? })
    }
}

impl Ecosystem {
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, InputError> {
        Ok(Self { exact: isoterra_play::Ecosystem::from_bytes(bytes)? })
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        self.exact.to_bytes()
    }

    /// The share code of its world.
    pub fn code(&self) -> String {
        self.exact.world().code().to_string()
    }

    pub fn tick(&self) -> u32 {
        self.exact.tick()
    }

    pub fn digest(&self) -> Digest {
        self.exact.digest()
    }

    pub fn advance(&mut self, ticks: u32) -> Events {
        let isoterra_play::Events { fires, burnt, withered, .. } = self.exact.advance(ticks);
        Events { fires, burnt, withered }
    }

    /// Returns the cells that had need of the care.
    pub fn tend(&mut self, care: &str, x: f64, y: f64) -> Result<u32, InputError> {
        self.exact.tend(care.parse()?, self.exact.world().position(x, y)?)
    }

    pub fn weather(&self) -> Weather {
        let isoterra_play::Weather { day, minute, season, is_night, warmth, wind: [wind_east, wind_south], .. } =
            self.exact.weather();
        Weather { day, minute, warmth, wind_east, wind_south, season: season as u8, is_night }
    }

    pub fn census(&self) -> Census {
        let census = self.exact.census();
        let share =
            |vegetation: Vegetation| Share { cells: census.with(vegetation), room: census.room_for(vegetation) };
        Census {
            land: census.land,
            burning: census.burning,
            ash: census.ash,
            snow: census.snow,
            thirsty: census.thirsty,
            grass: share(Vegetation::Grass),
            shrubs: share(Vegetation::Shrubs),
            trees: share(Vegetation::Trees),
            old_trees: share(Vegetation::OldTrees),
        }
    }

    /// `None` at sea.
    pub fn parcel(&self, x: f64, y: f64) -> Result<Option<Parcel>, InputError> {
        Ok(self.exact.parcel(self.exact.world().position(x, y)?).map(|parcel| self.in_metres(parcel)))
    }

    /// Every cell of land, by rows from the north-west.
    pub fn parcels(&self) -> Vec<Parcel> {
        self.exact.parcels().map(|parcel| self.in_metres(parcel)).collect()
    }

    fn in_metres(&self, parcel: isoterra_play::Parcel) -> Parcel {
        let Position { x, y } = Position::of(self.exact.world(), parcel.position);
        Parcel {
            x,
            y,
            stream: parcel.stream,
            growth: parcel.growth,
            soil: parcel.soil,
            snow: parcel.snow,
            ash: parcel.ash,
            vegetation: parcel.vegetation as u8,
            ceiling: parcel.ceiling as u8,
            thirst: parcel.thirst,
            deadwood: parcel.deadwood,
            rain: parcel.rain,
            is_burning: parcel.is_burning,
            has_water: parcel.has_water,
        }
    }
}
