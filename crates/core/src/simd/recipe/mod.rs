//! Runs a recipe's tape over blocks of samples. A block is one vector wide, and each instruction runs down all of it.

mod batch;
mod block;
mod fractal;
mod image;
pub mod point;
mod table;

use fearless_simd::{Level, Simd, dispatch};

use self::block::{Block, ROWS};
use super::{
    ground::{Walk, batches},
    rows::Rows,
    vector::Vector,
    width::{MOST_LANES, Sixteen, Width, takes_two_registers},
};
use crate::{
    math::lane::Arithmetic,
    recipe::program::{bound::Bound, tape::Tape},
    terrain::config::TerrainConfig,
};

/// The positions of a grid, and how its samples lie in memory.
#[derive(Clone, Copy, Debug)]
pub struct Layout<'a> {
    /// They fill whole vectors.
    pub xs: &'a [i32],
    pub ys: &'a [i32],
    /// From a row to the next.
    pub stride: usize,
}

impl<'a> Layout<'a> {
    /// With room after each row, since rows that were a power of two apart would compete for the same few places in the cache.
    pub fn spaced(xs: &'a [i32], ys: &'a [i32]) -> Self {
        Self { xs, ys, stride: xs.len() + MOST_LANES }
    }

    /// The length of a plane. A spare vector lets the last row's neighbours be loaded whole. What it holds reaches no value.
    pub fn size(&self) -> usize {
        self.stride * self.ys.len() + MOST_LANES
    }
}

/// Writes each output of one of a recipe's tapes that come before the water to a plane of its own.
pub fn fill(
    level: Level,
    config: &TerrainConfig,
    (recipe, tape): (&Bound, &Tape),
    layout: Layout<'_>,
    planes: &mut [&mut [i32]],
) {
    let mut island: [Vec<i32>; 3] = Default::default();
    if recipe.program.has_island() {
        island.fill(vec![0; layout.stride * layout.ys.len()]);
        dispatch!(level, simd => raise_island(simd, config, layout, &mut island));
    }
    run(level, tape, layout, &island.each_ref().map(|plane| &plane[..]), planes);
}

/// The same for any tape. `given` has a plane for each word that it is given after x and y, or an empty one if it reads none.
pub fn run(level: Level, tape: &Tape, layout: Layout<'_>, given: &[&[i32]], planes: &mut [&mut [i32]]) {
    dispatch!(level, simd => play(simd, tape, layout, given, planes));
}

#[inline(always)]
fn raise_island<S: Simd>(simd: S, config: &TerrainConfig, layout: Layout<'_>, planes: &mut [Vec<i32>; 3]) {
    if const { takes_two_registers::<S>() } {
        walk_island(Sixteen(simd), config, layout, planes);
    } else {
        walk_island(simd, config, layout, planes);
    }
}

/// Writes the height and the slope of the presets' generator.
#[inline(always)]
fn walk_island<W: Width>(
    width: W,
    config: &TerrainConfig,
    Layout { xs, ys, stride }: Layout<'_>,
    planes: &mut [Vec<i32>; 3],
) {
    let rows = Rows::new(config, ys.iter().copied());
    let mut walk = Walk::new(width, config, &rows);
    for column in (0..xs.len()).step_by(Vector::<W>::LANES) {
        walk.move_to(Vector::load(width, &xs[column..]));
        for batch in batches(ys.len()) {
            walk.find_grounds(batch.clone());
            for (row, ground) in batch.zip(&walk.grounds) {
                for (plane, value) in planes.iter_mut().zip([ground.height, ground.dx, ground.dy]) {
                    value.store(&mut plane[row * stride + column..]);
                }
            }
        }
    }
}

#[inline(always)]
fn play<S: Simd>(simd: S, tape: &Tape, layout: Layout<'_>, given: &[&[i32]], planes: &mut [&mut [i32]]) {
    if const { takes_two_registers::<S>() } {
        play_blocks(Sixteen(simd), tape, layout, given, planes);
    } else {
        play_blocks(simd, tape, layout, given, planes);
    }
}

#[inline(always)]
fn play_blocks<W: Width>(
    width: W,
    tape: &Tape,
    Layout { xs, ys, stride }: Layout<'_>,
    given: &[&[i32]],
    planes: &mut [&mut [i32]],
) {
    let (mut block, mut is_skipped) = (Block::new(width, tape), vec![false; tape.branches]);
    let (&[x, y], registers) = tape.given.split_first_chunk().expect("every tape is given a position");
    // Bands of equal height leave no sliver that costs a block's set-up.
    let height = ys.len().div_ceil(ys.len().div_ceil(ROWS).max(1)).max(1);
    for (top, band) in (0..).step_by(height).zip(ys.chunks(height)) {
        block.start_band(band.len());
        for (row, position) in band.iter().enumerate() {
            block.column(y).set(row, Vector::zero(width).splat(*position));
        }
        for column in (0..xs.len()).step_by(Vector::<W>::LANES) {
            let first = top * stride + column;
            block.column(x).set(0, Vector::load(width, &xs[column..]));
            for (register, plane) in registers.iter().zip(given).filter(|(_, plane)| !plane.is_empty()) {
                for row in 0..band.len() {
                    block.column(*register).set(row, Vector::load(width, &plane[first + row * stride..]));
                }
            }
            tape.play(&mut block, &mut is_skipped);
            for (register, plane) in tape.outputs.iter().zip(&mut *planes) {
                let (results, plane) = (block.column(*register), &mut plane[first..]);
                for row in 0..band.len() {
                    results.get(row).store(&mut plane[row * stride..]);
                }
            }
        }
    }
}
