//! How the rows of a grid share the rows of an octave's lattice.
//!
//! The lattice rows that a grid needs are listed beforehand. They are then made in one loop and read
//! in another, and neither loop has a branch for the processor to mispredict.

use std::ops::Range;

/// One octave's y axis at each row of a grid.
#[derive(Clone, Debug)]
pub(super) struct Axis<D> {
    /// The lattice rows that are needed, from north to south.
    pub lattice_rows: Vec<i32>,
    /// For each row of the grid: where its north lattice row is in that list, and its weights.
    pub steps: Vec<(u32, D)>,
}

impl<D> Axis<D> {
    pub fn with_capacity(rows: usize) -> Self {
        Self { lattice_rows: Vec::new(), steps: Vec::with_capacity(rows) }
    }

    /// Adds a row of the grid, which reads `SPAN` lattice rows from `north` on.
    #[inline(always)]
    pub fn push<const SPAN: i32>(&mut self, north: i32, weights: D) {
        let next = self.lattice_rows.last().map_or(north, |last| north.max(last + 1));
        for row in next..north + SPAN {
            self.lattice_rows.push(row);
        }
        self.steps.push((self.lattice_rows.len() as u32 - SPAN as u32, weights));
    }
}

/// What a strip has made of each lattice row of an [`Axis`].
#[derive(Clone, Debug)]
pub(super) struct Kept<T> {
    made: Vec<T>,
    /// The part of `made` that belongs to the present strip.
    ready: Range<usize>,
}

impl<T: Copy> Kept<T> {
    pub fn new() -> Self {
        Self { made: Vec::new(), ready: 0..0 }
    }

    pub fn forget(&mut self) {
        self.ready = 0..0;
    }

    #[inline(always)]
    pub fn has(&self, wanted: &Range<usize>) -> bool {
        self.ready.start <= wanted.start && wanted.end <= self.ready.end
    }

    /// An entry for each lattice row. Only those that it [has](Kept::has) mean anything.
    #[inline(always)]
    pub fn made(&self) -> &[T] {
        &self.made
    }

    /// Makes what is missing from the part that is `wanted`, and returns the whole list.
    #[inline(always)]
    pub fn reach(&mut self, lattice_rows: &[i32], wanted: Range<usize>, make: impl Fn(i32) -> T) -> &[T] {
        if !(self.ready.start..=self.ready.end).contains(&wanted.start) {
            self.ready = wanted.start..wanted.start;
        }
        for slot in self.ready.end..wanted.end {
            let made = make(lattice_rows[slot]);
            if self.made.is_empty() {
                self.made = vec![made; lattice_rows.len()];
            }
            self.made[slot] = made;
        }
        self.ready.end = self.ready.end.max(wanted.end);
        &self.made
    }
}

/// The part of an axis's lattice rows that some of its steps read, when each reads `span` of them.
#[inline(always)]
pub(super) fn slots<D>(steps: &[(u32, D)], span: usize) -> Range<usize> {
    steps[0].0 as usize..steps[steps.len() - 1].0 as usize + span
}
