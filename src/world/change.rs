//! Changes to a world. Each says which region it reaches, so that what lies outside can be kept.

use super::grid::Region;
use crate::math::lane::Lane;

/// One change to the generator's ground. No sample outside [`Change::region`] differs because of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Change {
    /// Raises a rectangle by some height steps. Only the tests make one, and the shaders ignore it.
    #[cfg(feature = "test-hooks")]
    Lift { region: Region, steps: i32 },
}

impl Change {
    /// The rectangle that it reaches, edges included.
    #[cfg_attr(not(feature = "render"), allow(dead_code))]
    pub fn region(&self) -> Region {
        match *self {
            #[cfg(feature = "test-hooks")]
            Self::Lift { region, .. } => region,
        }
    }

    /// The height at (`x`, `y`) after this change.
    #[inline(always)]
    #[cfg_attr(not(feature = "test-hooks"), expect(unused_variables))]
    pub fn apply<L: Lane>(&self, x: L, y: i32, height: L) -> L {
        match *self {
            #[cfg(feature = "test-hooks")]
            Self::Lift { region: Region { corner, width, height: depth }, steps } => {
                let in_rows = (corner.y..=corner.y + depth as i32).contains(&y);
                let raised = if in_rows { height + steps } else { height };
                x.if_below(corner.x, height, x.if_below(corner.x + width as i32 + 1, raised, height))
            }
        }
    }
}
