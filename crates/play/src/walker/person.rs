//! `Walker`: where a person starts, and how they step past what is in their way.

use isoterra_core::{Height, InputError, Point, Position, World};

use super::{
    compass::{Direction, UNIT, along, dot, towards},
    detour::Detour,
    footing::{Barrier, FULL_STEP, Footing},
    life_size::{FinePosition, LifeSize, METRE, millimetres},
    obstacles::{Obstacle, Obstacles},
    stride::Stride,
};
use crate::ground::{spacing::Spacing, surface::Ground};

const EYE_HEIGHT: i64 = millimetres(1_700);
/// A blocked walker that has no detour tries these turns in degrees.
const VEERS: [i32; 6] = [25, -25, 50, -50, 70, -70];
/// A way round an obstacle is given up once it leads this many [`UNIT`]s backwards, 135° from the heading.
const MOST_BACKWARDS: i64 = UNIT * 707 / 1000;
/// A place to start is looked for in this many rings, half a metre apart.
const START_RINGS: i64 = 16;
/// A start needs a straight way out of this many full steps, 10 m, so that it is no ledge or pit.
const WAY_OUT_STEPS: i64 = 40;

/// A person on foot, who moves the same on every machine.
///
/// Step it [`Walker::STEPS_PER_SECOND`] times a second. Slopes and rough country slow it. It never
/// stands on a cliff, in deep water or inside a trunk or a boulder, and slides along those that it meets.
/// A clone goes on by itself, so keep one to rewind to.
///
/// ```
/// # mod isoterra { pub use {isoterra_core::*, isoterra_play::*}; }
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
    place: FinePosition,
    footing: Footing,
    detour: Option<Detour>,
    /// While it goes round an obstacle: 1 with that on its right, and −1 on its left. Otherwise 0.
    circling: i64,
    /// It is false only in a log of version 1, whose walker could stop dead at a slant or behind a boulder.
    pub(super) takes_detours: bool,
    #[doc(hidden)]
    pub obstacles: Obstacles,
}

impl Ground {
    /// The surface that walkers are on. Its spacing is 1 m within [`Object::EXTENTS`](isoterra_core::Object::EXTENTS).
    /// Beyond those, walkers and their ground are rescaled as objects are.
    pub fn for_walkers(world: &World) -> Self {
        Self::with_spacing(world, walkers_spacing(world))
    }
}

fn walkers_spacing(world: &World) -> Spacing {
    Spacing::new(LifeSize::of(world).steps(METRE))
}

impl Walker {
    /// How often it is stepped.
    pub const STEPS_PER_SECOND: u32 = 20;

    /// A walker on [`Ground::for_walkers`], whose cache it shares. It stands at `start` if it can and
    /// has room to walk away, and otherwise close by, within 8 m.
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
                let Ok(footing) = Footing::at(ground, size, place) else { continue };
                obstacles.move_to(ground.world(), position);
                if obstacles.at(place).is_none() && has_way_out(ground, size, place) {
                    return Ok(Self {
                        ground: ground.clone(),
                        size,
                        place,
                        footing,
                        detour: None,
                        circling: 0,
                        takes_detours: true,
                        obstacles,
                    });
                }
            }
        }
        Err(InputError::NowhereToStand)
    }

    /// Takes one step, or as much of it as the ground allows. It returns what lay straight ahead, if
    /// anything made it turn aside or stop.
    pub fn step(&mut self, stride: Stride) -> Option<Barrier> {
        let (heading, pace) = (i32::from(stride.heading()), i64::from(stride.pace()));
        if pace == 0 {
            return None;
        }
        let ahead = towards(heading);
        if let Some(detour) = self.detour.take()
            && detour.suits(heading)
            && !detour.is_over(self.place, |place| self.can_stand(place))
            && self.take(detour, pace)
        {
            return Some(detour.barrier).filter(|_| !detour.is_straight());
        }
        let straight = self.reach((ahead, UNIT), pace);
        let circling = std::mem::take(&mut self.circling);
        let barrier = self.move_to(straight).err()?;
        if self.obstacles.at(straight).is_some_and(|obstacle| self.go_round(&obstacle, ahead, pace, circling)) {
            return Some(barrier);
        }
        let detour =
            self.takes_detours.then(|| Detour::find(self.place, heading, barrier, |place| self.can_stand(place)));
        if detour.flatten().is_some_and(|detour| self.take(detour, pace)) {
            return Some(barrier);
        }
        for aside in VEERS.map(|turn| towards(heading + turn)) {
            if self.move_to(self.reach((aside, dot(aside, ahead) / UNIT), pace)).is_ok() {
                break;
            }
        }
        Some(barrier)
    }

    /// Where a step in a direction leads. `share` is the part of it that is left after turning aside, in `UNIT`s.
    fn reach(&self, (direction, share): (Direction, i64), pace: i64) -> FinePosition {
        moved(self.place, direction, self.footing.step_length(direction, pace) * share / UNIT)
    }

    /// Takes one step of a detour round a barrier, if that is open.
    fn take(&mut self, detour: Detour, pace: i64) -> bool {
        let (place, rest) = detour.step(self.place, |way| self.footing.step_length(way, pace) * detour.share / UNIT);
        let has_moved = self.move_to(place).is_ok();
        // Another follows at once, so that it keeps clear of the teeth until the way ahead is.
        let next = || detour.next(self.place, |place| self.can_stand(place));
        self.detour = has_moved.then(|| rest.or_else(next)).flatten();
        has_moved
    }

    /// It knows only of the objects that are next to it.
    fn can_stand(&self, place: FinePosition) -> bool {
        Footing::at(&self.ground, self.size, place).is_ok() && self.obstacles.at(place).is_none()
    }

    /// Moves to a place within a step, if a person can stand there.
    fn move_to(&mut self, place: FinePosition) -> Result<(), Barrier> {
        if self.obstacles.at(place).is_some() {
            return Err(Barrier::Object);
        }
        (self.footing, self.place) = (Footing::at(&self.ground, self.size, place)?, place);
        self.obstacles.move_to(self.ground.world(), self.footing.feet.position);
        Ok(())
    }

    /// Takes one step along an obstacle's side, if that is open. It keeps half of a step, so that even a walker who meets
    /// a trunk head on gets round it. It starts on the shorter way and then keeps to that, since whoever steers at a place
    /// just behind a boulder would find the other way shorter after each step.
    fn go_round(&mut self, obstacle: &Obstacle, ahead: Direction, pace: i64, circling: i64) -> bool {
        let [east, south] = along(obstacle.offset(self.place));
        let progress = dot([-south, east], ahead);
        let shorter = if progress > 0 { 1 } else { -1 };
        let is_kept = self.takes_detours && circling != 0 && circling * progress / UNIT > -MOST_BACKWARDS;
        let side = if is_kept { circling } else { shorter };
        let share = (side * progress / UNIT).max(UNIT / 2);
        let has_moved = self.move_to(self.reach(([-south * side, east * side], share), pace)).is_ok();
        self.circling = if has_moved { side } else { 0 };
        has_moved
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
    #[doc(hidden)]
    pub fn fine_position(&self) -> [f64; 2] {
        self.place.map(|length| self.size.steps(length))
    }
}

fn has_way_out(ground: &Ground, size: LifeSize, place: FinePosition) -> bool {
    let leads_out =
        |way| (1..=WAY_OUT_STEPS).all(|steps| Footing::at(ground, size, moved(place, way, steps * FULL_STEP)).is_ok());
    (0..360).step_by(15).map(towards).any(leads_out)
}

/// Lengths are rounded towards zero, so a step is never longer than was asked for.
fn moved(place: FinePosition, direction: Direction, length: i64) -> FinePosition {
    [0, 1].map(|axis| place[axis] + direction[axis] * length / UNIT)
}
