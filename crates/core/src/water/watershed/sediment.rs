//! Lays down what the streams have carried, where they slow: flood plains, fans and deltas.
//!
//! They have one size on the ground whatever the grid, so their lengths and flows are in standard cells.

use super::{
    land::NodeTerrain,
    node_grid::{Coordinates, WIDEST_DISC, between, ease, length, ramp, resized, share, wobble},
    settings::WaterSettings,
};
use crate::{
    math::{fixed::height_mm, sorting::sort_by_rank},
    water::{drainage::routes::Routes, sampling::hydrology::CELL},
};

/// Water this deep over a cell is standing water.
const STANDING: i32 = height_mm(700);
/// A stream's slope is measured over this many cells.
const SLOPE_CELLS: usize = 8;

/// The least flows, in cells, that make each kind of deposit.
const FAN_FLOW: u32 = 200;
const PLAIN_FLOW: u32 = 900;
const DELTA_FLOW: u32 = 2_500;

/// A flood plain is at its widest below the first slope, and gone above the second, in thousandths.
const PLAIN_SLOPES: (i32, i32) = (10, 70);
/// A plain stands this far above the stream that made it, and rises this much more for each cell away.
const PLAIN_DEPTH: i32 = height_mm(900);
const PLAIN_TILT: i32 = height_mm(90);
/// A stream wears back the first of these heights of valley side in full, and none of the second.
const BLUFFS: (i32, i32) = (height_mm(14_000), height_mm(55_000));

/// A fan starts where a stream steeper than this, in thousandths, loses half of its slope.
const FAN_FEEDER: i32 = 110;
const THICKEST_FAN: i32 = height_mm(14_000);

/// The head of a delta stands this far above the water, its stream runs this much lower, and its
/// front falls this much a cell.
const DELTA_TOP: i32 = height_mm(2_000);
const DELTA_GROOVE: i32 = height_mm(650);
const DELTA_FRONT: i32 = height_mm(750);

/// The ground as the streams found it.
struct Streams<'a> {
    settings: &'a WaterSettings,
    routes: &'a Routes,
    /// The cells that have at least [`FAN_FLOW`], in order.
    cells: Vec<usize>,
    heights: Vec<i32>,
}

/// No deposit grows beyond that of this flow, which is more than an island has.
const GREATEST_FLOW: u64 = 1 << 21;

fn standard_flow(settings: &WaterSettings, routes: &Routes, cell: usize) -> u32 {
    settings.grid.cell.in_standard(routes.flow[cell].into()).min(GREATEST_FLOW) as u32
}

impl Streams<'_> {
    fn flow(&self, cell: usize) -> u32 {
        standard_flow(self.settings, self.routes, cell)
    }

    /// The cells of streams that make flood plains. On a fine grid they are thinned to about one for each standard cell.
    fn plain_cells(&self) -> impl Iterator<Item = usize> {
        let is_on_line = |cell: usize| self.settings.grid.position(cell).iter().any(|steps| steps % CELL == 0);
        self.cells.iter().copied().filter(move |cell| self.flow(*cell) >= PLAIN_FLOW && is_on_line(*cell))
    }

    fn slope_cells(&self) -> usize {
        self.settings.grid.cell.across(SLOPE_CELLS)
    }

    fn is_standing(&self, cell: usize) -> bool {
        self.routes.is_outlet(cell) || self.routes.level[cell] - self.heights[cell] > STANDING
    }

    fn upstream(&self, cell: usize) -> usize {
        std::iter::successors(Some(cell), |cell| self.routes.main_donor(*cell))
            .take(self.slope_cells())
            .last()
            .unwrap_or(cell)
    }

    fn downstream(&self, cell: usize, cells: usize) -> usize {
        self.routes.downstream(cell).take(cells).last().unwrap_or(cell)
    }

    fn heading(&self, from: usize, to: usize) -> Coordinates {
        between(self.settings.grid.position(from), self.settings.grid.position(to))
    }

    /// The water's fall between two cells, in thousandths.
    fn slope(&self, from: usize, to: usize) -> i32 {
        share(self.routes.level[from] - self.routes.level[to], 1000, 32 * length(self.heading(from, to)).max(CELL))
    }

    /// The fourth root of a cell's flow in 256ths, which sizes what it lays down.
    fn size(&self, cell: usize) -> i32 {
        (u64::from(self.flow(cell)) << 32).isqrt().isqrt() as i32
    }

    /// A length at `age` 100, for this world's age. Deposits grow quickly at first.
    fn aged(&self, length: i32) -> i32 {
        share(length, (100 * self.settings.age).isqrt() as i32, 100)
    }

    fn wobble(&self, purpose: u32, shift: u32, cell: usize) -> i32 {
        wobble(self.settings.salt ^ purpose, shift, self.settings.grid.position(cell))
    }

    /// Levels the floors of gentle valleys: each cell moves towards the mean height of the streams near it.
    fn flood_plains(&self, floors: &[i32], land: &mut NodeTerrain) {
        let grid = &self.settings.grid;
        // For each cell: the sum of weighted heights, the sum of weights, and the strongest pull.
        let (mut index, mut sums) = (vec![0_u32; self.heights.len()], vec![(0, 0_i64, 0_i32, 0_i32)]);
        for cell in self.plain_cells().filter(|cell| !self.is_standing(*cell)) {
            let slope = self.slope(self.upstream(cell), self.downstream(cell, self.slope_cells()));
            let width = self.aged((self.size(cell) - 3 * 256) * 3 / 2);
            let width =
                share(width, ramp(slope, PLAIN_SLOPES.1, PLAIN_SLOPES.0) * (256 + self.wobble(1, 15, cell)), 1 << 16);
            for (near, distance) in grid.true_disc(grid.shape.place(cell), width) {
                if index[near] == 0 {
                    index[near] = sums.len() as u32;
                    sums.push((near, 0, 0, 0));
                }
                let (_, heights, weights, pull) = &mut sums[index[near] as usize];
                let weight = 1 + ((width - distance).pow(2) >> 10);
                *heights += i64::from(weight) * i64::from(self.routes.level[cell]);
                *weights += weight;
                *pull = (width - distance).max(*pull);
            }
        }
        let mut from_stream = vec![i32::MAX; sums.len()];
        for cell in self.plain_cells().filter(|cell| index[*cell] != 0) {
            for (near, distance) in grid.true_disc(grid.shape.place(cell), 8 * 256) {
                from_stream[index[near] as usize] = distance.min(from_stream[index[near] as usize]);
            }
        }
        for (&(cell, heights, weights, inside), distance) in sums.iter().zip(from_stream).skip(1) {
            let plain = (heights / i64::from(weights)) as i32 + PLAIN_DEPTH + PLAIN_TILT * distance.min(8 * 256) / 256;
            let (height, inside) = (land.heights[cell], inside + 2 * self.wobble(2, 13, cell));
            // High sides take more room to come down.
            let pull = ease(inside, 0, 2 * 256 + (height - plain).max(0) / 64)
                * ramp(height - plain, BLUFFS.1, BLUFFS.0)
                / 256;
            if !self.is_standing(cell) {
                land.heights[cell] = (height + share(plain - height, pull, 256)).max(height.min(floors[cell]));
                land.hide(cell, pull);
                land.wet(cell, pull * 3 / 8);
            }
        }
    }

    /// Spreads a cone of gravel below each place where a steep stream reaches gentle ground.
    fn fans(&self, land: &mut NodeTerrain) {
        let grid = &self.settings.grid;
        let mut apexes: Vec<(i32, usize, i32)> = Vec::new();
        for &cell in self.cells.iter().filter(|cell| !self.is_standing(**cell)) {
            let above = self.slope(self.upstream(cell), cell);
            let below = self.slope(cell, self.downstream(cell, 2 * self.slope_cells()));
            if above >= FAN_FEEDER && 2 * below < above {
                apexes.push((share(self.size(cell), below - above, 256), cell, below));
            }
        }
        // The sharpest break in a neighbourhood comes first, and takes it.
        sort_by_rank(&mut apexes, |(change, cell, _)| [(*change).into(), *cell as i64]);
        let mut is_taken = vec![false; self.heights.len()];
        for (_, cell, below) in apexes {
            if is_taken[cell] {
                continue;
            }
            let (radius, place) = (self.aged(self.size(cell) * 4).min(28 * 256), grid.shape.place(cell));
            let thickness = THICKEST_FAN.min(radius * 9);
            // The cone meets ground of the slope below at two thirds of the radius.
            let fall = share(thickness, 3 * 256, 2 * radius) + share(CELL * 32, below.max(0), 1000);
            for (near, distance) in grid.true_disc(place, radius) {
                is_taken[near] |= 2 * distance < radius;
                let cone = self.heights[cell] + thickness - share(fall, distance + self.wobble(3, 13, near), 256);
                let most = share(thickness * 3 / 2, ramp(distance, radius, 0), 256);
                land.bury(near, cone.min(self.heights[near] + most));
            }
        }
    }

    /// Builds a low lobe of land where a large stream enters the sea or a lake.
    fn deltas(&self, land: &mut NodeTerrain) {
        let grid = &self.settings.grid;
        for &cell in self.cells.iter().filter(|cell| self.flow(**cell) >= DELTA_FLOW && !self.is_standing(**cell)) {
            let mouth = self.downstream(cell, 2);
            if !self.is_standing(mouth) || self.heights[mouth] >= self.routes.level[mouth] {
                continue;
            }
            let water = self.routes.level[mouth];
            // A delta takes no more than a share of the water around it, so it fills no small lake or narrow bay.
            let full = self.aged((self.size(cell) - 5 * 256) * 5 / 2).min(WIDEST_DISC * 256 * 2 / 3);
            let around = grid.true_disc(grid.shape.place(mouth), 2 * full);
            let open = around.filter(|(near, _)| self.routes.level[*near] == water && self.heights[*near] < water);
            let (open, pull) = open.fold((0_usize, [0; 2]), |(count, [x, y]), (near, _)| {
                let [east, south] = self.heading(mouth, near);
                (count + 1, [x + east / CELL, y + south / CELL])
            });
            let radius = full.min(grid.cell.in_standard(open as u64).isqrt() as i32 * 256 / 3);
            let (start, heading) = (grid.position(mouth), resized(self.heading(self.upstream(cell), mouth), 256));
            // The lobe lies towards the open water, and the stream's own heading only tips it.
            let seaward = resized([0, 1].map(|axis| resized(pull, 512)[axis] + heading[axis]), 256);
            let centre = [0, 1].map(|axis| start[axis] + seaward[axis] * radius / 128);
            for (near, distance) in grid.true_disc(grid.nearest(centre), radius * 3 / 2) {
                let [east, south] = between(start, grid.position(near));
                let (ahead, aside) =
                    ((east * seaward[0] + south * seaward[1]) / CELL, (east * seaward[1] - south * seaward[0]) / CELL);
                // Each direction from the mouth has a reach of its own, which makes fingers.
                let bearing = resized([east, south], 5 * CELL);
                let finger = wobble(self.settings.salt ^ 4, 12, [start[0] + bearing[0], start[1] + bearing[1]]);
                let lobed = distance + share(distance, finger + self.wobble(5, 13, near) / 2, 300) + aside.abs() / 4;
                // A groove keeps the stream on the lobe. Water would otherwise run off its side.
                let groove = share(DELTA_GROOVE, ramp(aside.abs() + self.wobble(6, 13, near), 4 * 256, 0), 256);
                let top = water + share(DELTA_TOP, 2 * radius - ahead.max(0), 2 * radius) - groove;
                let front = water + share(DELTA_FRONT, radius - lobed, 256);
                let (height, fade) = (land.heights[near], ramp(distance, radius * 3 / 2, radius));
                if self.routes.level[near] >= water {
                    land.bury(near, height + share(top.min(front) - height, fade, 256));
                    land.wet(
                        near,
                        ramp(radius - lobed, 0, 3 * 256) * ramp(height - water, 3 * DELTA_TOP, DELTA_TOP) / 400,
                    );
                }
            }
        }
    }
}

pub(super) fn deposit(settings: &WaterSettings, routes: &Routes, floors: &[i32], land: &mut NodeTerrain) {
    let cells = (0..routes.flow.len())
        .filter(|cell| standard_flow(settings, routes, *cell) >= FAN_FLOW && !routes.is_outlet(*cell));
    let mut streams = Streams { settings, routes, cells: cells.collect(), heights: land.heights.clone() };
    streams.flood_plains(floors, land);
    streams.deltas(land);
    streams.heights.copy_from_slice(&land.heights);
    streams.fans(land);
}
