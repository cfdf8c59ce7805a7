//! Files that appear whole or not at all, and sets of files that appear together.

use std::{
    collections::HashSet,
    fs::{self, File, TryLockError},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};

use tempfile::NamedTempFile;

use crate::ExportError;

/// More links in a row than any system follows.
const MOST_LINKS: usize = 64;
/// How long to wait for a folder's lock, and how many times. An export holds it for a few renames.
const LOCK_WAIT: (Duration, u32) = (Duration::from_millis(5), 4000);

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The path is no good, and nothing has been done yet.
    #[error("cannot write {path:?}: {reason}")]
    Unwritable { path: PathBuf, reason: String },
    #[error("{path:?} was not written: {error}")]
    NotWritten { path: PathBuf, error: ExportError },
}

fn unwritable(path: &Path, reason: impl ToString) -> FileError {
    FileError::Unwritable { path: path.into(), reason: reason.to_string() }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Where a path leads, and the file that is there already, unless that may not be replaced. A link
/// is written through, even if nothing is at its end yet.
fn destination(path: &Path) -> Result<(PathBuf, Option<fs::Metadata>), FileError> {
    let existing = match path.metadata() {
        Ok(existing) if !existing.is_file() => return Err(unwritable(path, "it is a folder or a device")),
        Ok(existing) if existing.permissions().readonly() => return Err(unwritable(path, "it is read-only")),
        Ok(existing) => Some(existing),
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        Err(error) => return Err(unwritable(path, error)),
    };
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let end = std::iter::successors(Some(path.to_owned()), follow).take(MOST_LINKS).last();
    Ok((end.unwrap_or_else(|| path.into()), existing))
}

/// Refuses the first of the paths that could not be written, so that no work is wasted.
pub fn check_paths(paths: impl IntoIterator<Item = PathBuf>) -> Result<(), FileError> {
    let mut folders = HashSet::new();
    for path in paths {
        let (end, _) = destination(&path)?;
        if folders.insert(folder_of(&end).to_owned()) {
            Pending::beside(&end)?;
        }
    }
    Ok(())
}

/// Takes the lock by which programs that write to one folder take turns, unless another keeps it too
/// long. It is `None` on a file system that has no locks, where files are still whole.
fn lock_folder(folder: &Path) -> Result<Option<File>, FileError> {
    // Windows cannot lock a folder, so one file there stands for them all.
    let lock =
        if cfg!(windows) { File::create(std::env::temp_dir().join("isoterra.lock")) } else { File::open(folder) };
    let (Ok(lock), (pause, tries)) = (lock, LOCK_WAIT) else { return Ok(None) };
    for _ in 0..tries {
        match lock.try_lock() {
            Ok(()) => return Ok(Some(lock)),
            Err(TryLockError::WouldBlock) => sleep(pause),
            Err(TryLockError::Error(_)) => return Ok(None),
        }
    }
    Err(unwritable(folder, "another program keeps it locked"))
}

/// A file that is written beside its path, and moved there by [`Pending::commit`].
#[derive(Debug)]
pub struct Pending {
    path: PathBuf,
    file: NamedTempFile,
}

impl Pending {
    /// Starts a file that will replace whatever is at `path`, and keep its permissions.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        let (end, existing) = destination(path)?;
        let pending = Self::beside(&end)?;
        if let Some(existing) = existing {
            pending.file.as_file().set_permissions(existing.permissions()).map_err(|error| unwritable(path, error))?;
        }
        Ok(pending)
    }

    /// Starts a file in the folder of `path`, whatever is at the path itself.
    pub fn beside(path: &Path) -> Result<Self, FileError> {
        let mut builder = tempfile::Builder::new();
        match builder.prefix(".isoterra-").suffix(".partial").make_in(folder_of(path), |path| File::create_new(path)) {
            Ok(file) => Ok(Self { path: path.into(), file }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(unwritable(path, "its folder is missing")),
            Err(error) => Err(unwritable(path, format!("its folder is not writable ({})", error.kind()))),
        }
    }

    /// Fills it, and waits until the disk has it all.
    pub fn fill(self, write: impl FnOnce(&mut BufWriter<&File>) -> Result<(), ExportError>) -> Result<Self, FileError> {
        let mut writer = BufWriter::with_capacity(1 << 18, self.file.as_file());
        let written =
            write(&mut writer).and_then(|()| Ok(writer.flush().and_then(|()| self.file.as_file().sync_data())?));
        drop(writer);
        match written {
            Ok(()) => Ok(self),
            Err(error) => Err(FileError::NotWritten { path: self.path, error }),
        }
    }

    pub fn fill_with(self, bytes: &[u8]) -> Result<Self, FileError> {
        self.fill(|out| Ok(out.write_all(bytes)?))
    }

    /// Waits for the other programs that write to its folder, and keeps them waiting until the result is dropped.
    pub fn take_turn(&self) -> Result<Option<File>, FileError> {
        lock_folder(folder_of(&self.path))
    }

    pub fn commit(self) -> Result<(), FileError> {
        let Self { path, file } = self;
        file.persist(&path).map(drop).map_err(|failure| FileError::NotWritten { path, error: failure.error.into() })
    }

    /// Commits files that belong together. If another program does the same at once, the files
    /// are all of one or all of the other.
    pub fn commit_all(files: Vec<Self>) -> Result<(), FileError> {
        // An export that has waited in vain is still worth having.
        let _turn = files.first().map(Self::take_turn);
        files.into_iter().try_for_each(Self::commit)
    }

    /// Commits it under the first of some names that no file has, and returns that name.
    pub fn commit_to_first_free(self, names: impl Iterator<Item = PathBuf>) -> Result<PathBuf, FileError> {
        let mut file = self.file;
        for path in names {
            match file.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => file = failure.file,
                Err(failure) => return Err(FileError::NotWritten { path, error: failure.error.into() }),
            }
        }
        Err(unwritable(&self.path, "every name is taken"))
    }
}
