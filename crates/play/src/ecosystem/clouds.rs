//! A seed's pattern of clouds, which repeats each way and which the wind carries across the grid.

use isoterra_core::hash2;

use super::layout::STRIDE;

/// The cells after which the pattern repeats.
pub(super) const PERIOD: usize = 256;
/// A row of the table goes on past the period, so that a whole row of the grid can be read from any start.
pub const CLOUD_STRIDE: usize = PERIOD + STRIDE;
/// Each octave's cell as a power of two, and its weight in 16ths.
const OCTAVES: [(u32, i32); 4] = [(6, 10), (5, 6), (4, 3), (3, 2)];

/// Value noise from −128 to 127, on a lattice of 2^`shift` cells.
fn octave(column: usize, row: usize, shift: u32, seed: u32) -> i32 {
    let wrapped = |count: usize| (count % (PERIOD >> shift)) as i32;
    let corner = |east, south| {
        (hash2(wrapped((column >> shift) + east), wrapped((row >> shift) + south), seed ^ shift) >> 24) as i32 - 128
    };
    let [across, down] = [column, row].map(|count| ((count << 8 >> shift) & 255) as i32);
    blend(blend(corner(0, 0), corner(1, 0), across), blend(corner(0, 1), corner(1, 1), across), down)
}

/// From one value to another, level at both ends, as `share` goes from 0 to 256.
pub(super) fn blend(from: i32, to: i32, share: i32) -> i32 {
    from + (((to - from) * ((share * share * (768 - 2 * share)) >> 16)) >> 8)
}

/// The thickness of cloud from 0 to 255, in [`PERIOD`] rows of [`CLOUD_STRIDE`].
pub(super) fn table(seed: u32) -> Vec<i32> {
    let mut table = Vec::with_capacity(PERIOD * CLOUD_STRIDE);
    for row in 0..PERIOD {
        for column in 0..PERIOD {
            let sum: i32 = OCTAVES.iter().map(|&(shift, weight)| weight * octave(column, row, shift, seed)).sum();
            table.push((128 + (sum >> 4)).clamp(0, 255));
        }
        (0..STRIDE).for_each(|_| table.push(table[table.len() - PERIOD]));
    }
    table
}
