//! Finds where a walker can get to, and how soon, by walking there.
//!
//! It is Dijkstra's search over a lattice, in which each link is walked by a real [`Walker`]. So it needs no model
//! of slopes, water or trunks, and every route that it finds can be replayed.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashMap},
};

use isoterra::{Barrier, Stride, Walker};

use crate::place::Place;

/// Metres between the lattice's nodes.
const SPACING: f64 = 10.0;
/// A walker has come to a node when it is within this many metres, which leaves room for a trunk on the node.
const NODE_RADIUS: f64 = 2.0;
/// A link that takes more steps is too rough to be part of a route.
const MOST_LINK_STEPS: usize = 200;
/// The frontier is this many ticks deep, which is one diagonal link on level grass.
const FRONTIER_TICKS: usize = 60;
const NEIGHBOURS: [[i32; 2]; 8] = [[1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1], [0, -1], [1, -1]];

pub fn place_of(walker: &Walker) -> Place {
    Place::of(walker.ground().world(), walker.position())
}

/// One step of a run straight at a place, and what was in its way.
pub fn step_towards(walker: &mut Walker, goal: Place) -> (Stride, Option<Barrier>) {
    let stride = Stride::new(place_of(walker).heading_to(goal), Stride::FULL_PACE.into()).unwrap_or_default();
    (stride, walker.step(stride))
}

/// The quickest known way to one node.
struct Arrival {
    walker: Walker,
    ticks: usize,
    /// The node before, and the strides from there.
    link: Option<([i32; 2], Vec<Stride>)>,
}

/// The quickest routes from one place.
pub struct Routes {
    origin: Place,
    arrivals: HashMap<[i32; 2], Arrival>,
    /// The nodes that are reached just after the time that was asked for, the soonest first.
    pub frontier: Vec<[i32; 2]>,
}

impl Routes {
    pub fn search(walker: &Walker, ticks: usize) -> Self {
        let start = Arrival { walker: walker.clone(), ticks: 0, link: None };
        let origin = place_of(walker).rounded(1.0);
        let mut routes = Self { origin, arrivals: HashMap::from([([0, 0], start)]), frontier: Vec::new() };
        let mut queue = BinaryHeap::from([Reverse((0, [0, 0]))]);
        while let Some(Reverse((so_far, node))) = queue.pop() {
            if so_far > routes.ticks_to(node) {
                continue;
            } else if so_far >= ticks {
                routes.frontier.extend((so_far <= ticks + FRONTIER_TICKS).then_some(node));
                continue;
            }
            for next in NEIGHBOURS.map(|[east, south]| [node[0] + east, node[1] + south]) {
                if let Some(arrival) = routes.quicker_link(node, next) {
                    queue.push(Reverse((arrival.ticks, next)));
                    routes.arrivals.insert(next, arrival);
                }
            }
        }
        routes
    }

    /// Walks a link, unless it is no quicker than the known way. A link may not brush a cliff or deep water, so
    /// no route needs a gap that a person could not find.
    fn quicker_link(&self, from: [i32; 2], to: [i32; 2]) -> Option<Arrival> {
        let (start, goal) = (&self.arrivals[&from], self.place(to));
        let most_steps = self.ticks_to(to).saturating_sub(start.ticks + 1).min(MOST_LINK_STEPS);
        let (mut walker, mut strides) = (start.walker.clone(), Vec::new());
        while !place_of(&walker).is_within(NODE_RADIUS, goal) {
            let (stride, barrier) = step_towards(&mut walker, goal);
            if strides.len() == most_steps || barrier.is_some_and(|barrier| barrier != Barrier::Object) {
                return None;
            }
            strides.push(stride);
        }
        Some(Arrival { walker, ticks: start.ticks + strides.len(), link: Some((from, strides)) })
    }

    pub fn place(&self, [column, row]: [i32; 2]) -> Place {
        self.origin.moved(SPACING * f64::from(column), SPACING * f64::from(row))
    }

    /// `usize::MAX` for a node that has not been reached.
    pub fn ticks_to(&self, node: [i32; 2]) -> usize {
        self.arrivals.get(&node).map_or(usize::MAX, |arrival| arrival.ticks)
    }

    /// The walker at a node that was reached, and the strides that took it there.
    pub fn route_to(&self, node: [i32; 2]) -> (Walker, Vec<Stride>) {
        let link_to = |node: &[i32; 2]| self.arrivals[node].link.as_ref();
        let links: Vec<_> = std::iter::successors(link_to(&node), |(before, _)| link_to(before)).collect();
        (self.arrivals[&node].walker.clone(), links.iter().rev().flat_map(|(_, strides)| strides).copied().collect())
    }
}
