//! Gullies: octaves of ridges and gullies that run downhill and branch.
//!
//! An octave lays a wave around each of the three nearest points of a triangular lattice, with
//! its crests along the flow, and blends them. Its walls then turn the flow for the next octave.

use super::{
    config::{GULLIES, TerrainConfig},
    lattice::{Cell, Octave, locate},
};
use crate::math::{
    fixed::{ONE, ease_out, inverse_sqrt, milli, mul, mul_coarse, mul_small, scale},
    hash::hash_each,
    lane::Arithmetic,
};

/// The first octaves are deep enough to need full products.
pub const WIDE_GULLIES: usize = 3;
/// Added to the squared slope, so that the flow shrinks smoothly to nothing on level ground.
pub const LEVEL_GROUND: i32 = ONE >> 10;
/// Gullies reach full depth at a slope of 1 / this.
pub const ONSET: i32 = milli(2200);
/// A peak has fallen away at a slope of 1 / this.
pub const PEAK_ONSET: i32 = milli(750);
/// A lattice point's wave reaches to this squared distance, the far side of its triangles.
pub const REACH: i32 = milli(750);

/// Each octave's share of the depth, and how far its walls turn the next one in radians. Both are thousandths.
pub(crate) const AMPLITUDES: [i32; 7] = [1000, 520, 250, 115, 50, 21, 8];
pub(crate) const TURNS: [i32; 7] = [650, 600, 550, 500, 450, 400, 0];

/// The state that passes from one octave to the next. Everything is Q24.
#[derive(Clone, Copy, Debug)]
pub struct Gullies<L> {
    /// The sum so far, about −2 to 2: positive on ridges, negative in gullies.
    pub relief: L,
    /// The slope of `relief`.
    pub dx: L,
    pub dy: L,
    /// 1 where the uneroded ground is level, falling away at once on every side.
    pub peak: L,
    /// How far the wide octaves' waves are drawn out, 0 to 1. The flow swings round on a summit,
    /// which would squeeze waves of the usual length into fins.
    pub slack: L,
    /// Uphill, about one long.
    pub flow_x: L,
    pub flow_y: L,
    /// 1 on open slopes, falling to 0 on crests and floors, where the flow flips.
    pub mask: L,
    /// The last octave's profile, which stands in for the next one where the mask is low.
    pub profile: L,
}

/// The [`Octave`]'s fields of the same names.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strength<L> {
    pub amplitude: L,
    pub turn: L,
    pub slope_gain: L,
}

impl<L: Arithmetic> Strength<L> {
    /// `lane` only names the instruction set.
    #[inline(always)]
    pub fn of(octave: &Octave, lane: L) -> Self {
        Self {
            amplitude: lane.splat(octave.amplitude),
            turn: lane.splat(octave.turn),
            slope_gain: lane.splat(octave.slope_gain),
        }
    }
}

/// Every factor in an octave is within ±4.
#[inline(always)]
fn product<L: Arithmetic, const WIDE: bool>(a: L, b: L) -> L {
    if WIDE { mul_small(a, b) } else { mul_coarse(a, b) }
}

/// Two parabolas that stand for −sin(2π × `turns`).
#[inline(always)]
fn wave<L: Arithmetic, const WIDE: bool>(turns: L) -> L {
    // The shifts drop the whole turns, and spread what is left over −2 to 2.
    let t = ((turns + ONE / 2) << 8) >> 6;
    product::<L, WIDE>(t, -t.magnitude() + 2 * ONE)
}

/// The triangle of an octave's lattice that a position is in.
#[derive(Clone, Copy, Debug)]
pub struct Triangle<L> {
    /// The place in the sheared cell, Q24 in [0, 1).
    pub u: L,
    pub v: L,
    /// The [`corner_phase`] of the cell's corners (1, 0) and (0, 1), and of the nearer of (0, 0) and (1, 1).
    pub phases: [L; 3],
}

/// Where a lattice point's wave starts, Q24 in turns.
#[inline(always)]
pub(crate) fn corner_phase<L: Arithmetic>(seed: L, i: L, j: L) -> L {
    hash_each(i, j, seed).shr_unsigned(8)
}

/// How far east the lattice is sheared at some y. Each row lies half a cell east of the last.
#[inline(always)]
pub(crate) fn shear<L: Arithmetic>(y: Cell<L>) -> Cell<L> {
    Cell { index: y.index >> 1, fraction: (y.fraction >> 1) + ((y.index & 1) << 23) }
}

#[inline(always)]
pub(crate) fn triangle<L: Arithmetic>(x: Cell<L>, y: Cell<L>, seed: L) -> Triangle<L> {
    let sheared = x.fraction - shear(y).fraction;
    let (i, j) = (x.index - shear(y).index + (sheared >> 24), y.index);
    let (u, v) = (sheared & (ONE - 1), y.fraction);
    let step = (u + v) >> 24;
    let (east, south) = (corner_phase(seed, i + 1, j), corner_phase(seed, i, j + 1));
    Triangle { u, v, phases: [east, south, corner_phase(seed, i + step, j + step)] }
}

/// One lattice point's wave and the wave's derivative, weighted by squared distance.
#[inline(always)]
fn ripple<L: Arithmetic, const WIDE: bool>(distance: L, phase: L) -> (L, L) {
    let near = (-distance + REACH).at_least(0);
    let near = near + (near >> 2) + (near >> 4);
    let weight = product::<L, WIDE>(near, near);
    (product::<L, WIDE>(wave::<L, WIDE>(phase), weight), product::<L, WIDE>(wave::<L, WIDE>(phase + ONE / 4), weight))
}

/// The three corners' waves added up, and their derivative, with one wave per cell across the flow.
#[inline(always)]
pub(crate) fn ripples<L: Arithmetic, const WIDE: bool>(
    &Triangle { u, v, phases }: &Triangle<L>,
    last: &Gullies<L>,
) -> (L, L) {
    let mut across = (-last.flow_y, last.flow_x);
    if WIDE {
        across =
            (across.0 - product::<L, WIDE>(across.0, last.slack), across.1 - product::<L, WIDE>(across.1, last.slack));
    }

    // Distance and phase from corner (0, 0). Those of the other corners differ by sums alone.
    let distance = product::<L, WIDE>(u, u + v) + product::<L, WIDE>(v, v);
    let phase = product::<L, WIDE>(u + (v >> 1), across.0) + product::<L, WIDE>(v, across.1);
    let south_phase = phase - (across.0 >> 1) - across.1;
    let east = ripple::<L, WIDE>(distance - (u << 1) - v + ONE, phase - across.0 + phases[0]);
    let south = ripple::<L, WIDE>(distance - u - (v << 1) + ONE, south_phase + phases[1]);
    let side = u + v;
    let third = ripple::<L, WIDE>(
        side.if_below(ONE, distance, distance - (side << 1) - side + 3 * ONE),
        side.if_below(ONE, phase, south_phase - across.0) + phases[2],
    );
    (east.0 + south.0 + third.0, east.1 + south.1 + third.1)
}

/// Adds an octave's [`ripples`] to the relief, and turns the flow for the next octave.
#[inline(always)]
pub(crate) fn carve<L: Arithmetic, const WIDE: bool>(
    strength: Strength<L>,
    (height, wall): (L, L),
    last: &Gullies<L>,
) -> Gullies<L> {
    // Waves out of step cancel. One Newton step towards length 1 restores most of the depth.
    let gain = (-(product::<L, WIDE>(height, height) + product::<L, WIDE>(wall, wall)) + 3 * ONE) >> 1;
    let (height, wall) = (product::<L, WIDE>(height, gain), product::<L, WIDE>(wall, gain));
    let across = (-last.flow_y, last.flow_x);

    // Taking |wall| off the sine straightens its sides and creases its crest and floor.
    let steep = wall.magnitude();
    let creased = product::<L, WIDE>(height, -((steep >> 2) + (steep >> 3)) + ONE);
    let held = last.profile - (last.profile >> 2);
    let profile = held + product::<L, WIDE>(creased - held, last.mask);

    // The wall, squared off: nearly ±1 along a side and 0 on the crease.
    let wall = (wall + (wall >> 2)).within(-ONE, ONE);
    let wall = (wall << 1) - product::<L, WIDE>(wall, wall.magnitude());
    let tilt = product::<L, WIDE>(wall, last.mask);
    let sine = product::<L, WIDE>(tilt, strength.turn);
    let versine = product::<L, WIDE>(sine, sine) >> 1;
    let rise = mul_coarse(tilt, strength.slope_gain >> 3);

    // Finer octaves fit closer to a crease, so the mask recovers.
    let shut = -last.mask + ONE;
    let open = (-product::<L, WIDE>(shut, shut) + ONE + last.mask) >> 1;
    let open = open + ((-open + ONE) >> 2);
    Gullies {
        peak: last.peak,
        slack: (last.slack >> 1) + (last.slack >> 3),
        relief: last.relief + product::<L, WIDE>(strength.amplitude, profile),
        dx: last.dx + (mul_coarse(rise, across.0) << 3),
        dy: last.dy + (mul_coarse(rise, across.1) << 3),
        flow_x: last.flow_x - product::<L, WIDE>(last.flow_x, versine) + product::<L, WIDE>(across.0, sine),
        flow_y: last.flow_y - product::<L, WIDE>(last.flow_y, versine) + product::<L, WIDE>(across.1, sine),
        mask: product::<L, WIDE>(open, wall.magnitude() - (wall.magnitude() >> 3) + ONE / 8),
        profile,
    }
}

/// The state before the first octave, on ground of some slope. `mountains`, 0 to about 1, says whether
/// that is plain or range: where it is level, the relief tends to a floor on a plain and to a crest on a range.
#[inline(always)]
pub fn uncarved<L: Arithmetic>(slope: (L, L), mountains: L) -> Gullies<L> {
    let (dx, dy) = (slope.0.within(-4 * ONE, 4 * ONE), slope.1.within(-4 * ONE, 4 * ONE));
    let square = mul(dx, dx) + mul(dy, dy);
    let inverse = inverse_sqrt(square + LEVEL_GROUND);
    let (steepness, zero) = (mul(square, inverse), dx.splat(0));
    let peak = -ease_out(scale(steepness, PEAK_ONSET)) + ONE;
    Gullies {
        peak,
        slack: mul(mul(peak, peak), (mountains * 3).at_most(ONE)),
        relief: zero,
        dx: zero,
        dy: zero,
        flow_x: mul(dx, inverse),
        flow_y: mul(dy, inverse),
        mask: ease_out(scale(steepness, ONSET)),
        profile: ((mountains << 1) - ONE / 4).at_most(ONE / 2),
    }
}

/// Carves every octave in turn.
#[inline(always)]
pub fn erode<L: Arithmetic>(config: &TerrainConfig, x: L, y: i32, mut erosion: Gullies<L>) -> Gullies<L> {
    let (wide, fine) = config.octaves[GULLIES].split_at(WIDE_GULLIES);
    let triangle_of = |octave: &Octave| {
        triangle(
            locate(x, octave, octave.offset_x),
            locate(x.splat(y), octave, octave.offset_y),
            x.splat(octave.seed as i32),
        )
    };
    for octave in wide {
        erosion =
            carve::<_, true>(Strength::of(octave, x), ripples::<_, true>(&triangle_of(octave), &erosion), &erosion);
    }
    for octave in fine {
        erosion =
            carve::<_, false>(Strength::of(octave, x), ripples::<_, false>(&triangle_of(octave), &erosion), &erosion);
    }
    erosion
}
