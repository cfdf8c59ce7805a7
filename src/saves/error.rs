//! Why a visit to a save came to nothing. The save is then as it was.

use crate::{FillError, InputError};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum SaveError {
    /// The save or the request was refused, or the backend failed.
    #[error(transparent)]
    Life(#[from] FillError),
    /// What the file system or the browser said.
    #[error("{0}")]
    Storage(String),
    #[error("there is no such save: start one with `isoterra life new`")]
    Missing,
    #[error("the save has been replaced by one of another island: open it again")]
    OtherIsland,
    #[error("{days} days are too many to live through: the limit is {most}, so correct the clock or skip them")]
    TooLong { days: u32, most: u32 },
    #[error("interrupted")]
    Cancelled,
}

impl From<InputError> for SaveError {
    fn from(error: InputError) -> Self {
        Self::Life(error.into())
    }
}

impl SaveError {
    /// The days that the clock is ahead, if that is what the player must be asked about.
    pub fn question(&self) -> Option<u32> {
        if let Self::Life(FillError::Input(InputError::LongAbsence { days, .. })) = self { Some(*days) } else { None }
    }
}
