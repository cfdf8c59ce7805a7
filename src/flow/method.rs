//! What the reference and the CPU twin each do in their own way.

use super::{
    routes::{Relief, Routes},
    shape::Shape,
    stencil::Stencil,
};
use crate::generator::recipe::Recipe;

/// A way to work on whole grids with the processor.
pub(crate) trait Method {
    /// Writes the generator's heights at some columns and rows, given in position steps, row after row.
    fn heights(&self, recipe: &Recipe, columns: &[i32], rows: &[i32], out: &mut [i32]);

    /// Overwrites `routes` with the drainage of a relief.
    fn drain(&mut self, relief: &Relief<'_>, routes: &mut Routes);

    /// The drainage of a relief.
    fn routes(&mut self, relief: &Relief<'_>) -> Routes {
        let mut routes = Routes::default();
        self.drain(relief, &mut routes);
        routes
    }

    /// Writes a stencil's value for each inner cell, and leaves the border as it is.
    fn sweep(&self, shape: Shape, stencil: &impl Stencil, out: &mut [i32]);
}
