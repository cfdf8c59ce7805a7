//! Finds the pass over which each basin spills: the minimum spanning tree of the basins.

use fearless_simd::Simd;

use super::sweep::{Run, sweep_run};
use crate::{
    math::lane::Lane,
    water::drainage::{
        routes::Relief,
        sets::Sets,
        shape::opposite,
        stencil::{Cells, Stencil},
    },
};

/// The basin of the outlets, and of the cells that run down to them.
pub(super) const DRAINED: i32 = 0;
/// The pairs of basins that are remembered at one time, as a power of two.
const RECENT_BITS: u32 = 14;

/// Where a basin overflows.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spillway {
    pub basin: usize,
    /// The basin's own cell of the pass, and the direction across it.
    pub cell: usize,
    pub direction: u8,
    /// The height of the pass.
    pub height: i32,
}

/// Two neighbours in different basins: from the top, their greater height, the first one's number
/// and the direction to the second. Passes are ordered as these numbers are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Pass(i64);

impl Pass {
    #[inline(always)]
    fn new(height: i32, cell: usize, direction: u8, neighbour: usize) -> Self {
        let (first, direction) = if direction < 4 { (cell, direction) } else { (neighbour, opposite(direction)) };
        Self(i64::from(height) << 32 | (first as i64) << 2 | i64::from(direction))
    }

    fn height(self) -> i32 {
        (self.0 >> 32) as i32
    }

    fn first(self) -> (usize, u8) {
        (self.0 as u32 as usize >> 2, self.0 as u8 & 3)
    }
}

/// A bit for each direction in which the neighbour's basin has a lower number. So each pass is seen once.
struct Divides<'a>(&'a [i32]);

impl Stencil for Divides<'_> {
    #[inline(always)]
    fn apply<L: Lane>(&self, cells: &Cells<L>) -> L {
        let basin = cells.own(self.0);
        let mut bits = basin.splat(0);
        for (direction, neighbour) in cells.around(self.0).into_iter().enumerate() {
            bits = bits | (((neighbour - basin) >> 31) & (1 << direction));
        }
        bits
    }
}

/// The lowest pass between each two basins that touch, and perhaps some higher ones.
#[inline(always)]
fn low_passes<S: Simd>(simd: S, relief: &Relief<'_>, runs: &[Run], basins: &[i32]) -> Vec<Pass> {
    let (Relief { shape, heights, .. }, offsets) = (*relief, relief.shape.offsets());
    // A pair that is pushed out of this table leaves its pass behind, and may come back with a lower one.
    let mut recent = vec![(0_u64, Pass(0)); 1 << RECENT_BITS];
    let (mut passes, mut line, mut found) = (Vec::new(), vec![0; shape.width], vec![0; shape.width]);
    for run in runs {
        sweep_run(simd, shape, &Divides(basins), run, &mut line);
        let mut count = 0;
        for column in run.columns.clone() {
            found[count] = column;
            count += usize::from(line[column] != 0);
        }
        for &column in &found[..count] {
            let (cell, mut bits) = (run.row * shape.width + column, line[column]);
            while bits != 0 {
                let direction = bits.trailing_zeros() as u8;
                bits &= bits - 1;
                let neighbour = offsets.step(cell, direction);
                let pass = Pass::new(heights[cell].max(heights[neighbour]), cell, direction, neighbour);
                let pair = (basins[cell] as u64) << 32 | basins[neighbour] as u64;
                let slot = &mut recent[(pair.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - RECENT_BITS)) as usize];
                if slot.0 == pair {
                    slot.1 = slot.1.min(pass);
                } else {
                    passes.extend((slot.0 != 0).then_some(slot.1));
                    *slot = (pair, pass);
                }
            }
        }
    }
    passes.extend(recent.iter().filter(|slot| slot.0 != 0).map(|slot| slot.1));
    passes
}

/// The spillway of every basin but [`DRAINED`], each after that of the basin which it spills into.
#[inline(always)]
pub(super) fn spillways<S: Simd>(
    simd: S,
    relief: &Relief<'_>,
    runs: &[Run],
    basins: &[i32],
    count: usize,
) -> Vec<Spillway> {
    spanning_tree(relief, low_passes(simd, relief, runs, basins), basins, count)
}

fn spanning_tree(relief: &Relief<'_>, mut passes: Vec<Pass>, basins: &[i32], count: usize) -> Vec<Spillway> {
    let offsets = relief.shape.offsets();
    passes.sort_unstable();
    // Each basin keeps how many of the tree's passes it has, and their exclusive or. When only one
    // is left, that is the one itself.
    let (mut sets, mut held) = (Sets::new(count), vec![(0_u32, 0_i64); count]);
    for pass in passes {
        let (cell, direction) = pass.first();
        let ends = [basins[cell], basins[offsets.step(cell, direction)]];
        if sets.join(ends[0] as u32, ends[1] as u32) {
            for basin in ends {
                let (passes, sum) = &mut held[basin as usize];
                (*passes, *sum) = (*passes + 1, *sum ^ pass.0);
            }
        }
    }
    // A leaf spills over its only pass. Taking leaves away one by one leaves `DRAINED`.
    let mut spillways = Vec::with_capacity(count);
    for first in 0..count {
        let mut basin = first;
        while basin != DRAINED as usize && held[basin].0 == 1 {
            let pass = Pass(std::mem::take(&mut held[basin]).1);
            let (mut cell, mut direction) = pass.first();
            if basins[cell] as usize != basin {
                (cell, direction) = (offsets.step(cell, direction), opposite(direction));
            }
            spillways.push(Spillway { basin, cell, direction, height: pass.height() });
            basin = basins[offsets.step(cell, direction)] as usize;
            held[basin] = (held[basin].0 - 1, held[basin].1 ^ pass.0);
        }
    }
    spillways.reverse();
    spillways
}
