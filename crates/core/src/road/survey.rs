//! What a road's engineer needs to know of one place.

use crate::{
    math::fixed::height_mm,
    water::{
        sampling::channel::{CLEARANCE, RIM_HEIGHT},
        watershed::node_grid::METRE,
    },
    world::{
        stages::{Stages, Want},
        units::Position,
    },
};

/// A causeway stands this far above the sea.
const ABOVE_THE_SEA: i32 = height_mm(800);
/// A river is forded if its half width is at least this, and its fall at most so many 256ths.
const NARROWEST_FORD: i32 = 2 * METRE;
const STEEPEST_FORD: i32 = 8;
const FORD_DEPTH: i32 = height_mm(100);

/// Heights are height steps, and lengths position steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    pub ground: i32,
    /// The depth of any standing water, or 0.
    pub depth: i32,
    /// The lowest that a road can lie here: over a culvert, on a causeway, or in a ford.
    pub floor: i32,
    pub is_ford: bool,
    /// The distance to the nearest river's edge, negative within it.
    pub to_river: i32,
    /// The distance to a pad or a path that is near, and its height.
    pub deck: Option<(i32, i32)>,
}

impl Survey {
    /// Where a road would lie if its grade did not matter.
    pub fn surface(&self) -> i32 {
        self.deck_height().unwrap_or(self.ground.max(self.floor))
    }

    /// The height of the ground, if it is that of a pad or a path, which a road must meet.
    pub fn deck_height(&self) -> Option<i32> {
        self.deck.filter(|(gap, _)| *gap == 0).map(|_| self.ground)
    }
}

pub(super) struct Surveyor<'a> {
    stages: &'a Stages,
    /// A river bears on a road whose middle is this near it.
    river_reach: i32,
}

impl<'a> Surveyor<'a> {
    pub fn new(stages: &'a Stages, width: i32) -> Self {
        Self { stages, river_reach: width / 2 + METRE }
    }

    pub fn at(&self, place: [i32; 2]) -> Survey {
        let at @ [x, y] = place.map(|steps| steps.clamp(-Position::LIMIT, Position::LIMIT));
        let spot = self.stages.evaluate_at(Position { x, y }, Want::Nothing);
        let (lake, river) = self.stages.waters_at(Position { x, y });
        let mut floor = lake.map_or(ABOVE_THE_SEA, |level| level + RIM_HEIGHT);
        let (to_river, mut is_ford) = (river.map_or(i32::MAX, |river| river.edge), false);
        if let Some(river) = river.filter(|river| river.edge < self.river_reach) {
            let ford = river.level - FORD_DEPTH;
            is_ford = river.half_width >= NARROWEST_FORD && river.steepness <= STEEPEST_FORD && ford > floor;
            floor = floor.max(if is_ford { ford } else { river.wall() + CLEARANCE });
        }
        let depth = if to_river < 0 { 0 } else { spot.depth.max(0) };
        let deck = self.stages.edit_table().and_then(|table| table.deck_near(at));
        Survey {
            ground: spot.height,
            depth,
            floor: self.stages.source.config.scale.hold(floor),
            is_ford,
            to_river,
            deck,
        }
    }
}
