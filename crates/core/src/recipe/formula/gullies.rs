//! The presets' gullies, one octave at a time, as the plain words that a recipe's steps pass on.

use super::coordinate::Place;
use crate::{
    math::{fixed::ONE, lane::Arithmetic},
    terrain::{
        gully::{Gullies, Strength, carve, ripples, triangle, uncarved},
        lattice::Cell,
    },
};

/// The relief with its slope per cell of the first octave, and then what only the next octave reads.
pub type State<L> = [L; 8];

/// The `mountains` of [`uncarved`] at which level ground stays as it is.
const NEUTRAL: i32 = ONE / 8;

#[inline(always)]
fn words<L>(Gullies { relief, dx, dy, slack, flow_x, flow_y, mask, profile, .. }: Gullies<L>) -> State<L> {
    [relief, dx, dy, slack, flow_x, flow_y, mask, profile]
}

/// The state before the first octave, on ground of some Q24 slope.
#[inline(always)]
pub fn start<L: Arithmetic>(dx: L, dy: L) -> State<L> {
    words(uncarved((dx, dy), dx.splat(NEUTRAL)))
}

#[inline(always)]
fn cell<L: Arithmetic>(place: Place<L>) -> Cell<L> {
    Cell { index: place.index, fraction: (place.centred >> 8) + ONE / 2 }
}

#[inline(always)]
pub(crate) fn octave<L: Arithmetic>(
    state: State<L>,
    x: Place<L>,
    y: Place<L>,
    seed: L,
    strength: Strength<L>,
) -> State<L> {
    let [relief, dx, dy, slack, flow_x, flow_y, mask, profile] = state;
    let last = Gullies { relief, dx, dy, peak: relief, slack, flow_x, flow_y, mask, profile };
    words(carve::<L, true>(strength, ripples::<L, true>(&triangle(cell(x), cell(y), seed), &last), &last))
}
