//! The kinds of ground.

use std::fmt;

/// What covers the ground. The numbers are the values of the `biome` layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
#[non_exhaustive]
pub enum Biome {
    /// Sea deeper than 30 m.
    Ocean = 0,
    /// The sea over the shelf.
    Shallows = 1,
    /// Gentle ground just above the water.
    Beach = 2,
    /// Wet, level ground.
    Marsh = 3,
    /// The driest ground.
    Desert = 4,
    /// Dry bush.
    Scrub = 5,
    /// Hot open country.
    Savanna = 6,
    /// Mild open country.
    Grassland = 7,
    /// Broadleaf woodland.
    Forest = 8,
    /// The wettest woodland.
    Rainforest = 9,
    /// Cool conifer forest.
    Taiga = 10,
    /// Cold ground above the trees.
    Tundra = 11,
    /// Cliffs, and slopes too steep for soil.
    Rock = 12,
    /// Lasting snow.
    Snow = 13,
    /// The bed of a river, in a world that has rivers.
    River = 14,
    /// The bed of a lake, in a world that has rivers.
    Lake = 15,
    /// The bare earth of a pad or a path, in a world that has edits. Nothing stands on it.
    Earth = 16,
    /// Any of a recipe's own, whose values count up from this one. [`World::biome_of`](crate::World::biome_of) says which.
    Own = 32,
}

/// What stands for a recipe's own biomes where there is no world to ask.
const OWN: (Biome, &str, u32) = (Biome::Own, "own", 0xcf_a978);

/// Each built-in biome with its name and map colour, by id.
const TABLE: [(Biome, &str, u32); 17] = [
    (Biome::Ocean, "ocean", 0x24_5080),
    (Biome::Shallows, "shallows", 0x62_b4c4),
    (Biome::Beach, "beach", 0xec_dfb2),
    (Biome::Marsh, "marsh", 0x74_a184),
    (Biome::Desert, "desert", 0xdf_c68e),
    (Biome::Scrub, "scrub", 0xbf_b97f),
    (Biome::Savanna, "savanna", 0xb9_bb6c),
    (Biome::Grassland, "grassland", 0x9f_b970),
    (Biome::Forest, "forest", 0x6c_9b58),
    (Biome::Rainforest, "rainforest", 0x4c_8650),
    (Biome::Taiga, "taiga", 0x58_8165),
    (Biome::Tundra, "tundra", 0xa6_a682),
    (Biome::Rock, "rock", 0xa3_988c),
    (Biome::Snow, "snow", 0xd9_e0ea),
    (Biome::River, "river", 0x42_8fd2),
    (Biome::Lake, "lake", 0x4c_98c4),
    (Biome::Earth, "earth", 0xcf_a978),
];

impl Biome {
    /// The most biomes of a recipe's own.
    pub const MOST_OWN: usize = 32;

    fn row(self) -> &'static (Self, &'static str, u32) {
        TABLE.get(self as usize).unwrap_or(&OWN)
    }

    /// Every built-in biome, in the order of its id.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        TABLE.iter().map(|row| row.0)
    }

    /// The biome with this value in the `biome` layer.
    pub fn from_id(id: u8) -> Option<Self> {
        let is_own = id.checked_sub(Self::Own.id()).is_some_and(|index| usize::from(index) < Self::MOST_OWN);
        TABLE.get(usize::from(id)).map(|row| row.0).or(is_own.then_some(Self::Own))
    }

    /// Its value in the `biome` layer.
    pub fn id(self) -> u8 {
        self as u8
    }

    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        self.row().1
    }

    /// Its sRGB colour on the map, before shading.
    pub fn colour(self) -> [u8; 3] {
        let [_, red, green, blue] = self.rgb().to_be_bytes();
        [red, green, blue]
    }

    /// The colour as `0xRRGGBB`.
    #[doc(hidden)]
    pub fn rgb(self) -> u32 {
        self.row().2
    }

    /// Whether it is under the sea.
    pub fn is_water(self) -> bool {
        matches!(self, Self::Ocean | Self::Shallows)
    }

    /// Whether it is under a river or a lake.
    pub fn is_fresh_water(self) -> bool {
        matches!(self, Self::River | Self::Lake)
    }

    /// A walker's speed on level ground, in hundredths of that on grass.
    #[doc(hidden)]
    pub fn walking_speed(self) -> i64 {
        match self {
            Self::Grassland | Self::Savanna | Self::Earth | Self::Own => 100,
            Self::Tundra => 90,
            Self::Scrub | Self::Desert | Self::Forest => 85,
            Self::Beach | Self::Taiga => 80,
            Self::Rock | Self::Rainforest => 70,
            Self::Snow | Self::Marsh => 55,
            Self::Ocean | Self::Shallows | Self::River | Self::Lake => 40,
        }
    }
}

impl fmt::Display for Biome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
