//! `Route`: the cheapest cells as a few straight lines, and how a walker keeps to those.

use isoterra_core::{Point, Position};

use super::{cells::LENGTHS, passability::Passability, search::Graph};
use crate::walker::{FULL_STEP, LifeSize, METRE, Stride, Walker};

/// One straight line stands for at most this many steps.
const LONGEST_LINE: usize = 128;
/// It may cost this many hundredths of what they do, since it is measured through the cells that it crosses.
const LINE_ALLOWANCE: u32 = 102;
/// A follower aims this far along the line, and has reached a point when it is half as near.
const LOOK_AHEAD: i64 = METRE;

pub(super) fn square_between(a: Position, b: Position) -> i64 {
    (i64::from(a.x) - i64::from(b.x)).pow(2) + (i64::from(a.y) - i64::from(b.y)).pow(2)
}

/// The cost of the straight line between the middles of two cells, if every cell that it touches is passable.
fn line_cost(graph: Graph<'_>, from: usize, to: usize) -> Option<u32> {
    let (start, end) = (graph.layout.place(from), graph.layout.place(to));
    let way = [end[0] - start[0], end[1] - start[1]];
    let count = way[0].abs().max(way[1].abs());
    let whole = ((way[0].pow(2) + way[1].pow(2)) as u32 * LENGTHS[0].pow(2)).isqrt() as i32;
    let (mut last, mut cost) = (start, 0);
    for part in 1..=count {
        let next = [0, 1].map(|axis| start[axis] + (2 * way[axis] * part + count).div_euclid(2 * count));
        // Both cells beside a diagonal step count, as they do for the grid's own.
        let cells = [last, next, [last[0], next[1]], [next[0], last[1]]].map(|place| graph.layout.cell(place));
        let cells = cells.map(|cell| cell.map(|cell| graph.cells[cell]).filter(|cell| cell.slowness > 0));
        let [Some(own), Some(other), Some(_), Some(_)] = cells else { return None };
        cost += own.cost_to(other, (whole * part / count - whole * (part - 1) / count) as u32);
        last = next;
    }
    Some(cost)
}

/// The cells at which the smoothed line bends. From each it goes to the farthest cell, of those 1, 2, 3, 4, 6, 8, 12 and
/// so on steps ahead or the last, that a straight line reaches at no more cost.
fn bends(graph: Graph<'_>, cells: &[usize]) -> Vec<usize> {
    let mut so_far = vec![0];
    for pair in cells.windows(2) {
        so_far.push(so_far[so_far.len() - 1] + line_cost(graph, pair[0], pair[1]).unwrap_or(0));
    }
    let next = |&from: &usize| {
        let leaps = (0..=LONGEST_LINE.ilog2()).rev().flat_map(|power| [1 << power, 3 << power >> 2]);
        let is_straight = |to: &usize| {
            line_cost(graph, cells[from], cells[*to])
                .is_some_and(|cost| 100 * cost <= LINE_ALLOWANCE * (so_far[*to] - so_far[from]))
        };
        leaps.map(|leap: usize| (from + leap).min(cells.len() - 1)).filter(|to| *to > from).find(is_straight)
    };
    std::iter::successors(Some(0), next).map(|index| cells[index]).collect()
}

/// The cheapest way between two places.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Route {
    /// On the ground, from the start to the end. The straight line between two stays on passable cells.
    pub points: Vec<Point>,
    /// The sum of its steps' costs, before they were smoothed. A cell of level grass costs 70.
    pub cost: u32,
    /// Its length over the map.
    pub metres: f64,
    /// About how long a walker takes to run it, as the mean of both directions.
    pub seconds: f64,
    /// In position steps.
    look_ahead: i64,
}

impl Passability {
    /// The seconds for which a walker runs to meet some cost.
    pub fn seconds(&self, cost: u32) -> f64 {
        let steps_a_second = LifeSize::of(self.ground().world()).steps(FULL_STEP * i64::from(Walker::STEPS_PER_SECOND));
        f64::from(cost) / f64::from(LENGTHS[0]) * self.0.layout.spacing.steps() / steps_a_second
    }
}

impl Route {
    pub(super) fn new(grid: &Passability, [from, to]: [Position; 2], cells: &[usize], cost: u32) -> Self {
        let (layout, ground) = (&grid.0.layout, grid.ground());
        let middles = bends(grid.graph(), cells).into_iter().map(|cell| layout.middle(layout.place(cell)));
        let [from, to] = [from, to].map(|end| Some(end).filter(|end| grid.part(*end) > 0));
        let mut places: Vec<Position> = from.into_iter().chain(middles).chain(to).collect();
        places.dedup();
        let steps: i64 = places.windows(2).map(|pair| square_between(pair[0], pair[1]).isqrt()).sum();
        Self {
            points: places
                .into_iter()
                .map(|position| Point { position, height: ground.height_uncached(position) })
                .collect(),
            cost,
            metres: steps as f64 * ground.world().metres_per_step(),
            seconds: grid.seconds(cost),
            look_ahead: LifeSize::of(ground.world()).whole_steps(LOOK_AHEAD),
        }
    }

    /// What steers a walker along it.
    pub fn follower(&self) -> Follower {
        let places = self.points.iter().map(|point| point.position).collect();
        Follower { places, next: 0, look_ahead: self.look_ahead }
    }
}

/// Gives the strides that take a [`Walker`] along a [`Route`], and back to it after a trunk.
#[derive(Clone, Debug)]
pub struct Follower {
    places: Vec<Position>,
    next: usize,
    look_ahead: i64,
}

impl Follower {
    /// A full stride from where the walker is, or `None` once it has arrived.
    pub fn stride(&mut self, at: Position) -> Option<Stride> {
        loop {
            let (from, to) = (self.places[self.next.saturating_sub(1)], *self.places.get(self.next)?);
            let [way, own] = [to, at].map(|end| [0, 1].map(|axis| end.wide()[axis] - from.wide()[axis]));
            let length = square_between(from, to).isqrt().max(1);
            let (done, square) = ((own[0] * way[0] + own[1] * way[1]) / length, square_between(at, to));
            // A trunk can keep it from a point, so it is enough to have passed one close by.
            if 4 * square < self.look_ahead.pow(2)
                || ((done >= length || self.next == 0) && square < 9 * self.look_ahead.pow(2))
            {
                self.next += 1;
                continue;
            }
            let aim = (done + self.look_ahead).clamp(0, length);
            let [x, y] = [0, 1].map(|axis| (from.wide()[axis] + way[axis] * aim / length) as i32);
            return Some(Stride::towards(at, Position { x, y }));
        }
    }

    /// The points that are still ahead.
    pub fn ahead(&self) -> &[Position] {
        &self.places[self.next..]
    }
}
