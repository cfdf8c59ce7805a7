//! `Edit`: one change that a designer makes to the ground, and how a list of them becomes a table.

use std::ops::RangeInclusive;

use super::units::{Height, Position};
use crate::{
    edit::{
        piece::{LONGEST_STRETCH, PAD, Piece, RAISE},
        table::{EditTable, MOST_PIECES},
    },
    input::{error::InputError, params::Params},
    math::digest::Digest,
    terrain::scale::HeightScale,
};

/// A change to the ground. Lengths are position steps, which [`World::length`](crate::World::length) makes from metres.
///
/// Edits apply in order, after erosion and before rivers and lakes. Heights stay within [`Height::MIN`] and [`Height::MAX`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edit {
    /// A round hill or hollow. It changes nothing beyond its radius.
    Raise {
        /// Its middle.
        at: Position,
        /// One of [`Edit::RADII`].
        radius: u32,
        /// What it adds in the middle. A negative height lowers the ground.
        by: Height,
    },
    /// A pad of bare earth. It is level within its radius, and eases out over as far again.
    Flatten {
        /// Its middle.
        at: Position,
        /// One of [`Edit::RADII`].
        radius: u32,
        /// Its level.
        height: Height,
    },
    /// A road of bare earth, with an even grade from each point to the next. It cuts and fills
    /// to keep that grade, and eases out over two widths on each side.
    Path {
        /// At least two different places. Those within two thirds of a width of the last one are passed over.
        points: Vec<Waypoint>,
        /// One of [`Edit::WIDTHS`].
        width: u32,
    },
}

/// A point of an [`Edit::Path`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waypoint {
    /// Where it is.
    pub at: Position,
    /// The path's height there. With `None` it meets the ground as the earlier edits left it.
    pub height: Option<Height>,
}

impl From<Position> for Waypoint {
    fn from(at: Position) -> Self {
        Self { at, height: None }
    }
}

/// The half width of a path, and its reach from its middle line.
fn path_widths(width: u32) -> [u32; 2] {
    [width.div_ceil(2), 5 * width / 2]
}

/// The points that a path follows. Between closer ones its stretches would overlap, and leave ribs across it.
fn spaced(points: &[Waypoint], width: u32) -> Vec<Waypoint> {
    let mut kept = points.to_vec();
    kept.dedup_by(|next, last| {
        let [east, south] = [next.at.x.abs_diff(last.at.x), next.at.y.abs_diff(last.at.y)].map(u128::from);
        9 * (east * east + south * south) < 4 * u128::from(width).pow(2)
    });
    // It still ends where it was drawn to, unless that would leave it no length at all.
    if kept.len() > 1 {
        kept.pop();
    }
    let last = kept.last().map(|point| point.at);
    kept.extend(points.iter().rfind(|point| Some(point.at) != last));
    kept
}

/// How many stretches lie between two points of a path. There are none if they are in one place.
fn stretch_count(pair: &[Waypoint], width: u32) -> usize {
    let way = u64::from(pair[0].at.x.abs_diff(pair[1].at.x)) + u64::from(pair[0].at.y.abs_diff(pair[1].at.y));
    // A little room is left for the rounding of their ends.
    way.div_ceil((LONGEST_STRETCH - 1) as u64 * u64::from(path_widths(width)[1])) as usize
}

/// The value `part` / `whole` of the way from one to another.
fn between(from: i32, to: i32, part: usize, whole: usize) -> i32 {
    (i64::from(from) + (i64::from(to) - i64::from(from)) * part as i64 / whole as i64) as i32
}

impl Edit {
    /// The most edits in a world.
    pub const MAX_COUNT: usize = 10_000;
    /// The radii of a raise or a pad: from 1/8 m to the island's width at the default extent.
    pub const RADII: RangeInclusive<u32> = 16..=Position::ISLAND_STEPS;
    /// The widths of a path: from 1/8 m to 2,048 m at the default extent.
    pub const WIDTHS: RangeInclusive<u32> = 16..=Position::ISLAND_STEPS / 8;
    pub(crate) const PLACES: RangeInclusive<i32> = -Position::LIMIT..=Position::LIMIT;

    pub(crate) fn heights(scale: HeightScale) -> RangeInclusive<i32> {
        scale.lowest..=scale.highest
    }

    pub(crate) fn changes(scale: HeightScale) -> RangeInclusive<i32> {
        scale.lowest - scale.highest..=scale.highest - scale.lowest
    }

    /// The name of its first field that holds what no edit can.
    fn faulty_field(&self, scale: HeightScale) -> Option<&'static str> {
        let is_place = |at: &Position| Self::PLACES.contains(&at.x) && Self::PLACES.contains(&at.y);
        let is_height = |height: &Height| Self::heights(scale).contains(&height.0);
        match self {
            Self::Raise { at, .. } | Self::Flatten { at, .. } if !is_place(at) => Some("at"),
            Self::Raise { radius, .. } | Self::Flatten { radius, .. } if !Self::RADII.contains(radius) => {
                Some("radius")
            }
            Self::Raise { by, .. } => (!Self::changes(scale).contains(&by.0)).then_some("by"),
            Self::Flatten { height, .. } => (!is_height(height)).then_some("height"),
            Self::Path { width, .. } if !Self::WIDTHS.contains(width) => Some("width"),
            Self::Path { points, .. } => {
                let are_in_range = points.iter().all(|point| is_place(&point.at) && point.height.iter().all(is_height));
                (!are_in_range || points.iter().all(|point| point.at == points[0].at)).then_some("points")
            }
        }
    }

    /// How many pieces it is made of, or some more for a path whose points are close together.
    fn size(&self) -> usize {
        match self {
            Self::Raise { .. } | Self::Flatten { .. } => 1,
            Self::Path { points, width } => {
                points.windows(2).map(|pair| stretch_count(pair, *width).max(1)).fold(0, usize::saturating_add)
            }
        }
    }

    /// Refuses a list that no world with some parameters can have.
    #[doc(hidden)]
    pub fn check_all(edits: &[Self], params: &Params) -> Result<(), InputError> {
        let scale = params.height_scale();
        if edits.len() > Self::MAX_COUNT {
            Err(InputError::TooManyEdits)
        } else if let Some((number, field)) =
            (1..).zip(edits).find_map(|(n, edit)| Some((n, edit.faulty_field(scale)?)))
        {
            Err(InputError::BadEdit { number, field })
        } else if edits.iter().map(Self::size).fold(0, usize::saturating_add) > MOST_PIECES {
            Err(InputError::PathsTooLong)
        } else {
            Ok(())
        }
    }

    /// Adds its pieces to a list. Those of a path have no heights yet.
    fn add_pieces(&self, number: usize, pieces: &mut Vec<Piece>) {
        match *self {
            Self::Raise { at, radius, by } => pieces.push(Piece::disc(number, RAISE, [at.x, at.y], [0, radius], by.0)),
            Self::Flatten { at, radius, height } => {
                pieces.push(Piece::disc(number, PAD, [at.x, at.y], [radius, 2 * radius], height.0));
            }
            Self::Path { ref points, width } => {
                for pair in spaced(points, width).windows(2) {
                    let (from, to, count) = (pair[0].at, pair[1].at, stretch_count(pair, width));
                    let joint = |part| [between(from.x, to.x, part, count), between(from.y, to.y, part, count)];
                    let stretch = |part| Piece::stretch(number, [joint(part), joint(part + 1)], path_widths(width));
                    pieces.extend((0..count).map(stretch));
                }
            }
        }
    }

    /// The pieces of a list that has passed [`Edit::check_all`]. Those of paths have no heights yet.
    pub(super) fn pieces(edits: &[Self]) -> Vec<Piece> {
        let mut pieces = Vec::new();
        edits.iter().enumerate().for_each(|(number, edit)| edit.add_pieces(number, &mut pieces));
        pieces
    }

    /// Each path of such a list: the number of its first piece, the points that it follows, and its width.
    pub(super) fn paths(edits: &[Self]) -> Vec<(usize, Vec<Waypoint>, u32)> {
        let (mut paths, mut next) = (Vec::new(), 0);
        for edit in edits {
            match edit {
                Self::Raise { .. } | Self::Flatten { .. } => next += 1,
                Self::Path { points, width } => {
                    let (first, points) = (next, spaced(points, *width));
                    next += points.windows(2).map(|pair| stretch_count(pair, *width)).sum::<usize>();
                    paths.push((first, points, *width));
                }
            }
        }
        paths
    }

    /// The table of such a list. `ground` gives a height before any edit.
    pub(crate) fn table(edits: &[Self], scale: HeightScale, ground: impl Fn(Position) -> i32) -> EditTable {
        let mut table = EditTable::new(&Self::pieces(edits), scale);
        for (mut next, points, width) in Self::paths(edits) {
            let on_the_ground = |at: Position| table.height_before(next, [at.x, at.y], ground(at));
            let heights: Vec<i32> =
                points.iter().map(|point| point.height.map_or_else(|| on_the_ground(point.at), |it| it.0)).collect();
            for (pair, ends) in points.windows(2).zip(heights.windows(2)) {
                let count = stretch_count(pair, width);
                for (part, piece) in table.pieces_mut()[next..][..count].iter_mut().enumerate() {
                    piece.grade([part, part + 1].map(|part| between(ends[0], ends[1], part, count)));
                }
                next += count;
            }
        }
        table
    }
}

impl Digest {
    /// This digest, followed by some edits: for each, its kind and its fields as 32-bit words.
    #[doc(hidden)]
    pub fn then_edits(self, edits: &[Edit]) -> Self {
        let then = |digest: Self, words: &[i32]| digest.then(bytemuck::cast_slice(words));
        edits.iter().fold(self, |digest, edit| match *edit {
            Edit::Raise { at, radius, by } => then(digest, &[0, at.x, at.y, radius as i32, by.0]),
            Edit::Flatten { at, radius, height } => then(digest, &[1, at.x, at.y, radius as i32, height.0]),
            Edit::Path { ref points, width } => {
                let digest = then(digest, &[2, width as i32, points.len() as i32]);
                points.iter().fold(digest, |digest, Waypoint { at, height }| {
                    then(digest, &[at.x, at.y, height.map_or(i32::MIN, |height| height.0)])
                })
            }
        })
    }
}
