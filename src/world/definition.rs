//! `World`: what it is made of, and what it answers about one place.

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use super::{
    grid::Region,
    stages::Stages,
    units::{Height, Normal, Position, Sample, Slope},
};
use crate::{
    generator::{biome::Biome, recipe::Recipe, shade, site::Point},
    input::{code::Code, error::InputError, param::Param, params::Params, seed::Seed},
};

/// Slopes are measured between points this many steps to either side: half a metre.
const SLOPE_REACH: i32 = 64;

/// A pure function from position to integers. Making one takes milliseconds, and cloning it nothing.
///
/// ```
/// use isoterra::{Day, Preset, Seed, World};
///
/// let world = World::new(Seed(1234), Preset::Island);
/// let start = world.spawn().expect("an island has walkable land");
/// assert!(world.height(start).is_land());
/// assert!(world.normal(start).to_f32()[1] > 0.9);
/// assert!(!world.biome(start).is_water());
///
/// // A share code names the same world anywhere.
/// let shared = World::from_code(&world.code().to_string())?;
/// assert_eq!(shared.sample(start), world.sample(start));
///
/// let daily = World::new("2026-10-02".parse::<Day>()?.seed(), Preset::Alpine);
/// let metres = daily.metres(daily.height(daily.position(-250.0, 1200.5)?));
/// assert!((-512.0..3584.0).contains(&metres));
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone)]
pub struct World {
    code: Code,
    pub(crate) stages: Arc<Stages>,
}

impl World {
    /// The world of a seed, in a preset or with parameters.
    pub fn new(seed: Seed, params: impl Into<Params>) -> Self {
        Code::new(seed, params).into()
    }

    /// The world that a share code names.
    pub fn from_code(code: &str) -> Result<Self, InputError> {
        code.parse::<Code>().map(Self::from)
    }

    /// Its share code.
    pub fn code(&self) -> Code {
        self.code
    }

    /// Its seed.
    pub fn seed(&self) -> Seed {
        self.code.seed
    }

    /// Its parameters.
    pub fn params(&self) -> Params {
        self.code.params
    }

    /// The height of the ground, or of the sea floor.
    pub fn height(&self, at: Position) -> Height {
        self.evaluate(at, false).height()
    }

    /// The height, biome, moisture and temperature together.
    pub fn sample(&self, at: Position) -> Sample {
        self.evaluate(at, true)
    }

    /// What covers the ground.
    pub fn biome(&self, at: Position) -> Biome {
        self.sample(at).biome()
    }

    /// The tilt of the ground over 128 steps (a metre), up to 5 in 1 on each axis.
    pub fn slope(&self, at: Position) -> Slope {
        let height = |dx, dy| self.height(Position { x: at.x.saturating_add(dx), y: at.y.saturating_add(dy) }).0;
        let rise = |dx: i32, dy: i32| {
            shade::slope(height(-dx, -dy), height(dx, dy), shade::reciprocal(2 * SLOPE_REACH as u32)) >> 12
        };
        Slope { east: rise(SLOPE_REACH, 0), south: rise(0, SLOPE_REACH) }
    }

    /// The normal of [`World::slope`].
    pub fn normal(&self, at: Position) -> Normal {
        let slope = self.slope(at);
        let [east, south, up] = shade::normal(slope.east << 12, slope.south << 12);
        Normal { east, up, south }
    }

    /// The length of a position step in metres.
    pub fn metres_per_step(&self) -> f64 {
        f64::from(self.params().get(Param::Extent)) / f64::from(Position::ISLAND_STEPS)
    }

    /// The height of one step of the 16-bit form in metres. The sea is at [`Height::SEA_LEVEL_U16`].
    pub fn metres_per_u16(&self) -> f64 {
        self.metres(Height(256))
    }

    /// A height in metres above the sea.
    pub fn metres(&self, height: Height) -> f64 {
        f64::from(height.0) * self.metres_per_step() / 32.0
    }

    /// A position in metres east and south.
    pub fn position_metres(&self, at: Position) -> (f64, f64) {
        (f64::from(at.x) * self.metres_per_step(), f64::from(at.y) * self.metres_per_step())
    }

    /// The position nearest to a point given in metres east and south, halves rounded up.
    pub fn position(&self, east: f64, south: f64) -> Result<Position, InputError> {
        let limit = f64::from(Position::LIMIT);
        let steps = |metres: f64| {
            let steps = (metres / self.metres_per_step() + 0.5).floor();
            if steps.abs() <= limit {
                Ok(steps as i32)
            } else {
                Err(InputError::OutOfRange { reach_metres: (limit * self.metres_per_step()) as u64 })
            }
        };
        Ok(Position { x: steps(east)?, y: steps(south)? })
    }

    /// The region with a north-west corner and a size in metres.
    pub fn region(&self, east: f64, south: f64, width: f64, height: f64) -> Result<Region, InputError> {
        let (corner, far) = (self.position(east, south)?, self.position(east + width, south + height)?);
        if far.x <= corner.x || far.y <= corner.y {
            return Err(InputError::EmptyRegion);
        }
        Ok(Region { corner, width: far.x.abs_diff(corner.x), height: far.y.abs_diff(corner.y) })
    }

    /// The bytes of `iso_world` for [`WGSL`](crate::WGSL). Their layout belongs to this release's text.
    pub fn uniform(&self) -> &[u8] {
        bytemuck::bytes_of(&self.stages.recipe)
    }

    /// The sample at a position. Its surface is 0 unless `with_surface`, which costs more.
    #[inline(always)]
    pub(crate) fn evaluate(&self, at: Position, with_surface: bool) -> Sample {
        let mut point = Point { recipe: &self.stages.recipe, x: at.x, y: at.y };
        let (height, surface) = self.stages.evaluate(&mut point, with_surface);
        Sample { height, surface }
    }
}

impl From<Code> for World {
    fn from(code: Code) -> Self {
        let recipe = Recipe::new(code.seed.0, &code.params);
        Self { code, stages: Arc::new(Stages { recipe, changes: Vec::new() }) }
    }
}

impl Default for World {
    fn default() -> Self {
        Code::default().into()
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code && self.stages.changes == other.stages.changes
    }
}

impl Eq for World {}

impl Hash for World {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.code.hash(state);
        self.stages.changes.iter().for_each(|change| change.hash(state));
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({})", self.code)
    }
}
