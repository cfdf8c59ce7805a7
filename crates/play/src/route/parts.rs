//! Numbers the connected parts of a grid.

use super::cells::{Cell, Layout};

/// Each cell's part, or 0 if it is not passable, and how many cells each part has. They count from 1, in the order of
/// their first cells.
pub(super) fn label(layout: &Layout, cells: &[Cell]) -> (Vec<u32>, Vec<u32>) {
    fn root(parents: &mut [u32], mut run: u32) -> u32 {
        while parents[run as usize] != run {
            parents[run as usize] = parents[parents[run as usize] as usize];
            run = parents[run as usize];
        }
        run
    }
    // Each run of passable cells in a row is a set, which is joined to those above it. A set's root is its first run.
    let (width, mut parts, mut parents) = (layout.size[0], vec![0; cells.len()], vec![0]);
    for start in (0..cells.len()).step_by(width) {
        for at in (start..start + width).filter(|at| cells[*at].slowness > 0) {
            let is_new = at == start || parts[at - 1] == 0;
            if is_new {
                parents.push(parents.len() as u32);
            }
            parts[at] = parents.len() as u32 - 1;
            if start > 0 && parts[at - width] > 0 && (is_new || parts[at - width - 1] == 0) {
                let roots = [parts[at], parts[at - width]].map(|run| root(&mut parents, run));
                parents[roots[0].max(roots[1]) as usize] = roots[0].min(roots[1]);
            }
        }
    }
    let mut sizes = vec![0];
    for run in 1..parents.len() {
        // A parent is an earlier run, which has been given its part already.
        let is_root = parents[run] as usize == run;
        parents[run] = if is_root { sizes.len() as u32 } else { parents[parents[run] as usize] };
        sizes.extend(is_root.then_some(0));
    }
    for part in &mut parts {
        *part = parents[*part as usize];
        sizes[*part as usize] += 1;
    }
    (parts, sizes)
}
