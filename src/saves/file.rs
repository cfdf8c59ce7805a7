//! Saves in files.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::PathBuf,
};

use isoterra_formats::pending::{FileError, Pending, take_turn};
use isoterra_play::ecosystem::stored::MOST_BYTES;

use super::SaveError;

const EXTENSION: &str = ".isolife";

/// The folder of the viewer's saves.
#[derive(Clone, Debug)]
pub(crate) struct Saves(pub PathBuf);

impl Saves {
    pub async fn names(&self) -> Vec<String> {
        let files = fs::read_dir(&self.0).into_iter().flatten().flatten();
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(EXTENSION)?.into())).collect()
    }

    pub fn store(&self, name: &str) -> Store {
        // If this fails, saving says so.
        _ = fs::create_dir_all(&self.0);
        Store(self.0.join(format!("{}{EXTENSION}", name.replace(std::path::is_separator, "_"))))
    }

    pub async fn remove(&self, name: &str) {
        // One that stays is listed again.
        _ = fs::remove_file(self.store(name).0);
    }
}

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
