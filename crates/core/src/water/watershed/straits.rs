//! Widens the straits that join a bay to the sea at the nodes, but that would be dry land between them.

use super::{hollows::hollows, land::NodeTerrain, node_grid::NodeGrid};
use crate::{math::fixed::height_mm, water::drainage::routes::Routes};

/// Sea that is no deeper than this once the nodes are smoothed may be dry on the finished ground.
const SURE_DEPTH: i32 = height_mm(400);
/// A bay has at least this many cells of deeper water.
const SMALLEST_BAY: usize = 30;

/// The heights, with the sea that may be dry raised to 0.
pub(super) fn without_shoals(grid: &NodeGrid, heights: &[i32]) -> Vec<i32> {
    let (width, mut raised) = (grid.shape.width, heights.to_vec());
    let rows = heights.windows(2 * width + 1);
    for (own, around) in raised[width..].iter_mut().zip(rows) {
        let smoothed = (4 * *own + around[0] + around[width - 1] + around[width + 1] + around[2 * width]) >> 3;
        *own = if smoothed > -SURE_DEPTH { 0.max(*own) } else { *own };
    }
    raised
}

/// Cuts an inlet to each bay that only shoals close. `routes` is the drainage of `raised`, from [`without_shoals`].
pub(super) fn widen_straits(grid: &NodeGrid, routes: &Routes, raised: &[i32], land: &mut NodeTerrain) {
    for bay in hollows(routes, raised)
        .iter()
        .filter(|hollow| hollow.level == 0 && hollow.cells.len() >= grid.cell.least(SMALLEST_BAY))
    {
        land.cut_inlet(grid, routes.downstream(bay.cells[0]).filter(|cell| raised[*cell] == 0).collect());
    }
}
