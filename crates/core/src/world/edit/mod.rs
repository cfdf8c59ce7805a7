//! `Edit`: one change that a designer or a player makes to the ground.

mod check;
pub(crate) mod images;
pub mod list;
pub(crate) mod pieces;

use std::ops::RangeInclusive;

use super::units::{Height, Position};
use crate::{edit::digs::DEEPEST_DIG, math::digest::Digest, terrain::scale::HeightScale};

/// A change to the ground. Lengths are position steps, which [`World::length`](crate::World::length) makes from metres.
///
/// Edits apply in order, after erosion and before rivers and lakes, and digs after those. Heights stay within [`Height::MIN`] and [`Height::MAX`].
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
    /// A track with an even grade from each point to the next. It cuts and fills to keep that grade, and eases out
    /// over two widths on each side. Rivers pass under it, unless it is 24 m wide or more: then it dams them.
    Path {
        /// At least two different places. Those within two thirds of a width of the last one are passed over.
        points: Vec<Waypoint>,
        /// One of [`Edit::WIDTHS`].
        width: u32,
    },
    /// A pad of any shape. It eases out over the radius of a disc as large as it is.
    Pad {
        /// From 3 to [`Edit::MAX_CORNERS`] corners, either way round, that enclose some ground.
        outline: Vec<Position>,
        /// Its level.
        height: Height,
    },
    /// A path that finds its own way over the ground as the earlier edits left it. It never dams a river.
    /// [`World::roads`](crate::World::roads) gives its points.
    Road {
        /// Where it starts.
        from: Position,
        /// Where it ends, at most [`Edit::LONGEST_ROAD`] away on each axis.
        to: Position,
        /// One of [`Edit::ROAD_WIDTHS`].
        width: u32,
        /// Its steepest grade in percent: one of [`Edit::GRADES`].
        grade: u32,
    },
    /// A hollow or a heap that is made while a game runs. It takes microseconds, however many there are, and never
    /// moves a river. Digs add up, in any order, on top of every other edit.
    Dig {
        /// Its middle.
        at: Position,
        /// One of [`Edit::DIG_RADII`]. It changes nothing beyond that.
        radius: u32,
        /// What it adds in the middle, up to 512 m either way at the default extent.
        by: Height,
    },
    /// Another edit with options, which [`Edit::with_edge`], [`Edit::keeping`], [`Edit::eroded`] and [`Edit::once`] make.
    #[non_exhaustive]
    With {
        /// The edit, which has no options itself.
        edit: Box<Edit>,
        /// Its options.
        options: EditOptions,
    },
}

/// How an [`Edit`] meets the land around it. A dig takes only `once`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct EditOptions {
    /// The length over which it eases out, if that is not the usual one. A raise does that within its radius, and so has a
    /// level top.
    pub edge: Option<u32>,
    /// Whether the paint and the objects stay.
    pub keep: bool,
    /// Whether it is made before the erosion, which then works on it. It is painted as natural land is.
    pub erode: bool,
    /// Whether a symmetry does not repeat it. It then moves no river, and cannot be made before the erosion.
    pub once: bool,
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

impl Edit {
    /// The most edits in a world, not counting its digs.
    pub const MAX_COUNT: usize = 10_000;
    /// The most digs in a world. Its file then still fits [`WorldFile::MAX_BYTES`](crate::WorldFile::MAX_BYTES).
    pub const MAX_DIGS: usize = 150_000;
    /// The most corners of an outline.
    pub const MAX_CORNERS: usize = 1_000;
    /// The radii of a raise or a pad, and the lengths of an edge: from 1/8 m to the island's width at the default extent.
    pub const RADII: RangeInclusive<u32> = 16..=Position::ISLAND_STEPS;
    /// The radii of a dig: from 1/8 m to 1,024 m at the default extent.
    pub const DIG_RADII: RangeInclusive<u32> = 16..=Position::ISLAND_STEPS / 16;
    /// The widths of a path: from 1/8 m to 2,048 m at the default extent.
    pub const WIDTHS: RangeInclusive<u32> = 16..=Position::ISLAND_STEPS / 8;
    /// The widths of a road: from 1/8 m to 128 m at the default extent.
    pub const ROAD_WIDTHS: RangeInclusive<u32> = 16..=Position::ISLAND_STEPS / 128;
    /// The grades of a road, in percent.
    pub const GRADES: RangeInclusive<u32> = 1..=60;
    /// How far apart a road's ends can be, or an outline's corners, on each axis: the island's width.
    pub const LONGEST_ROAD: u32 = Position::ISLAND_STEPS;
    pub(crate) const PLACES: RangeInclusive<i32> = -Position::LIMIT..=Position::LIMIT;
    pub(crate) const DIG_CHANGES: RangeInclusive<i32> = -DEEPEST_DIG..=DEEPEST_DIG;

    pub(crate) fn heights(scale: HeightScale) -> RangeInclusive<i32> {
        scale.lowest..=scale.highest
    }

    pub(crate) fn changes(scale: HeightScale) -> RangeInclusive<i32> {
        scale.lowest - scale.highest..=scale.highest - scale.lowest
    }

    /// The same edit, easing out over another length.
    pub fn with_edge(self, edge: u32) -> Self {
        let options = EditOptions { edge: Some(edge), ..self.options() };
        self.with_options(options)
    }

    /// The same edit, which leaves the paint and the objects.
    pub fn keeping(self) -> Self {
        let options = EditOptions { keep: true, ..self.options() };
        self.with_options(options)
    }

    /// The same edit, made before the erosion. A road cannot be.
    pub fn eroded(self) -> Self {
        let options = EditOptions { erode: true, ..self.options() };
        self.with_options(options)
    }

    /// The same edit, which a world's symmetry does not repeat.
    pub fn once(self) -> Self {
        let options = EditOptions { once: true, ..self.options() };
        self.with_options(options)
    }

    #[doc(hidden)]
    pub fn with_options(self, options: EditOptions) -> Self {
        let edit = if let Self::With { edit, .. } = self { *edit } else { self };
        if options == EditOptions::default() { edit } else { Self::With { edit: edit.into(), options } }
    }

    /// The edit without its options.
    pub fn plain(&self) -> &Self {
        if let Self::With { edit, .. } = self { edit } else { self }
    }

    pub(crate) fn is_dig(&self) -> bool {
        matches!(self.plain(), Self::Dig { .. })
    }

    /// Its options.
    pub fn options(&self) -> EditOptions {
        if let Self::With { options, .. } = self { *options } else { EditOptions::default() }
    }
}

impl Digest {
    /// This digest, followed by an edit's kind and its fields as 32-bit words.
    pub(crate) fn then_edit(self, edit: &Edit) -> Self {
        let then = |digest: Self, words: &[i32]| digest.then(bytemuck::cast_slice(words));
        match *edit {
            Edit::Raise { at, radius, by } => then(self, &[0, at.x, at.y, radius as i32, by.0]),
            Edit::Flatten { at, radius, height } => then(self, &[1, at.x, at.y, radius as i32, height.0]),
            Edit::Path { ref points, width } => {
                let digest = then(self, &[2, width as i32, points.len() as i32]);
                points.iter().fold(digest, |digest, Waypoint { at, height }| {
                    then(digest, &[at.x, at.y, height.map_or(i32::MIN, |height| height.0)])
                })
            }
            Edit::Pad { ref outline, height } => {
                let digest = then(self, &[3, height.0, outline.len() as i32]);
                outline.iter().fold(digest, |digest, at| then(digest, &[at.x, at.y]))
            }
            Edit::Road { from, to, width, grade } => {
                then(self, &[4, from.x, from.y, to.x, to.y, width as i32, grade as i32])
            }
            Edit::Dig { at, radius, by } => then(self, &[5, at.x, at.y, radius as i32, by.0]),
            Edit::With { ref edit, options: EditOptions { edge, keep, erode, once } } => {
                then(self, &[6, edge.unwrap_or(0) as i32, keep.into(), i32::from(erode) | i32::from(once) << 1])
                    .then_edit(edit)
            }
        }
    }
}
