//! Fills a block of the `fbm` layer, row by row.

use fearless_simd::Simd;

use super::block::Block;
use crate::{
    generator::{
        lattice::Octave,
        noise::fbm_u16,
        recipe::{FBM, Recipe},
    },
    simd::{
        noise::{Along, Down, NO_ROW, gradients, noise},
        vector::{Vector, padded},
    },
};

const OCTAVES: usize = FBM.end - FBM.start;
/// Vectors that are summed together, so that each y weight is loaded once for all of them.
const GROUP: usize = 4;

/// The two kept lattice rows of every octave, for a group of vectors.
type Kept<S> = [[[Vector<S>; 2]; GROUP]; OCTAVES];

/// One octave across the block.
struct Lattice<'a, S: Simd> {
    octave: &'a Octave,
    along: Vec<Along<S>>,
    /// For each vector: where its cells start in `gradients`, and which of the next four each lane
    /// takes. Empty if the samples are too far apart to share lattice points.
    picks: Vec<(usize, Vector<S>)>,
    /// The block's lattice columns, and the x and y gradients of the row in hand.
    columns: Vec<i32>,
    gradients: [Vec<i32>; 2],
    /// The north row that is kept.
    row: i32,
}

impl<'a, S: Simd> Lattice<'a, S> {
    #[inline(always)]
    fn new(simd: S, octave: &'a Octave, xs: &[i32]) -> Self {
        let lanes = Vector::<S>::LANES;
        let (mut along, mut picks) = (Vec::with_capacity(xs.len() / lanes), Vec::with_capacity(xs.len() / lanes));
        for xs in xs.chunks_exact(lanes) {
            along.push(Along::new(octave, Vector::load(simd, xs)));
        }
        let (first, last) = (along[0].column.ends().0, along[along.len() - 1].column.ends().1);
        let mut columns = Vec::new();
        if last - first < xs.len() as i32 && along.iter().all(|along| along.column.ends().1 - along.column.ends().0 < 4)
        {
            for along in &along {
                let start = along.column.ends().0;
                picks.push(((start - first) as usize, (along.column - start).pattern()));
            }
            columns = padded(first..last + 4, lanes);
        }
        Self { octave, along, picks, gradients: [columns.clone(), columns.clone()], columns, row: NO_ROW }
    }

    /// Moves the kept south row to the north, and puts lattice row `row` in its place.
    #[inline(always)]
    fn push_row(&mut self, simd: S, row: i32, kept: &mut [Kept<S>], rank: usize) {
        let (seed, [xs, ys]) = (self.octave.seed, &mut self.gradients);
        for at in (0..self.columns.len()).step_by(Vector::<S>::LANES) {
            let (x, y) = gradients(Vector::load(simd, &self.columns[at..]), row, seed);
            x.store(&mut xs[at..]);
            y.store(&mut ys[at..]);
        }
        let groups = kept.iter_mut().zip(self.along.as_chunks::<GROUP>().0);
        if self.picks.is_empty() {
            for (kept, along) in groups {
                for (rows, along) in kept[rank].iter_mut().zip(along) {
                    *rows = [rows[1], along.row(row, seed)];
                }
            }
            return;
        }
        for ((kept, along), picks) in groups.zip(self.picks.as_chunks::<GROUP>().0) {
            for ((rows, along), (start, pattern)) in kept[rank].iter_mut().zip(along).zip(picks) {
                *rows = [rows[1], along.weigh(pattern.pick(&xs[*start..]), pattern.pick(&ys[*start..]))];
            }
        }
    }
}

#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, recipe: &Recipe, block: &mut Block<'_>) {
    let (zero, lanes) = (Vector::zero(simd), Vector::<S>::LANES);
    let xs = padded(block.grid.columns.positions(), GROUP * lanes);
    let ys = padded(block.grid.rows.positions(), lanes);
    let mut lattices = Vec::with_capacity(OCTAVES);
    for octave in &recipe.octaves[FBM] {
        lattices.push(Lattice::new(simd, octave, &xs));
    }
    let mut kept: Vec<Kept<S>> = vec![[[[zero; 2]; GROUP]; OCTAVES]; xs.len() / (GROUP * lanes)];
    let mut line = vec![0_u16; xs.len()];

    for (ys, outs) in ys.chunks_exact(lanes).zip(block.rows.chunks_mut(lanes)) {
        // The y axes of a vector of rows are worked out together.
        let mut downs = [Down { row: zero, near: zero, far: zero }; OCTAVES];
        for (down, lattice) in downs.iter_mut().zip(&lattices) {
            *down = Down::new(lattice.octave, Vector::load(simd, ys));
        }
        for (lane, out) in outs.iter_mut().enumerate() {
            for (rank, lattice) in lattices.iter_mut().enumerate() {
                let row = downs[rank].row.lane(lane);
                if row != lattice.row {
                    // The old south row serves as the north one if the step is a single cell.
                    for new in row + i32::from(row - 1 == lattice.row)..row + 2 {
                        lattice.push_row(simd, new, &mut kept, rank);
                    }
                    lattice.row = row;
                }
            }
            // A row that fills whole groups is written in place.
            let in_place = out.len() == 2 * line.len();
            let target = if in_place { bytemuck::cast_slice_mut(out) } else { &mut line[..] };
            for (kept, target) in kept.iter().zip(target.chunks_exact_mut(GROUP * lanes)) {
                let mut sums = [zero; GROUP];
                for rank in (0..OCTAVES).rev() {
                    let (near, far) = (downs[rank].near.lane(lane), downs[rank].far.lane(lane));
                    for (sum, rows) in sums.iter_mut().zip(&kept[rank]) {
                        *sum = (*sum >> 1) + noise(rows, near, far);
                    }
                }
                for (sums, target) in sums.chunks_exact(2).zip(target.chunks_exact_mut(2 * lanes)) {
                    fbm_u16(sums[0] >> 6).store_u16(fbm_u16(sums[1] >> 6), target);
                }
            }
            if !in_place {
                out.copy_from_slice(&bytemuck::cast_slice(&line)[..out.len()]);
            }
        }
    }
}
