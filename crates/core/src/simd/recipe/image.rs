//! Reads an image's spline down a block.
//!
//! The lanes of a vector seldom lie in more than one or two rows of the image, so each row that any is in is worked out for
//! all of them. Unless the places are warped, a row is gathered and interpolated once, and serves every sample near it.

use super::block::Column;
use crate::{
    image::plane::Plane,
    math::lane::{Arithmetic, Lane, outlined},
    recipe::formula::spline::{Knot, Section, between},
    simd::{
        prefetch::prefetch,
        vector::Vector,
        width::{MOST_LANES, Width},
    },
};

pub struct Job<'a, W: Width> {
    pub plane: &'a Plane,
    /// The way along each axis.
    pub ways: [Column<'a, W>; 2],
    pub outputs: [Column<'a, W>; 3],
    pub rows: usize,
    pub has_slope: bool,
}

/// What is known of the image in the columns of one vector of places.
struct Strip<'a, W: Width> {
    plane: &'a Plane,
    knot: Knot<Vector<W>>,
    /// The first column that any of them reads, and how many columns they read.
    first: usize,
    span: usize,
    /// The samples around them in some rows, and the sections of others. Each is after its row, and at that row's remainder.
    lines: [(i32, [Vector<W>; 4]); 4],
    sections: [(i32, Section<Vector<W>>); 2],
}

impl<'a, W: Width> Strip<'a, W> {
    #[inline(always)]
    fn new(plane: &'a Plane, way: Vector<W>) -> Self {
        let knot = Knot::new(way, way.splat(plane.columns as i32 - 1));
        let [first, last] = Vector::extremes(knot.indices[0], knot.indices[3]).map(|column| column as usize);
        Self {
            plane,
            knot,
            first,
            span: last + 1 - first,
            lines: [(-1, [way; 4]); 4],
            sections: [(-1, Section::filler(way)); 2],
        }
    }

    /// Sees to it that `lines` has a row.
    #[inline(always)]
    fn gather(&mut self, row: i32) {
        let Self { plane, knot, first, span, .. } = *self;
        let (known, line) = &mut self.lines[row as usize % 4];
        if std::mem::replace(known, row) == row {
            return;
        }
        let samples = &plane.samples[row as usize * plane.columns + first..];
        let is_spread = span > 2 * Vector::<W::Simd>::LANES;
        // The next block is to the east, and the rows lie too far apart for the processor to guess that.
        prefetch(bytemuck::cast_slice(samples.get(span..span + span.min(MOST_LANES * MOST_LANES)).unwrap_or_default()));
        if is_spread && first > 0 && first + span < plane.columns {
            // Away from the edges, each lane's four samples follow each other.
            let (mut fours, starts) = ([[0; 4]; MOST_LANES], knot.indices[0] - first as i32);
            for (four, start) in fours.iter_mut().zip(starts.samples()) {
                four.copy_from_slice(&samples[*start as usize..][..4]);
            }
            for (index, found) in line.iter_mut().enumerate() {
                *found = Vector::from_fn(
                    starts.width(),
                    #[inline(always)]
                    |lane| fours[lane][index],
                );
            }
        } else {
            for (found, column) in line.iter_mut().zip(knot.indices) {
                *found = (column - first as i32).look_up(samples, span);
            }
        }
    }

    /// The spline at some places to the south of a row. If they lie on it and need no slope, no other row is read.
    #[inline(always)]
    fn read(&mut self, down: &Knot<Vector<W>>, north: i32, has_slope: bool) -> [Vector<W>; 3] {
        let (last, is_on_row) = (self.plane.rows as i32 - 1, !has_slope && down.offset().is_zero());
        let (south, reach) = ((north + 1).min(last), i32::from(!is_on_row));
        for row in (north - reach).max(0)..(north + 2 * reach).min(last) + 1 {
            self.gather(row);
        }
        let line = |row: i32| &self.lines[row.max(0).min(last) as usize % 4].1;
        if is_on_row {
            return [self.knot.along(line(north)); 3];
        }
        for row in north..south + 1 {
            if self.sections[row as usize % 2].0 != row {
                let lines = [line(row - 1), line(row), line(row + 1)];
                self.sections[row as usize % 2] = (row, Section::new(&self.knot, lines, has_slope));
            }
        }
        between(down, [&self.sections[north as usize % 2].1, &self.sections[south as usize % 2].1], has_slope)
    }
}

impl<W: Width> Job<'_, W> {
    /// `is_on_grid` says that the way across is the same down a column.
    #[inline(always)]
    pub fn run(&self, is_on_grid: bool) {
        outlined!(self.ways[0].get(0), {
            let run = if is_on_grid { self.rows } else { 1 };
            for top in (0..self.rows).step_by(run) {
                let mut strip = Strip::new(self.plane, self.ways[0].get(top));
                for row in top..top + run {
                    let way = self.ways[1].get(row);
                    let down = Knot::new(way, way.splat(self.plane.rows as i32 - 1));
                    let (mut left, mut results) = (down.indices[1], [way; 3]);
                    let [mut north, southmost] = Vector::extremes(left, left);
                    // Each turn serves the lanes in the northernmost row that still has any.
                    loop {
                        for (result, found) in results.iter_mut().zip(strip.read(&down, north, self.has_slope)) {
                            *result = left.if_below(north + 1, found, *result);
                        }
                        if north == southmost {
                            break;
                        }
                        left = left.if_below(north + 1, left.splat(i32::MAX), left);
                        north = Vector::extremes(left, left)[0];
                    }
                    for (output, result) in self.outputs.iter().zip(results).take(if self.has_slope { 3 } else { 1 }) {
                        output.set(row, result);
                    }
                }
            }
        });
    }
}
