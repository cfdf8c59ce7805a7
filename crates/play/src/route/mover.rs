//! `Mover`: what stops a unit.

use isoterra_core::{InputError, RouteError, Slope};

use crate::walker::{BODY_RADIUS, DEEPEST, METRE, STEEPEST};

/// What a [`Passability`](crate::Passability) is for. The default is a [`Walker`](crate::Walker).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Mover {
    /// In steps of 1/4096.
    pub(super) steepest: u32,
    /// These two are a walker's lengths.
    pub(super) wading: i64,
    pub(super) radius: i64,
    pub(super) avoids_objects: bool,
}

/// A number from `least` to `most`, in whole steps of 1 / `per_unit`.
pub(super) fn in_range(
    name: &'static str,
    value: f64,
    [least, most]: [f64; 2],
    per_unit: f64,
) -> Result<i64, InputError> {
    if (least..=most).contains(&value) {
        Ok((value * per_unit + 0.5) as i64)
    } else {
        Err(RouteError::Range { name, least: least.to_string(), most: most.to_string() }.into())
    }
}

impl Mover {
    /// The same with its steepest slope, as a rise over a run from 0 to 8. A walker's is 1, which is 45°.
    pub fn with_slope(self, slope: f64) -> Result<Self, InputError> {
        Ok(Self {
            steepest: in_range(
                "the slope, as a rise over a run in which 1 is 45°,",
                slope,
                [0.0, 8.0],
                Slope::ONE.into(),
            )? as u32,
            ..self
        })
    }

    /// The same with the metres of water that it can cross, up to 4,000. A walker wades 1.2.
    pub fn with_wading(self, metres: f64) -> Result<Self, InputError> {
        Ok(Self { wading: in_range("the wading depth", metres, [0.0, 4000.0], METRE as f64)?, ..self })
    }

    /// The same with the metres that its middle keeps from what stops it, up to 32. A walker keeps 0.3.
    pub fn with_radius(self, metres: f64) -> Result<Self, InputError> {
        Ok(Self { radius: in_range("the mover's radius, or clearance,", metres, [0.0, 32.0], METRE as f64)?, ..self })
    }

    /// The same, stopped by trunks and boulders or not. A walker is.
    pub fn with_objects(self, avoids_objects: bool) -> Self {
        Self { avoids_objects, ..self }
    }
}

impl Default for Mover {
    fn default() -> Self {
        Self { steepest: STEEPEST, wading: DEEPEST, radius: BODY_RADIUS, avoids_objects: true }
    }
}
