//! The triangles of the gullies' lattices down a strip. Their corners are hashed once for each
//! lattice row, in place of once for each sample.

use crate::{
    math::{fixed::ONE, lane::Lane},
    terrain::{
        gully::{Triangle, corner_phase, shear},
        lattice::{Cell, Octave},
    },
};

/// A row's place in its cell of a gully octave, and the fraction of the [`shear`] there.
#[derive(Clone, Copy, Debug)]
pub(super) struct GullyDown {
    fraction: i32,
    shear: i32,
}

impl GullyDown {
    pub fn new(y: Cell<i32>) -> Self {
        Self { fraction: y.fraction, shear: shear(y).fraction }
    }
}

/// The phases near a vector of columns, on a lattice row and the next. The shear can move a column
/// into the cell to its west, so each row needs three.
#[derive(Clone, Copy, Debug)]
pub(super) struct Corners<L> {
    north: [L; 3],
    south: [L; 3],
}

impl<L: Lane> Corners<L> {
    #[inline(always)]
    pub fn new(octave: &Octave, x: Cell<L>, row: i32) -> Self {
        let column = x.index - shear(Cell { index: row, fraction: 0 }).index;
        Self { north: phases_around(octave, column, row), south: phases_around(octave, column, row + 1) }
    }

    /// The triangles at a row of the grid that lies between its two lattice rows.
    #[inline(always)]
    pub fn triangle(&self, x: Cell<L>, down: &GullyDown) -> Triangle<L> {
        let sheared = x.fraction - down.shear;
        let (u, v) = (sheared & (ONE - 1), sheared.splat(down.fraction));
        let [north_west, north_east] = in_cell(sheared, &self.north);
        let [south_west, south_east] = in_cell(sheared, &self.south);
        Triangle { u, v, phases: [north_east, south_west, (u + v).if_below(ONE, north_west, south_east)] }
    }
}

/// The phases of a lattice point and of its neighbours to the west and east.
#[inline(always)]
fn phases_around<L: Lane>(octave: &Octave, i: L, j: i32) -> [L; 3] {
    let (j, seed) = (i.splat(j), i.splat(octave.seed as i32));
    [corner_phase(seed, i - 1, j), corner_phase(seed, i, j), corner_phase(seed, i + 1, j)]
}

/// The two of three phases that are at the ends of the cell which a sheared fraction falls in.
#[inline(always)]
fn in_cell<L: Lane>(fraction: L, phases: &[L; 3]) -> [L; 2] {
    [fraction.if_below(0, phases[0], phases[1]), fraction.if_below(0, phases[1], phases[2])]
}
