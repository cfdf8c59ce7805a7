//! The images of an edit in a world that has a symmetry, or that wraps.

use super::{Edit, list::Edits, pieces::radius_of};
use crate::{
    edit::copies::{FARTHEST_EDIT, copy_row},
    fold::{
        isometry::{Isometry, Orientation},
        sector::Fold,
    },
    world::units::Position,
};

/// More than the images of any edit: four orientations and nine shifts, for the water and for each of four copies.
pub(crate) const MOST_IMAGES: i32 = 256;

/// Where the edits of one world go.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placing {
    pub fold: Fold,
    /// Whether each copy of the sector has edits of its own.
    pub has_copies: bool,
}

impl Placing {
    pub fn of<'a>(fold: Fold, edits: impl IntoIterator<Item = &'a Edit>) -> Self {
        Self { fold, has_copies: fold.is_symmetric() && edits.into_iter().any(|edit| edit.options().once) }
    }

    /// The isometries that give an edit's images. `places` are those of its middle line, if it is a road.
    ///
    /// The water has those that are repeated, where they are. With copies, each has those too, and any that is made `once`
    /// as that copy sees it.
    pub fn images(&self, edit: &Edit, places: &[Position]) -> Vec<Isometry> {
        let (fold, mut images) = (&self.fold, Vec::<Isometry>::new());
        if fold.is_none() {
            return vec![Isometry::default()];
        }
        let (corners, is_dig) = (edit.bounds(places), edit.is_dig());
        let middle = match *edit.plain() {
            Edit::Raise { at, .. } | Edit::Flatten { at, .. } | Edit::Dig { at, .. } => Some([at.x, at.y]),
            Edit::Path { .. } | Edit::Pad { .. } | Edit::Road { .. } | Edit::With { .. } => None,
        };
        let copies = (0..fold.copies).filter(|_| self.has_copies || is_dig && fold.is_symmetric());
        for copy in [None].into_iter().filter(|_| !is_dig || !fold.is_symmetric()).chain(copies.map(Some)) {
            let is_made =
                |(own, _): &(u32, Orientation)| !edit.options().once || !fold.is_symmetric() || copy == Some(*own);
            for mut image in (0..).zip(fold.orientations()).filter(is_made).flat_map(|(_, it)| fold.shifts(it, corners))
            {
                let [_, far] = image.rectangle(corners);
                image.shift[1] += copy.map_or(0, |copy| copy_row(0, copy));
                // A hill at the centre is its own image, and is not raised four times.
                let is_repeat = middle.is_some_and(|at| images.iter().any(|other| other.apply(at) == image.apply(at)));
                let is_unread = is_dig && (far[0] < fold.low[0] || far[1] < fold.low[1]);
                images.extend((!is_repeat && !is_unread).then_some(image));
            }
        }
        images
    }
}

impl Edit {
    /// The north-west and south-east corners of a rectangle that holds all that it changes, with some more places.
    fn bounds(&self, places: &[Position]) -> [[i32; 2]; 2] {
        let (own, reach) = match self.plain() {
            Self::Raise { at, radius, .. } | Self::Dig { at, radius, .. } => (vec![*at], *radius),
            Self::Flatten { at, radius, .. } => (vec![*at], 2 * radius),
            Self::Path { points, width } => (points.iter().map(|point| point.at).collect(), 3 * width),
            Self::Pad { outline, .. } => (outline.clone(), radius_of(outline)),
            Self::Road { from, to, width, .. } => (vec![*from, *to], 3 * width),
            Self::With { .. } => unreachable!("options are not nested"),
        };
        let (reach, mut corners) = ((reach + self.options().edge.unwrap_or(0)) as i32, [[i32::MAX; 2], [i32::MIN; 2]]);
        for at in own.iter().chain(places) {
            for (axis, steps) in [at.x, at.y].into_iter().enumerate() {
                corners[0][axis] = corners[0][axis].min(steps - reach);
                corners[1][axis] = corners[1][axis].max(steps + reach);
            }
        }
        corners
    }

    /// What keeps it from a folded world, if anything does.
    pub(super) fn fault_in(&self, fold: &Fold) -> Option<(&'static str, &'static str)> {
        if fold.is_none() {
            return None;
        }
        let [low, high] = self.bounds(&[]);
        if low.into_iter().chain(high).any(|steps| steps.abs() > FARTHEST_EDIT) {
            Some(("it", "is over 524 km from the centre of a world with `symmetry` or `wrap`"))
        } else if (0..2).any(|axis| (high[axis] - low[axis]) / 4 > fold.high[axis]) {
            Some(("it", "reaches more than twice across a world that wraps"))
        } else {
            None
        }
    }
}

impl Edits {
    /// How many pieces they are made of, with their images.
    pub(super) fn size(&self, fold: Fold) -> usize {
        let placing = Placing::of(fold, self.list());
        let sizes = self.list().iter().map(|edit| edit.size().saturating_mul(placing.images(edit, &[]).len()));
        sizes.fold(0, usize::saturating_add)
    }
}
