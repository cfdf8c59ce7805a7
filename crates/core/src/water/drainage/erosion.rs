//! Erosion by flowing water: streams cut down, the walls of their valleys follow, and scree gathers.
//!
//! `shaders/water/drainage/erosion.wgsl` is its WGSL port. Heights are in height steps, and the constants are for cells of 16 m.

use super::{
    cell::CellSize,
    routes::{Relief, Routes},
    shape::Shape,
    solver::FlowSolver,
    stencil::{Cells, Stencil},
};
use crate::math::{fixed::height_mm, lane::Lane};

/// How many times the water is routed and cuts.
pub const STEPS: u32 = 6;
/// How many times the walls give way after each cut. Each pass widens a valley by a cell at most.
const WALL_PASSES: usize = 4;
pub const SCREE_PASSES: u32 = 6;

/// The table of powers has an entry for each flow below this, and then one for each 2^`COARSE_SHIFT`.
pub const FINE_FLOWS: u32 = 1024;
const COARSE_SHIFT: u32 = 7;
/// The drop to the next cell below which the rain of one cell cuts nothing. It falls as the root of the flow.
const GRADED_DROP: i64 = height_mm(13_000) as i64;
/// One step's deepest cut at `age` 100, for each fourth root of the flow beyond the first `HILLSIDE` of them.
const CUT_RATE: i64 = height_mm(6_100) as i64;
/// In sixteenths. Less flow than this runs down a hillside without making a channel.
const HILLSIDE: i64 = 28;
const DEEPEST_CUT: i64 = height_mm(28_000) as i64;

/// How much more steeply than before a valley's wall can stand: the least rise to a straight
/// neighbour, and what each step of a cell's chance adds.
const WALL_RISE: i32 = height_mm(4_100);
const WALL_RISE_BY_CHANCE: i32 = height_mm(20);
/// The rise to a straight neighbour above which rock falls: 40°.
const REPOSE: i32 = height_mm(13_400);

/// A rise to a straight neighbour, for a neighbour in some direction.
#[inline(always)]
fn towards<L: Lane>(direction: usize, rise: L) -> L {
    if direction & 1 == 0 { rise } else { (rise * 181) >> 7 }
}

/// What a stream of some flow does in one step. It has the layout of a `vec2i` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Power {
    /// The drop to a straight receiver that it never cuts below.
    pub graded_drop: i32,
    /// The most that it cuts.
    pub cut: i32,
}

/// The power of each flow, for an `age` of 0 to 100.
pub(crate) fn powers(age: u32, cell: CellSize) -> Vec<Power> {
    let flows = (0..FINE_FLOWS).chain((0..FINE_FLOWS).map(|index| index << COARSE_SHIFT));
    let power = |flow: u32| {
        // Of the flow in standard cells: the square root in 256ths, and the fourth root in sixteenths.
        let root = cell.in_standard(u64::from(flow.max(1)) << 16).isqrt() as i64;
        let cut = (CUT_RATE * (root.isqrt() - HILLSIDE) / 16).clamp(0, DEEPEST_CUT) * i64::from(age) / 100;
        Power { graded_drop: cell.per_cell((GRADED_DROP * 256 / root) as i32), cut: cut as i32 }
    };
    flows.map(power).collect()
}

#[inline(always)]
fn power_index(flow: u32) -> usize {
    (if flow < FINE_FLOWS { flow } else { FINE_FLOWS + (flow >> COARSE_SHIFT).min(FINE_FLOWS - 1) }) as usize
}

/// Ground to erode.
#[derive(Clone, Debug)]
pub struct Erosion {
    pub shape: Shape,
    pub cell: CellSize,
    pub heights: Vec<i32>,
    /// No cell is cut below its floor, which is at least 0. Lakes keep their rims this way.
    pub floors: Vec<i32>,
    /// That of a [`Relief`].
    pub rain: Option<Vec<u8>>,
    pub powers: Vec<Power>,
    /// Step `n` hashes with this plus `n`.
    pub salt: u32,
}

/// The ground after erosion.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Eroded {
    /// Before any scree has fallen.
    pub bedrock: Vec<i32>,
    pub heights: Vec<i32>,
}

/// The passes of erosion that work out each cell from its neighbours.
#[derive(Debug)]
pub enum ErosionStencil<'a> {
    Walls(Walls<'a>),
    Scree(Scree<'a>),
}

/// Lowers each cell that stands too steeply above a neighbour that has been cut.
#[derive(Debug)]
pub struct Walls<'a> {
    erosion: &'a Erosion,
    heights: &'a [i32],
}

impl Stencil for Walls<'_> {
    #[inline(always)]
    fn apply<L: Lane>(&self, cells: &Cells<L>) -> L {
        let Erosion { heights: original, floors, salt, .. } = self.erosion;
        let height = cells.own(self.heights);
        if height.all_negative() {
            return height;
        }
        let [least, by_chance] = self.erosion.wall_rise();
        let (was, rise) = (cells.own(original), cells.chance(!salt) * by_chance + least);
        let (mut highest, before, now) = (height, cells.around(original), cells.around(self.heights));
        for direction in 0..8 {
            let old_rise = (was - before[direction]).at_least(0);
            highest = highest.smaller(now[direction] + old_rise + towards(direction, rise));
        }
        highest.larger(cells.own(floors)).smaller(height)
    }
}

/// Moves rock from slopes that are steeper than it can rest on to their feet.
#[derive(Debug)]
pub struct Scree<'a> {
    heights: &'a [i32],
    repose: i32,
}

impl Stencil for Scree<'_> {
    #[inline(always)]
    fn apply<L: Lane>(&self, cells: &Cells<L>) -> L {
        let height = cells.own(self.heights);
        let mut gain = height.splat(0);
        for (direction, neighbour) in cells.around(self.heights).into_iter().enumerate() {
            let (rise, repose) = (neighbour - height, towards(direction, self.repose));
            gain = gain + rise - rise.within(-repose, repose);
        }
        // Crags lose only an eighth of what their feet gain, so that they stay sharp.
        height + gain.if_below(0, gain >> 7, gain >> 4)
    }
}

impl Erosion {
    pub fn wall_passes(&self) -> usize {
        self.cell.across(WALL_PASSES)
    }

    /// The least rise of a wall, and what each step of a cell's chance adds.
    pub fn wall_rise(&self) -> [i32; 2] {
        [WALL_RISE, WALL_RISE_BY_CHANCE].map(|rise| self.cell.per_cell(rise))
    }

    pub fn repose(&self) -> i32 {
        self.cell.per_cell(REPOSE)
    }

    /// Cuts each stream towards its graded profile: the lowest at which it still falls by its
    /// graded drop from cell to cell. That is a minimum over the way down, so a scan can find it too.
    fn cut(&self, routes: &Routes, heights: &mut [i32], graded: &mut Vec<i32>) {
        graded.clear();
        graded.extend(heights.iter().zip(&self.floors).map(|(height, floor)| *height.max(floor)));
        for (cell, receiver) in routes.upwards() {
            let (height, floor) = (heights[cell], self.floors[cell]);
            if height > floor {
                let power = self.powers[power_index(routes.flow[cell])];
                let drop = towards(routes.directions[cell].into(), power.graded_drop);
                graded[cell] = height.min(graded[receiver] + drop);
                heights[cell] = floor.max(height - power.cut.min(((height - graded[cell]) * 5) >> 4));
            }
        }
    }

    /// Erodes on the processor, and awaits `pause` after each step.
    pub async fn run(&self, solver: &mut impl FlowSolver, pause: impl AsyncFn()) -> Eroded {
        let shape = self.shape;
        let (mut heights, mut spare) = (self.heights.clone(), self.heights.clone());
        let (mut routes, mut graded) = (Routes::default(), Vec::new());
        for step in 0..STEPS {
            let salt = self.salt.wrapping_add(step);
            solver.drain(&Relief { shape, heights: &heights, rain: self.rain.as_deref(), salt }, &mut routes);
            self.cut(&routes, &mut heights, &mut graded);
            for _ in 0..self.wall_passes() {
                solver.sweep(shape, &ErosionStencil::Walls(Walls { erosion: self, heights: &heights }), &mut spare);
                std::mem::swap(&mut heights, &mut spare);
            }
            pause().await;
        }
        let bedrock = heights.clone();
        for _ in 0..SCREE_PASSES {
            solver.sweep(shape, &ErosionStencil::Scree(Scree { heights: &heights, repose: self.repose() }), &mut spare);
            std::mem::swap(&mut heights, &mut spare);
        }
        Eroded { bedrock, heights }
    }
}
