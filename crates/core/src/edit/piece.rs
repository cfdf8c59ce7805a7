//! The pieces that edits are made of: a disc, or one straight stretch of a path.
//!
//! A piece measures distances in its own reach, so one formula serves every size, with no root and no division.

use crate::{
    math::{
        fixed::{ONE, mul, scale},
        lane::Lane,
    },
    surface::shade::reciprocal,
};

/// The values of [`Piece::kind`].
pub const RAISE: i32 = 0;
pub const PAD: i32 = 1;
pub(crate) const PATH: i32 = 2;

/// Q24: more than rounding can add to a squared distance, or take from it.
const MARGIN: i32 = 1 << 12;
/// Q24: a piece does nothing from this squared distance on, which is just inside its reach.
pub const PIECE_EDGE: i32 = ONE - MARGIN;
/// A stretch is at most this many of its reaches long, which keeps its distances within Q24.
pub(crate) const LONGEST_STRETCH: i32 = 32;
/// Q24: a stretch's grade runs on this far past its ends, so that mixing two leaves no step at their joint.
pub const STRETCH_RUN_ON: i32 = ONE / 4;
/// Two stretches of a path are mixed where their squared distances differ by under 1 / (2 × this).
pub const JOINT_SHARPNESS: i32 = 8;

#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Piece {
    /// The number of its edit, which the stretches of one path share.
    pub edit: i32,
    pub kind: i32,
    /// The north-west and south-east corners of a rectangle that holds all that it changes.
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
    /// The height that a stretch gains in the length of its reach.
    pub climb: i32,
}

/// An edit as one position sees it.
#[derive(Clone, Copy, Debug)]
pub struct Near<L> {
    /// Q24: the way from the nearest point of its middle to the position, in reaches, and the square of that distance.
    pub offset: [L; 2],
    pub square: L,
    /// The piece's height at that point.
    pub height: L,
}

impl Piece {
    /// A disc, whose full effect is within `core` position steps and which fades out by `reach`.
    pub fn disc(edit: usize, kind: i32, at: [i32; 2], [core, reach]: [u32; 2], height: i32) -> Self {
        let core_square = ((i64::from(core).pow(2) << 16) / i64::from(reach).pow(2) + 1) << 8;
        Self {
            edit: edit as i32,
            kind,
            low: at.map(|at| at - reach as i32),
            high: at.map(|at| at + reach as i32),
            start: at,
            reciprocal: reciprocal(reach),
            sharpness: ((1 << 48) / (i64::from(PIECE_EDGE - MARGIN) - core_square)) as i32,
            heading: [0; 2],
            length: 0,
            height,
            climb: 0,
        }
    }

    /// A stretch between two different positions, at most [`LONGEST_STRETCH`] reaches apart. It is
    /// level at 0 until it is given its heights.
    pub fn stretch(edit: usize, [from, to]: [[i32; 2]; 2], widths @ [_, reach]: [u32; 2]) -> Self {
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
            ..Self::disc(edit, PATH, from, widths, 0)
        }
    }

    /// Gives a stretch the heights of its two ends.
    pub fn grade(&mut self, [from, to]: [i32; 2]) {
        let climb = (i64::from(to - from) << 24) / i64::from(self.length);
        (self.height, self.climb) = (from, climb.clamp(-i64::from(ONE), ONE.into()) as i32);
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

    /// Whether its edit sets the height at a position outright, whatever the ground was before.
    pub fn overrides(&self, [x, y]: [i32; 2]) -> bool {
        self.kind != RAISE && self.depth_at(self.near(x, y).square) == ONE
    }

    /// Q24: the distance from its start on one axis, in reaches.
    #[inline(always)]
    fn distance<L: Lane>(&self, axis: usize, position: L) -> L {
        let steps = position.within(self.low[axis], self.high[axis]) - self.start[axis];
        scale(steps << (23 - (self.reciprocal & 31)) as u32, self.reciprocal >> 5)
    }

    #[inline(always)]
    pub fn near<L: Lane>(&self, x: L, y: i32) -> Near<L> {
        let (east, south) = (self.distance(0, x), self.distance(1, y));
        if self.kind != PATH {
            let square = mul(east, east) + mul(south, south);
            return Near { offset: [east, x.splat(south)], square, height: x.splat(self.height) };
        }
        let ahead = scale(east, self.heading[0]) + mul(south, self.heading[1]);
        let along = ahead.within(0, self.length);
        let east = (east - scale(along, self.heading[0])).within(-ONE, ONE);
        let south = (-scale(along, self.heading[1]) + south).within(-ONE, ONE);
        let run_on = STRETCH_RUN_ON.min(self.length);
        Near {
            offset: [east, south],
            square: mul(east, east) + mul(south, south),
            height: scale(ahead.within(-run_on, self.length + run_on), self.climb) + self.height,
        }
    }
}

impl<L: Lane> Near<L> {
    /// The nearer of two stretches of one path. Where they are almost as near their heights are
    /// mixed, so a bend has no crack. One that is out of reach counts for nothing.
    #[inline(always)]
    pub fn nearer(self, other: Self) -> Self {
        let (zero, lead) = (self.square.splat(0), self.square - other.square);
        let mixed = (lead * JOINT_SHARPNESS + ONE / 2).within(0, ONE);
        let share = other.square.if_below(PIECE_EDGE, self.square.if_below(PIECE_EDGE, mixed, zero + ONE), zero);
        Self {
            offset: [
                lead.if_below(1, self.offset[0], other.offset[0]),
                lead.if_below(1, self.offset[1], other.offset[1]),
            ],
            square: self.square.smaller(other.square),
            height: self.height + mul(other.height - self.height, share),
        }
    }
}
