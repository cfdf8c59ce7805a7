//! `Stride`: the input for one step of a walker.

use isoterra_core::{InputError, Position};

use super::compass::heading_of;

/// What a player asks of a [`Walker`](crate::Walker) for one step: a heading and a pace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Stride {
    heading: u16,
    pace: u8,
}

impl Stride {
    /// The pace of a run, which is the fastest.
    pub const FULL_PACE: u8 = 100;
    /// Standing still.
    pub const REST: Self = Self { heading: 0, pace: 0 };
    /// How many different strides there are.
    pub(super) const COUNT: u16 = 360 * (Self::FULL_PACE as u16 + 1);

    /// `heading` is whole degrees clockwise from north, and wraps round. `pace` is from 0 to 100, in
    /// hundredths of a run.
    pub fn new(heading: i32, pace: u32) -> Result<Self, InputError> {
        if pace > Self::FULL_PACE.into() {
            return Err(InputError::pace(pace));
        }
        Ok(Self { heading: heading.rem_euclid(360) as u16, pace: pace as u8 })
    }

    /// A run from one position straight at another. Unlike a heading from `atan2`, it is the same on every machine.
    pub fn towards(from: Position, to: Position) -> Self {
        let heading = heading_of([0, 1].map(|axis| to.wide()[axis] - from.wide()[axis]));
        Self { heading: heading.rem_euclid(360) as u16, pace: Self::FULL_PACE }
    }

    /// Degrees clockwise from north, from 0 to 359.
    pub fn heading(self) -> u16 {
        self.heading
    }

    /// Hundredths of a run.
    pub fn pace(self) -> u8 {
        self.pace
    }

    /// Its own number, below [`Stride::COUNT`].
    pub(super) fn number(self) -> u16 {
        360 * u16::from(self.pace) + self.heading
    }

    pub(super) fn from_number(number: u16) -> Option<Self> {
        (number < Self::COUNT).then_some(Self { heading: number % 360, pace: (number / 360) as u8 })
    }
}
