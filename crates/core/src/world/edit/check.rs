//! What an edit's fields must be, and how many edits a world can have.

use super::{Edit, EditOptions, pieces::area};
use crate::{
    input::{
        error::{EditError, InputError},
        params::Params,
    },
    terrain::scale::HeightScale,
    world::units::{Height, Position},
};

const OUT_OF_RANGE: &str = "is out of range";
/// An edge is at least 1 / this of the radius or the width that it is beside, which keeps a piece's sharpness in range.
const SHARPEST_EDGE: u32 = 100;

fn is_place(at: &Position) -> bool {
    Edit::PLACES.contains(&at.x) && Edit::PLACES.contains(&at.y)
}

fn are_near(places: &[Position]) -> bool {
    [|at: &Position| at.x, |at: &Position| at.y].into_iter().all(|axis| {
        let (least, most) = (places.iter().map(axis).min(), places.iter().map(axis).max());
        least.zip(most).is_some_and(|(least, most)| most.abs_diff(least) <= Edit::LONGEST_ROAD)
    })
}

impl Edit {
    /// The name of its first field that holds what no edit can, and what is wrong with that.
    pub(crate) fn fault(&self, params: &Params) -> Option<(&'static str, &'static str)> {
        self.own_fault(params.height_scale()).or_else(|| self.fault_in(&params.fold()))
    }

    fn own_fault(&self, scale: HeightScale) -> Option<(&'static str, &'static str)> {
        let is_height = |height: &Height| Self::heights(scale).contains(&height.0);
        let unless = |is_sound: bool, field| (!is_sound).then_some((field, OUT_OF_RANGE));
        match self {
            Self::Raise { at, .. } | Self::Flatten { at, .. } | Self::Dig { at, .. } if !is_place(at) => {
                unless(false, "at")
            }
            Self::Raise { radius, .. } | Self::Flatten { radius, .. } if !Self::RADII.contains(radius) => {
                unless(false, "radius")
            }
            Self::Raise { by, .. } => unless(Self::changes(scale).contains(&by.0), "by"),
            Self::Flatten { height, .. } => unless(is_height(height), "height"),
            Self::Dig { radius, by, .. } => {
                unless(Self::DIG_RADII.contains(radius), "radius").or(unless(Self::DIG_CHANGES.contains(&by.0), "by"))
            }
            Self::Path { width, .. } if !Self::WIDTHS.contains(width) => unless(false, "width"),
            Self::Path { points, .. } => {
                let are_in_range = points.iter().all(|point| is_place(&point.at) && point.height.iter().all(is_height));
                unless(are_in_range && points.iter().any(|point| point.at != points[0].at), "points")
            }
            Self::Pad { outline, .. } if outline.len() > Self::MAX_CORNERS || !outline.iter().all(is_place) => {
                unless(false, "outline")
            }
            Self::Pad { outline, .. } if !are_near(outline) => Some(("outline", "is wider than an island")),
            Self::Pad { outline, .. } if area(outline) == 0 => {
                Some(("outline", "has no area: give its corners in order, round the pad"))
            }
            Self::Pad { height, .. } => unless(is_height(height), "height"),
            Self::Road { from, to, .. } if from == to => Some(("to", "and from are the same place")),
            Self::Road { from, to, .. } if !are_near(&[*from, *to]) => {
                Some(("to", "is more than an island's width away: lay it in parts"))
            }
            Self::Road { from, to, width, grade } => unless(is_place(from), "from")
                .or(unless(is_place(to), "to"))
                .or(unless(Self::ROAD_WIDTHS.contains(width), "width"))
                .or(unless(Self::GRADES.contains(grade), "grade")),
            Self::With { edit, options } => edit.own_fault(scale).or_else(|| edit.fault_of(*options)),
        }
    }

    fn fault_of(&self, EditOptions { edge, keep, erode, once }: EditOptions) -> Option<(&'static str, &'static str)> {
        let beside = match *self {
            Self::Dig { .. } => {
                let given = [("keep", keep), ("erode", erode), ("edge", edge.is_some())];
                return given.into_iter().find(|option| option.1).map(|(name, _)| (name, OUT_OF_RANGE));
            }
            _ if erode && once => return Some(("once", "cannot go with erode: every sector shares one erosion")),
            Self::Road { .. } if erode => return Some(("erode", OUT_OF_RANGE)),
            Self::Raise { radius, .. } if edge > Some(radius) => return Some(("edge", "is longer than the radius")),
            Self::Raise { radius, .. } | Self::Flatten { radius, .. } => radius,
            Self::Path { width, .. } | Self::Road { width, .. } => width,
            Self::Pad { .. } | Self::With { .. } => 0,
        };
        match edge? {
            edge if !Self::RADII.contains(&edge) => Some(("edge", OUT_OF_RANGE)),
            edge => (edge * SHARPEST_EDGE < beside)
                .then_some(("edge", "must be at least a hundredth of the radius or the width")),
        }
    }

    /// Whether the rules of version 1 lack its kind or its options.
    #[doc(hidden)]
    pub fn needs_upgrade(&self) -> bool {
        !matches!(self, Self::Raise { .. } | Self::Flatten { .. } | Self::Path { .. })
    }

    /// Refuses too many edits or digs.
    pub(crate) fn check_counts([edits, digs]: [usize; 2]) -> Result<(), InputError> {
        if edits > Self::MAX_COUNT {
            Err(InputError::TooManyEdits)
        } else if digs > Self::MAX_DIGS {
            Err(EditError::TooManyDigs.into())
        } else {
            Ok(())
        }
    }
}
