//! Finds where a road, once it is built, would be steeper than its grade.
//!
//! Its own heights never are. But it leaves an earlier deck as it is, and takes over only across that deck's verge.

use super::{Brief, Line, profile::towards, survey::Surveyor};
use crate::water::watershed::node_grid::{METRE, between, length};

/// The grade is measured over this length, between places that are at most the second length apart.
const GAUGE: i64 = 4 * METRE as i64;
const PROBE_SPACING: i32 = METRE / 2;
/// The percent of the grade that is allowed.
const ALLOWED_GRADE: i64 = 101;

#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub at: [i32; 2],
    /// The height steps by which it climbs too much.
    pub excess: i64,
}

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

pub(super) fn faults(surveyor: &Surveyor<'_>, brief: &Brief, line: &Line) -> Vec<Fault> {
    let (probes, mut faults) = (probes(surveyor, line), Vec::new());
    for (index, first) in probes.iter().enumerate() {
        let Some(count) = probes[index..].iter().position(|probe| probe.along - first.along >= GAUGE) else { break };
        let last = &probes[index + count];
        let excess = (last.height - first.height).abs() - brief.rise(last.along - first.along, ALLOWED_GRADE);
        if excess > 0 {
            faults.push(Fault { at: probes[index + count / 2].at, excess });
        }
    }
    faults
}
