//! The pieces that edits are made of: a disc, or one straight stretch of a path or of a pad's outline.
//!
//! A piece measures distances in its own reach, so one formula serves every size.

use crate::{
    math::{
        fixed::{ONE, inverse_sqrt, mul, scale},
        lane::Lane,
    },
    surface::shade::reciprocal,
};

// The values of `Piece::kind`. The first two are discs.
pub const RAISE: i32 = 0;
pub const PAD: i32 = 1;
/// A stretch of a path under the rules of version 1, whose grade runs on past its ends.
pub const OLD_PATH: i32 = 2;
pub const PATH: i32 = 3;
pub const OUTLINE: i32 = 4;

// The bits of `Piece::flags`.
/// The paint is that of the ground as it was.
pub const KEEPS_PAINT: i32 = 1;
/// Its core is bare earth.
pub const BARE: i32 = 2;
/// Its core is a deck: it keeps its height over rivers, which close around it.
pub const DECK: i32 = 4;
/// It gives way to earlier decks, and may ford a river.
pub const ROAD: i32 = 8;
/// Rivers and lakes are found again on the ground that it leaves.
pub const DRAINS: i32 = 16;

/// Q24: more than rounding can add to a squared distance, or take from it.
pub const MARGIN: i32 = 1 << 12;
/// Q24: a piece does nothing from this squared distance on, which is just inside its reach.
pub const PIECE_EDGE: i32 = ONE - MARGIN;
/// A stretch is at most this many of its reaches long, which keeps its distances within Q24.
pub(crate) const LONGEST_STRETCH: i32 = 32;
/// Q24: how far the grade of an [`OLD_PATH`] runs on.
pub const STRETCH_RUN_ON: i32 = ONE / 4;
/// Two stretches of one are mixed where their squared distances differ by under 1 / (2 × this).
pub const JOINT_SHARPNESS: i32 = 8;
/// A deck's apron, in which a river closes, is this many position steps wide: 4 m.
pub const APRON: u32 = 512;
/// An outline fades as a disc with this core and reach would. The core's last 64th holds the outline itself.
const OUTLINE_PROFILE: [u32; 2] = [65, 128];

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Piece {
    /// The number of its edit, which the stretches of one path share.
    pub edit: i32,
    pub kind: i32,
    /// The north-west and south-east corners of a rectangle that holds all that it changes. That of an outline's
    /// stretch runs west to the outline's own end, so that every place inside has all the stretches to its east.
    pub low: [i32; 2],
    pub high: [i32; 2],
    /// The middle of a disc, or the start of a stretch.
    pub start: [i32; 2],
    /// The packed [`reciprocal`] of its reach.
    pub reciprocal: i32,
    /// Q24: 1 over the span of squared distances in which it fades out.
    pub sharpness: i32,
    /// Q24: the unit vector along a stretch, and its length in reaches. Both are 0 for a disc.
    pub heading: [i32; 2],
    pub length: i32,
    /// What a raise adds, the level of a pad, or the height at a stretch's start.
    pub height: i32,
    /// The height that a path's stretch gains in all, or an old one's in the length of its reach.
    pub climb: i32,
    pub flags: i32,
    /// In position steps.
    pub reach: i32,
    /// Q24: its fade's span of squared distances over its apron's, and 1 over its core's squared distance.
    pub per_apron: i32,
    pub per_core: i32,
    /// Q24, at the start and the end of a path's stretch: the reaches for which it is level, and the tangent of half
    /// of the bend to the left, along which it is cut.
    pub landings: [i32; 2],
    pub mitres: [i32; 2],
}

/// An edit as one position sees it.
#[derive(Clone, Copy, Debug)]
pub struct Near<L> {
    /// Q24: the way from the nearest point of its middle to the position, in reaches, and the square of that distance.
    pub offset: [L; 2],
    pub square: L,
    /// The piece's height at that point.
    pub height: L,
    /// How many of an outline's stretches lie due east. It is odd inside.
    pub crossings: L,
}

/// Q24: `part` / `whole`, where |`part`| is at most `whole`, which is from [`MARGIN`] to 64.
#[inline(always)]
fn quotient<L: Lane>(part: L, whole: L) -> L {
    let root = inverse_sqrt(whole);
    mul(mul(part, root), root)
}

/// Q24: the square of a length in reaches, rounded up to 16 bits.
fn square_of(length: u32, reach: u32) -> i64 {
    ((i64::from(length).pow(2) << 16) / i64::from(reach).pow(2) + 1) << 8
}

impl Piece {
    /// A disc, whose full effect is within `core` position steps and which fades out by `reach`. It is at 0 until it
    /// is given a height.
    pub fn disc(kind: i32, at: [i32; 2], [core, reach]: [u32; 2]) -> Self {
        let disc = Self {
            kind,
            low: at.map(|at| at - reach as i32),
            high: at.map(|at| at + reach as i32),
            start: at,
            reciprocal: reciprocal(reach),
            reach: reach as i32,
            ..Self::default()
        };
        disc.fading([core, reach], APRON)
    }

    /// The same with the fade of a disc that has this core and reach, and an apron in their units.
    fn fading(self, [core, reach]: [u32; 2], apron: u32) -> Self {
        let (core_square, one) = (square_of(core, reach), i64::from(ONE));
        let span = i64::from(PIECE_EDGE - MARGIN) - core_square;
        let apron_span = square_of((core + apron).min(reach), reach) - core_square;
        Self {
            sharpness: (one * one / span) as i32,
            per_apron: (one * span / apron_span.max(1)).clamp(one, 64 * one) as i32,
            per_core: (one * one / core_square).min(60 * one) as i32,
            ..self
        }
    }

    /// A stretch between two different positions, at most [`LONGEST_STRETCH`] reaches apart.
    pub fn stretch(kind: i32, [from, to]: [[i32; 2]; 2], widths @ [_, reach]: [u32; 2]) -> Self {
        let way = [0, 1].map(|axis| i64::from(to[axis] - from[axis]));
        // The way is scaled up to 31 bits, so that the root is precise however short it is.
        let shift = 30 - way[0].abs().max(way[1].abs()).ilog2();
        let way = way.map(|part| part << shift);
        let length = (way[0].pow(2) + way[1].pow(2)).isqrt();
        Self {
            low: [0, 1].map(|axis| from[axis].min(to[axis]) - reach as i32),
            high: [0, 1].map(|axis| from[axis].max(to[axis]) + reach as i32),
            heading: way.map(|part| ((part << 24) / length) as i32),
            length: ((length << 24) / (i64::from(reach) << shift)).max(1) as i32,
            ..Self::disc(kind, from, widths)
        }
    }

    /// Such a stretch of an outline whose most western x is `west`, and which eases out over `edge`.
    pub fn side([from, to]: [[i32; 2]; 2], west: i32, edge: u32) -> Self {
        let side = Self::stretch(OUTLINE, [from.min(to), from.max(to)], [0, edge]);
        let apron = (APRON * OUTLINE_PROFILE[1] / 2).div_ceil(edge);
        Self { low: [west - edge as i32, side.low[1]], ..side.fading(OUTLINE_PROFILE, apron) }
    }

    /// Gives a path's stretch the heights of its two ends.
    pub fn grade(&mut self, [from, to]: [i32; 2]) {
        let per_reach = (i64::from(to - from) << 24) / i64::from(self.length);
        let climb = if self.kind == OLD_PATH { per_reach.clamp(-i64::from(ONE), ONE.into()) as i32 } else { to - from };
        (self.height, self.climb) = (from, climb);
    }

    #[inline(always)]
    pub fn has(&self, flag: i32) -> bool {
        self.flags & flag != 0
    }

    /// Whether its rectangle reaches into a run of positions on one axis.
    #[inline(always)]
    pub fn spans(&self, axis: usize, first: i32, last: i32) -> bool {
        (self.low[axis] <= last) & (self.high[axis] >= first)
    }

    /// Whether its rectangle meets the one with these north-west and south-east corners.
    #[inline(always)]
    pub fn meets(&self, [low, high]: [[i32; 2]; 2]) -> bool {
        self.spans(0, low[0], high[0]) & self.spans(1, low[1], high[1])
    }

    /// Q24: how far into its fade a squared distance lies. It is 0 beyond its reach, and 1 in its core.
    #[inline(always)]
    pub fn depth_at<L: Lane>(&self, square: L) -> L {
        scale(-square + PIECE_EDGE, self.sharpness).within(0, ONE)
    }

    /// Whether it alone shows that its edit sets the height at a position outright, whatever the ground was before.
    pub fn overrides(&self, [x, y]: [i32; 2]) -> bool {
        matches!(self.kind, PAD | OLD_PATH | PATH) && !self.has(ROAD) && self.depth_at(self.near(x, y).square) == ONE
    }

    /// Q24: the distance from its start on one axis, in reaches.
    #[inline(always)]
    fn distance<L: Lane>(&self, axis: usize, position: L) -> L {
        let low = if self.kind == OUTLINE && axis == 0 { self.start[0] - self.reach } else { self.low[axis] };
        let steps = position.within(low, self.high[axis]) - self.start[axis];
        scale(steps << (23 - (self.reciprocal & 31)) as u32, self.reciprocal >> 5)
    }

    #[inline(always)]
    pub fn near<L: Lane>(&self, x: L, y: i32) -> Near<L> {
        let (east, south, zero) = (self.distance(0, x), self.distance(1, y), x.splat(0));
        if self.kind < OLD_PATH {
            let square = mul(east, east) + mul(south, south);
            return Near { offset: [east, x.splat(south)], square, height: zero + self.height, crossings: zero };
        }
        let ahead = scale(east, self.heading[0]) + mul(south, self.heading[1]);
        let left = (scale(east, self.heading[1]) - mul(south, self.heading[0])).within(-ONE, ONE);
        let along = ahead.within(0, self.length);
        let offset = [
            (east - scale(along, self.heading[0])).within(-ONE, ONE),
            (-scale(along, self.heading[1]) + south).within(-ONE, ONE),
        ];
        let square = mul(offset[0], offset[0]) + mul(offset[1], offset[1]);
        let (gain, crossings) = match self.kind {
            OLD_PATH => {
                let run_on = STRETCH_RUN_ON.min(self.length);
                (scale(ahead.within(-run_on, self.length + run_on), self.climb), zero)
            }
            PATH => (scale(self.progress(ahead, left), self.climb), zero),
            _outline => (zero, self.crossing(x, y, left)),
        };
        Near { offset, square, height: gain + self.height, crossings }
    }

    /// Q24: the share of its climb that a path's stretch has made. Two stretches agree along the mitre between them.
    #[inline(always)]
    fn progress<L: Lane>(&self, ahead: L, left: L) -> L {
        let first = scale(left, self.mitres[0]).at_least(self.landings[0]);
        let span = (-first - scale(left, self.mitres[1]).at_least(self.landings[1]) + self.length).at_least(MARGIN);
        quotient((ahead - first).at_least(0).smaller(span), span).at_most(ONE)
    }

    /// 1 where an outline's stretch, which starts at its western end, lies due east of a position.
    #[inline(always)]
    fn crossing<L: Lane>(&self, x: L, y: i32, left: L) -> L {
        let (zero, one) = (x.splat(0), x.splat(1));
        if y < self.low[1] + self.reach || y >= self.high[1] - self.reach {
            return zero;
        }
        let beside = if self.heading[1] < 0 { -left } else { left }.if_below(0, one, zero);
        let crossing = x.if_below(self.start[0], one, x.if_below(self.high[0] - self.reach, beside, zero));
        x.if_below(self.low[0], zero, crossing)
    }

    /// The nearer of two stretches of its edit. Where both are near, their heights are mixed, so a bend has no crack.
    /// One that is out of reach counts for nothing, and so does one beside the other's core.
    #[inline(always)]
    pub fn nearer<L: Lane>(&self, own: Near<L>, other: Near<L>) -> Near<L> {
        let (zero, lead) = (own.square.splat(0), own.square - other.square);
        let bias = if self.kind == PATH {
            let depths = [self.depth_at(own.square), self.depth_at(other.square)];
            let span = (-depths[0] - depths[1] + 2 * ONE).smaller(depths[0].larger(depths[1]) << 1).at_least(MARGIN);
            quotient(scale(lead.within(-ONE, ONE), self.sharpness).larger(-span).smaller(span), span)
        } else {
            lead * JOINT_SHARPNESS
        };
        let mixed = (bias + ONE / 2).within(0, ONE);
        let share = other.square.if_below(PIECE_EDGE, own.square.if_below(PIECE_EDGE, mixed, zero + ONE), zero);
        Near {
            offset: [
                lead.if_below(1, own.offset[0], other.offset[0]),
                lead.if_below(1, own.offset[1], other.offset[1]),
            ],
            square: own.square.smaller(other.square),
            height: own.height + mul(other.height - own.height, share),
            crossings: own.crossings + other.crossings,
        }
    }

    /// Its whole edit, from the nearest of its stretches. An outline is seen as a disc would be from as far outside.
    #[inline(always)]
    pub fn whole<L: Lane>(&self, near: Near<L>) -> Near<L> {
        if self.kind != OUTLINE {
            return near;
        }
        let (zero, inverse) = (near.square.splat(0), inverse_sqrt(near.square.at_least(MARGIN)));
        let from_middle = (mul(near.square, inverse) + ONE) >> 1;
        let outside = near.square.if_below(PIECE_EDGE, mul(from_middle, from_middle), zero + ONE);
        let stretch = (inverse + ONE) >> 2;
        Near {
            offset: [mul(near.offset[0], stretch), mul(near.offset[1], stretch)],
            square: (near.crossings & 1).if_below(1, outside, zero),
            height: zero + self.height,
            crossings: zero,
        }
    }

    /// The position steps from its core to a squared distance of [`Piece::whole`], or 0 inside.
    pub(crate) fn gap(&self, square: i32) -> i32 {
        let core_square = i64::from(PIECE_EDGE - MARGIN) - (1 << 48) / i64::from(self.sharpness);
        let [own, core] = [square.into(), core_square].map(|square: i64| (square.max(0) << 24).isqrt());
        (((own - core).max(0) * i64::from(self.reach)) >> if self.kind == OUTLINE { 23 } else { 24 }) as i32
    }
}
