//! The names for which a record's small numbers stand, in the order of those numbers.

use isoterra_core::{Biome, Cpu, Kind, Param, search::Fact};
use isoterra_play::{Season, Vegetation};

pub fn biomes() -> Vec<&'static str> {
    Biome::all().map(Biome::name).collect()
}

pub fn kinds() -> Vec<&'static str> {
    Kind::all().map(Kind::name).collect()
}

/// The name of each kind's class.
pub fn classes_of_kinds() -> Vec<&'static str> {
    Kind::all().map(|kind| kind.class().name()).collect()
}

pub fn params() -> Vec<&'static str> {
    Param::all().map(Param::name).collect()
}

pub fn facts() -> Vec<&'static str> {
    Fact::all().map(Fact::name).collect()
}

pub fn vegetations() -> Vec<&'static str> {
    use Vegetation::{Bare, Grass, OldTrees, Shrubs, Trees};
    [Bare, Grass, Shrubs, Trees, OldTrees].map(Vegetation::name).into()
}

pub fn seasons() -> Vec<&'static str> {
    [Season::Spring, Season::Summer, Season::Autumn, Season::Winter].map(Season::name).into()
}

/// The SIMD instructions that fill grids on this machine.
pub fn instructions() -> &'static str {
    Cpu::new().instructions()
}
