//! `Plane`: the samples that a spline reads, and the filters that make one from another.

use super::{blur::blurred, contour::signed_distances};

/// A filter works on at most this many samples a side.
pub const FILTERED_SIDE: u32 = 1025;
/// The height steps in a unit of [`Filter::Inside`], as a shift.
pub const DISTANCE_SHIFT: u32 = 4;

/// Rows from the north. The first sample and the last of each axis lie on the edges of the images' rectangle.
#[derive(Clone, PartialEq, Eq)]
pub struct Plane {
    pub columns: usize,
    pub rows: usize,
    pub samples: Vec<i32>,
}

/// What a recipe reads of an image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Filter {
    Plain,
    /// Its setting is a radius in height steps.
    Blur,
    /// The distance to where the samples cross its setting, which is negative below that.
    Inside,
}

impl Plane {
    /// What stands for an image that has not been given.
    pub fn blank() -> Self {
        Self { columns: 2, rows: 2, samples: vec![0; 4] }
    }

    /// The same ground in at most [`FILTERED_SIDE`] samples a side. Each is the mean of those that it is nearest to.
    fn reduced(&self) -> Self {
        let [columns, rows] = [self.columns, self.rows].map(|side| side.min(FILTERED_SIDE as usize));
        let nearest = |index: usize, from: usize, to: usize| (2 * index * (to - 1) + from - 1) / (2 * (from - 1));
        let places: Vec<usize> = (0..self.columns).map(|column| nearest(column, self.columns, columns)).collect();
        let mut sums = vec![(0_i64, 0_i64); columns * rows];
        for (row, samples) in self.samples.chunks(self.columns).enumerate() {
            let sums = &mut sums[nearest(row, self.rows, rows) * columns..];
            for (place, sample) in places.iter().zip(samples) {
                sums[*place] = (sums[*place].0 + i64::from(*sample), sums[*place].1 + 1);
            }
        }
        Self { columns, rows, samples: sums.iter().map(|(sum, count)| sum.div_euclid(*count) as i32).collect() }
    }

    /// `span` is the width and the height of the images' rectangle, in height steps.
    pub(super) fn filtered(&self, filter: Filter, setting: i32, span: [i32; 2]) -> Self {
        let plane = self.reduced();
        let cell =
            [(span[0], plane.columns), (span[1], plane.rows)].map(|(span, side)| (span / (side as i32 - 1)).max(1));
        match filter {
            Filter::Plain => plane,
            Filter::Blur => blurred(plane, setting, cell),
            Filter::Inside => signed_distances(&plane, setting, cell),
        }
    }
}

impl std::fmt::Debug for Plane {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Plane({}x{})", self.columns, self.rows)
    }
}
