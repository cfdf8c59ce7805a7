//! The cheapest way through a lattice, for a road that follows the ground as nearly as its grade allows.
//!
//! A state is a node, a heading, and whether the road is low or high enough to run straight to its end. Its label is
//! the cheapest that any neighbour's label leads to, and of equal ones the lowest, and then that from the first state.
//! Every step costs something, so the order of the search cannot matter.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    Brief,
    lattice::{Lattice, Node, Way},
    survey::{Survey, Surveyor, VERGE},
};
use crate::{
    math::fixed::height_mm,
    water::watershed::node_grid::{between, length},
    world::units::HEIGHT_STEPS_PER_STEP,
};

/// The steps from a node, clockwise.
#[rustfmt::skip]
const HEADINGS: [Node; 16] = [
    [1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [-1, 2], [-1, 1], [-2, 1],
    [-1, 0], [-2, -1], [-1, -1], [-1, -2], [0, -1], [1, -2], [1, -1], [2, -1],
];
/// The most headings by which the finest lattice turns at a node, and a coarser one, in whose cells a hairpin fits.
const SHARPEST_TURNS: [i32; 2] = [2, 7];
/// The percent of the grade that the search uses, which leaves some for cutting the corners; and that which it
/// counts on for a straight run to the end.
const USED_GRADE: i64 = 90;
const FINAL_GRADE: i64 = 75;
/// That between two nodes on an earlier road, whose bends are longer than the straight line.
const SHARED_GRADE: i64 = 104;
/// That of a step on to a deck or off it, part of which has the deck's own slope.
const JUNCTION_GRADE: i64 = 40;
/// A road that has turned by more than this many headings must not touch so many of its last nodes.
const HALF_TURN: u8 = 8;
const LONGEST_LOOP: usize = 64;

// A step costs its length in position steps, times a rate in 16ths. On level, dry ground that is 16.
const LEVEL_RATE: i64 = 16;
/// An earlier road or a pad is there already.
const DECK_RATE: i64 = 12;
const RIVER_RATE: i64 = 64;
/// What standing water adds, and what each metre of its depth does.
const WATER_RATES: [i64; 2] = [160, 48];
/// What a slope of 1 adds, for the bench that is cut into it.
const SIDE_HILL_RATE: i64 = 24;
/// A cutting or an embankment of this height adds half to the cost, which grows as its square.
const EARTHWORK: i64 = height_mm(2_000) as i64;
const HIGHEST_EARTHWORK: i64 = height_mm(1_000_000) as i64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Label {
    cost: u64,
    height: i32,
    /// The state before.
    from: u32,
    heading: u8,
    /// The most headings by which it has turned to the right, and to the left, since any earlier node.
    curls: [u8; 2],
}

/// What the search keeps of a node.
struct Toll {
    /// Its rate, apart from its earthworks.
    rate: i64,
    /// The height steps by which a road can miss its ground at no cost, since it will pass a little to one side.
    leeway: i64,
    to_end: i64,
}

fn toll(lattice: &Lattice, &([column, row], survey): &(Node, Survey), is_finest: bool) -> Toll {
    let neighbours = [[1, 0], [0, 1], [-1, 0], [0, -1]].map(|[x, y]| lattice.index([column + x, row + y]));
    let rises = neighbours.map(|index| index.map_or(0, |index| lattice.nodes[index].1.surface() - survey.surface()));
    let rise = i64::from((rises[0] - rises[2]).abs().max((rises[1] - rises[3]).abs())) / 2;
    let side_hill = SIDE_HILL_RATE * rise / i64::from(lattice.spacing * HEIGHT_STEPS_PER_STEP);
    let water = if survey.depth > 0 { WATER_RATES[0] + WATER_RATES[1] * i64::from(survey.depth >> 12) } else { 0 };
    let river = if survey.to_river < lattice.spacing.min(2048) * 3 / 4 { RIVER_RATE } else { 0 };
    Toll {
        rate: if survey.deck_height().is_some() { DECK_RATE } else { LEVEL_RATE + side_hill + water + river },
        leeway: if is_finest { rise / 4 } else { rise * 3 / 4 },
        to_end: lattice.length([lattice.steps - column, row]),
    }
}

/// The rate of a cutting or an embankment of some height.
fn earthwork_rate(height: i64) -> i64 {
    LEVEL_RATE * height * (height + EARTHWORK) / (4 * EARTHWORK * EARTHWORK)
}

/// About what it costs to come back from that height to level ground. It is paid as the height grows, so that a label is
/// no cheaper for work that it has put off.
fn debt(brief: &Brief, height: i64) -> i64 {
    earthwork_rate(height) * (height * 1000 / brief.rise(3000, 100))
}

/// A step's position steps, and how many of them the inside of its bend lacks.
#[derive(Clone, Copy)]
struct Run {
    length: i64,
    lost: i64,
}

fn around(height: i64, rise: i64) -> [i64; 2] {
    [height - rise, height + rise]
}

/// The lowest and the highest that a step of the finest lattice can lead to from a height. It must meet earlier decks.
fn heights_by_decks(
    surveyor: &Surveyor<'_>,
    brief: &Brief,
    spacing: i32,
    ends @ [from, to]: [&Survey; 2],
    run: Run,
    height: i64,
) -> [i64; 2] {
    // A node on a deck has been drawn off the lattice.
    let is_joined = from.is_on_deck() || to.is_on_deck();
    let whole = if is_joined { length(between(from.at, to.at)).into() } else { run.length };
    let is_junction = ends.iter().any(|end| end.deck.is_some_and(|deck| deck.gap < spacing / 2));
    let rise = if surveyor.is_one_deck(from, to) {
        brief.rise(whole, SHARED_GRADE)
    } else {
        brief.rise(whole - run.lost, if is_junction { JUNCTION_GRADE } else { USED_GRADE })
    };
    let [low, high] = around(height, rise);
    let Some(deck) = to.deck.filter(|deck| deck.gap < spacing * 5 / 4) else { return [low, high] };
    let slack = brief.rise((deck.gap - VERGE).into(), USED_GRADE);
    let [least, most] = around(to.deck_height().unwrap_or(deck.height).into(), slack);
    [low.max(least), high.min(most)]
}

/// The nodes of the cheapest way. Only the finest lattice has a state for each heading.
pub(super) fn cheapest(surveyor: &Surveyor<'_>, lattice: &Lattice, brief: &Brief, is_finest: bool) -> Option<Way> {
    let (start, end) = (lattice.index([0, 0])?, lattice.index([lattice.steps, 0])?);
    let lengths = HEADINGS.map(|way| lattice.length(way));
    let tolls: Vec<Toll> = lattice.nodes.iter().map(|node| toll(lattice, node, is_finest)).collect();
    let earthwork = |node: usize, height: i64| {
        ((height - i64::from(lattice.nodes[node].1.surface())).abs() - tolls[node].leeway).clamp(0, HIGHEST_EARTHWORK)
    };

    let (headings, sharpest) = if is_finest { (HEADINGS.len(), SHARPEST_TURNS[0]) } else { (1, SHARPEST_TURNS[1]) };
    let state = |node: usize, heading: usize, is_in_reach: bool| {
        2 * (node * headings + heading % headings) + usize::from(is_in_reach)
    };
    // It underestimates by more than the lengths' rounding.
    let least_to_end = |node: usize| (tolls[node].to_end * (DECK_RATE - 1)) as u64;
    let unreached = Label { cost: u64::MAX, height: 0, from: u32::MAX, heading: 0, curls: [0, 0] };
    let (mut labels, first) = (vec![unreached; state(lattice.nodes.len(), 0, false)], state(start, 0, false));
    labels[first] = Label { cost: 0, height: brief.ends[0], ..unreached };
    let mut queue = BinaryHeap::from([Reverse((least_to_end(start), first as u32))]);
    while let Some(Reverse((bound, own))) = queue.pop() {
        let (label, node) = (labels[own as usize], own as usize / (2 * headings));
        let before = |state: &u32| Some(labels[*state as usize].from).filter(|from| *from != u32::MAX);
        let way_back =
            std::iter::successors(Some(own), before).map(|state| &lattice.nodes[state as usize / (2 * headings)]);
        let ([column, row], here) = lattice.nodes[node];
        let touches = |([x, y], _): &(Node, Survey)| (x - column).abs() <= 1 && (y - row).abs() <= 1;
        let loops = || {
            is_finest
                && label.curls.iter().any(|curl| *curl > HALF_TURN)
                && way_back.clone().take(LONGEST_LOOP).skip(4).any(touches)
        };
        if bound > label.cost + least_to_end(node) || loops() {
            continue;
        } else if node == end {
            return Some(way_back.copied().collect::<Vec<_>>().into_iter().rev().collect());
        }
        let paid = debt(brief, earthwork(node, label.height.into()));
        for turn in if own as usize == first { -7..=8 } else { -sharpest..=sharpest } {
            let heading = (i32::from(label.heading) + turn) as usize % HEADINGS.len();
            let Some(next) = lattice.index([column + HEADINGS[heading][0], row + HEADINGS[heading][1]]) else {
                continue;
            };
            let curls =
                [label.curls[0].saturating_add_signed(turn as i8), label.curls[1].saturating_add_signed(-turn as i8)];
            let (survey, turn) =
                (&lattice.nodes[next].1, if own as usize == first { 0 } else { i64::from(turn.abs()) });
            let run = Run { length: lengths[heading], lost: turn * i64::from(brief.width) / 4 };
            let [low, high] = if is_finest {
                heights_by_decks(surveyor, brief, lattice.spacing, [&here, survey], run, label.height.into())
            } else {
                around(label.height.into(), brief.rise(run.length - run.lost, USED_GRADE))
            };
            let slack = brief.rise(tolls[next].to_end, FINAL_GRADE);
            let in_reach = [low.max(i64::from(brief.ends[1]) - slack), high.min(i64::from(brief.ends[1]) + slack)];
            for (is_in_reach, [low, high]) in [(false, [low, high]), (true, in_reach)] {
                let height = i64::from(survey.surface()).max(low).min(high);
                let is_drowned = height < i64::from(survey.floor()) - EARTHWORK / 8 && survey.depth > 0;
                if low > high
                    || is_drowned
                    || (!is_in_reach && (next == end || (in_reach[0]..=in_reach[1]).contains(&height)))
                {
                    continue;
                }
                let earthwork = earthwork(next, height);
                let (rate, owed) =
                    (tolls[next].rate + earthwork_rate(earthwork), (debt(brief, earthwork) - paid).max(0));
                let bend = turn * turn * LEVEL_RATE * i64::from(lattice.spacing) / 5;
                let cost = label.cost + (lengths[heading] * rate + owed + bend) as u64;
                let (found, state) = (
                    Label { cost, height: height as i32, from: own, heading: heading as u8, curls },
                    state(next, heading, is_in_reach),
                );
                if found < labels[state] {
                    if cost < labels[state].cost {
                        queue.push(Reverse((cost + least_to_end(next), state as u32)));
                    }
                    labels[state] = found;
                }
            }
        }
    }
    None
}
