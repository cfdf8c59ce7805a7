//! The work on whole grids that a backend does for [`prepare`](super::prepare::prepare).

use std::convert::Infallible;

use super::node_grid::NodeGrid;
use crate::{
    edit::table::EditTable,
    recipe::{graph::Word, program::Program},
    water::drainage::{
        erosion::{Eroded, Erosion},
        routes::{Relief, Routes},
        solver::FlowSolver,
    },
    world::source::Source,
};

/// The rows of heights that the processor makes between two pauses.
const ROWS_PER_SLICE: usize = 128;
/// The same for edits, which are usually far less work.
const EDITED_ROWS: usize = 272;

/// Every executor gives the same bits.
#[expect(async_fn_in_trait, reason = "no caller is generic over it, so the futures keep their auto traits")]
pub trait Executor {
    type Error;

    /// The source's heights at a node grid's nodes.
    async fn heights(&mut self, grid: &NodeGrid) -> Result<Vec<i32>, Self::Error>;
    /// A word of the source's recipe at those nodes, if the recipe has the one that is picked.
    async fn field(&mut self, grid: &NodeGrid, pick: fn(&Program) -> Option<Word>) -> Option<Vec<i32>>;
    /// Reshapes the heights at a node grid's nodes.
    async fn apply_edits(&mut self, edits: &EditTable, grid: &NodeGrid, heights: &mut [i32]);
    async fn drain(&mut self, relief: &Relief<'_>) -> Result<Routes, Self::Error>;
    async fn erode(&mut self, erosion: &Erosion) -> Result<Eroded, Self::Error>;
    /// Ends a slice of the work, so that a page with one thread can draw.
    async fn pause(&self);
}

/// Works on the caller's thread, and awaits `pause` between slices.
#[derive(Debug)]
pub struct OnCpu<'a, M, P> {
    pub solver: M,
    pub source: &'a Source,
    pub pause: P,
}

impl<M, P: AsyncFn()> OnCpu<'_, M, P> {
    /// A value at each node. `fill` is given the columns and some rows.
    async fn in_slices(&self, grid: &NodeGrid, fill: impl Fn(&[i32], &[i32], &mut [i32])) -> Vec<i32> {
        let (columns, rows) = (grid.lines(0), grid.lines(1));
        let mut values = vec![0; grid.shape.cells()];
        for (rows, out) in rows.chunks(ROWS_PER_SLICE).zip(values.chunks_mut(ROWS_PER_SLICE * columns.len())) {
            fill(&columns, rows, out);
            (self.pause)().await;
        }
        values
    }
}

impl<M: FlowSolver, P: AsyncFn()> Executor for OnCpu<'_, M, P> {
    type Error = Infallible;

    async fn heights(&mut self, grid: &NodeGrid) -> Result<Vec<i32>, Infallible> {
        Ok(self.in_slices(grid, |columns, rows, out| self.solver.heights(self.source, columns, rows, out)).await)
    }

    async fn field(&mut self, grid: &NodeGrid, pick: fn(&Program) -> Option<Word>) -> Option<Vec<i32>> {
        let word = pick(self.source.program()?)?;
        Some(self.in_slices(grid, |columns, rows, out| self.solver.field(self.source, word, columns, rows, out)).await)
    }

    async fn apply_edits(&mut self, edits: &EditTable, grid: &NodeGrid, heights: &mut [i32]) {
        let (columns, rows) = (grid.lines(0), grid.lines(1));
        for (rows, slice) in rows.chunks(EDITED_ROWS).zip(heights.chunks_mut(EDITED_ROWS * columns.len())) {
            self.solver.apply_edits(edits, &columns, rows, slice);
            self.pause().await;
        }
    }

    async fn drain(&mut self, relief: &Relief<'_>) -> Result<Routes, Infallible> {
        let routes = self.solver.routes(relief);
        self.pause().await;
        Ok(routes)
    }

    async fn erode(&mut self, erosion: &Erosion) -> Result<Eroded, Infallible> {
        Ok(erosion.run(&mut self.solver, &self.pause).await)
    }

    async fn pause(&self) {
        (self.pause)().await;
    }
}
