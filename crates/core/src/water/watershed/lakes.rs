//! Turns the larger hollows into lakes, and fills the rest with silt, so that all ground drains.

use super::{
    hollows::{Hollow, LOWEST_BED, hollows},
    land::NodeTerrain,
    node_grid::{Coordinates, MARGIN, NodeGrid},
    settings::WaterSettings,
};
use crate::{
    math::{fixed::height_mm, sorting::sort_by_rank},
    water::{drainage::routes::Routes, sampling::hydrology::SHORE_PER_CELL},
};

/// A lake has at least this many cells, divided by `rivers`.
pub(super) const AREA_BY_RIVERS: usize = 2_000;
pub(super) const SHALLOWEST: i32 = height_mm(1_200);
/// The water stands this far below the pass that it leaves by.
const FREEBOARD: i32 = height_mm(300);
/// Away from its shore a lake is scoured to at least this depth, or less where the cells are narrow.
const SCOUR: i32 = height_mm(2_000);
/// The shore field is 0 from this far out, in 256ths of a cell.
const SHORE_REACH: i32 = 255 * 256 / SHORE_PER_CELL;
/// A place whose shore field is below this lies outside a lake's rim.
pub(super) const PAST_THE_RIM: i32 = 255 - 5 * SHORE_PER_CELL / 2;
/// A lake this near a larger one's cells, in 256ths of a cell, would share its rim.
const SEPARATION: i32 = 9 * 256;

/// One level sheet of water.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lake {
    pub level: i32,
    /// The north-west and south-east corners of a rectangle that holds all of it.
    pub bounds: [Coordinates; 2],
    /// The cell from which it drains, unless it is the image of an earlier lake, and has the image of that one's outflow.
    pub(super) exit: Option<usize>,
}

/// What edits have made of a hollow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Standing {
    /// It is silt unless all of it can be a lake, as in a world without edits.
    Natural,
    /// It is deep in the edited world: a part of a lake, or a new basin. It gives up only the cells
    /// that are too near a larger lake, so that a road across a lake leaves water on both sides.
    Open,
    /// It is open, and a river fills it though it is too small for a lake.
    Fed,
}

pub(super) struct Lakes {
    /// The largest first.
    pub all: Vec<Lake>,
    /// The shore field of [`Node`](crate::water::sampling::hydrology::Node).
    pub shore: Vec<u8>,
    /// Where that is above 0, the index of the lake.
    nearest: Vec<u16>,
}

impl Lakes {
    /// Makes a lake of each hollow that can be one, the largest first, and fills the others with silt.
    pub fn fill(
        settings: &WaterSettings,
        routes: &Routes,
        land: &mut NodeTerrain,
        standing: &dyn Fn(&Hollow) -> Standing,
    ) -> Self {
        let cells = land.heights.len();
        let mut lakes = Self { all: Vec::new(), shore: vec![0; cells], nearest: vec![0; cells] };
        let mut is_taken = vec![false; cells];
        // Whether an image of the hollow that a cell is in became a lake, once that is settled.
        let mut verdicts = vec![None; if settings.symmetry().is_symmetric() { cells } else { 0 }];
        let mut hollows = hollows(routes, &land.heights);
        sort_by_rank(&mut hollows, |hollow| [-(hollow.cells.len() as i64), 0]);
        for mut hollow in hollows {
            // A lake needs room for its rim inside the node grid.
            for cell in hollow.cells.extract_if(.., |cell| settings.grid.cells_from_border(*cell) < MARGIN - 1) {
                land.bury(cell, hollow.level);
            }
            let verdict = hollow.cells.iter().find_map(|cell| *verdicts.get(*cell)?);
            let is_crowded = |hollow: &Hollow| hollow.cells.iter().any(|cell| is_taken[*cell]);
            if verdict.is_some() {
                let is_unsettled = |cell: &mut usize| verdicts[*cell].is_none();
                for cell in hollow.cells.extract_if(.., is_unsettled) {
                    land.fill_pit(&settings.grid, cell, hollow.level.max(LOWEST_BED));
                }
            } else if is_crowded(&hollow) && standing(&hollow) != Standing::Natural {
                for cell in hollow.cells.extract_if(.., |cell| is_taken[*cell]) {
                    land.fill_pit(&settings.grid, cell, hollow.level.max(LOWEST_BED));
                }
            }
            let is_large = hollow.cells.len() * settings.rivers as usize >= settings.grid.cell.least(AREA_BY_RIVERS);
            // This fails only where a recipe has held back the rain.
            let is_wet =
                hollow.cells.iter().map(|cell| u64::from(routes.flow[*cell])).sum::<u64>() >= hollow.cells.len() as u64;
            let is_lake = (is_large || standing(&hollow) == Standing::Fed)
                && is_wet
                && hollow.level - hollow.bottom >= SHALLOWEST
                && !is_crowded(&hollow);
            let is_lake = verdict.unwrap_or(is_lake);
            for image in hollow.cells.iter().flat_map(|cell| settings.images(*cell)) {
                verdicts[image] = Some(is_lake);
            }
            if is_lake {
                lakes.add(&settings.grid, verdict.is_none().then_some(routes), &hollow, land, &mut is_taken);
            } else {
                for cell in hollow.cells.iter() {
                    land.fill_pit(&settings.grid, *cell, hollow.level.max(LOWEST_BED));
                }
            }
        }
        lakes
    }

    /// `routes` are not given for the image of an earlier lake.
    fn add(
        &mut self,
        grid: &NodeGrid,
        routes: Option<&Routes>,
        hollow: &Hollow,
        land: &mut NodeTerrain,
        is_taken: &mut [bool],
    ) {
        let (index, level) = (self.all.len() as u16, hollow.level - FREEBOARD);
        for cell in hollow.cells.iter() {
            (self.shore[*cell], self.nearest[*cell]) = (255, index);
        }
        let mut bounds = [[i32::MAX; 2], [i32::MIN; 2]];
        for &cell in &hollow.cells {
            land.fill_pit(grid, cell, LOWEST_BED);
            land.hide(cell, 128);
            if self.is_open_water(grid, cell) {
                land.heights[cell] =
                    land.heights[cell].min(level - SCOUR.min(grid.cell.per_cell(SCOUR))).max(LOWEST_BED);
                continue;
            }
            for (near, distance) in grid.disc(grid.shape.place(cell), SEPARATION) {
                is_taken[near] = true;
                let shore = (255 - distance.min(SHORE_REACH) * SHORE_PER_CELL / 256) as u8;
                if shore > self.shore[near] {
                    (self.shore[near], self.nearest[near]) = (shore, index);
                }
            }
            for (axis, at) in grid.position(cell).into_iter().enumerate() {
                bounds[0][axis] = bounds[0][axis].min(at - 3 * grid.cell.steps());
                bounds[1][axis] = bounds[1][axis].max(at + 3 * grid.cell.steps());
            }
        }
        let exit = routes.map(|routes| {
            let leaves = |cell: &usize| routes.receiver(*cell).is_some_and(|next| !self.covers(next));
            let exits = hollow.cells.iter().copied().filter(leaves);
            exits.max_by_key(|cell| (routes.flow[*cell], *cell)).expect("a hollow's water leaves it")
        });
        self.all.push(Lake { level, bounds, exit });
    }

    pub fn covers(&self, cell: usize) -> bool {
        self.shore[cell] == 255
    }

    /// Whether a cell and all of its neighbours are in a lake.
    pub fn is_open_water(&self, grid: &NodeGrid, cell: usize) -> bool {
        self.covers(cell) && grid.shape.neighbours(cell).all(|(_, next)| self.covers(next))
    }

    /// The shore field at any place.
    pub fn shore_at(&self, grid: &NodeGrid, at: Coordinates) -> i32 {
        grid.read(&self.shore, at)
    }

    /// The level of the lake that covers a cell.
    pub fn level_in(&self, cell: usize) -> Option<i32> {
        self.level_near(cell).filter(|_| self.covers(cell))
    }

    /// The level of the lake whose shore field reaches a cell.
    pub fn level_near(&self, cell: usize) -> Option<i32> {
        (self.shore[cell] > 0).then(|| self.all[usize::from(self.nearest[cell])].level)
    }
}
