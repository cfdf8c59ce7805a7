//! The reference: scalar integer code, with no I/O, that defines every result.

pub(crate) mod biome;
pub(crate) mod climate;
pub(crate) mod coast;
pub(crate) mod code;
pub(crate) mod day;
pub(crate) mod digest;
pub(crate) mod error;
pub(crate) mod fixed;
pub(crate) mod grid;
pub(crate) mod gully;
pub(crate) mod hash;
pub(crate) mod landform;
pub(crate) mod lane;
pub(crate) mod lattice;
pub(crate) mod layer;
mod locale;
pub(crate) mod mesh;
pub(crate) mod noise;
pub(crate) mod params;
pub(crate) mod raster;
pub(crate) mod recipe;
pub(crate) mod reference;
pub(crate) mod seed;
pub(crate) mod shade;
pub(crate) mod site;
mod spawn;
pub(crate) mod terrain;
#[cfg(test)]
mod tests;
pub(crate) mod units;

use std::{
    fmt,
    hash::{Hash, Hasher},
    sync::Arc,
};

use code::Code;
use error::InputError;
use grid::Region;
use params::{Param, Params};
use recipe::Recipe;
use seed::Seed;
use site::Point;
use units::{Height, Normal, Position, Sample, Slope};

/// The generator as WGSL, for your own pipeline on any version of wgpu or WebGPU.
///
/// Every name in it starts with `iso`, and it has no bindings. Declare
/// `var<uniform> iso_world: IsoWorld` at a binding of your choice, fill it with
/// [`World::uniform`], and call `iso_height(x, y)` or `iso_sample(x, y)` with position steps.
///
/// ```
/// let source = format!(
///     "{}
///     @group(0) @binding(0) var<uniform> iso_world: IsoWorld;
///     @group(0) @binding(1) var<storage, read_write> heights: array<i32>;
///     @compute @workgroup_size(64)
///     fn main(@builtin(global_invocation_id) id: vec3u) {{
///         heights[id.x] = iso_height(i32(id.x) * 128, 0);
///     }}",
///     isoterra::WGSL
/// );
/// assert!(naga::front::wgsl::parse_str(&source).is_ok());
/// ```
pub const WGSL: &str = concat!(
    include_str!("../../shaders/world/fixed.wgsl"),
    include_str!("../../shaders/world/hash.wgsl"),
    include_str!("../../shaders/world/lattice.wgsl"),
    include_str!("../../shaders/world/recipe.wgsl"),
    include_str!("../../shaders/world/noise.wgsl"),
    include_str!("../../shaders/world/landform.wgsl"),
    include_str!("../../shaders/world/coast.wgsl"),
    include_str!("../../shaders/world/gully.wgsl"),
    include_str!("../../shaders/world/terrain.wgsl"),
    include_str!("../../shaders/world/biome.wgsl"),
    include_str!("../../shaders/world/climate.wgsl"),
    include_str!("../../shaders/world/shade.wgsl"),
    include_str!("../../shaders/world/units.wgsl"),
    include_str!("../../shaders/world/layer.wgsl"),
);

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
    pub(crate) recipe: Arc<Recipe>,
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
        Height(terrain::ground(&self.recipe, &mut self.point(at)).height)
    }

    /// The height, biome, moisture and temperature together.
    pub fn sample(&self, at: Position) -> Sample {
        let mut point = self.point(at);
        let ground = terrain::ground(&self.recipe, &mut point);
        Sample { height: ground.height, surface: climate::surface(&self.recipe, &mut point, &ground) }
    }

    /// What covers the ground.
    pub fn biome(&self, at: Position) -> biome::Biome {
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

    /// A dry, gentle place to start, the same for everyone. `None` if the world has no such place.
    pub fn spawn(&self) -> Option<Position> {
        spawn::spawn(self)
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

    /// The bytes of `iso_world` for [`WGSL`]. Their layout belongs to this release's text.
    pub fn uniform(&self) -> &[u8] {
        bytemuck::bytes_of(&*self.recipe)
    }

    fn point(&self, at: Position) -> Point<'_> {
        Point { recipe: &self.recipe, x: at.x, y: at.y }
    }
}

impl From<Code> for World {
    fn from(code: Code) -> Self {
        Self { code, recipe: Arc::new(Recipe::new(code.seed.0, &code.params)) }
    }
}

impl Default for World {
    fn default() -> Self {
        Code::default().into()
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Eq for World {}

impl Hash for World {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.code.hash(state);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "World({})", self.code)
    }
}
