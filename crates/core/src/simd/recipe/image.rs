//! Reads an image's spline down a block.

use super::block::Column;
use crate::{
    image::plane::Plane,
    math::lane::{Arithmetic, Lane, outlined},
    recipe::formula::spline::{Knot, Section, between},
    simd::{prefetch::prefetch, vector::Vector, width::Width},
};

pub struct Job<'a, W: Width> {
    pub plane: &'a Plane,
    /// The way along each axis.
    pub ways: [Column<'a, W>; 2],
    pub outputs: [Column<'a, W>; 3],
    pub rows: usize,
    pub has_slope: bool,
}

/// Where a vector of places is along the rows.
struct Across<W: Width> {
    knot: Knot<Vector<W>>,
    /// The first column that any of them reads, and how many columns they read.
    first: usize,
    span: usize,
}

impl<W: Width> Job<'_, W> {
    /// The samples around some places in one row.
    #[inline(always)]
    fn line(&self, Across { knot, first, span }: &Across<W>, row: i32) -> [Vector<W>; 4] {
        let samples = &self.plane.samples[row as usize * self.plane.columns + first..];
        // The next block is to the east, and the rows lie too far apart for the processor to guess that.
        prefetch(bytemuck::cast_slice(samples.get(2 * span..2 * span + 1).unwrap_or_default()));
        let mut line = knot.indices;
        for sample in &mut line {
            *sample = (*sample - *first as i32).look_up(samples, *span);
        }
        line
    }

    /// The sections to the north and the south of some places. Few vectors straddle a row of the image, so each row
    /// that any lane is in is worked out for all of them.
    #[inline(always)]
    fn sections(&self, across: &Across<W>, row: i32) -> [Section<Vector<W>>; 2] {
        let last = self.plane.rows as i32 - 1;
        let mut lines = [across.knot.indices; 4];
        for (offset, line) in (-1..).zip(&mut lines) {
            *line = self.line(across, (row + offset).clamp(0, last));
        }
        let [first, north, south, after] = &lines;
        [
            Section::new(&across.knot, [first, north, south], self.has_slope),
            Section::new(&across.knot, [north, south, after], self.has_slope),
        ]
    }

    #[inline(always)]
    fn across(&self, row: usize) -> Across<W> {
        let way = self.ways[0].get(row);
        let knot = Knot::new(way, way.splat(self.plane.columns as i32 - 1));
        let [first, last] = Vector::extremes(knot.indices[0], knot.indices[3]);
        Across { knot, first: first as usize, span: (last - first) as usize + 1 }
    }

    /// `is_on_grid` says that the way across is the same down a column.
    #[inline(always)]
    pub fn run(&self, is_on_grid: bool) {
        outlined!(self.ways[0].get(0), {
            let mut across = self.across(0);
            // The row of the image that the sections are of.
            let (mut known, mut sections) = (-1, self.sections(&across, 0));
            for row in 0..self.rows {
                if !is_on_grid {
                    (across, known) = (self.across(row), -1);
                }
                let way = self.ways[1].get(row);
                let down = Knot::new(way, way.splat(self.plane.rows as i32 - 1));
                let (mut left, mut results) = (down.indices[1], [way; 3]);
                // Each turn serves the lanes in the northernmost row of the image that still has any.
                while let Some(north) = Some(Vector::extremes(left, left)[0]).filter(|north| *north < i32::MAX) {
                    if north != known {
                        (known, sections) = (north, self.sections(&across, north));
                    }
                    let found = between(&down, [&sections[0], &sections[1]], self.has_slope);
                    for (result, found) in results.iter_mut().zip(found) {
                        *result = left.if_below(north + 1, found, *result);
                    }
                    left = left.if_below(north + 1, left.splat(i32::MAX), left);
                }
                for (output, result) in self.outputs.iter().zip(results).take(if self.has_slope { 3 } else { 1 }) {
                    output.set(row, result);
                }
            }
        });
    }
}
