//! Applies a world's edits to a whole grid of heights.

use fearless_simd::Simd;

use super::{
    vector::{Vector, padded},
    width::{MOST_LANES, Sixteen, Width, takes_two_registers},
};
use crate::edit::{shaping::Shaping, table::EditTable};

/// The pieces are narrowed down to those of a band of this many rows, and then to those of each strip of it.
const BAND: usize = 16;

/// Reshapes the heights at some columns and rows, given in position steps, row after row.
#[inline(always)]
pub(super) fn apply_edits<S: Simd>(simd: S, table: &EditTable, lines: [&[i32]; 2], heights: &mut [i32]) {
    if const { takes_two_registers::<S>() } {
        apply_in_strips(Sixteen(simd), table, lines, heights);
    } else {
        apply_in_strips(simd, table, lines, heights);
    }
}

#[inline(always)]
fn apply_in_strips<W: Width>(width: W, table: &EditTable, [columns, rows]: [&[i32]; 2], heights: &mut [i32]) {
    let (lanes, pieces) = (Vector::<W>::LANES, table.pieces());
    let (xs, mut in_strip) = (padded(columns.iter().copied(), lanes), Vec::new());
    for (ys, band) in rows.chunks(BAND).zip(heights.chunks_mut(BAND * columns.len())) {
        let in_band = table.list_within([[xs[0], ys[0]], [xs[xs.len() - 1], ys[ys.len() - 1]]]);
        for (column, strip) in (0..).step_by(lanes).zip(xs.chunks(lanes)) {
            in_strip.clear();
            in_strip
                .extend(in_band.iter().filter(|index| pieces[**index as usize].spans(0, strip[0], strip[lanes - 1])));
            if in_strip.is_empty() {
                continue;
            }
            let (x, count) = (Vector::load(width, strip), lanes.min(columns.len() - column));
            for (&y, row) in ys.iter().zip(band.chunks_exact_mut(columns.len())) {
                let (own, mut whole) = (&mut row[column..][..count], [0; MOST_LANES]);
                whole[..count].copy_from_slice(own);
                if let Some(shaping) = Shaping::of(table, &in_strip, x, y, Vector::load(width, &whole), false) {
                    shaping.height.store(&mut whole);
                    own.copy_from_slice(&whole[..count]);
                }
            }
        }
    }
}
