//! Where a position falls on an octave's lattice.

use crate::math::lane::Arithmetic;

/// One octave's lattice and weights.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Octave {
    pub seed: u32,
    /// The lattice has `cells` cells (under 127) in 2^`shift` position steps (`shift` ≤ 24).
    pub cells: i32,
    pub shift: u32,
    /// How far the lattice is moved, in 2^−`shift` of a cell.
    pub offset_x: i32,
    pub offset_y: i32,
    /// Q24: turns this octave's slope per cell into its share of the sum's slope per 1,024 m.
    pub slope_gain: i32,
    /// Q24, gullies only: the octave's share of the depth.
    pub amplitude: i32,
    /// Q24, gullies only: how far its walls turn the next octave, in radians.
    pub turn: i32,
}

/// A coordinate on one axis of a lattice.
#[derive(Clone, Copy, Debug)]
pub struct Cell<L> {
    pub index: L,
    /// Q24 in [0, 1). It is exact, however far out the position lies.
    pub fraction: L,
}

#[inline(always)]
pub fn locate<L: Arithmetic>(position: L, octave: &Octave, offset: i32) -> Cell<L> {
    let mask = (1 << octave.shift) - 1;
    let low = (position & mask) * octave.cells + offset;
    Cell {
        index: (position >> octave.shift) * octave.cells + (low >> octave.shift),
        fraction: (low & mask) << (24 - octave.shift),
    }
}
