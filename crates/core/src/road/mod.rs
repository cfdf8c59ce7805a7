//! Finds a road's way under a limit of grade, and gives it its heights. `docs/routes.md` defines the result.
//!
//! It searches a lattice that has both ends for nodes, from coarse to fine, each time near the last way found. The
//! corners are then cut, and the line gets the heights nearest to the ground that its grade allows.

mod faults;
mod lattice;
mod profile;
mod search;
mod survey;

use self::{
    faults::{BROKEN, faults},
    lattice::{Lattice, Way},
    profile::{profile, smoothed},
    search::cheapest,
    survey::Surveyor,
};
use crate::{
    water::watershed::node_grid::{METRE, between, length},
    world::{
        stages::Stages,
        units::{HEIGHT_STEPS_PER_STEP, Position},
    },
};

/// A road's middle line, with its height at each point.
pub(crate) type Line = Vec<(Position, i32)>;

/// The finest lattice has a node at least every 8 m, or every width and a half. A hairpin is three nodes across.
const FINEST: i32 = 8 * METRE;
/// The coarsest has at most this many along a side.
const MOST_NODES: i64 = 200;
/// The finest has many more states for each, so it is searched whole only if it has at most this many.
const MOST_FINEST_NODES: i64 = 80;
/// A finer search keeps within so many coarser nodes of the last way. If it fails, the next of these is tried.
const CORRIDORS: [i32; 3] = [3, 8, 20];
/// The finest lattice is searched at most so many times.
const MOST_SEARCHES: usize = 4;
/// The least room that a road has beside its ends, and the most.
const MARGINS: [i64; 2] = [320 * METRE as i64, 6_000 * METRE as i64];

/// What is asked of a road. Lengths are position steps.
#[derive(Clone, Copy, Debug)]
struct Brief {
    width: i32,
    /// In percent.
    grade: i64,
    /// The heights of its ends.
    ends: [i32; 2],
}

impl Brief {
    /// That of the finest lattice, before it is fitted to the ends.
    fn spacing(&self) -> i32 {
        FINEST.max(3 * self.width / 2)
    }

    /// The height steps that it may climb along a length, at some percent of its grade.
    fn rise(&self, length: i64, percent: i64) -> i64 {
        length.max(0) * i64::from(HEIGHT_STEPS_PER_STEP) * self.grade * percent / 10_000
    }
}

/// The road between two places on the ground of some stages, unless there is no way.
pub(crate) fn lay(stages: &Stages, ends: [Position; 2], width: u32, grade: u32) -> Option<Line> {
    let surveyor = Surveyor::new(stages, width as i32);
    let ends = ends.map(|at| [at.x, at.y]);
    let brief = Brief { width: width as i32, grade: grade.into(), ends: ends.map(|at| surveyor.at(at).surface()) };
    let (distance, spacing) = (i64::from(length(between(ends[0], ends[1]))), i64::from(brief.spacing()));
    // A climb that is too steep to be taken straight needs room for its switchbacks.
    let climb = i64::from(brief.ends[0].abs_diff(brief.ends[1])) * 1000 / brief.rise(1000, 100);
    let margin = (distance / 2).max(climb / 2).clamp(MARGINS[0], MARGINS[1]).max(8 * spacing);
    let mut levels = 0;
    let most_nodes = |levels: u32| if levels == 0 { MOST_FINEST_NODES } else { MOST_NODES };
    while (distance + 2 * margin) / (spacing << levels) > most_nodes(levels) && distance >= spacing << (levels + 3) {
        levels += 1;
    }
    let steps = ((distance + (spacing << levels) / 2) / (spacing << levels)).max(1) as i32;
    if distance < spacing / 2 {
        return profile(&surveyor, &brief, &ends);
    }
    let room = (margin * i64::from(steps) / distance).min(MOST_NODES) as i32;
    let whole = Lattice::whole(&surveyor, ends, steps, room);
    if levels == 0 {
        return finest(&surveyor, &brief, whole);
    }
    let coarsest = cheapest(&surveyor, &whole, &brief, false)?;
    CORRIDORS.into_iter().find_map(|corridor| {
        let around = |way: &Way, level: u32| Lattice::around(&surveyor, ends, steps << level, way, 2 * corridor);
        let mut lattice = around(&coarsest, 1);
        for level in 2..=levels {
            lattice = around(&cheapest(&surveyor, &lattice, &brief, false)?, level);
        }
        finest(&surveyor, &brief, lattice)
    })
}

/// The road through the finest lattice. The node nearest to each of its faults is closed, and the search is
/// repeated. The first of the least faulty roads is taken, unless it is broken.
fn finest(surveyor: &Surveyor<'_>, brief: &Brief, mut lattice: Lattice) -> Option<Line> {
    let mut best: Option<(i64, Line)> = None;
    for _ in 0..MOST_SEARCHES {
        let Some(way) = cheapest(surveyor, &lattice, brief, true) else { break };
        let mut places: Vec<[i32; 2]> = way.iter().map(|(_, survey)| survey.at).collect();
        let end = places[places.len() - 1];
        places.dedup_by(|next, last| length(between(*last, *next)) < brief.spacing() / 3 && *next != end);
        let smooth = profile(surveyor, brief, &smoothed(surveyor, &places));
        let Some(road) = smooth.or_else(|| profile(surveyor, brief, &places)) else { break };
        let faults = faults(surveyor, brief, &road);
        let Some(worst) = faults.iter().map(|fault| fault.excess).max() else { return Some(road) };
        for fault in faults {
            let nearest = way[1..way.len() - 1].iter().min_by_key(|(_, survey)| length(between(survey.at, fault.at)));
            if let Some((node, _)) = nearest {
                lattice.close(*node);
            }
        }
        best = best.filter(|(least, _)| *least <= worst).or(Some((worst, road)));
    }
    best.filter(|(least, _)| *least < BROKEN).map(|(_, road)| road)
}
