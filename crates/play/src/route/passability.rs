//! `Passability`: a grid of where a mover can go, and what it answers.

use std::{
    fmt,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use isoterra_core::{Cpu, InputError, Position, Region, RouteError};

use super::{
    cells::{Cell, Layout, connect},
    line::Route,
    mover::{Mover, in_range},
    parts::label,
    search::{Graph, Landmarks, Search, landmarks},
    survey::survey,
};
use crate::ground::Ground;

/// A cell is at most 2^this of its ground's a side.
const MOST_BITS: u32 = 6;
/// The most cells of its ground that a grid can cover: 33 km square for a walker.
const MOST_GROUND: u64 = 1 << 30 | 1 << 27;

#[derive(Debug)]
pub(super) struct Shared {
    pub ground: Ground,
    pub layout: Layout,
    pub cells: Vec<Cell>,
    pub parts: Vec<u32>,
    /// How many cells each part has. The first number is for those that are not passable.
    pub part_sizes: Vec<u32>,
    least_slowness: u8,
    landmarks: OnceLock<Landmarks>,
    spare_searches: Mutex<Vec<Search>>,
}

/// Where a [`Mover`] can go in a region of a [`Ground`], as a grid of cells. Make it once and keep it. Clones and threads
/// share it.
///
/// ```
/// # mod isoterra { pub use {isoterra_core::*, isoterra_play::*}; }
/// use isoterra::{Ground, Mover, Passability, Walker, World};
///
/// let world = World::default();
/// let ground = Ground::for_walkers(&world);
/// let grid = Passability::new(&ground, world.region(1700.0, -4800.0, 500.0, 500.0)?, Mover::default())?;
/// let (from, to) = (world.position(1800.0, -4700.0)?, world.position(2000.0, -4400.0)?);
/// let route = grid.route(from, to)?.expect("there is a way");
///
/// let (mut walker, mut follower) = (Walker::new(&ground, from)?, route.follower());
/// while let Some(stride) = follower.stride(walker.position()) {
///     walker.step(stride);
/// }
/// assert!(walker.position().x.abs_diff(to.x) < 128);
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone)]
pub struct Passability(pub(super) Arc<Shared>);

impl Passability {
    /// The most cells in a grid, a little over 4097². Each takes 8 bytes, and 4 more for each thread that finds routes.
    pub const MAX_CELLS: usize = 17_000_000;

    /// The grid over a region whose cells are the ground's own, or as few times doubled as [`Passability::MAX_CELLS`] allows.
    pub fn new(ground: &Ground, region: Region, mover: Mover) -> Result<Self, InputError> {
        Self::on(&Cpu::new(), ground, region, mover, None)
    }

    /// The same with cells of up to some metres: the ground's own, doubled up to six times. A wide cell is passable only
    /// if all of the ground in it is, so it can close a narrow pass, and never opens one.
    pub fn with_spacing(ground: &Ground, region: Region, mover: Mover, metres: f64) -> Result<Self, InputError> {
        Self::on(&Cpu::new(), ground, region, mover, Some(metres))
    }

    /// Either of those, on the threads of a CPU backend.
    #[doc(hidden)]
    pub fn on(
        cpu: &Cpu,
        ground: &Ground,
        region: Region,
        mover: Mover,
        metres: Option<f64>,
    ) -> Result<Self, InputError> {
        let [near, far] = region.corners();
        if near.into_iter().chain(far).any(|position| position.abs() > Position::LIMIT.into()) {
            return Err(InputError::GridOutOfRange);
        }
        let is_symmetric = ground.world().params().fold().is_symmetric();
        let layout = |bits: u32| {
            let spacing = ground.spacing.doubled(bits);
            let first = near.map(|position| spacing.cell(position));
            let size =
                [0, 1].map(|axis| (spacing.cell(far[axis] - i64::from(is_symmetric)) - first[axis] + 1).max(1) as u64);
            let is_small = size[0].saturating_mul(size[1]) <= (Self::MAX_CELLS as u64).min(MOST_GROUND >> (2 * bits));
            is_small.then(|| (Layout { spacing, first, size: size.map(|cells| cells as usize), is_symmetric }, bits))
        };
        let range = [ground.spacing(), ground.spacing() * f64::from(1 << MOST_BITS)];
        let asked = metres
            .map(|metres| in_range("the spacing", metres, range.map(|it| (it * 1e3).round() / 1e3), 1e3 / range[0]));
        let found = match asked.transpose()? {
            Some(thousandths) => layout(((thousandths + 5) / 1000).max(1).ilog2()),
            None => (0..=MOST_BITS).find_map(layout),
        };
        let (layout, bits) = found.ok_or(RouteError::TooLarge)?;

        let mut cells = survey(cpu, ground, &layout, bits, &mover);
        connect(&layout, &mut cells);
        let (parts, part_sizes) = label(&layout, &cells);
        let least_slowness =
            cells.iter().map(|cell| cell.slowness.wrapping_sub(1)).min().unwrap_or(0).saturating_add(1);
        let (ground, landmarks, spare_searches) = (ground.clone(), OnceLock::new(), Mutex::default());
        Ok(Self(Shared { ground, layout, cells, parts, part_sizes, least_slowness, landmarks, spare_searches }.into()))
    }

    pub(super) fn graph(&self) -> Graph<'_> {
        Graph { layout: &self.0.layout, cells: &self.0.cells }
    }

    /// The ground that it lies over.
    pub fn ground(&self) -> &Ground {
        &self.0.ground
    }

    /// The side of a cell in metres.
    pub fn spacing(&self) -> f64 {
        self.0.layout.spacing.steps() * self.ground().world().metres_per_step()
    }

    /// Its columns and its rows.
    pub fn size(&self) -> [u32; 2] {
        self.0.layout.size.map(|cells| cells as u32)
    }

    /// The middle of the cell in a column and a row.
    pub fn position(&self, column: u32, row: u32) -> Position {
        self.0.layout.middle([column as i32, row as i32])
    }

    /// The connected part of each cell, row after row from the north-west, or 0 where it is not passable. Parts count
    /// from 1, in the order of their first cells.
    pub fn parts(&self) -> &[u32] {
        &self.0.parts
    }

    /// That of the cell at a position. It is 0 outside the grid.
    pub fn part(&self, at: Position) -> u32 {
        self.0.layout.cell(self.0.layout.place_of(at)).map_or(0, |cell| self.0.parts[cell])
    }

    /// Whether there is a route between two positions. It takes no search.
    pub fn connects(&self, from: Position, to: Position) -> Result<bool, InputError> {
        Ok(self.ends(from, to)?.is_some())
    }

    /// Makes long routes several times as quick to find, and changes none. It takes as long as eight flow fields, and 32
    /// bytes for each cell.
    pub fn prepare(&self) {
        self.0.landmarks.get_or_init(|| landmarks(self.graph(), &self.0.parts, self.0.part_sizes.len() - 1));
    }

    /// The cheapest route between two positions in the grid, if there is any. An end that is not passable is moved to the
    /// nearest cell that is, within 8 m.
    pub fn route(&self, from: Position, to: Position) -> Result<Option<Route>, InputError> {
        let Some((first, last)) = self.ends(from, to)? else { return Ok(None) };
        let spare = || self.0.spare_searches.lock().unwrap_or_else(PoisonError::into_inner);
        let kept = spare().pop();
        let mut search = kept.unwrap_or_else(|| Search::new(self.0.cells.len()));
        let found = search.route(self.graph(), (first, &last), self.0.least_slowness, self.0.landmarks.get());
        spare().push(search);
        Ok(found.map(|(cells, cost)| Route::new(self, [from, to], &cells, cost)))
    }

    /// Calls `visit` with each cell that one step leads to from another, and that step's cost, for a search of your own.
    /// Cells are numbered as in [`Passability::parts`].
    #[inline]
    pub fn for_each_step(&self, cell: usize, mut visit: impl FnMut(usize, u32)) {
        self.graph().for_each_step(cell, |_, next, cost| visit(next, cost));
    }
}

impl fmt::Debug for Passability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Passability({}x{} cells of {} m)", self.size()[0], self.size()[1], self.spacing())
    }
}
