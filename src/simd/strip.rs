//! A [`Site`] one vector wide that walks south, and keeps each octave's lattice rows on the way.
//!
//! An octave is only brought up to date when a stage reads it, so the sea pays for no mountains.

use fearless_simd::Simd;

use super::{
    noise::{Along, Down, NO_ROW, noise},
    vector::Vector,
};
use crate::{
    generator::{
        landform::{WideAxis, WideRow, wide_axis, wide_row, wide_slope, wide_value},
        lattice::locate,
        recipe::{FBM, Field, Recipe, SHORELINE},
        site::Site,
    },
    math::lane::Lane,
};

const WIDE: usize = SHORELINE.start;
const NARROW: usize = FBM.start - WIDE;

/// Every octave's y axis at one grid row, which all strips share.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    y: i32,
    wide: [(i32, WideAxis<i32>); WIDE],
    narrow: [Down<i32>; NARROW],
}

impl Line {
    pub fn new(recipe: &Recipe, y: i32) -> Self {
        let wide = std::array::from_fn(|index| {
            let octave = &recipe.octaves[index];
            let cell = locate(y, octave, octave.offset_y);
            (cell.index, wide_axis(cell.fraction))
        });
        Self { y, wide, narrow: std::array::from_fn(|index| Down::new(&recipe.octaves[WIDE + index], y)) }
    }
}

pub(crate) struct Strip<'a, S: Simd> {
    recipe: &'a Recipe,
    x: Vector<S>,
    pub line: &'a Line,
    /// The north lattice row that each octave has kept.
    kept: [i32; WIDE + NARROW],
    wide: [[WideRow<Vector<S>>; 2]; WIDE],
    along: [Along<S>; NARROW],
    narrow: [[Vector<S>; 2]; NARROW],
}

impl<'a, S: Simd> Strip<'a, S> {
    #[inline(always)]
    pub fn new(recipe: &'a Recipe, x: Vector<S>, line: &'a Line) -> Self {
        // `kept` marks all of these as stale.
        let row = WideRow { value: x, across: x, value_rate: x, across_rate: x };
        let along = [Along::new(&recipe.octaves[WIDE], x); NARROW];
        Self { recipe, x, line, kept: [NO_ROW; WIDE + NARROW], wide: [[row; 2]; WIDE], along, narrow: [[x; 2]; NARROW] }
    }

    #[inline(always)]
    fn keep_wide(&mut self, index: usize) {
        let row = self.line.wide[index].0;
        if self.kept[index] != row {
            self.kept[index] = row;
            let (octave, x, rows) = (&self.recipe.octaves[index], self.x, &mut self.wide[index]);
            // Rare, so it is kept out of the kernel's own code.
            x.outlined(
                #[inline(always)]
                || {
                    let cell = locate(x, octave, octave.offset_x);
                    let along = wide_axis(cell.fraction);
                    for (step, kept) in (0..).zip(rows) {
                        *kept = wide_row(cell.index, x.splat(row + step), octave.seed, &along);
                    }
                },
            );
        }
    }
}

impl<S: Simd> Site<Vector<S>> for Strip<'_, S> {
    #[inline(always)]
    fn x(&self) -> Vector<S> {
        self.x
    }

    #[inline(always)]
    fn y(&self) -> i32 {
        self.line.y
    }

    #[inline(always)]
    fn fbm(&mut self, field: Field) -> Vector<S> {
        let mut sum = self.x.splat(0);
        for index in field.rev() {
            let (down, rows) = (&self.line.narrow[index - WIDE], &mut self.narrow[index - WIDE]);
            let last = self.kept[index];
            if last != down.row {
                self.kept[index] = down.row;
                let (octave, x, along) = (&self.recipe.octaves[index], self.x, &mut self.along[index - WIDE]);
                x.outlined(
                    #[inline(always)]
                    || {
                        if last == NO_ROW {
                            *along = Along::new(octave, x);
                        }
                        let north = if down.row - 1 == last { rows[1] } else { along.row(down.row, octave.seed) };
                        *rows = [north, along.row(down.row + 1, octave.seed)];
                    },
                );
            }
            sum = (sum >> 1) + noise(rows, down.near, down.far);
        }
        sum >> 6
    }

    #[inline(always)]
    fn landform(&mut self, field: Field) -> Vector<S> {
        let mut sum = self.x.splat(0);
        for index in field.rev() {
            self.keep_wide(index);
            sum = (sum >> 1) + wide_value(&self.wide[index], &self.line.wide[index].1);
        }
        sum
    }

    #[inline(always)]
    fn landform_slope(&mut self, field: Field) -> (Vector<S>, Vector<S>) {
        let mut sum = (self.x.splat(0), self.x.splat(0));
        for index in field {
            self.keep_wide(index);
            let (dx, dy) =
                wide_slope(&self.wide[index], &self.line.wide[index].1, self.recipe.octaves[index].slope_gain);
            sum = (sum.0 + dx, sum.1 + dy);
        }
        sum
    }
}
