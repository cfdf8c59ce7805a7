//! The noise down a strip: a vector of columns that walks south, and keeps each octave's lattice rows on the way.
//!
//! An octave is only brought up to date when a stage reads it, so the sea pays for no mountains.

use std::ops::Range;

use super::{
    landform::WideBand,
    lattice::{Kept, slots},
    noise::{Along, noise},
    rows::{NARROW, Rows, WIDE},
    vector::Vector,
    width::Width,
};
use crate::{
    math::{
        fixed::{Sloped, scale},
        lane::{Arithmetic, Lane, outlined},
    },
    terrain::{
        config::{Field, TerrainConfig},
        landform::wide_rows,
        lattice::locate,
        site::Site,
    },
};

/// The rows of the grid that a single site makes lattice rows for.
const AHEAD: usize = 8;

pub(crate) struct Strip<'a, W: Width> {
    config: &'a TerrainConfig,
    rows: &'a Rows<'a>,
    pub x: Vector<W>,
    wide: [Kept<WideBand<W>>; WIDE],
    narrow: [Kept<Vector<W>>; NARROW],
    /// The x axis of each narrow octave that has been read.
    along: [Option<Along<W>>; NARROW],
}

impl<'a, W: Width> Strip<'a, W> {
    #[inline(always)]
    pub fn new(config: &'a TerrainConfig, rows: &'a Rows<'a>, x: Vector<W>) -> Self {
        let (wide, narrow) = (std::array::repeat(Kept::new()), std::array::repeat(Kept::new()));
        Self { config, rows, x, wide, narrow, along: [None; NARROW] }
    }

    /// Starts again on other columns.
    #[inline(always)]
    pub fn move_to(&mut self, x: Vector<W>) {
        self.x = x;
        self.wide.iter_mut().for_each(Kept::forget);
        self.narrow.iter_mut().for_each(Kept::forget);
        self.along.iter_mut().for_each(|along| *along = None);
    }

    /// Makes a wide octave's bands for some rows of the grid.
    #[inline(always)]
    fn reach_wide(&mut self, index: usize, rows: Range<usize>) {
        let axis = self.rows.wide(self.x.width(), index);
        let wanted = slots(&axis.steps[rows], 1);
        if self.wide[index].has(&wanted) {
            return;
        }
        outlined!(self.x, {
            let (octave, x) = (&self.config.octaves[index], self.x);
            let (cell, seed) = (locate(x, octave, octave.offset_x), x.splat(octave.seed as i32));
            self.wide[index].reach(
                &axis.lattice_rows,
                wanted,
                #[inline(always)]
                |row| WideBand::new(&wide_rows(cell, x.splat(row), seed)),
            );
        });
    }

    /// Makes a narrow octave's lattice rows for some rows of the grid.
    #[inline(always)]
    fn reach_narrow(&mut self, rank: usize, rows: Range<usize>) {
        let axis = self.rows.narrow(self.x.width(), rank);
        let wanted = slots(&axis.steps[rows], 2);
        if self.narrow[rank].has(&wanted) {
            return;
        }
        outlined!(self.x, {
            let octave = self.config.octaves[WIDE + rank];
            let along = match self.along[rank] {
                Some(along) => along,
                None => *self.along[rank].insert(Along::new(&octave, self.x)),
            };
            self.narrow[rank].reach(
                &axis.lattice_rows,
                wanted,
                #[inline(always)]
                |row| along.row(row, octave.seed),
            );
        });
    }

    /// The site on one of the grid's rows.
    #[inline(always)]
    pub fn at(&mut self, row: usize) -> impl Site<Vector<W>> {
        Crossing { strip: self, row }
    }

    /// A narrow noise at as many rows as `sums` has, from `first` on.
    #[inline(always)]
    pub(super) fn fbm(&mut self, field: Field, first: usize, sums: &mut [Vector<W>]) {
        sums.fill(self.x.splat(0));
        for rank in (field.start - WIDE..field.end - WIDE).rev() {
            self.reach_narrow(rank, first..first + sums.len());
            let kept = self.narrow[rank].made();
            for (sum, (slot, down)) in sums.iter_mut().zip(&self.rows.narrow(self.x.width(), rank).steps[first..]) {
                let rows = &kept[*slot as usize..*slot as usize + 2];
                *sum = (*sum >> 1) + noise(rows[0], rows[1], down);
            }
        }
        for sum in sums {
            *sum = *sum >> 6;
        }
    }

    /// The same for a wide noise.
    #[inline(always)]
    pub(super) fn landform(&mut self, field: Field, first: usize, sums: &mut [Vector<W>]) {
        sums.fill(self.x.splat(0));
        for index in field.rev() {
            self.reach_wide(index, first..first + sums.len());
            let bands = self.wide[index].made();
            for (sum, (slot, down)) in sums.iter_mut().zip(&self.rows.wide(self.x.width(), index).steps[first..]) {
                *sum = (*sum >> 1) + bands[*slot as usize].value(&down.weights);
            }
        }
    }

    /// The same for a wide noise with its slope.
    #[inline(always)]
    pub(super) fn sloped(&mut self, field: Field, first: usize, sums: &mut [Sloped<Vector<W>>]) {
        let zero = self.x.splat(0);
        sums.fill(Sloped { value: zero, dx: zero, dy: zero });
        for index in field.rev() {
            self.reach_wide(index, first..first + sums.len());
            // A wide octave's gain has no low half, and saying so saves a third of its products.
            let (bands, gain) = (self.wide[index].made(), self.config.octaves[index].slope_gain & 0x7ff_f000);
            debug_assert_eq!(gain, self.config.octaves[index].slope_gain);
            for (sum, (slot, down)) in sums.iter_mut().zip(&self.rows.wide(self.x.width(), index).steps[first..]) {
                let band = &bands[*slot as usize];
                let (value, (dx, dy)) = (band.value(&down.weights), band.slope(&down.weights, &down.rates));
                *sum = Sloped {
                    value: (sum.value >> 1) + value,
                    dx: sum.dx + scale(dx, gain),
                    dy: sum.dy + scale(dy, gain),
                };
            }
        }
    }
}

/// A vector of samples: where a strip crosses a row.
struct Crossing<'s, 'a, W: Width> {
    strip: &'s mut Strip<'a, W>,
    row: usize,
}

impl<W: Width> Site<Vector<W>> for Crossing<'_, '_, W> {
    #[inline(always)]
    fn x(&self) -> Vector<W> {
        self.strip.x
    }

    #[inline(always)]
    fn y(&self) -> i32 {
        self.strip.rows.ys[self.row]
    }

    #[inline(always)]
    fn fbm(&mut self, field: Field) -> Vector<W> {
        let (mut sum, strip) = (self.x().splat(0), &mut *self.strip);
        for rank in (field.start - WIDE..field.end - WIDE).rev() {
            let (slot, down) = &strip.rows.narrow(strip.x.width(), rank).steps[self.row];
            let slots = *slot as usize..*slot as usize + 2;
            if !strip.narrow[rank].has(&slots) {
                // The next rows will most likely want it too.
                strip.reach_narrow(rank, self.row..strip.rows.ys.len().min(self.row + AHEAD));
            }
            let rows = &strip.narrow[rank].made()[slots];
            sum = (sum >> 1) + noise(rows[0], rows[1], down);
        }
        sum >> 6
    }
}
