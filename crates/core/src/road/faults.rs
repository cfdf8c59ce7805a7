//! Finds what a search cannot see at its nodes: where the finished road would be too steep, or run over itself.

use super::{Brief, Line, profile::towards, survey::Surveyor};
use crate::water::watershed::node_grid::{METRE, between, length};

/// The grade is measured over this length, between places that are at most the second length apart.
const GAUGE: i64 = 4 * METRE as i64;
const PROBE_SPACING: i32 = METRE / 2;
/// The percent of the grade that is allowed.
const ALLOWED_GRADE: i64 = 101;
/// Two parts of a road overlap if their middles are within its width, or within this.
const LEAST_GAP: i32 = 2 * METRE;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub at: [i32; 2],
    /// The height steps by which it climbs too much, or [`BROKEN`].
    pub excess: i64,
}

/// Nobody could get past such a fault.
pub(super) const BROKEN: i64 = i64::MAX;

/// A place on the middle line, with its height as built and its distance along the road.
struct Probe {
    at: [i32; 2],
    height: i64,
    along: i64,
}

fn probes(surveyor: &Surveyor<'_>, line: &Line) -> Vec<Probe> {
    let (mut probes, mut along) = (Vec::new(), 0);
    for pair in line.windows(2) {
        let [(from, first), (to, last)] = [pair[0], pair[1]].map(|(at, height)| ([at.x, at.y], i64::from(height)));
        let whole = length(between(from, to));
        let count = whole / PROBE_SPACING + 1;
        for part in 0..count {
            let (at, share) = (towards(from, to, part, count), |all: i64| all * i64::from(part) / i64::from(count));
            let height = surveyor.built_height(at, first + share(last - first));
            probes.push(Probe { at, height, along: along + share(whole.into()) });
        }
        along += i64::from(whole);
    }
    probes
}

/// A road's own heights keep its grade. But it leaves an earlier deck as it is, and takes over only across its verge.
fn steep(brief: &Brief, probes: &[Probe]) -> Option<Fault> {
    let count = probes.iter().position(|probe| probe.along - probes[0].along >= GAUGE)?;
    let (first, last) = (&probes[0], &probes[count]);
    let excess = (last.height - first.height).abs() - brief.rise(last.along - first.along, ALLOWED_GRADE);
    (excess > 0).then(|| Fault { at: probes[count / 2].at, excess })
}

/// Where a later part of the road overlaps the first of some probes, at another height. There are no bridges.
fn overlap(brief: &Brief, probes: &[Probe]) -> Option<Fault> {
    let (first, least_gap, mut index) = (&probes[0], brief.width.max(LEAST_GAP), 0);
    while let Some(later) = probes.get(index) {
        let (room, bend) = (length(between(first.at, later.at)) - least_gap, 2 * i64::from(least_gap));
        if room < 0 && later.along - first.along > bend && (later.height - first.height).abs() > brief.rise(bend, 100) {
            return Some(Fault { at: later.at, excess: BROKEN });
        }
        index += (room / PROBE_SPACING).max(1) as usize;
    }
    None
}

pub(super) fn faults(surveyor: &Surveyor<'_>, brief: &Brief, line: &Line) -> Vec<Fault> {
    let probes = probes(surveyor, line);
    let tails = (0..probes.len()).map(|first| &probes[first..]);
    let overlaps = tails.clone().step_by((brief.width.max(LEAST_GAP) / PROBE_SPACING / 2) as usize);
    tails.filter_map(|tail| steep(brief, tail)).chain(overlaps.filter_map(|tail| overlap(brief, tail))).collect()
}
