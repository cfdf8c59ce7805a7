//! `Walker`: how fast a person goes, and what stops them.

use super::{
    compass::{Direction, UNIT, along, dot, towards},
    life_size::{LifeSize, METRE, Place, millimetres},
    obstacles::{Obstacle, Obstacles},
    stride::Stride,
};
use crate::{
    generator::biome::Biome,
    ground::{spacing::Spacing, surface::Ground},
    input::error::InputError,
    world::{
        World,
        units::{Height, Point, Position, Slope},
    },
};

/// One step of a run on level grass, which makes 5 m a second.
const FULL_STEP: i64 = millimetres(250);
const EYE_HEIGHT: i64 = millimetres(1_700);
/// Deeper water cannot be waded.
const DEEPEST: i64 = millimetres(1_200);
/// Steeper ground than 45° is a cliff.
const STEEPEST: u32 = Slope::ONE as u32;
/// A blocked walker tries these turns in degrees, so that it follows a shore or a cliff that it meets at a slant.
const VEERS: [i32; 6] = [25, -25, 50, -50, 70, -70];
/// A place to start is looked for in this many rings, half a metre apart.
const START_RINGS: i64 = 16;

/// A person on foot, who moves the same on every machine.
///
/// Step it [`Walker::STEPS_PER_SECOND`] times a second. Slopes and rough country slow it. It never
/// stands on a cliff, in deep water or inside a trunk or a boulder, and slides along those that it meets.
/// A clone goes on by itself, so keep one to rewind to.
///
/// ```
/// use isoterra::{Ground, Stride, Walker, World};
///
/// let world = World::default();
/// let ground = Ground::for_walkers(&world);
/// let mut walker = Walker::new(&ground, world.spawn().expect("an island has walkable land"))?;
/// let start = walker.position();
/// for _ in 0..Walker::STEPS_PER_SECOND {
///     walker.step(Stride::new(90, 100)?);
/// }
/// assert!(walker.position().x > start.x);
/// assert_eq!(walker.feet().height, ground.height(walker.position()));
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Walker {
    ground: Ground,
    size: LifeSize,
    place: Place,
    footing: Footing,
    obstacles: Obstacles,
}

/// The ground under a walker.
#[derive(Clone, Copy, Debug)]
struct Footing {
    feet: Point,
    slope: Slope,
    biome: Biome,
}

impl Ground {
    /// The surface that walkers are on. Its spacing is 1 m within [`Object::EXTENTS`](crate::Object::EXTENTS).
    /// Beyond those, walkers and their ground are rescaled as objects are.
    pub fn for_walkers(world: &World) -> Self {
        Self::with_spacing(world, walkers_spacing(world))
    }
}

fn walkers_spacing(world: &World) -> Spacing {
    Spacing::new(LifeSize::of(world).steps(METRE))
}

/// The speed on level ground, in hundredths of that on grass.
fn speed_in(biome: Biome) -> i64 {
    match biome {
        Biome::Grassland | Biome::Savanna => 100,
        Biome::Tundra => 90,
        Biome::Scrub | Biome::Desert | Biome::Forest => 85,
        Biome::Beach | Biome::Taiga => 80,
        Biome::Rock | Biome::Rainforest => 70,
        Biome::Snow | Biome::Marsh => 55,
        Biome::Ocean | Biome::Shallows | Biome::River | Biome::Lake => 40,
    }
}

impl Footing {
    /// The footing at a place, if a person can stand there.
    fn at(ground: &Ground, size: LifeSize, obstacles: &Obstacles, place: Place) -> Option<Self> {
        let position = size.position(place).filter(|_| obstacles.at(place).is_none())?;
        let (cell, at) = (ground.cell_at(position), position.wide());
        let triangle = cell.triangle_at(at);
        let slope = triangle.slope();
        (slope.steepest() <= STEEPEST && triangle.depth(at) <= size.height(DEEPEST).0).then(|| Self {
            feet: Point { position, height: Height(triangle.height(at)) },
            slope,
            biome: cell.nearest_vertex(at).biome,
        })
    }

    /// The length of a step at some pace. A climb of 1 in 2 halves it, and a descent costs a quarter as much.
    fn step_length(&self, direction: Direction, pace: i64) -> i64 {
        let level = i64::from(Slope::ONE);
        let grade = dot([self.slope.east.into(), self.slope.south.into()], direction) / UNIT;
        let effort = level + if grade > 0 { 2 * grade } else { -grade / 2 };
        FULL_STEP * pace * speed_in(self.biome) * level / (100 * 100 * effort)
    }
}

impl Walker {
    /// How often it is stepped.
    pub const STEPS_PER_SECOND: u32 = 20;

    /// A walker on [`Ground::for_walkers`], whose cache it shares. It stands at `start` if it can, and
    /// otherwise close by, within 8 m.
    pub fn new(ground: &Ground, start: Position) -> Result<Self, InputError> {
        if ground.spacing != walkers_spacing(ground.world()) {
            return Err(InputError::NotWalkersGround);
        }
        let size = LifeSize::of(ground.world());
        let (centre, mut obstacles) = (size.place(start), Obstacles::default());
        for ring in 0..=START_RINGS {
            for heading in (0..360).step_by(if ring == 0 { 360 } else { 30 }) {
                let Some(position) = size.position(moved(centre, towards(heading), ring * METRE / 2)) else { continue };
                let place = size.place(position);
                obstacles.move_to(ground.world(), position);
                if let Some(footing) = Footing::at(ground, size, &obstacles, place) {
                    return Ok(Self { ground: ground.clone(), size, place, footing, obstacles });
                }
            }
        }
        Err(InputError::NowhereToStand)
    }

    /// Takes one step, or as much of it as the ground allows.
    pub fn step(&mut self, stride: Stride) {
        let (heading, pace) = (i32::from(stride.heading()), i64::from(stride.pace()));
        if pace == 0 {
            return;
        }
        let ahead = towards(heading);
        // `share` is the part of the step that is left after turning aside, in `UNIT`s.
        let reach = |(direction, share): (Direction, i64)| {
            moved(self.place, direction, self.footing.step_length(direction, pace) * share / UNIT)
        };
        let straight = reach((ahead, UNIT));
        let round = self.obstacles.at(straight).map(|obstacle| self.way_round(&obstacle, ahead));
        let veers =
            VEERS.into_iter().map(|turn| towards(heading + turn)).map(|aside| (aside, dot(aside, ahead) / UNIT));
        let mut places = std::iter::once(straight).chain(round.into_iter().chain(veers).map(reach));
        let arrival =
            places.find_map(|place| Some((place, Footing::at(&self.ground, self.size, &self.obstacles, place)?)));
        if let Some((place, footing)) = arrival {
            (self.place, self.footing) = (place, footing);
            self.obstacles.move_to(self.ground.world(), footing.feet.position);
        }
    }

    /// The shorter way along an obstacle's side. It keeps half of a step, so that even a walker who
    /// meets a trunk head on gets round it.
    fn way_round(&self, obstacle: &Obstacle, ahead: Direction) -> (Direction, i64) {
        let [east, south] = along(obstacle.offset(self.place));
        let side = if dot([south, -east], ahead) >= 0 { [south, -east] } else { [-south, east] };
        (side, (dot(side, ahead) / UNIT).max(UNIT / 2))
    }

    /// The position nearest to it. It keeps a finer one itself, so that slow steps add up.
    pub fn position(&self) -> Position {
        self.footing.feet.position
    }

    /// The point of its ground that it stands on.
    pub fn feet(&self) -> Point {
        self.footing.feet
    }

    /// The point 1.7 m above its feet.
    pub fn eye(&self) -> Point {
        Point { height: Height(self.feet().height.0 + self.size.height(EYE_HEIGHT).0), ..self.feet() }
    }

    /// The surface that it walks on.
    pub fn ground(&self) -> &Ground {
        &self.ground
    }

    /// Its position with the fractions of a step, for drawing.
    #[cfg(feature = "viewer")]
    pub(crate) fn fine_position(&self) -> [f64; 2] {
        self.place.map(|length| self.size.steps(length))
    }
}

/// Lengths are rounded towards zero, so a step is never longer than was asked for.
fn moved(place: Place, direction: Direction, length: i64) -> Place {
    [0, 1].map(|axis| place[axis] + direction[axis] * length / UNIT)
}
