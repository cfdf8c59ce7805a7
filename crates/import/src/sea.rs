//! Finds the sea in a survey, which has it as a flat at 0 m or as no data, and gives it a bed.

use std::collections::VecDeque;

use isoterra_core::image::{Image, Unit, distances, plane::Plane, voids::VOID};

const METRE: i64 = 4096;
/// A flat at 0 m is a sea if it reaches the edge, and has one in this many of the samples.
const LEAST_SHARE: usize = 500;
/// No data is a sea if the ground around it is, on average, within this of 0 m.
const HIGHEST_SHORE: i64 = 12 * METRE;
/// The same where white is the usual 1,000 m.
const LIGHTEST_SHORE: i64 = Image::WHITE as i64 * 12 / 1000;
/// The marks of voids that reach the edge, of those that are sea, and of those that are land.
const OUTER: u8 = 1;
const SEA: u8 = 2;
const LAND: u8 = 3;
/// The bed is this deep at the shore, and nears its full depth beyond `SHELF` centimetres out.
const SHALLOWEST: i64 = METRE / 2;
const DEEPEST: i64 = 120 * METRE;
const SHELF: i64 = 300_000;

/// The indices of a plane's edge.
pub fn edge(plane: &Plane) -> impl Iterator<Item = usize> + use<> {
    let (columns, count) = (plane.columns, plane.samples.len());
    (0..columns)
        .chain(count - columns..count)
        .chain((0..count).step_by(columns).flat_map(move |west| [west, west + columns - 1]))
}

fn neighbours(plane: &Plane, index: usize) -> impl Iterator<Item = usize> + use<> {
    let (columns, count, column) = (plane.columns, plane.samples.len(), index % plane.columns);
    let (west, east) = ((column > 0).then(|| index - 1), (column + 1 < columns).then_some(index + 1));
    [index.checked_sub(columns), Some(index + columns), west, east].into_iter().flatten().filter(move |it| *it < count)
}

/// Gives `mark` to every sample of one value that is joined to a start and has a lower mark. It returns how many those
/// are, and the mean of the other samples beside them.
fn flood(plane: &Plane, marks: &mut [u8], starts: impl Iterator<Item = usize>, value: i32, mark: u8) -> (usize, i64) {
    let (mut queue, mut count, mut rim) = (VecDeque::new(), 0, (0, 0));
    let mut visit = |index: usize, queue: &mut VecDeque<u32>| match plane.samples[index] {
        sample if sample != value => rim = (rim.0 + i64::from(sample), rim.1 + 1),
        _ if marks[index] < mark => {
            (marks[index], count) = (mark, count + 1);
            queue.push_back(index as u32);
        }
        _ => {}
    };
    for start in starts.filter(|start| plane.samples[*start] == value) {
        visit(start, &mut queue);
        // The newest first, which keeps to the rows in the cache.
        while let Some(index) = if queue.len() < 1 << 16 { queue.pop_back() } else { queue.pop_front() } {
            neighbours(plane, index as usize).for_each(|side| visit(side, &mut queue));
        }
    }
    (count, rim.0 / rim.1.max(1))
}

/// Marks each outer void as sea if the nearest sample is at 0, and otherwise as land.
fn divide(plane: &Plane, marks: &mut [u8]) {
    let mut queue = VecDeque::new();
    for (index, mark) in marks.iter_mut().enumerate() {
        if *mark == OUTER
            && let Some(beside) = neighbours(plane, index).map(|it| plane.samples[it]).find(|it| *it != VOID)
        {
            *mark = if beside == 0 { SEA } else { LAND };
            queue.push_back(index as u32);
        }
    }
    while let Some(index) = queue.pop_front() {
        for side in neighbours(plane, index as usize) {
            if marks[side] == OUTER {
                marks[side] = marks[index as usize];
                queue.push_back(side as u32);
            }
        }
    }
}

/// Puts at 0 each stretch of voids that reaches the edge and has a low shore. Of one that borders both land and sea, as
/// the corners of a reprojected file do, it puts there the part by the sea.
pub fn flatten_voids(plane: &mut Plane, unit: Unit) {
    let highest_shore = if unit == Unit::Grey { LIGHTEST_SHORE } else { HIGHEST_SHORE };
    let mut marks = vec![0; plane.samples.len()];
    for start in edge(plane) {
        if let (1.., shore) = flood(plane, &mut marks, [start].into_iter(), VOID, OUTER)
            && shore.abs() <= highest_shore
        {
            flood(plane, &mut marks, [start].into_iter(), VOID, SEA);
        }
    }
    divide(plane, &mut marks);
    plane.samples.iter_mut().zip(marks).filter(|(_, mark)| *mark == SEA).for_each(|(sample, _)| *sample = 0);
}

/// Marks the flat at 0 that reaches the edge, if it is large enough for a sea, and says how many samples it has.
pub fn find(plane: &Plane) -> Option<(Vec<u8>, usize)> {
    let mut marks = vec![0; plane.samples.len()];
    let (count, _) = flood(plane, &mut marks, edge(plane), 0, 1);
    // A coast that only passes through 0 m has no two such samples in each direction.
    let is_flat =
        |index: usize| [1, plane.columns, plane.columns + 1].iter().all(|offset| marks.get(index + offset) == Some(&1));
    let flat = (0..marks.len()).filter(|index| marks[*index] == 1 && is_flat(*index)).count();
    (flat * LEAST_SHARE > marks.len() && count < marks.len()).then_some((marks, count))
}

/// Lowers the marked samples, by more the farther they are from land. `cell` is in metres.
pub fn dig(plane: &mut Plane, marks: &[u8], cell: [f64; 2]) {
    let gaps = plane.samples.iter().map(|sample| if *sample > 0 { 0 } else { i32::MAX });
    let mut ways = Plane { samples: gaps.collect(), ..*plane };
    distances(&mut ways, cell.map(|metres| ((100.0 * metres) as i32).clamp(1, 1 << 16)));
    for ((sample, way), _) in plane.samples.iter_mut().zip(ways.samples).zip(marks).filter(|(_, mark)| **mark > 0) {
        // In sixteenths of a metre, which pack well.
        *sample = -((SHALLOWEST + DEEPEST * i64::from(way) / (i64::from(way) + SHELF)) as i32 & !255);
    }
}
