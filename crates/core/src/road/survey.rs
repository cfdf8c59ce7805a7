//! What a road's engineer needs to know of one place.

use super::profile::towards;
use crate::{
    edit::{piece::APRON, shaping::FORD_ALLOWANCE, table::Deck},
    math::fixed::height_mm,
    water::{
        sampling::channel::{CLEARANCE, RIM_HEIGHT},
        watershed::node_grid::{METRE, length},
    },
    world::{
        stages::{Stages, Want},
        units::Position,
    },
};

/// A causeway stands this far above the sea.
const ABOVE_THE_SEA: i32 = height_mm(800);
/// A river may be forded if its half width is at least this, and its fall at most so many 256ths.
const NARROWEST_FORD: i32 = 2 * METRE;
const STEEPEST_FORD: i32 = 8;
/// In a road's middle, and the least a metre downstream of its edge.
const FORD_DEPTH: i32 = height_mm(100);
const SHALLOWEST_FORD: i32 = height_mm(30);
/// A road that comes this near a path's edge joins it, and is drawn in by at most the second length.
const JOINING: [i32; 2] = [7 * METRE / 2, 7 * METRE];
/// A step along a path strays by at most this from its middle.
const MOST_ASIDE: i32 = 5 * METRE / 4;
/// This near a deck, a road has the deck's height.
pub(super) const VERGE: i32 = 5 * METRE / 2;
/// A road takes over from a deck across about this much of that verge.
const TAKEOVER: i32 = 5 * METRE / 4;

/// Heights are height steps, and lengths position steps.
#[derive(Clone, Copy, Debug)]
pub(super) struct Survey {
    pub at: [i32; 2],
    pub ground: i32,
    /// The depth of any standing water, or 0.
    pub depth: i32,
    /// The lowest that a dry road can lie here: over a culvert, or on a causeway.
    pub dry_floor: i32,
    /// The height of a ford, in or beside a river that can have one.
    pub ford: Option<i32>,
    /// The distance to the nearest river's edge, negative within it.
    pub to_river: i32,
    pub deck: Option<Deck>,
}

impl Survey {
    /// The lowest that a road can lie here.
    pub fn floor(&self) -> i32 {
        self.ford.unwrap_or(self.dry_floor)
    }

    /// Where a road would lie if its grade did not matter.
    pub fn surface(&self) -> i32 {
        self.deck_height().unwrap_or(self.ground.max(self.floor()))
    }

    /// The height that a road must have, on a pad or a path or on its verge.
    pub fn deck_height(&self) -> Option<i32> {
        self.deck.filter(|deck| deck.gap <= VERGE).map(|deck| if deck.gap == 0 { self.ground } else { deck.height })
    }

    /// The height steps from another place, if both are on decks, which a road leaves as they are.
    pub fn given_rise(&self, other: &Self) -> Option<i64> {
        (self.is_on_deck() && other.is_on_deck()).then(|| self.ground.abs_diff(other.ground).into())
    }

    pub fn is_on_deck(&self) -> bool {
        self.deck.is_some_and(|deck| deck.gap == 0)
    }
}

pub(super) struct Surveyor<'a> {
    stages: &'a Stages,
    width: i32,
}

impl<'a> Surveyor<'a> {
    pub fn new(stages: &'a Stages, width: i32) -> Self {
        Self { stages, width }
    }

    /// Whether a river bears on a road whose middle is so far from its edge.
    pub fn is_by_river(&self, to_river: i32) -> bool {
        to_river < self.width / 2 + METRE
    }

    /// Whether a river flows on over a ford of some height, all across a road that runs one way through a place.
    /// Upstream it would close around a deck that lies too deep, and downstream it must still cover the deck.
    pub fn stays_open(&self, at: [i32; 2], way: [i32; 2], height: i64) -> bool {
        let (edge, beside, run) = (self.width / 2, [at[0] - way[1], at[1] + way[0]], length(way).max(1));
        [edge + METRE, edge + APRON as i32].into_iter().flat_map(|aside| [-aside, aside]).all(|aside| {
            let [x, y] = towards(at, beside, aside, run).map(|steps| steps.clamp(-Position::LIMIT, Position::LIMIT));
            self.stages.waters_at(Position { x, y }).1.filter(|river| river.edge < 0).is_none_or(|river| {
                let is_covered = aside.abs() > edge + METRE || height < i64::from(river.level - SHALLOWEST_FORD);
                is_covered && i64::from(river.wall() + CLEARANCE - FORD_ALLOWANCE) < height
            })
        })
    }

    fn deck_near(&self, at: [i32; 2]) -> Option<Deck> {
        self.stages.edit_table()?.deck_near(at)
    }

    /// The place itself, or one on the path that it is beside. Two roads share their way, and do not run edge to edge.
    pub fn joined(&self, place: [i32; 2]) -> [i32; 2] {
        let way = self.deck_near(place).filter(|deck| deck.gap <= JOINING[0]).map_or([0, 0], |deck| deck.to_middle);
        [0, 1].map(|axis| place[axis] + way[axis] * JOINING[1] / length(way).max(JOINING[1]))
    }

    /// Whether the straight line between two places keeps to a deck, and well within the edges of a path.
    pub fn is_one_deck(&self, from: &Survey, to: &Survey) -> bool {
        let middle = || self.deck_near([0, 1].map(|axis| from.at[axis].midpoint(to.at[axis])));
        let is_within = |deck: Deck| {
            deck.gap == 0
                && length(deck.to_middle) <= MOST_ASIDE + length(from.deck.map_or([0, 0], |own| own.to_middle))
        };
        from.is_on_deck() && to.is_on_deck() && middle().is_some_and(is_within)
    }

    /// What the ground comes to at a place where a road has some height.
    pub fn built_height(&self, at @ [x, y]: [i32; 2], height: i64) -> i64 {
        let Some(deck) = self.deck_near(at).filter(|deck| deck.gap < TAKEOVER) else { return height };
        let ground = i64::from(self.stages.evaluate_at(Position { x, y }, Want::Nothing).height);
        ground + (height - ground) * i64::from(deck.gap) / i64::from(TAKEOVER)
    }

    /// A road's end has its own height, even on the bank of a deck.
    pub fn at_end(&self, place: [i32; 2]) -> Survey {
        let survey = self.at(place);
        Survey { deck: survey.deck.filter(|deck| deck.gap <= VERGE), ..survey }
    }

    pub fn at(&self, place: [i32; 2]) -> Survey {
        let at @ [x, y] = place.map(|steps| steps.clamp(-Position::LIMIT, Position::LIMIT));
        let spot = self.stages.evaluate_at(Position { x, y }, Want::Nothing);
        let (lake, river) = self.stages.waters_at(Position { x, y });
        let mut floor = lake.map_or(ABOVE_THE_SEA, |level| level + RIM_HEIGHT);
        let (to_river, mut ford) = (river.map_or(i32::MAX, |river| river.edge), None);
        if let Some(river) = river.filter(|river| self.is_by_river(river.edge)) {
            let is_gentle = river.half_width >= NARROWEST_FORD && river.steepness <= STEEPEST_FORD;
            ford = Some(river.level - FORD_DEPTH).filter(|ford| is_gentle && *ford > floor);
            floor = floor.max(river.wall() + CLEARANCE);
        }
        let (depth, scale) = (if to_river < 0 { 0 } else { spot.depth.max(0) }, self.stages.source.config.scale);
        Survey {
            at: place,
            ground: spot.height,
            depth,
            dry_floor: scale.hold(floor),
            ford: ford.map(|ford| scale.hold(ford)),
            to_river,
            deck: self.deck_near(at),
        }
    }
}
