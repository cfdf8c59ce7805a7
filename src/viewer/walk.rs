//! The viewer's walk: a [`Walker`] that is stepped by the clock, and drawn smoothly between its steps.

use glam::{DVec2, DVec3};
use isoterra_render::tiles::{
    STEPS_PER_METRE,
    units::{life_size, metres, place},
};

use super::{input::Held, surface::Surface};
use crate::{
    Barrier, Class, Follower, Ground, InputError, Mover, Object, Passability, Position, Stride, WalkLog, Walker, World,
};

const STEP_SECONDS: f64 = 1.0 / Walker::STEPS_PER_SECOND as f64;
/// The pace of a key without Shift, as a share of a run.
const WALKING_PACE: f64 = 0.6;
/// The map shows the trunks and boulders within this many cells of the objects' lattice: 20 m.
const SOLIDS_REACH: i32 = 8;
/// In a walker's metres: the farthest place that it finds the way to, and the least by which that way may stray.
const FARTHEST_GOAL: f64 = 1000.0;
const ROUTE_MARGIN: f64 = 200.0;
/// It gives a route up after so many blocked steps between two of its points.
const PATIENCE: u32 = 200;

/// The inputs of a walk so far, and where each step ended.
#[derive(Debug)]
pub(crate) struct Recording {
    pub log: WalkLog,
    pub trail: Vec<Position>,
}

#[derive(Debug)]
pub(crate) struct Walk {
    walker: Walker,
    /// Kept only for a page that embeds the viewer.
    pub record: Option<Recording>,
    /// The eye before the last step. It is drawn on its way from there.
    before: DVec3,
    seconds_since_step: f64,
    /// What was in the way of the last step.
    barrier: Option<Barrier>,
    /// What takes it to a place that was tapped, and the steps that it has left to reach the next point.
    route: Option<(Follower, u32)>,
    /// The trunks and boulders around it, and the cell of the objects' lattice that they were found from.
    solids: (Option<[i32; 2]>, Vec<Object>),
}

/// The eye in metres at the default extent, with y up.
fn eye(walker: &Walker) -> DVec3 {
    let DVec2 { x, y } = DVec2::from(walker.fine_position()) / STEPS_PER_METRE;
    DVec3::new(x, metres(walker.eye().height), y)
}

/// The stride that keys and the stick ask for, where up on them is the heading `forward`.
/// The left and right arrows step sideways only if `arrows_strafe`.
pub(super) fn stride(held: Held, forward: f64, arrows_strafe: bool) -> Stride {
    let arrows = DVec2::new(if arrows_strafe { held.arrows.x } else { 0.0 }, -held.arrows.y);
    let keys =
        (DVec2::new(held.travel.x, held.travel.z).clamp(DVec2::NEG_ONE, DVec2::ONE) + arrows).normalize_or_zero();
    let wish = (keys * if held.runs { 1.0 } else { WALKING_PACE } + held.stick).clamp_length_max(1.0);
    let (heading, pace) = (forward + wish.x.atan2(wish.y).to_degrees(), wish.length() * f64::from(Stride::FULL_PACE));
    Stride::new(heading.round() as i32, pace.round() as u32).unwrap_or_default()
}

impl Walk {
    pub fn new(surface: &Surface, start: Position, is_recorded: bool) -> Result<Self, InputError> {
        let walker = Walker::new(&surface.for_walkers, start)?;
        Ok(Self {
            before: eye(&walker),
            walker,
            record: is_recorded.then(|| Recording { log: WalkLog::new(surface.world(), start), trail: Vec::new() }),
            seconds_since_step: STEP_SECONDS,
            barrier: None,
            route: None,
            solids: Default::default(),
        })
    }

    pub fn world(&self) -> &World {
        self.walker.ground().world()
    }

    pub fn position(&self) -> Position {
        self.walker.position()
    }

    pub fn eye(&self) -> DVec3 {
        self.before.lerp(eye(&self.walker), self.seconds_since_step / STEP_SECONDS)
    }

    /// Why it cannot go straight on, if that may not be plain to see.
    pub fn hindrance(&self) -> Option<&'static str> {
        match self.barrier? {
            Barrier::Cliff => Some("Too steep ahead"),
            Barrier::Water => Some("Too deep ahead"),
            _plain_to_see => None,
        }
    }

    /// The trunks and boulders that [`Walk::find_solids`] last found.
    pub fn solids(&self) -> &[Object] {
        &self.solids.1
    }

    /// Looks for the trunks and boulders around it, if it has moved on since it last did.
    pub fn find_solids(&mut self) {
        let (world, Position { x, y }) = (self.walker.ground().world(), self.position());
        let cell @ [column, row] = world.object_lattice(0).cell_at([x, y]);
        if self.solids.0.replace(cell) != Some(cell) {
            let reach = || -SOLIDS_REACH..=SOLIDS_REACH;
            let ways = reach().flat_map(|east| reach().map(move |south| (east, south)));
            let near = ways.filter(|(east, south)| east * east + south * south <= SOLIDS_REACH.pow(2));
            let usual = near.filter_map(|(east, south)| world.object_in(0, [column + east, row + south]));
            let reach = SOLIDS_REACH * world.object_lattice(0).cell;
            let own = (1..=world.scatters().len() as u8).flat_map(|scatter| {
                let lattice = world.object_lattice(scatter);
                let [low, high] = [-reach, reach].map(|way| lattice.cell_at([x, y].map(|at| at.saturating_add(way))));
                let cells = (low[1]..=high[1]).flat_map(move |row| (low[0]..=high[0]).map(move |column| [column, row]));
                cells.filter_map(move |cell| world.object_in(scatter, cell))
            });
            let objects = usual.chain(own);
            let is_met = |object: &Object| {
                object.kind.class() == Class::Rock || object.scatter.is_some() || !self.walker.obstacles.only_rocks
            };
            self.solids.1 = objects.filter(|object| object.solid_millimetres().is_some() && is_met(object)).collect();
        }
    }

    pub fn pass_through_trees(&mut self, passes: bool) {
        self.walker.obstacles.only_rocks = passes;
    }

    /// Sets off by the quickest way to a place, or says why it cannot.
    pub fn head_for(&mut self, goal: Position) -> Result<(), &'static str> {
        self.route = None;
        let (ends, steps_per_metre) = ([self.position(), goal], life_size(self.world()) * STEPS_PER_METRE);
        let apart = place(ends[0]).distance(place(goal)) / life_size(self.world());
        if apart > FARTHEST_GOAL {
            return Err("that is too far to find the way: choose a place within a kilometre");
        }
        let region = Ground::region_around(ends, ((ROUTE_MARGIN + apart / 4.0) * steps_per_metre) as i64);
        // It slides round trunks by itself, and finding them all would take most of the time.
        let grid = Passability::new(self.walker.ground(), region, Mover::default().with_objects(false));
        let route = grid.and_then(|grid| grid.route(ends[0], goal)).ok().flatten();
        self.route =
            Some((route.ok_or("there is no way there nearby: it is too steep or too deep")?.follower(), PATIENCE));
        Ok(())
    }

    pub fn has_route(&self) -> bool {
        self.route.is_some()
    }

    /// Places on the rest of its route, the nearest first. They are about some metres apart, and stay put as it passes them.
    pub fn dots_ahead(&self, spacing: f64) -> impl Iterator<Item = DVec2> {
        let ahead = self.route.iter().flat_map(|(follower, _)| follower.ahead()).copied().map(place);
        let legs = std::iter::once(place(self.position())).chain(ahead.clone()).zip(ahead);
        legs.flat_map(move |(from, to)| {
            let count = (from.distance(to) / spacing).round() as u32;
            (0..count).rev().map(move |dot| to.move_towards(from, f64::from(dot) * spacing))
        })
    }

    /// The next stride of its route. That ends when it has arrived, or is stuck.
    fn stride_of_route(&mut self) -> Option<Stride> {
        let (mut follower, patience) = self.route.take()?;
        let points = follower.ahead().len();
        let stride = follower.stride(self.walker.position())?;
        let patience = if follower.ahead().len() < points {
            PATIENCE
        } else {
            patience.checked_sub(self.barrier.is_some().into())?
        };
        self.route = Some((follower, patience));
        Some(stride)
    }

    /// Takes the steps that fall due in some seconds, and gives the last. A walker at rest takes the first of them at once.
    /// It follows its route until it is asked for a stride that moves.
    pub fn advance(&mut self, asked: Stride, seconds: f64) -> Option<Stride> {
        self.route.take_if(|_| asked.pace() > 0);
        self.seconds_since_step += seconds;
        let mut last = None;
        while self.seconds_since_step > STEP_SECONDS
            && let Some(stride) = self.stride_of_route().or(Some(asked).filter(|asked| asked.pace() > 0))
        {
            self.seconds_since_step -= STEP_SECONDS;
            self.step(stride);
            last = Some(stride);
        }
        self.seconds_since_step = self.seconds_since_step.min(STEP_SECONDS);
        last
    }

    /// Takes one step now. A record ends when its log is full.
    pub fn step(&mut self, stride: Stride) {
        self.before = eye(&self.walker);
        self.barrier = self.walker.step(stride);
        if let Some(Recording { log, trail }) = &mut self.record
            && log.push(stride).is_ok()
        {
            trail.push(self.walker.position());
        }
    }
}
