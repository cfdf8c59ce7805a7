//! Whether a life goes by the real clock, or by a faster one.

use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Clock {
    /// The life is the saved one.
    Real,
    /// The life is a copy that is never saved, and runs this many times as fast.
    Sped(u32),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a speed is a whole number from 1 to 1000000, such as 600")]
pub(crate) struct BadSpeed;

impl Clock {
    /// The clocks that the panels offer, with their labels.
    pub const CHOICES: [(Self, &str); 4] =
        [(Self::Real, "Real time"), (Self::Sped(60), "60×"), (Self::Sped(600), "600×"), (Self::Sped(6000), "6000×")];

    /// Whether day and night would pass so quickly that the light is better held still.
    pub fn would_flicker(self) -> bool {
        matches!(self, Self::Sped(12_000..))
    }

    pub fn speed(self) -> Option<u32> {
        if let Self::Sped(speed) = self { Some(speed) } else { None }
    }
}

/// Reads a speed.
impl FromStr for Clock {
    type Err = BadSpeed;

    fn from_str(text: &str) -> Result<Self, BadSpeed> {
        let speed = isoterra_core::input::measure::whole_number(text, &[("x", 0), ("×", 0)]);
        speed.filter(|speed| (1..=1_000_000).contains(speed)).map(Self::Sped).ok_or(BadSpeed)
    }
}
