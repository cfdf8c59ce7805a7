//! What a definition costs to work out, and the limit past which one is refused.
//!
//! Work is counted in visits, where a visit is one piece of an edit at one node of the water's grid. A cost of 1
//! is as many visits as an island has nodes, so a cost is about how many edits deep an average place lies. A recipe
//! adds 1 for each time that it works as long at a place as such an edit does.

use std::sync::atomic::{AtomicU32, Ordering};

use super::{
    definition::Definition,
    edit::{Edit, images::MOST_IMAGES, pieces::Layout},
    units::Position,
};
use crate::{
    edit::{piece::Piece, table::EditTable},
    input::error::{CostError, InputError},
    recipe::Recipe,
    terrain::scale::HeightScale,
    water::{sampling::hydrology::CELL, watershed::node_grid::NodeGrid},
};

/// The value of [`cost_limit`] until it is set.
pub const DEFAULT_COST_LIMIT: u32 = 500;

const NODES_A_SIDE: u64 = Position::ISLAND_STEPS as u64 / CELL as u64;
const VISITS_PER_UNIT: u64 = NODES_A_SIDE * NODES_A_SIDE;
/// A path's point that meets the ground is worked out alone, where nodes are worked out many at a time. These
/// are the visits that take as long as passing over a piece there, and as applying one.
const VISITS_TO_PASS: u64 = 2;
const VISITS_TO_APPLY: u64 = 32;

const ROAD_COST: u64 = 5;
const ROAD_COST_PER_KILOMETRE: u64 = 3;
/// A road's search meets the earlier edits within about this many position steps of the rectangle of its ends: 32 m.
const ROAD_MARGIN: i32 = 4096;

/// The vector instructions of a recipe that take as long as a visit.
const INSTRUCTIONS_PER_VISIT: u32 = 400;

static LIMIT: AtomicU32 = AtomicU32::new(DEFAULT_COST_LIMIT);

/// The greatest [`Definition::cost`] that this process takes on. A dearer file, save or list of edits is refused
/// before any terrain is made.
pub fn cost_limit() -> u32 {
    LIMIT.load(Ordering::Relaxed)
}

/// Sets [`cost_limit`] for the whole process. Raise it for files that you trust, and lower it on a busy server.
pub fn set_cost_limit(limit: u32) {
    LIMIT.store(limit, Ordering::Relaxed);
}

/// Whether some vector instructions at each place are within [`cost_limit`].
pub(crate) fn is_within_cost_limit(instructions: u32) -> bool {
    instructions.div_ceil(INSTRUCTIONS_PER_VISIT) <= cost_limit()
}

/// The nodes in a piece's rectangle, as if that lay on a world's square of some width.
fn nodes_under(piece: &Piece, width: u32) -> u64 {
    let cell = NodeGrid::cell_for(width).steps() as u32;
    let nodes =
        |axis: usize| u64::from((piece.high[axis].abs_diff(piece.low[axis]) / cell + 1).min(width.div_ceil(cell)));
    nodes(0) * nodes(1)
}

/// A road that is yet to be laid.
struct Road {
    /// Its edit's number.
    edit: i32,
    /// Those of the rectangle of its ends, with its margin.
    corners: [[i32; 2]; 2],
    kilometres: u64,
}

impl Road {
    fn of((edit, own): (i32, &Edit)) -> Option<Self> {
        let Edit::Road { from, to, .. } = own.plain() else { return None };
        let low = [from.x.min(to.x), from.y.min(to.y)].map(|steps| steps - ROAD_MARGIN);
        let high = [from.x.max(to.x), from.y.max(to.y)].map(|steps| steps + ROAD_MARGIN);
        let kilometres = u64::from(from.x.abs_diff(to.x).max(from.y.abs_diff(to.y))) >> 17;
        Some(Self { edit, corners: [low, high], kilometres })
    }

    /// The nodes that its rectangle shares with another.
    fn nodes_within(&self, [low, high]: [[i32; 2]; 2]) -> u64 {
        let nodes = |axis: usize| {
            let (first, last) = (low[axis].max(self.corners[0][axis]), high[axis].min(self.corners[1][axis]));
            if first > last { 0 } else { u64::from(first.abs_diff(last) / CELL as u32 + 1) }
        };
        nodes(0) * nodes(1)
    }

    /// The visits that take as long as finding its way, over some earlier roads and pieces.
    fn visits(&self, roads: &[Self], pieces: &[Piece]) -> u64 {
        let met = roads.iter().filter(|road| self.nodes_within(road.corners) > 0).count() as u64;
        let earlier = pieces.iter().take_while(|piece| piece.edit < self.edit * MOST_IMAGES);
        let under: u64 = earlier.map(|piece| self.nodes_within([piece.low, piece.high])).sum();
        (ROAD_COST + ROAD_COST_PER_KILOMETRE * self.kilometres + met) * VISITS_PER_UNIT + under * VISITS_TO_APPLY
    }
}

/// The parts of the work that some edits take.
struct Work {
    pieces: Vec<Piece>,
    /// The visits that shape the ground, and that find the roads.
    shaping: u64,
    /// Each point of a path that takes its height from the ground, after the number of the path's first piece.
    points: Vec<(usize, Position)>,
}

impl Work {
    /// It stops counting roads once the visits are more than `enough`.
    fn of(definition: &Definition, enough: u64) -> Self {
        let (Layout { pieces, paths, .. }, mut points) =
            (Layout::without_roads(&definition.edits, definition.params().fold()), Vec::new());
        for path in paths {
            points
                .extend(path.points.iter().filter(|point| point.height.is_none()).map(|point| (path.after, point.at)));
        }
        let width = definition.params().shown_width();
        let mut shaping = pieces.iter().map(|piece| nodes_under(piece, width)).sum();
        let roads: Vec<Road> = (0..).zip(definition.edits()).filter_map(Road::of).collect();
        for (index, road) in roads.iter().enumerate() {
            if shaping > enough {
                break;
            }
            shaping += road.visits(&roads[..index], &pieces);
        }
        Self { shaping, pieces, points }
    }

    /// What the visits would be if every earlier piece decided every point.
    fn most_visits(&self) -> u64 {
        let pairs: u64 = self.points.iter().map(|(earlier, _)| *earlier as u64).sum();
        self.shaping + pairs * (VISITS_TO_PASS + VISITS_TO_APPLY)
    }

    /// Counts the visits, but stops once they are more than `enough`.
    fn visits(&self, enough: u64) -> u64 {
        let mut visits = self.shaping;
        if visits > enough || self.points.is_empty() {
            return visits;
        }
        let table = EditTable::new(&self.pieces, 0, HeightScale::USUAL);
        for (end, at) in &self.points {
            let (deciding, looked_at) = table.deciding_before(*end, [at.x, at.y]);
            visits += looked_at as u64 * VISITS_TO_PASS + deciding.len() as u64 * VISITS_TO_APPLY;
            if visits > enough {
                break;
            }
        }
        visits
    }
}

fn in_units(visits: u64) -> u32 {
    visits.div_ceil(VISITS_PER_UNIT) as u32
}

impl Definition {
    fn recipe_cost(&self) -> u32 {
        self.recipe().map_or(0, |recipe| recipe.instructions().div_ceil(INSTRUCTIONS_PER_VISIT))
    }

    /// How much work its edits and its recipe take. That of edits is about how many of them lie over an average place
    /// of the island. It is 0 for a preset without edits. No terrain is made to find it.
    pub fn cost(&self) -> u32 {
        self.recipe_cost() + in_units(Work::of(self, u64::MAX).visits(u64::MAX))
    }

    /// Passes it on, unless it costs more than [`cost_limit`], or its recipe lacks an image.
    #[doc(hidden)]
    pub fn within_cost_limit(self) -> Result<Self, InputError> {
        self.recipe().map(Recipe::check_images).transpose()?;
        let (cost, limit) = (self.recipe_cost(), cost_limit());
        let allowed = u64::from(limit.checked_sub(cost).ok_or(CostError::Recipe { cost, limit })?) * VISITS_PER_UNIT;
        let work = Work::of(&self, allowed);
        if work.most_visits() <= allowed {
            return Ok(self);
        }
        match work.visits(allowed) {
            visits if visits <= allowed => Ok(self),
            visits => Err(CostError::Edits { at_least: cost + in_units(visits), limit }.into()),
        }
    }
}
