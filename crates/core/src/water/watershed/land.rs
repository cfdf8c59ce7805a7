//! The ground at the nodes while it is being shaped.

use super::node_grid::{NodeGrid, ramp, share};
use crate::{math::fixed::height_mm, water::drainage::erosion::Eroded};

/// Sediment this thick hides the generator's fine detail.
const THICK_SILT: i32 = height_mm(1_500);
const THICK_SCREE: i32 = height_mm(5_000);
/// A change this great, in a pit or at the shore, has removed a cliff of the generator's. The
/// nodes are too far apart to cancel its edge, so it is hidden for some cells around.
const CLIFF: i32 = height_mm(6_000);

/// The wetness of silt where the sea was, which would otherwise be one wide beach.
const SALT_MARSH: i32 = 170;

/// The depth of the channel that joins a lagoon to the sea.
pub(super) const INLET_DEPTH: i32 = height_mm(2_500);

#[derive(Clone)]
pub(super) struct NodeTerrain {
    /// The generator's heights.
    pub original: Vec<i32>,
    pub heights: Vec<i32>,
    /// How far the generator's fine detail is hidden, from 0 to 255.
    pub burial: Vec<u8>,
    /// How wet the sediment that rivers have laid is, from 0 to 255.
    pub wetness: Vec<u8>,
    /// Whether an edit has lowered each cell. It is empty in a world without edits.
    pub dug: Vec<bool>,
}

impl NodeTerrain {
    pub fn new(original: Vec<i32>) -> Self {
        let [burial, wetness] = [(); 2].map(|()| vec![0; original.len()]);
        Self { heights: original.clone(), burial, wetness, dug: Vec::new(), original }
    }

    /// Hides a cell's detail by at least `amount`, of 256.
    pub fn hide(&mut self, cell: usize, amount: i32) {
        self.burial[cell] = self.burial[cell].max(amount.clamp(0, 255) as u8);
    }

    /// Makes a cell at least so wet.
    pub fn wet(&mut self, cell: usize, wetness: i32) {
        self.wetness[cell] = self.wetness[cell].max(wetness.clamp(0, 255) as u8);
    }

    /// Whether the generator's coast passes between an inner cell and a neighbour.
    fn is_shore(&self, grid: &NodeGrid, cell: usize) -> bool {
        let width = grid.shape.width;
        [cell - width, cell - 1, cell + 1, cell + width]
            .iter()
            .any(|next| self.original[*next] ^ self.original[cell] < 0)
    }

    fn hide_around(&mut self, grid: &NodeGrid, cell: usize) {
        for (near, distance) in grid.disc(grid.shape.place(cell), 6 * 256) {
            self.hide(near, ramp(distance, 6 * 256, 3 * 256));
        }
    }

    /// Raises a cell to a height with sediment, if it is lower.
    pub fn bury(&mut self, cell: usize, height: i32) {
        self.hide(cell, ramp(height - self.heights[cell], 0, THICK_SILT));
        self.heights[cell] = self.heights[cell].max(height);
    }

    /// [`NodeTerrain::bury`], for a cell of a pit.
    pub fn fill_pit(&mut self, grid: &NodeGrid, cell: usize, height: i32) {
        if self.dug.get(cell) == Some(&true) {
            // Water is led across a pit that somebody has dug, but no silt will show in it.
            self.heights[cell] = self.heights[cell].max(height);
            return;
        }
        let is_shaft = self.original[cell] >= 0 && height - self.heights[cell] > CLIFF;
        if is_shaft || self.is_shore(grid, cell) {
            self.hide_around(grid, cell);
        }
        self.bury(cell, height);
        if self.original[cell] < 0 {
            self.wet(cell, SALT_MARSH);
        }
    }

    /// Cuts a channel for the sea through some cells.
    pub fn cut_inlet(&mut self, grid: &NodeGrid, bar: Vec<usize>) {
        for (near, distance) in bar.into_iter().flat_map(|cell| grid.disc(grid.shape.place(cell), 6 * 256)) {
            let excess = self.heights[near] - (distance * distance / 32 - INLET_DEPTH);
            self.hide(near, ramp(excess, 0, INLET_DEPTH));
            self.heights[near] -= share(excess.max(0), ramp(distance, 6 * 256, 3 * 256), 256);
        }
    }

    pub fn take_erosion(&mut self, grid: &NodeGrid, Eroded { bedrock, heights }: Eroded) {
        for cell in 0..heights.len() {
            if heights[cell] > bedrock[cell] {
                self.hide(cell, ramp(heights[cell] - bedrock[cell], 0, THICK_SCREE));
            }
            if self.original[cell] - bedrock[cell] > CLIFF
                && bedrock[cell] < self.original[cell] / 4 * 3
                && self.is_shore(grid, cell)
            {
                self.hide_around(grid, cell);
            }
        }
        self.heights = heights;
    }
}
