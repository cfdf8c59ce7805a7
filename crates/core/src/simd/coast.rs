//! Finds the cells that are no outlets, as runs, so that the open sea costs the router nothing more.

use std::ops::Range;

use super::sweep::Run;
use crate::water::drainage::{routes::Relief, sets::Sets};

/// The set of the stretches of sea that are joined to the border.
const OPEN_SEA: u32 = 0;

/// The first column from `start` on that is sea, or that is not. The row's length if there is none.
#[inline(always)]
fn next(row: &[i32], start: usize, sea: bool) -> usize {
    let sought = if sea { 0 } else { -1 };
    let is_all_other = |chunk: &&[i32; 16]| chunk.iter().fold(0, |signs, height| signs | (height ^ sought)) >= 0;
    let skipped = start + 16 * row[start..].as_chunks::<16>().0.iter().take_while(is_all_other).count();
    row[skipped..].iter().position(|height| (*height < 0) == sea).map_or(row.len(), |found| skipped + found)
}

/// The inner cells that are not open sea, in the order of their numbers.
#[inline(always)]
pub(super) fn inland_runs(&Relief { shape, heights, .. }: &Relief<'_>) -> Vec<Run> {
    // Each stretch of sea in a row joins the set of those that it touches in the row above.
    let mut sets = Sets::new(1);
    let mut rows: Vec<Vec<(Range<usize>, u32)>> = Vec::with_capacity(shape.height);
    for (row, line) in heights.chunks_exact(shape.width).enumerate() {
        let mut above = rows.last().map_or(&[][..], Vec::as_slice);
        let (mut stretches, mut start) = (Vec::new(), next(line, 0, true));
        while start < shape.width {
            let (end, id) = (next(line, start, false), sets.add());
            if row == 0 || row + 1 == shape.height || start == 0 || end == shape.width {
                sets.join(id, OPEN_SEA);
            }
            above = &above[above.iter().take_while(|(columns, _)| columns.end < start).count()..];
            for (_, other) in above.iter().take_while(|(columns, _)| columns.start <= end) {
                sets.join(id, *other);
            }
            stretches.push((start..end, id));
            start = next(line, end, true);
        }
        rows.push(stretches);
    }

    let mut runs = Vec::new();
    for (row, stretches) in rows.iter().enumerate().take(shape.height - 1).skip(1) {
        let mut start = 1;
        for (columns, _) in stretches.iter().filter(|(_, id)| sets.find(*id) == OPEN_SEA) {
            runs.push(Run { row, columns: start..columns.start });
            start = columns.end;
        }
        runs.push(Run { row, columns: start..shape.width - 1 });
    }
    runs.retain(|run| !run.columns.is_empty());
    runs
}
