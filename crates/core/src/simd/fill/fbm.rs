//! Fills a block of the `fbm` layer: one panel of columns after another, and each panel row by row.

use fearless_simd::Simd;

use super::block::{Block, PANEL};
use crate::{
    math::lane::{Arithmetic, Lane},
    simd::{
        noise::{Along, Down, down, gradients, noise},
        vector::{Vector, padded},
        width::MOST_LANES,
    },
    terrain::{
        config::{FBM, TerrainConfig},
        lattice::Octave,
    },
};

const OCTAVES: usize = FBM.end - FBM.start;
/// Vectors that are summed together, so that each y weight is loaded once for all of them.
const GROUP: usize = 8;

/// The two kept lattice rows of every octave, for a group of vectors. The even row comes first and
/// the odd one second, whichever is the northern, so that a new row moves nothing.
type Kept<S> = [[[Vector<S>; GROUP]; 2]; OCTAVES];

/// A lattice row to make before a row of the block.
struct NewRow {
    before: usize,
    rank: usize,
    lattice_row: i32,
}

/// What every panel of a block does on its way south.
struct Schedule {
    /// For each row of the block, the y weights of each octave's even lattice row and its odd one.
    weights: Vec<[Down; OCTAVES]>,
    /// In the order in which they are needed.
    new_rows: Vec<NewRow>,
}

impl Schedule {
    #[inline(always)]
    fn new<S: Simd>(simd: S, octaves: &[Octave], ys: &[i32]) -> Self {
        let lanes = Vector::<S>::LANES;
        let (mut weights, mut new_rows) = (vec![[Down::default(); OCTAVES]; ys.len()], Vec::new());
        let mut norths = vec![[0; OCTAVES]; ys.len()];
        for (first, ys) in (0..).step_by(lanes).zip(ys.chunks_exact(lanes)) {
            for (rank, octave) in octaves.iter().enumerate() {
                let (north, [near, far]) = down(octave, Vector::load(simd, ys));
                let (even, odd) = ((north & 1).if_below(1, near, far), (north & 1).if_below(1, far, near));
                for (lane, (weights, norths)) in
                    weights[first..first + lanes].iter_mut().zip(&mut norths[first..]).enumerate()
                {
                    (weights[rank], norths[rank]) = ([even.lane(lane), odd.lane(lane)], north.lane(lane));
                }
            }
        }
        let mut next = [i32::MIN; OCTAVES];
        for (before, norths) in
            norths.iter().enumerate().filter(|(row, _)| *row == 0 || norths[*row] != norths[*row - 1])
        {
            for (rank, (north, next)) in norths.iter().zip(&mut next).enumerate() {
                new_rows.extend((*north.max(next)..north + 2).map(|lattice_row| NewRow { before, rank, lattice_row }));
                *next = north + 2;
            }
        }
        Self { weights, new_rows }
    }
}

/// One octave's x axis across a panel.
struct Across<S: Simd> {
    seed: u32,
    along: Vec<Along<S>>,
    /// For each vector: how far its first cell is from the panel's, and which of the four cells from
    /// there each lane takes. Empty if the samples are too far apart to share lattice points.
    picks: Vec<(u8, Vector<S>)>,
}

/// The x and y gradients of a panel's cells on one lattice row, with room for whole vectors and picks.
type Gradients = [[i32; PANEL + 4 + MOST_LANES]; 2];

impl<S: Simd> Across<S> {
    #[inline(always)]
    fn move_to(&mut self, simd: S, octave: &Octave, xs: &[i32]) {
        self.along.clear();
        for xs in xs.chunks_exact(Vector::<S>::LANES) {
            self.along.push(Along::new(octave, Vector::load(simd, xs)));
        }
        self.picks.clear();
        let first = self.along[0].column.ends().0;
        for along in &self.along {
            let (start, end) = along.column.ends();
            let Some(offset) = u8::try_from(start - first).ok().filter(|_| end - start < 4) else {
                return self.picks.clear();
            };
            self.picks.push((offset, (along.column - start).pattern()));
        }
    }

    #[inline(always)]
    fn make_row(&self, simd: S, new: &NewRow, [xs, ys]: &mut Gradients, kept: &mut [Kept<S>]) {
        let groups = kept.iter_mut().zip(self.along.as_chunks::<GROUP>().0);
        let Some((last, _)) = self.picks.last() else {
            for (kept, along) in groups {
                for (made, along) in kept[new.rank][new.lattice_row as usize % 2].iter_mut().zip(along) {
                    *made = along.row(new.lattice_row, self.seed);
                }
            }
            return;
        };
        let columns = Vector::counting(simd) + self.along[0].column.ends().0;
        for at in (0..usize::from(*last) + 4).step_by(Vector::<S>::LANES) {
            let (x, y) = gradients(columns + at as i32, new.lattice_row, self.seed);
            x.store(&mut xs[at..]);
            y.store(&mut ys[at..]);
        }
        for ((kept, along), picks) in groups.zip(self.picks.as_chunks::<GROUP>().0) {
            for ((made, along), (offset, pattern)) in
                kept[new.rank][new.lattice_row as usize % 2].iter_mut().zip(along).zip(picks)
            {
                let offset = usize::from(*offset);
                *made = along.weigh(pattern.pick(&xs[offset..]), pattern.pick(&ys[offset..]));
            }
        }
    }
}

/// The reference's `fbm_u16(sum >> 6)`, with one shift for its two.
#[inline(always)]
fn to_u16<L: Lane>(sum: L) -> L {
    sum.wrap_add((1 << 31) + (1 << 15)).shr_unsigned(16)
}

/// Adds up the octaves along one row of a panel.
#[inline(always)]
fn sum_row<S: Simd>(kept: &[Kept<S>], weights: &[Down; OCTAVES], out: &mut [u16]) {
    let lanes = Vector::<S>::LANES;
    for (kept, out) in kept.iter().zip(out.chunks_exact_mut(GROUP * lanes)) {
        let mut sums = kept[0][0];
        let [even, odd] = &kept[OCTAVES - 1];
        for (index, sum) in sums.iter_mut().enumerate() {
            *sum = noise(even[index], odd[index], &weights[OCTAVES - 1]);
        }
        for rank in (0..OCTAVES - 1).rev() {
            let [even, odd] = &kept[rank];
            for (index, sum) in sums.iter_mut().enumerate() {
                *sum = (*sum >> 1) + noise(even[index], odd[index], &weights[rank]);
            }
        }
        for (sums, out) in sums.chunks_exact(2).zip(out.chunks_exact_mut(2 * lanes)) {
            to_u16(sums[0]).store_u16(to_u16(sums[1]), out);
        }
    }
}

#[inline(always)]
pub(super) fn fill<S: Simd>(simd: S, config: &TerrainConfig, block: &mut Block<'_>) {
    let (octaves, lanes) = (&config.octaves[FBM], Vector::<S>::LANES);
    let schedule = Schedule::new(simd, octaves, &padded(block.grid.rows.positions(), lanes));
    let mut across: Vec<Across<S>> =
        octaves.iter().map(|octave| Across { seed: octave.seed, along: Vec::new(), picks: Vec::new() }).collect();
    let mut kept: Vec<Kept<S>> = vec![[[[Vector::zero(simd); GROUP]; 2]; OCTAVES]; PANEL / (GROUP * lanes)];
    let (mut gradients, mut line): (Gradients, _) = ([[0; _]; 2], [0; PANEL]);

    let xs = padded(block.grid.columns.positions(), GROUP * lanes);
    for (left, xs) in (0..).step_by(PANEL).zip(xs.chunks(PANEL)) {
        for (across, octave) in across.iter_mut().zip(octaves) {
            across.move_to(simd, octave, xs);
        }
        let bytes = 2 * left..2 * (left + xs.len()).min(block.grid.width() as usize);
        let mut new_rows = schedule.new_rows.iter().peekable();
        for row in 0..block.rows.len() {
            block.prefetch_below(row, bytes.clone());
            while let Some(new) = new_rows.next_if(|new| new.before == row) {
                across[new.rank].make_row(simd, new, &mut gradients, &mut kept);
            }
            // A row that fills whole groups is written in place.
            let out: &mut [u16] = bytemuck::cast_slice_mut(&mut block.rows[row][bytes.clone()]);
            let in_place = out.len() == xs.len();
            sum_row(&kept, &schedule.weights[row], if in_place { out } else { &mut line[..xs.len()] });
            if !in_place {
                out.copy_from_slice(&line[..out.len()]);
            }
        }
    }
}
