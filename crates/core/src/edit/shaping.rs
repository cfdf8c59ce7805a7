//! Applies a world's edits to the ground at a position, in their order.

use super::{
    piece::{Near, PAD, Piece, RAISE},
    table::EditTable,
};
use crate::{
    math::{
        fixed::{ONE, mul, scale, smoothstep},
        lane::{Arithmetic, Lane},
    },
    surface::{biome::Biome, shade::slope},
    terrain::{
        height::{Terrain, length},
        scale::HeightScale,
    },
};

/// A pad's or a path's own ground ends where its weight has fallen by 1 / this.
pub const CORE_SHARPNESS: i32 = 16;
/// Another edit takes a pad's ground from it once its own weight is 1 / this.
pub const TAKEOVER: i32 = 8;
/// Q24: the steepest slope that edits add on each axis.
pub const STEEPEST_TILT: i32 = 4 * ONE;
/// The weights of rock and of sand in bare earth. The rest is trodden grass.
pub const EARTH_ROCK: i32 = 72;
pub const EARTH_SAND: i32 = 140;

/// What the edits have made of the ground at a position. Everything but `height` is Q24.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shaping<L> {
    pub height: L,
    /// 1 on a pad, whose ground no river or lake may reshape.
    pub pad: L,
    /// 1 on a pad or a path, which are bare earth. This and the rest are kept only if the surface is wanted.
    cleared: L,
    /// The greatest weight of any edit, which is 0 beyond the reach of them all.
    touched: L,
    /// The share of the ground's own slope that is left, and the slope that the edits add.
    kept: L,
    tilt: [L; 2],
}

impl<L: Lane> Shaping<L> {
    /// Applies some pieces to a height. They come in order, and include all that reach the position.
    #[inline(always)]
    pub fn of(table: &EditTable, indices: &[i32], x: L, y: i32, height: L, with_surface: bool) -> Option<Self> {
        let pieces = table.pieces();
        let in_row = indices.iter().map(|index| &pieces[*index as usize]).filter(|piece| piece.spans(1, y, y));
        let mut in_row = in_row.peekable();
        in_row.peek()?;
        let zero = x.splat(0);
        let mut shaping = Self { height, pad: zero, cleared: zero, touched: zero, kept: zero + ONE, tilt: [zero; 2] };
        while let Some(piece) = in_row.next() {
            let mut near = piece.near(x, y);
            while let Some(stretch) = in_row.next_if(|next| next.edit == piece.edit) {
                near = near.nearer(stretch.near(x, y));
            }
            shaping.apply(piece, near, &table.scale, with_surface);
        }
        Some(shaping)
    }

    /// Applies one edit. Where its weight is 0 it changes nothing, and where that is 1 a pad is exactly level.
    #[inline(always)]
    fn apply(&mut self, piece: &Piece, near: Near<L>, heights: &HeightScale, with_surface: bool) {
        let t = piece.depth_at(near.square);
        let weight = if piece.kind == PAD { smoothstep(t) } else { mul(t, t) };
        let change = if piece.kind == RAISE { near.height } else { heights.hold(near.height) - self.height };
        let core = (weight * CORE_SHARPNESS - (CORE_SHARPNESS - 1) * ONE).at_least(0);
        let height = heights.hold(self.height + mul(change, weight));
        self.height = weight.if_below(1, self.height, height);
        self.pad = if piece.kind == PAD { self.pad.larger(core) } else { (self.pad - weight * TAKEOVER).at_least(0) };
        if !with_surface {
            return;
        }

        self.touched = self.touched.larger(weight);
        let mut left = t.splat(ONE);
        if piece.kind != RAISE {
            left = left - weight;
            (self.cleared, self.kept) = (self.cleared.larger(core), mul(self.kept, left));
        }
        // The weight's rate of change with t, which has stopped changing in the core.
        let rate = if piece.kind == PAD { mul(t, -t + ONE) * 6 } else { t.if_below(ONE, t << 1, t.splat(0)) };
        let pitch = slope(t.splat(0), change, t.splat(piece.reciprocal));
        let fall = mul(pitch, scale(rate, piece.sharpness) << 1);
        for (tilt, offset) in self.tilt.iter_mut().zip(near.offset) {
            *tilt = (mul(*tilt, left) - mul(fall, offset)).within(-STEEPEST_TILT, STEEPEST_TILT);
        }
    }

    /// Gives the ground its new height, and its new slopes if `with_surface`.
    #[inline(always)]
    pub fn reshape(&self, ground: &mut Terrain<L>, with_surface: bool) {
        (ground.height, ground.inland) = (self.height, self.height);
        if !with_surface {
            return;
        }
        let own = [mul(ground.dx, self.kept), mul(ground.dy, self.kept)];
        (ground.dx, ground.dy) = (own[0] + self.tilt[0], own[1] + self.tilt[1]);
        let steepness = mul(ground.steepness, self.kept) + length(ground.dx, ground.dy) - length(own[0], own[1]);
        ground.steepness = self.touched.if_below(1, ground.steepness, steepness.within(0, 2 * ONE));
        ground.unmeasured_slope = mul(ground.unmeasured_slope, self.kept);
    }

    /// A packed surface, with the biome of bare earth on a pad or a path. `inland` is negative at sea.
    #[inline(always)]
    pub fn mark(&self, surface: L, inland: L) -> L {
        let earth = (surface & !0xff00) + ((Biome::Earth as i32) << 8);
        inland.if_below(0, surface, self.cleared.if_below(ONE / 2, surface, earth))
    }

    /// In 256ths: how far a pad or a path has turned the cover to bare earth.
    #[inline(always)]
    pub fn clearing(&self, inland: L) -> L {
        inland.if_below(0, inland.splat(0), self.cleared >> 16)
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
