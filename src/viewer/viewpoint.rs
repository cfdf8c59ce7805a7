//! The camera as text, for a link's `camera` and for `view --camera`.

use std::{fmt, str::FromStr};

use glam::DVec2;
use isoterra_core::input::measure::decimal;
use isoterra_core::input::pasted::Pasted;

/// Lengths are the world's own metres, and angles are degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Viewpoint {
    pub kind: ViewpointKind,
    /// East and south: the middle of an orbit or a map, or else the eye.
    pub place: DVec2,
    pub heading: f64,
    pub pitch: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ViewpointKind {
    /// The orbit and the map, with the width of the map's shorter side.
    Orbit {
        span: f64,
    },
    /// With the eye's height above the sea.
    Flight {
        height: f64,
    },
    Walk,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "a camera is walk_X_Y_HEADING_PITCH, fly_X_Y_HEADING_PITCH_HEIGHT or orbit_X_Y_HEADING_PITCH_SPAN, in metres and degrees"
)]
pub(crate) struct BadViewpoint;

impl fmt::Display for Viewpoint {
    /// Underscores join the parts, because a URL leaves them as they are.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, last) = match self.kind {
            ViewpointKind::Orbit { span } => ("orbit", Some(span)),
            ViewpointKind::Flight { height } => ("fly", Some(height)),
            ViewpointKind::Walk => ("walk", None),
        };
        f.write_str(name)?;
        let numbers = [self.place.x, self.place.y, self.heading, self.pitch].into_iter().chain(last);
        // Adding 0 turns −0 into 0.
        numbers.map(|number| (number * 100.0).round() / 100.0 + 0.0).try_for_each(|number| write!(f, "_{number}"))
    }
}

impl FromStr for Viewpoint {
    type Err = BadViewpoint;

    fn from_str(text: &str) -> Result<Self, BadViewpoint> {
        let text = text.to_ascii_lowercase();
        let mut parts = text.split(['_', ',', ' ']).filter(|part| !part.is_empty());
        let name = parts.next();
        let numbers: Vec<f64> = parts.map(decimal).collect::<Option<_>>().ok_or(BadViewpoint)?;
        let ([x, y, heading, pitch], last) = numbers.split_first_chunk().ok_or(BadViewpoint)?;
        let kind = match (name, last) {
            (Some("orbit"), &[span]) => ViewpointKind::Orbit { span },
            (Some("fly"), &[height]) => ViewpointKind::Flight { height },
            (Some("walk"), []) => ViewpointKind::Walk,
            _ => return Err(BadViewpoint),
        };
        Ok(Self { kind, place: DVec2::new(*x, *y), heading: *heading, pitch: *pitch })
    }
}

impl Viewpoint {
    /// The camera of text that is a link, if it has one.
    pub fn in_link(text: &str) -> Option<Self> {
        let Ok(Pasted::Link(pairs)) = Pasted::read(text) else { return None };
        pairs.into_iter().find(|(key, _)| key == "camera")?.1.parse().ok()
    }
}
