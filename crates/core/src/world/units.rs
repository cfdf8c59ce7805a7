//! Positions, heights and what is found at them, in their exact integer units.

use crate::{math::digest::Digest, surface::biome::Biome, terrain::scale::HeightScale};

/// A place, in steps east and south of the island's centre.
///
/// A step is 1/128 m at the default extent. [`World::position`](crate::World::position) makes one
/// from metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Steps east.
    pub x: i32,
    /// Steps south.
    pub y: i32,
}

impl Position {
    /// The greatest distance of a region from the centre on each axis: 16,000 km at the default extent.
    pub const LIMIT: i32 = 16_000_000 * 128;
    /// The steps across an island, whatever its extent.
    pub const ISLAND_STEPS: u32 = 1 << 21;

    /// x and y, with room for arithmetic.
    #[doc(hidden)]
    pub fn wide(self) -> [i64; 2] {
        [self.x.into(), self.y.into()]
    }
}

/// From steps east and south.
impl From<[i32; 2]> for Position {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

/// The height steps in the length of a position step.
pub const HEIGHT_STEPS_PER_STEP: i32 = 32;

/// A point in space. [`World::point`](crate::World::point) makes one from metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Where it is on the map.
    pub position: Position,
    /// How far it is above the sea.
    pub height: Height,
}

/// A height in steps above the sea, of 1/4096 m at the default extent. Land is 0 and up.
///
/// A world's heights stay within [`Height::MIN`] and [`Height::MAX`], and have the 16-bit form below, unless its recipe
/// sets `heights` or has no sea. [`World::heights`](crate::World::heights) and [`World::height_to_u16`](crate::World::height_to_u16) suit
/// every world. Where there is no sea, steps count from the lowest height, and [`World::metres`](crate::World::metres) allows for that.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Height(pub i32);

impl Height {
    /// The sea's surface in the 16-bit form.
    pub const SEA_LEVEL_U16: u16 = 8192;
    /// The height of 16-bit 0: −512 m at the default extent.
    pub const MIN: Self = Self(HeightScale::USUAL.lowest);
    /// The height of 16-bit 65,535: almost 3,584 m at the default extent.
    pub const MAX: Self = Self(HeightScale::USUAL.highest);

    /// The 16-bit form: 256 steps to one, rounded, with the sea at 8,192.
    ///
    /// Water shallower than half a 16-bit step rounds to 8,192 too, so ask [`Height::is_land`] or
    /// the biome where the coast must be exact.
    pub fn to_u16(self) -> u16 {
        HeightScale::USUAL.to_u16(HeightScale::USUAL.hold(self.0)) as u16
    }

    /// The height that a 16-bit value stands for.
    ///
    /// ```
    /// # use isoterra_core as isoterra;
    /// use isoterra::{Height, World};
    ///
    /// assert_eq!(World::default().metres(Height::from_u16(8192 + 160)), 10.0);
    /// assert!((0..=u16::MAX).all(|value| Height::from_u16(value).to_u16() == value));
    /// ```
    pub fn from_u16(value: u16) -> Self {
        Self(HeightScale::USUAL.height_of(value))
    }

    /// Whether this is at or above the sea.
    pub fn is_land(self) -> bool {
        self.0 >= 0
    }
}

/// How the ground tilts: its rise per unit run, in steps of 1/4096.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slope {
    /// The rise going east.
    pub east: i32,
    /// The rise going south.
    pub south: i32,
}

impl Slope {
    /// A rise of 1 in 1.
    #[doc(hidden)]
    pub const ONE: i32 = 4096;

    /// The rise in the steepest direction, rounded down: 4,096 is 45°.
    pub fn steepest(self) -> u32 {
        (u64::from(self.east.unsigned_abs()).pow(2) + u64::from(self.south.unsigned_abs()).pow(2)).isqrt() as u32
    }
}

/// A unit vector out of the ground, in steps of 2⁻²⁴.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Normal {
    /// The part that points east.
    pub east: i32,
    /// The part that points up.
    pub up: i32,
    /// The part that points south.
    pub south: i32,
}

impl Normal {
    /// East, up and south: x, y and z in a right-handed, y-up engine.
    pub fn to_f32(self) -> [f32; 3] {
        [self.east, self.up, self.south].map(|part| part as f32 / 16_777_216.0)
    }
}

/// Everything known of one position.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Sample {
    /// Steps of 1/4096 m above the sea.
    #[doc(hidden)]
    pub height: i32,
    /// From the lowest byte: moisture, biome, temperature and steepness.
    #[doc(hidden)]
    pub surface: i32,
}

impl Sample {
    /// The height of the ground, or of the sea floor.
    pub fn height(self) -> Height {
        Height(self.height)
    }

    /// From 0, the driest, to 255. The sea is 255.
    pub fn moisture(self) -> u8 {
        self.surface.to_le_bytes()[0]
    }

    /// What covers the ground.
    pub fn biome(self) -> Biome {
        Biome::from_id(self.biome_id()).unwrap_or(Biome::Ocean)
    }

    /// Its value in the `biome` layer, which tells a recipe's own biomes apart.
    pub fn biome_id(self) -> u8 {
        self.surface.to_le_bytes()[1]
    }

    /// From 0, the coldest, to 255. The sea is 0.
    pub fn temperature(self) -> u8 {
        self.surface.to_le_bytes()[2]
    }

    /// The rough slope that chose the biome: 0 is level or sea, and 128 about 45°.
    /// [`World::slope`](crate::World::slope) measures the real one.
    pub fn steepness(self) -> u8 {
        self.surface.to_le_bytes()[3]
    }
}

impl Digest {
    /// The digest of each sample's height (four bytes, the lowest first), moisture and biome.
    pub fn of_samples(samples: &[Sample]) -> Self {
        samples.iter().fold(Self::EMPTY, |digest, sample| digest.then(&bytemuck::bytes_of(sample)[..6]))
    }
}
