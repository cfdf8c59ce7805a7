//! A save in a file.

use std::{
    fs::File,
    io::{self, Read},
    path::PathBuf,
};

use isoterra_formats::pending::{FileError, Pending, take_turn};
use isoterra_play::ecosystem::stored::MOST_BYTES;

use super::SaveError;

#[derive(Clone, Debug)]
pub(crate) struct Store(pub PathBuf);

impl Store {
    fn read_now(&self) -> Result<Option<Vec<u8>>, SaveError> {
        let mut bytes = Vec::new();
        // A longer file is refused as damaged, without being read to its end.
        match File::open(&self.0).and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(_) => Ok(Some(bytes)),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(SaveError::Storage(format!("the save cannot be read: {error}"))),
        }
    }

    /// The save's bytes, if there is one.
    pub async fn read(&self) -> Result<Option<Vec<u8>>, SaveError> {
        self.read_now()
    }

    /// Writes a whole new save if what is there is still `expected`, and says whether it was.
    pub async fn replace(&self, expected: Option<&[u8]>, bytes: &[u8]) -> Result<bool, SaveError> {
        let failed = |error: FileError| SaveError::Storage(error.to_string());
        let pending = Pending::create(&self.0).and_then(|file| file.fill_with(bytes)).map_err(failed)?;
        let _turn = take_turn(pending.path()).map_err(failed)?;
        if self.read_now()?.as_deref() != expected {
            return Ok(false);
        }
        pending.commit().map(|()| true).map_err(failed)
    }
}
