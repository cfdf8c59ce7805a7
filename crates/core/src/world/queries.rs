//! `World`: what it is made of, and what it answers about one place.

use std::{
    fmt,
    hash::{Hash, Hasher},
    ops::RangeInclusive,
    sync::Arc,
};

use super::{
    definition::Definition,
    grid::{Grid, Region},
    id::WorldId,
    stages::{Spot, Stages, Want},
    units::{HEIGHT_STEPS_PER_STEP, Height, Normal, Point, Position, Sample, Slope},
};
use crate::{
    input::{code::Code, error::InputError, param::Param, params::Params, seed::Seed},
    math::digest::Digest,
    recipe::Recipe,
    surface::{biome::Biome, shade},
    water::drainage::solver::FlowSolver,
};

/// Slopes are measured between points this many steps to either side: half a metre.
const SLOPE_REACH: i32 = 64;

/// A pure function from position to integers. Making one takes under a millisecond, and cloning it nothing.
///
/// A world with rivers or an age is first drained and eroded as a whole, once for all of its clones.
/// That takes some tenths of a second at its first use, unless [`Backend::prepare`](isoterra_backend::Backend::prepare) has done it.
///
/// ```
/// # use isoterra_core as isoterra;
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
    pub(super) definition: Definition,
    #[doc(hidden)]
    pub stages: Arc<Stages>,
}

impl World {
    /// The world of a seed, in a preset or with parameters.
    pub fn new(seed: Seed, params: impl Into<Params>) -> Self {
        Code::new(seed, params).into()
    }

    /// The world of a seed in a recipe, unless that would pass the [`cost_limit`](crate::cost_limit).
    pub fn from_recipe(seed: Seed, recipe: &Recipe) -> Result<Self, InputError> {
        Ok(Self::from(&Definition::from_recipe(seed, recipe)?))
    }

    /// The world that a share code names.
    pub fn from_code(code: &str) -> Result<Self, InputError> {
        code.parse::<Code>().map(Self::from)
    }

    /// The value from which it is made.
    pub fn definition(&self) -> &Definition {
        &self.definition
    }

    /// The hash of its whole definition. Equal ids mean the same world in every respect.
    pub fn id(&self) -> WorldId {
        *self.stages.id.get_or_init(|| self.definition.id())
    }

    /// The id of the same world without edits.
    pub(super) fn origin_id(&self) -> WorldId {
        *self.origin_stages().id.get_or_init(|| self.definition.without_edits().id())
    }

    /// Its share code. No code can hold edits, or a recipe that is not built in. It then prints as a name that is
    /// refused when it is opened. [`World::to_file`] shares such a world.
    pub fn code(&self) -> Code {
        self.definition.code()
    }

    /// Its seed.
    pub fn seed(&self) -> Seed {
        self.definition.seed()
    }

    /// Its parameters.
    pub fn params(&self) -> Params {
        self.definition.params()
    }

    /// Its recipe with its values, unless it is a preset's world.
    pub fn recipe(&self) -> Option<&Recipe> {
        self.definition.recipe()
    }

    /// Its width in metres, unless it is endless.
    pub fn size(&self) -> Option<u32> {
        self.params().width().map(|steps| (f64::from(steps) * self.metres_per_step()).round() as u32)
    }

    /// Its whole square. In an endless world it is [`Region::ISLAND`].
    pub fn whole_region(&self) -> Region {
        Region::centred(self.params().shown_width())
    }

    /// A grid over its whole square, widened about the centre so that the samples are square.
    pub fn whole_grid(&self, width: u32, height: u32) -> Result<Grid, InputError> {
        Ok(Grid::centred(self.params().shown_width(), width, height)?.suited_to(self))
    }

    /// The samples that its digest is made from.
    #[doc(hidden)]
    pub fn digest_grid(&self) -> Grid {
        self.whole_grid(Digest::SIDE, Digest::SIDE).expect("the smallest world holds the digest's grid")
    }

    /// The height of the ground, or of the sea floor.
    pub fn height(&self, at: Position) -> Height {
        Height(self.evaluate(at, Want::Nothing).height)
    }

    /// The height, biome, moisture and temperature together.
    pub fn sample(&self, at: Position) -> Sample {
        let Spot { height, surface, .. } = self.evaluate(at, Want::Surface);
        Sample { height, surface }
    }

    /// The surface of the sea, a lake or a river. `None` where the ground is dry.
    pub fn water(&self, at: Position) -> Option<Height> {
        let Spot { height, depth, .. } = self.evaluate(at, Want::Nothing);
        (depth > 0).then_some(Height(height + depth))
    }

    /// Whether using it will not first have to drain and erode it, or to lay a road.
    pub fn is_prepared(&self) -> bool {
        self.stages.pending().is_none() && self.stages.edited.as_ref().is_none_or(|edited| edited.is_ready())
    }

    /// Drains and erodes it with some solver, unless that has been done.
    #[doc(hidden)]
    pub fn prepare_by(&self, solver: impl FlowSolver + Clone) {
        self.stages.watershed_by(solver);
        self.stages.edit_table();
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
        self.definition.origin.params.metres_per_step()
    }

    /// The length of a height step in metres.
    #[doc(hidden)]
    pub fn metres_per_height_step(&self) -> f64 {
        self.metres_per_step() / f64::from(HEIGHT_STEPS_PER_STEP)
    }

    /// The heights that it can have, which are those of 16-bit 0 and 65,535.
    pub fn heights(&self) -> RangeInclusive<Height> {
        self.height_from_u16(0)..=self.height_from_u16(u16::MAX)
    }

    /// A height in its 16-bit form, as the `height` layer has it.
    pub fn height_to_u16(&self, height: Height) -> u16 {
        let scale = &self.stages.source.config.scale;
        scale.to_u16(scale.hold(height.0)) as u16
    }

    /// The height that a value of its `height` layer stands for.
    pub fn height_from_u16(&self, value: u16) -> Height {
        Height(self.stages.source.config.scale.height_of(value))
    }

    /// The height of one step of the 16-bit form in metres.
    pub fn metres_per_u16(&self) -> f64 {
        f64::from(self.stages.source.config.scale.step) * self.metres_per_height_step()
    }

    /// The 16-bit value of 0 m. It is [`Height::SEA_LEVEL_U16`] unless a recipe sets `heights`, and may then be beyond 16 bits.
    pub fn sea_level_u16(&self) -> i32 {
        let scale = &self.stages.source.config.scale;
        -(scale.lowest + self.definition.origin.params.datum()) / scale.step
    }

    /// A height in metres above the sea.
    pub fn metres(&self, height: Height) -> f64 {
        (f64::from(height.0) + f64::from(self.definition.origin.params.datum())) * self.metres_per_step()
            / f64::from(HEIGHT_STEPS_PER_STEP)
    }

    /// The height nearest to some metres above the sea, halves rounded up. It undoes [`World::metres`],
    /// and reaches 32 island widths up and down, far beyond any ground.
    pub fn height_from_metres(&self, metres: f64) -> Result<Height, InputError> {
        let steps =
            (metres / self.metres_per_height_step() + 0.5).floor() - f64::from(self.definition.origin.params.datum());
        if steps.abs() <= f64::from(i32::MAX) {
            Ok(Height(steps as i32))
        } else {
            Err(InputError::HeightOutOfReach {
                reach_metres: (f64::from(i32::MAX) * self.metres_per_height_step()) as u64,
            })
        }
    }

    /// The point nearest to one given in metres east, south and above the sea.
    pub fn point(&self, east: f64, south: f64, up: f64) -> Result<Point, InputError> {
        Ok(Point { position: self.position(east, south)?, height: self.height_from_metres(up)? })
    }

    /// A point in metres east, south and above the sea.
    pub fn point_metres(&self, point: Point) -> [f64; 3] {
        let (east, south) = self.position_metres(point.position);
        [east, south, self.metres(point.height)]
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

    /// The position steps nearest to a length in metres, halves rounded up.
    pub fn length(&self, metres: f64) -> Result<u32, InputError> {
        u32::try_from(self.position(metres, 0.0)?.x).map_err(|_| InputError::NegativeLength)
    }

    /// The region with a north-west corner and a size in metres.
    pub fn region(&self, east: f64, south: f64, width: f64, height: f64) -> Result<Region, InputError> {
        let (corner, far) = (self.position(east, south)?, self.position(east + width, south + height)?);
        if far.x <= corner.x || far.y <= corner.y {
            return Err(InputError::EmptyRegion);
        }
        Ok(Region { corner, width: far.x.abs_diff(corner.x), height: far.y.abs_diff(corner.y) })
    }

    #[doc(hidden)]
    pub fn evaluate(&self, at: Position, want: Want) -> Spot<i32> {
        self.stages.evaluate_at(at, want)
    }
}

impl Params {
    /// [`World::metres_per_step`], without the survey that making a world takes.
    #[doc(hidden)]
    pub fn metres_per_step(&self) -> f64 {
        f64::from(self.get(Param::Extent)) / f64::from(Position::ISLAND_STEPS)
    }
}

impl From<Code> for World {
    fn from(code: Code) -> Self {
        Self::from(&Definition::from(code))
    }
}

impl Default for World {
    fn default() -> Self {
        Code::default().into()
    }
}

impl PartialEq for World {
    fn eq(&self, other: &Self) -> bool {
        self.id() == other.id()
    }
}

impl Eq for World {}

impl Hash for World {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

impl fmt::Debug for World {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.definition.edits.len() {
            0 => write!(f, "World({})", self.definition.origin),
            count => write!(f, "World({}, edits: {count})", self.definition.origin),
        }
    }
}
