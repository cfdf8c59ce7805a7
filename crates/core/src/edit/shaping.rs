//! Applies a world's edits to the ground at a position, in their order.

use super::{
    piece::{BARE, DECK, DRAINS, KEEPS_PAINT, Near, OUTLINE, PAD, PATH, Piece, RAISE, ROAD},
    table::EditTable,
};
use crate::{
    math::{
        fixed::{ONE, height_mm, mul, scale, smoothstep},
        lane::{Arithmetic, Lane, outlined},
    },
    surface::{biome::Biome, shade::slope},
    terrain::{
        height::{Terrain, length},
        scale::HeightScale,
    },
};

/// A pad's or a path's own ground ends where its weight has fallen by 1 / this.
pub const CORE_SHARPNESS: i32 = 16;
/// Another edit takes an old pad's ground from it once its own weight is 1 / this.
pub const TAKEOVER: i32 = 8;
/// Q24: the steepest slope that edits add on each axis.
pub const STEEPEST_TILT: i32 = 4 * ONE;
/// The weights of rock and of sand in bare earth. The rest is trodden grass.
pub const EARTH_ROCK: i32 = 72;
pub const EARTH_SAND: i32 = 140;

/// A road's deck counts as this much higher than it is, so that a river does not close around a ford.
pub const FORD_ALLOWANCE: i32 = height_mm(780);
/// A dig leaves bare earth where it has moved 2^this height steps: a quarter of a metre.
pub const BARE_DIG_BITS: u32 = 10;

/// What edits ask of the water at a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Works<L> {
    /// Q24: 1 on a pad under the rules of version 1, whose ground no river or lake may reshape.
    pub old_pad: L,
    /// Q24: 1 on a deck, which is a pad or a path, and 0 from the end of its apron on.
    pub apron: L,
    /// The height of that deck.
    pub deck: L,
    /// What has been added by the edits that rivers and lakes were not found again for.
    pub unseen: L,
    /// What digs add to the ground once the water has shaped it.
    pub dug: L,
}

/// What the edits have made of the ground at a position. Everything but heights is Q24.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shaping<L> {
    pub height: L,
    pub works: Works<L>,
    /// 1 on a pad or a path, which are bare earth. This and the rest are kept only if the surface is wanted.
    cleared: L,
    /// 1 on a path, and the square of the distance from its middle line, in half widths.
    track: L,
    across: L,
    /// The greatest weight of any edit, which is 0 beyond the reach of them all.
    touched: L,
    /// The share of the ground's own slope that is left, and the slope that the edits add.
    kept: L,
    tilt: [L; 2],
}

impl<L: Lane> Shaping<L> {
    /// Ground that no edit has touched.
    #[inline(always)]
    pub fn untouched(height: L) -> Self {
        let zero = height.splat(0);
        let works = Works { old_pad: zero, apron: zero, deck: zero, unseen: zero, dug: zero };
        Self {
            height,
            works,
            cleared: zero,
            track: zero,
            across: zero,
            touched: zero,
            kept: zero + ONE,
            tilt: [zero; 2],
        }
    }

    /// Applies some pieces to a height. They come in order, and include all that reach the position.
    #[inline(always)]
    pub fn of(table: &EditTable, indices: &[i32], x: L, y: i32, height: L, with_surface: bool) -> Option<Self> {
        let pieces = table.pieces();
        let in_row = indices.iter().map(|index| &pieces[*index as usize]).filter(|piece| piece.spans(1, y, y));
        let mut in_row = in_row.peekable();
        in_row.peek()?;
        let mut shaping = Self::untouched(height);
        while let Some(piece) = in_row.next() {
            let mut near = piece.near(x, y);
            while let Some(stretch) = in_row.next_if(|next| next.edit == piece.edit) {
                near = piece.nearer(near, stretch.near(x, y));
            }
            shaping.apply(piece, piece.whole(near), &table.scale, with_surface);
        }
        Some(shaping)
    }

    /// [`Shaping::of`] as one function for each instruction set, however many stages call it.
    #[inline(always)]
    pub fn outlined(table: &EditTable, indices: &[i32], x: L, y: i32, height: L, with_surface: bool) -> Option<Self> {
        outlined!(x, Self::of(table, indices, x, y, height, with_surface))
    }

    /// Applies one edit. Where its weight is 0 it changes nothing, and where that is 1 a pad is exactly level.
    #[inline(always)]
    fn apply(&mut self, piece: &Piece, near: Near<L>, heights: &HeightScale, with_surface: bool) {
        let (t, is_pad) = (piece.depth_at(near.square), piece.kind == PAD || piece.kind == OUTLINE);
        let weight = if is_pad { smoothstep(t) } else { mul(t, t) };
        let mut change = if piece.kind == RAISE { near.height } else { heights.hold(near.height) - self.height };
        let works = &mut self.works;
        if piece.has(ROAD) {
            change = mul(change, ((-works.apron + ONE) << 2).at_most(ONE));
        }
        let core = (weight * CORE_SHARPNESS - (CORE_SHARPNESS - 1) * ONE).at_least(0);
        let height = weight.if_below(1, self.height, heights.hold(self.height + mul(change, weight)));
        // A road gives way to a deck, so it does not move one.
        if !piece.has(ROAD) {
            works.deck = works.deck + (height - self.height);
        }
        if !piece.has(DRAINS) {
            works.unseen = works.unseen + (height - self.height);
        }
        if piece.has(DECK) {
            let apron = (scale(t - ONE, piece.per_apron) + ONE).at_least(0);
            let deck = heights.hold(near.height) + if piece.has(ROAD) { FORD_ALLOWANCE } else { 0 };
            (works.deck, works.apron) =
                (apron.if_less(works.apron.at_least(1), works.deck, deck), apron.larger(works.apron));
        } else if piece.kind == PAD {
            works.old_pad = works.old_pad.larger(core);
        } else {
            works.old_pad = (works.old_pad - weight * TAKEOVER).at_least(0);
        }
        self.height = height;
        if !with_surface || piece.has(KEEPS_PAINT) {
            return;
        }

        self.touched = self.touched.larger(weight);
        if piece.has(BARE) {
            self.cleared = self.cleared.larger(core);
        }
        if piece.kind == PATH && piece.has(BARE) {
            let across = scale(near.square, piece.per_core).at_most(ONE);
            self.across = core.if_less(self.track.at_least(1), self.across, across);
            self.track = self.track.larger(core);
        } else if is_pad {
            self.track = self.track.smaller(-core + ONE);
        }
        let mut left = t.splat(ONE);
        if piece.kind != RAISE {
            left = left - weight;
            self.kept = mul(self.kept, left);
        }
        // The weight's rate of change with t, which has stopped changing in the core.
        let rate = if is_pad { mul(t, -t + ONE) * 6 } else { t.if_below(ONE, t << 1, t.splat(0)) };
        let (mut pitch, mut sharpness) = (slope(t.splat(0), change, t.splat(piece.reciprocal)), piece.sharpness);
        if sharpness > 4 * ONE {
            // The rest of it goes into the pitch first, which keeps the product in range.
            (pitch, sharpness) = (scale(pitch, sharpness >> 2).within(-STEEPEST_TILT, STEEPEST_TILT), 4 * ONE);
        }
        let fall = mul(pitch, scale(rate, sharpness) << 1);
        for (tilt, offset) in self.tilt.iter_mut().zip(near.offset) {
            *tilt = (mul(*tilt, left) - mul(fall, offset)).within(-STEEPEST_TILT, STEEPEST_TILT);
        }
    }

    /// Gives the ground its new height, and its new slopes if `with_surface`.
    #[inline(always)]
    pub fn reshape(&self, ground: &mut Terrain<L>, with_surface: bool) {
        // Erosion reads the coast field, so it stays unless the coast has been crossed.
        ground.inland = (ground.height ^ self.height).if_below(0, self.height, ground.inland);
        ground.height = self.height;
        if !with_surface {
            return;
        }
        let own = [mul(ground.dx, self.kept), mul(ground.dy, self.kept)];
        (ground.dx, ground.dy) = (own[0] + self.tilt[0], own[1] + self.tilt[1]);
        let steepness = mul(ground.steepness, self.kept) + length(ground.dx, ground.dy) - length(own[0], own[1]);
        ground.steepness = self.touched.if_below(1, ground.steepness, steepness.within(0, 2 * ONE));
        ground.unmeasured_slope = mul(ground.unmeasured_slope, self.kept);
    }

    /// Takes what digs add at the position.
    #[inline(always)]
    pub fn dig(&mut self, dug: L) {
        let bared = dug.magnitude().at_most(1 << BARE_DIG_BITS) << (24 - BARE_DIG_BITS);
        (self.works.dug, self.cleared, self.track) =
            (dug, self.cleared.larger(bared), self.track.smaller(-bared + ONE));
    }

    /// A packed surface, with the biome of bare earth on a pad, a path or a dig. `inland` is negative at sea.
    #[inline(always)]
    pub fn mark(&self, surface: L, inland: L) -> L {
        let earth = (surface & !0xff00) + ((Biome::Earth as i32) << 8);
        inland.if_below(0, surface, self.cleared.if_below(ONE / 2, surface, earth))
    }

    /// In 256ths: how far the cover has turned to bare earth.
    #[inline(always)]
    pub fn clearing(&self, inland: L) -> L {
        inland.if_below(0, inland.splat(0), self.cleared >> 16)
    }

    /// The second and third bytes of [`Spot::flow`](crate::world::stages::Spot::flow).
    #[inline(always)]
    pub fn road(&self) -> L {
        ((self.track >> 16).at_most(255) << 8) | ((self.across >> 16).at_most(255) << 16)
    }
}

/// A packed cover, turned to bare earth by some 256ths.
#[inline(always)]
pub(crate) fn cleared<L: Arithmetic>(cover: L, share: L) -> L {
    // Each weight is rounded down, so that they never add up to more than 255.
    let mut cleared = cover.splat(0);
    for (shift, earth) in [(0, EARTH_ROCK), (8, EARTH_SAND), (16, 0), (24, 0)] {
        let own = (cover >> shift) & 255;
        cleared = cleared | (((own * (-share + 256) + share * earth) >> 8) << shift);
    }
    cleared
}
