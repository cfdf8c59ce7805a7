//! Erosion: octaves of ridges and gullies that run downhill and branch.
//!
//! An octave lays a wave around each of the three nearest points of a triangular lattice, with
//! its crests along the flow, and blends them. Its walls then turn the flow for the next octave.

use super::{
    lattice::{Octave, locate},
    recipe::{GULLIES, Recipe},
};
use crate::math::{
    fixed::{ONE, ease_out, inverse_sqrt, milli, mul, mul_coarse, scale},
    hash::hash_lanes,
    lane::Lane,
};

/// The first octaves are deep enough to need full products.
pub(crate) const WIDE_GULLIES: usize = 3;
/// Added to the squared slope, so that the flow shrinks smoothly to nothing on level ground.
const LEVEL_GROUND: i32 = ONE >> 10;
/// Gullies reach full depth at a slope of 1 / this.
const ONSET: i32 = milli(2200);
/// A peak has fallen away at a slope of 1 / this.
const PEAK_ONSET: i32 = milli(750);
/// A lattice point's wave reaches to this squared distance, the far side of its triangles.
const REACH: i32 = milli(750);

/// The state that passes from one octave to the next. Everything is Q24.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Erosion<L> {
    /// The sum so far, about −2 to 2: positive on ridges, negative in gullies.
    pub relief: L,
    /// The slope of `relief`.
    pub dx: L,
    pub dy: L,
    /// 1 where the uneroded ground is level, falling away at once on every side.
    pub peak: L,
    /// How far the wide octaves' waves are drawn out, 0 to 1. The flow swings round on a summit,
    /// which would squeeze waves of the usual length into fins.
    slack: L,
    /// Uphill, about one long.
    flow_x: L,
    flow_y: L,
    /// 1 on open slopes, falling to 0 on crests and floors, where the flow flips.
    mask: L,
    /// The last octave's profile, which stands in for the next one where the mask is low.
    profile: L,
}

#[inline(always)]
fn product<L: Lane, const WIDE: bool>(a: L, b: L) -> L {
    if WIDE { mul(a, b) } else { mul_coarse(a, b) }
}

/// Two parabolas that stand for −sin(2π × `turns`).
#[inline(always)]
fn wave<L: Lane, const WIDE: bool>(turns: L) -> L {
    let t = ((turns & (ONE - 1)) << 1) - ONE;
    product::<L, WIDE>(t << 1, (-t.magnitude() + ONE) << 1)
}

/// One lattice point's wave and the wave's derivative, weighted by squared distance.
#[inline(always)]
fn ripple<L: Lane, const WIDE: bool>(hash: L, distance: L, phase: L) -> (L, L) {
    let near = (-distance + REACH).at_least(0);
    let near = near + (near >> 2) + (near >> 4);
    let weight = product::<L, WIDE>(near, near);
    let phase = phase + hash.shr_unsigned(8);
    (product::<L, WIDE>(wave::<L, WIDE>(phase), weight), product::<L, WIDE>(wave::<L, WIDE>(phase + ONE / 4), weight))
}

/// The blended wave and its derivative, about −1 to 1, with one wave per cell along `across`.
#[inline(always)]
fn ripples<L: Lane, const WIDE: bool>(octave: &Octave, x: L, y: i32, across: (L, L)) -> (L, L) {
    let (x, y) = (locate(x, octave, octave.offset_x), locate(y, octave, octave.offset_y));
    // Each lattice row lies half a cell east of the last. (u, v) is the place in the sheared cell.
    let sheared = x.fraction - ((y.fraction >> 1) + ((y.index & 1) << 23));
    let (i, j) = (x.index - (y.index >> 1) + (sheared >> 24), sheared.splat(y.index));
    let (u, v) = (sheared & (ONE - 1), sheared.splat(y.fraction));

    // Distance and phase from corner (0, 0). Those of the other corners differ by sums alone.
    let distance = product::<L, WIDE>(u, u + v) + product::<L, WIDE>(v, v);
    let phase = product::<L, WIDE>(u + (v >> 1), across.0) + product::<L, WIDE>(v, across.1);
    let south_phase = phase - (across.0 >> 1) - across.1;
    let east = ripple::<L, WIDE>(hash_lanes(i + 1, j, octave.seed), distance - (u << 1) - v + ONE, phase - across.0);
    let south = ripple::<L, WIDE>(hash_lanes(i, j + 1, octave.seed), distance - u - (v << 1) + ONE, south_phase);
    let side = u + v;
    let step = side >> 24;
    let third = ripple::<L, WIDE>(
        hash_lanes(i + step, j + step, octave.seed),
        side.if_below(ONE, distance, distance - (side << 1) - side + 3 * ONE),
        side.if_below(ONE, phase, south_phase - across.0),
    );

    // Waves out of step cancel. One Newton step towards length 1 restores most of the depth.
    let (height, wall) = (east.0 + south.0 + third.0, east.1 + south.1 + third.1);
    let gain = (-(product::<L, WIDE>(height, height) + product::<L, WIDE>(wall, wall)) + 3 * ONE) >> 1;
    (product::<L, WIDE>(height, gain), product::<L, WIDE>(wall, gain))
}

#[inline(always)]
fn carve<L: Lane, const WIDE: bool>(octave: &Octave, x: L, y: i32, last: Erosion<L>) -> Erosion<L> {
    let across = (-last.flow_y, last.flow_x);
    let pitch =
        if WIDE { (across.0 - mul(across.0, last.slack), across.1 - mul(across.1, last.slack)) } else { across };
    let (height, wall) = ripples::<L, WIDE>(octave, x, y, pitch);

    // Taking |wall| off the sine straightens its sides and creases its crest and floor.
    let steep = wall.magnitude();
    let creased = product::<L, WIDE>(height, -((steep >> 2) + (steep >> 3)) + ONE);
    let held = last.profile - (last.profile >> 2);
    let profile = held + product::<L, WIDE>(creased - held, last.mask);

    // The wall, squared off: nearly ±1 along a side and 0 on the crease.
    let wall = (wall + (wall >> 2)).within(-ONE, ONE);
    let wall = (wall << 1) - product::<L, WIDE>(wall, wall.magnitude());
    let tilt = product::<L, WIDE>(wall, last.mask);
    let sine = product::<L, WIDE>(tilt, tilt.splat(octave.turn));
    let versine = product::<L, WIDE>(sine, sine) >> 1;
    let rise = mul_coarse(tilt, tilt.splat(octave.slope_gain >> 3));

    // Finer octaves fit closer to a crease, so the mask recovers.
    let shut = -last.mask + ONE;
    let open = (-product::<L, WIDE>(shut, shut) + ONE + last.mask) >> 1;
    let open = open + ((-open + ONE) >> 2);
    Erosion {
        peak: last.peak,
        slack: (last.slack >> 1) + (last.slack >> 3),
        relief: last.relief + product::<L, WIDE>(tilt.splat(octave.amplitude), profile),
        dx: last.dx + (mul_coarse(rise, across.0) << 3),
        dy: last.dy + (mul_coarse(rise, across.1) << 3),
        flow_x: last.flow_x - product::<L, WIDE>(last.flow_x, versine) + product::<L, WIDE>(across.0, sine),
        flow_y: last.flow_y - product::<L, WIDE>(last.flow_y, versine) + product::<L, WIDE>(across.1, sine),
        mask: product::<L, WIDE>(open, wall.magnitude() - (wall.magnitude() >> 3) + ONE / 8),
        profile,
    }
}

/// Erodes ground of the given slope, which `mountains`, 0 to about 1, says is plain or range. Where it
/// is level the result tends to a floor on a plain, and to a crest on a range.
#[inline(always)]
pub(crate) fn erode<L: Lane>(recipe: &Recipe, x: L, y: i32, slope: (L, L), mountains: L) -> Erosion<L> {
    let (dx, dy) = (slope.0.within(-4 * ONE, 4 * ONE), slope.1.within(-4 * ONE, 4 * ONE));
    let square = mul(dx, dx) + mul(dy, dy);
    let inverse = inverse_sqrt(square + LEVEL_GROUND);
    let (steepness, zero) = (mul(square, inverse), x.splat(0));
    let peak = -ease_out(scale(steepness, PEAK_ONSET)) + ONE;
    let mut erosion = Erosion {
        peak,
        slack: mul(mul(peak, peak), (mountains * 3).at_most(ONE)),
        relief: zero,
        dx: zero,
        dy: zero,
        flow_x: mul(dx, inverse),
        flow_y: mul(dy, inverse),
        mask: ease_out(scale(steepness, ONSET)),
        profile: ((mountains << 1) - ONE / 4).at_most(ONE / 2),
    };
    let (wide, fine) = recipe.octaves[GULLIES].split_at(WIDE_GULLIES);
    for octave in wide {
        erosion = carve::<L, true>(octave, x, y, erosion);
    }
    for octave in fine {
        erosion = carve::<L, false>(octave, x, y, erosion);
    }
    erosion
}
