//! Distances to a contour, such as a coast.

use super::{
    blur::box_blur,
    plane::{DISTANCE_SHIFT, Plane},
};

/// No distance is greater: 128 km, in the units of a plane of distances.
const FARTHEST: i64 = 1 << 25;

/// The least of `costs[other]` + (`weight` × (index − other))² for each index, by the lower envelope of the parabolas.
fn envelope(costs: &mut [i64], weight: i64) {
    let cost = |&(from, own): &(usize, i64), to: usize| own + (weight * from.abs_diff(to) as i64).pow(2);
    // Each parabola that is lowest somewhere, after the first index at which it is.
    let mut lowest: Vec<(usize, (usize, i64))> = Vec::new();
    for new in costs.iter().copied().enumerate() {
        while lowest.last().is_some_and(|(start, old)| cost(&new, *start) <= cost(old, *start)) {
            lowest.pop();
        }
        let start = lowest.last().map_or(0, |(_, old)| {
            1 + ((cost(&new, 0) - cost(old, 0)) / (2 * weight * weight * (new.0 - old.0) as i64)) as usize
        });
        lowest.extend((start < costs.len()).then_some((start, new)));
    }
    for index in (0..costs.len()).rev() {
        lowest.pop_if(|(start, _)| *start > index);
        costs[index] = cost(&lowest[lowest.len() - 1].1, index);
    }
}

/// Each sample's least √(g² + d²) over all samples, where d is the way to one and g its own `gaps`. `cell` is a sample's
/// width and height in the same unit. Distances end at 2²⁵.
pub fn distances(gaps: &mut Plane, cell: [i32; 2]) {
    let Plane { columns, rows, samples } = gaps;
    for (weight, count, step, length, stride) in
        [(cell[0], *rows, *columns, *columns, 1), (cell[1], *columns, 1, *rows, *columns)]
    {
        let mut costs = vec![0; length];
        for first in (0..count).map(|line| line * step) {
            for (cost, gap) in costs.iter_mut().zip(samples[first..].iter().step_by(stride)) {
                *cost = i64::from(*gap).min(FARTHEST).pow(2);
            }
            envelope(&mut costs, weight.into());
            for (cost, gap) in costs.iter().zip(samples[first..].iter_mut().step_by(stride)) {
                *gap = cost.isqrt() as i32;
            }
        }
    }
}

/// The distance to where a plane crosses `level`, which is positive above it. `cell` is in height steps.
pub(super) fn signed_distances(plane: &Plane, level: i32, cell: [i32; 2]) -> Plane {
    let Plane { columns, samples, .. } = plane;
    let cell = cell.map(|steps| (steps >> DISTANCE_SHIFT).max(1));
    let is_inside = |index: usize| samples[index] > level;
    // How far each sample is from the nearest place where a line to its neighbour crosses the contour.
    let mut gaps = vec![FARTHEST as i32; samples.len()];
    for index in 0..samples.len() {
        let east = Some(index + 1).filter(|east| east % columns > 0);
        let south = Some(index + columns).filter(|south| *south < samples.len());
        for (other, cell) in [east, south].into_iter().zip(cell).filter_map(|(other, cell)| Some((other?, cell))) {
            if is_inside(index) != is_inside(other) {
                let [own, far, level] = [samples[index], samples[other], level].map(i64::from);
                let way = (i64::from(cell) * (level - own) / (far - own)) as i32;
                (gaps[index], gaps[other]) = (gaps[index].min(way), gaps[other].min(cell - way));
            }
        }
    }
    let mut signed = Plane { samples: gaps.clone(), ..*plane };
    distances(&mut signed, cell);
    for (index, (way, gap)) in signed.samples.iter_mut().zip(gaps).enumerate() {
        // The contour lies about half a sample beyond the nearest of those that are beside it.
        let length = if gap < FARTHEST as i32 { gap } else { *way + cell[0].min(cell[1]) / 2 };
        *way = if is_inside(index) { length } else { -length };
    }
    // This rounds the steps of a drawing's pixels.
    for _ in 0..2 {
        box_blur(&mut signed, [160; 2]);
    }
    signed
}
