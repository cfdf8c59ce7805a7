//! The viewer's walk: a [`Walker`] that is stepped by the clock, and drawn smoothly between its steps.

use glam::{DVec2, DVec3};
use isoterra_render::tiles::{STEPS_PER_METRE, units::metres};

use super::{input::Held, surface::Surface};
use crate::{Barrier, Class, InputError, Object, Position, Stride, WalkLog, Walker, World};

const STEP_SECONDS: f64 = 1.0 / Walker::STEPS_PER_SECOND as f64;
/// The pace of a key without Shift, as a share of a run.
const WALKING_PACE: f64 = 0.6;
/// The map shows the trunks and boulders within this many cells of the objects' lattice: 20 m.
const SOLIDS_REACH: i32 = 8;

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

    /// Takes the steps that fall due in some seconds. A walker at rest takes the first of them at once.
    pub fn advance(&mut self, stride: Stride, seconds: f64) {
        self.seconds_since_step += seconds;
        while self.seconds_since_step > STEP_SECONDS && stride.pace() > 0 {
            self.seconds_since_step -= STEP_SECONDS;
            self.step(stride);
        }
        self.seconds_since_step = self.seconds_since_step.min(STEP_SECONDS);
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
