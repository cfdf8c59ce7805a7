//! What the reference and the CPU backend each do in their own way.

use super::{
    erosion::ErosionStencil,
    routes::{Relief, Routes},
    shape::Shape,
};
use crate::{edit::table::EditTable, recipe::graph::Word, world::source::Source};

/// A way to work on whole grids with the processor.
pub trait FlowSolver {
    /// Writes a source's heights at some columns and rows, given in position steps, row after row.
    fn heights(&self, source: &Source, columns: &[i32], rows: &[i32], out: &mut [i32]);

    /// The same for any word of a source's recipe that comes before the water. It is not folded.
    fn field(&self, source: &Source, word: Word, columns: &[i32], rows: &[i32], out: &mut [i32]);

    /// Reshapes the heights at some columns and rows, laid out in the same way.
    fn apply_edits(&self, edits: &EditTable, columns: &[i32], rows: &[i32], heights: &mut [i32]);

    /// Overwrites `routes` with the drainage of a relief.
    fn drain(&mut self, relief: &Relief<'_>, routes: &mut Routes);

    /// The drainage of a relief.
    fn routes(&mut self, relief: &Relief<'_>) -> Routes {
        let mut routes = Routes::default();
        self.drain(relief, &mut routes);
        routes
    }

    /// Writes a stencil's value for each inner cell, and leaves the border as it is.
    ///
    /// It is not generic, so that the SIMD code is compiled once, here, and not again in each package that erodes.
    fn sweep(&self, shape: Shape, stencil: &ErosionStencil<'_>, out: &mut [i32]);
}
