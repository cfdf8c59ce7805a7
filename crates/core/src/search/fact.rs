//! `Fact`: the names of what is measured of a world, and the range of each.

use std::{fmt, ops::RangeInclusive, str::FromStr};

use crate::{
    input::{error::InputError, names::by_name, param::Param, params::Params},
    surface::biome::Biome,
    world::units::Position,
};

/// The samples a side of the grid that facts are taken from. They are 128 m apart at the default extent.
pub(super) const SIDE: usize = 129;
/// A patch of land of fewer samples is an islet, and one of sheltered water of fewer is a cove.
pub(super) const SMALLEST_ISLAND: usize = 4;
pub(super) const SMALLEST_BAY: usize = 6;

/// One number that describes the ground of an island's square.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Fact {
    /// `peak_m`: the highest sample, in metres.
    Peak,
    /// `islands`: the separate patches of land, without islets.
    Islands,
    /// `land_km2`: the area of the land.
    Land,
    /// `flat_km2`: the area of the land that slopes by at most 1 in 12 to each side.
    Flat,
    /// `flat_percent`: that area as a share of the land.
    FlatShare,
    /// `flat_site_ha`: the largest unbroken patch of flat land, in hectares.
    FlatSite,
    /// `coast_km`: the length of the coast.
    Coast,
    /// `bays`: the patches of the open sea that have land close by on nearly every side.
    Bays,
    /// `forest_percent` and the like: one biome's share of the land. Water and bare earth have none.
    Share(Biome),
    /// One that [`Fairness`](isoterra_play::Fairness) gives.
    Fair(FairFact),
}

/// One number on how a map treats its starts. A balance is the least of the starts' values as a percentage of the greatest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FairFact {
    /// `starts`: how many there are.
    Starts,
    /// `cut_off`: the starts and the resources that some start cannot reach.
    CutOff,
    /// `route_m`: the shortest route between two starts.
    Route,
    /// `route_balance_percent`: that of each start's route to its nearest rival.
    RouteBalance,
    /// `room_ha`: the least building room that any start has.
    Room,
    /// `room_balance_percent`
    RoomBalance,
    /// `resources`: the fewest that any start has.
    Resources,
    /// `resource_balance_percent`
    ResourceBalance,
}

/// Those of the ground come first.
const OF_GROUND: usize = 20;
const NAMES: [(Fact, &str); 28] = [
    (Fact::Peak, "peak_m"),
    (Fact::Islands, "islands"),
    (Fact::Land, "land_km2"),
    (Fact::Flat, "flat_km2"),
    (Fact::FlatShare, "flat_percent"),
    (Fact::FlatSite, "flat_site_ha"),
    (Fact::Coast, "coast_km"),
    (Fact::Bays, "bays"),
    (Fact::Share(Biome::Beach), "beach_percent"),
    (Fact::Share(Biome::Marsh), "marsh_percent"),
    (Fact::Share(Biome::Desert), "desert_percent"),
    (Fact::Share(Biome::Scrub), "scrub_percent"),
    (Fact::Share(Biome::Savanna), "savanna_percent"),
    (Fact::Share(Biome::Grassland), "grassland_percent"),
    (Fact::Share(Biome::Forest), "forest_percent"),
    (Fact::Share(Biome::Rainforest), "rainforest_percent"),
    (Fact::Share(Biome::Taiga), "taiga_percent"),
    (Fact::Share(Biome::Tundra), "tundra_percent"),
    (Fact::Share(Biome::Rock), "rock_percent"),
    (Fact::Share(Biome::Snow), "snow_percent"),
    (Fact::Fair(FairFact::Starts), "starts"),
    (Fact::Fair(FairFact::CutOff), "cut_off"),
    (Fact::Fair(FairFact::Route), "route_m"),
    (Fact::Fair(FairFact::RouteBalance), "route_balance_percent"),
    (Fact::Fair(FairFact::Room), "room_ha"),
    (Fact::Fair(FairFact::RoomBalance), "room_balance_percent"),
    (Fact::Fair(FairFact::Resources), "resources"),
    (Fact::Fair(FairFact::ResourceBalance), "resource_balance_percent"),
];

/// `value` / `unit`, to the nearest whole number. It is 0 if `unit` is.
pub(super) fn rounded(value: u128, unit: u128) -> u32 {
    (value + unit / 2).checked_div(unit).unwrap_or(0) as u32
}

/// Turns counts of samples into the units of facts, for a world of this many metres across.
#[derive(Clone, Copy, Debug)]
pub(super) struct Scale {
    extent: u128,
    /// The metres in 2²⁶ height steps, and the height from which those count.
    height_unit: u128,
    datum: i32,
    /// What a value is multiplied by before it is rounded.
    parts: u128,
}

impl Scale {
    const GAPS: u128 = SIDE as u128 - 1;

    pub fn of(params: &Params) -> Self {
        let height_unit = u128::from(params.get(Param::Extent));
        let extent = height_unit * u128::from(params.shown_width()) / u128::from(Position::ISLAND_STEPS);
        Self { extent, height_unit, datum: params.datum(), parts: 1 }
    }

    /// The same, counting in tenths, hundredths or less, where the whole map would be only a few of a fact's units.
    pub fn fine_enough_for(self, fact: Fact) -> Self {
        let (whole, unit, least) = match fact {
            Fact::Land | Fact::Flat => (self.extent.pow(2), 1_000_000, 100),
            Fact::FlatSite => (self.extent.pow(2), 10_000, 10_000),
            Fact::Coast => (self.extent, 1000, 10),
            Fact::Peak => (self.extent, 1, 1000),
            Fact::Islands | Fact::FlatShare | Fact::Bays | Fact::Share(_) | Fact::Fair(_) => return self,
        };
        let parts = (0..).map(|digits| 10_u128.pow(digits)).find(|parts| whole * parts >= least * unit);
        Self { parts: parts.unwrap_or(1), ..self }
    }

    /// A value that this scale gave, in its fact's own unit.
    pub fn in_units(self, value: u32) -> f64 {
        f64::from(value) / self.parts as f64
    }

    pub fn metres(self, height: i32) -> u32 {
        rounded((height + self.datum).max(0) as u128 * self.height_unit * self.parts, 1 << 26)
    }

    pub fn square_km(self, samples: usize) -> u32 {
        rounded(samples as u128 * self.extent.pow(2) * self.parts, Self::GAPS.pow(2) * 1_000_000)
    }

    pub fn hectares(self, samples: usize) -> u32 {
        rounded(samples as u128 * self.extent.pow(2) * self.parts, Self::GAPS.pow(2) * 10_000)
    }

    /// A line that crosses so many of the grid's edges is, on average, π/4 as long as they are together.
    pub fn km_of_line(self, crossings: usize) -> u32 {
        rounded(crossings as u128 * self.extent * self.parts * 355, Self::GAPS * 452 * 1000)
    }
}

impl Fact {
    /// Every fact about the ground.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        NAMES[..OF_GROUND].iter().map(|row| row.0)
    }

    /// Every fact about fairness. They need routes, so they take far longer.
    pub fn of_fairness() -> impl ExactSizeIterator<Item = Self> + Clone {
        NAMES[OF_GROUND..].iter().map(|row| row.0)
    }

    /// Its name in a condition and in JSON.
    pub fn name(self) -> &'static str {
        NAMES.iter().find(|row| row.0 == self).map_or("no_percent", |row| row.1)
    }

    /// What any seed's value lies within.
    pub(super) fn range(self, params: &Params) -> RangeInclusive<u32> {
        let (scale, samples) = (Scale::of(params), SIDE * SIDE);
        // The sea's level is set by a survey of slightly different samples, which is never out by this many percent.
        let slack = if params.is_endless() || params.has_recipe() { 100 } else { 8 };
        let [least_land, most_land] = [-slack, slack]
            .map(|slack| samples * params.get(Param::Land).saturating_add_signed(slack).min(100) as usize / 100);
        match self {
            Self::Peak => 0..=scale.metres(params.height_scale().highest),
            Self::Islands => 0..=(most_land / SMALLEST_ISLAND) as u32,
            Self::Land => scale.square_km(least_land)..=scale.square_km(most_land),
            Self::Flat => 0..=scale.square_km(most_land),
            Self::FlatSite => 0..=scale.hectares(most_land),
            Self::Coast => 0..=scale.km_of_line(2 * samples),
            Self::Bays => 0..=(samples / SMALLEST_BAY) as u32,
            Self::FlatShare | Self::Share(_) => 0..=100,
            Self::Fair(FairFact::RouteBalance | FairFact::RoomBalance | FairFact::ResourceBalance) => 0..=100,
            Self::Fair(_) => 0..=u32::MAX,
        }
    }
}

impl FromStr for Fact {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        by_name("fact", text, NAMES.iter().map(|row| row.0), Self::name)
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
