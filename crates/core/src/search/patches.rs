//! Finds the connected patches of the facts' grid.

use super::fact::SIDE;

/// East and south to each neighbour: first the four that share an edge, and then the corners.
pub(super) const WAYS: [[isize; 2]; 8] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];

/// The sample that lies some way from another, if the grid has it.
pub(super) fn beside(sample: usize, [east, south]: [isize; 2]) -> Option<usize> {
    let (column, row) = ((sample % SIDE).wrapping_add_signed(east), (sample / SIDE).wrapping_add_signed(south));
    (column < SIDE && row < SIDE).then(|| row * SIDE + column)
}

/// The samples of each patch of marked ones, in the order of its first. `ways` says which neighbours join.
pub(super) fn patches(mut is_marked: Vec<bool>, ways: &[[isize; 2]]) -> Vec<Vec<usize>> {
    let mut patches = Vec::new();
    for first in 0..is_marked.len() {
        if !std::mem::take(&mut is_marked[first]) {
            continue;
        }
        let (mut patch, mut done) = (vec![first], 0);
        while let Some(&sample) = patch.get(done) {
            let neighbours = ways.iter().filter_map(|way| beside(sample, *way));
            patch.extend(neighbours.filter(|next| std::mem::take(&mut is_marked[*next])));
            done += 1;
        }
        patches.push(patch);
    }
    patches
}

/// The sample of the largest patch that lies nearest to that patch's middle.
pub(super) fn middle_of_largest(patches: &[Vec<usize>]) -> Option<usize> {
    let patch = patches.iter().max_by_key(|patch| patch.len())?;
    let place = |sample: usize| [sample % SIDE, sample / SIDE];
    let middle = [0, 1].map(|axis| patch.iter().map(|sample| place(*sample)[axis]).sum::<usize>() / patch.len());
    let distance = |sample: usize| (0..2).map(|axis| place(sample)[axis].abs_diff(middle[axis]).pow(2)).sum::<usize>();
    patch.iter().copied().min_by_key(|sample| distance(*sample))
}
