//! Files that appear whole or not at all, and sets of files that appear together.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
    thread::sleep,
    time::Duration,
};

use tempfile::{NamedTempFile, TempPath};

use crate::{ExportError, lock::FolderLock};

/// More links in a row than any system follows.
const MOST_LINKS: usize = 64;
/// How long to wait before a rename is tried again, and how many times. On Windows a virus scanner
/// or an editor's importer holds a file for a moment after it is written.
const RENAME_WAIT: (Duration, u32) = (Duration::from_millis(50), 20);

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    /// The path is no good, and nothing has been done yet.
    #[error("cannot write {path:?}: {reason}")]
    Unwritable { path: PathBuf, reason: String },
    #[error("{path:?} was not written: {error}")]
    NotWritten { path: PathBuf, error: ExportError },
}

pub(crate) fn unwritable(path: &Path, reason: impl ToString) -> FileError {
    FileError::Unwritable { path: path.into(), reason: reason.to_string() }
}

pub(crate) fn folder_of(path: &Path) -> &Path {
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

/// Waits for the other programs that write to a file's folder, and keeps them waiting until the result is dropped.
pub fn take_turn(path: &Path) -> Result<FolderLock, FileError> {
    FolderLock::take(folder_of(path)).map_err(|error| unwritable(folder_of(path), error))
}

/// Makes a hidden file, with a name of its own, in the folder of `path`.
fn make_beside<T>(path: &Path, make: impl FnMut(&Path) -> io::Result<T>) -> io::Result<NamedTempFile<T>> {
    tempfile::Builder::new().prefix(".isoterra-").suffix(".partial").make_in(folder_of(path), make)
}

/// Whether a rename failed as it does on Windows while another program has the file open.
fn is_in_use(error: &io::Error) -> bool {
    const SHARING_VIOLATION: i32 = 32;
    matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::ResourceBusy)
        || cfg!(windows) && error.raw_os_error() == Some(SHARING_VIOLATION)
}

fn rename(from: &Path, to: &Path) -> io::Result<()> {
    let (pause, tries) = RENAME_WAIT;
    for _ in 0..tries {
        match fs::rename(from, to) {
            Err(error) if is_in_use(&error) => sleep(pause),
            outcome => return outcome,
        }
    }
    Err(io::Error::other("it may be open in another program: close it there, and try again"))
}

/// Waits until the disk has all of a file, on a file system that can say so. A Mac's network share cannot.
fn sync(file: &File) -> io::Result<()> {
    // ENOTSUP and ENOTTY, for which the standard library has no kind.
    const MAC_REFUSALS: [Option<i32>; 2] = [Some(45), Some(25)];
    match file.sync_data() {
        Err(error) if matches!(error.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => Ok(()),
        Err(error) if cfg!(target_os = "macos") && MAC_REFUSALS.contains(&error.raw_os_error()) => Ok(()),
        outcome => outcome,
    }
}

/// A file that is being written beside its path.
#[derive(Debug)]
pub struct Pending {
    path: PathBuf,
    file: NamedTempFile,
}

/// A whole file that waits beside its path, and is deleted unless it is committed. It is closed, since a set may have thousands.
#[derive(Debug)]
pub struct Staged {
    path: PathBuf,
    file: TempPath,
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
        match make_beside(path, |path| File::create_new(path)) {
            Ok(file) => Ok(Self { path: path.into(), file }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(unwritable(path, "its folder is missing")),
            Err(error) => Err(unwritable(path, format!("its folder is not writable ({})", error.kind()))),
        }
    }

    /// Fills it, and waits until the disk has it all.
    pub fn fill(
        self,
        write: impl FnOnce(&mut BufWriter<&File>) -> Result<(), ExportError>,
    ) -> Result<Staged, FileError> {
        let Self { path, file } = self;
        let mut writer = BufWriter::with_capacity(1 << 18, file.as_file());
        let written = write(&mut writer).and_then(|()| Ok(writer.flush().and_then(|()| sync(file.as_file()))?));
        drop(writer);
        match written {
            Ok(()) => Ok(Staged { path, file: file.into_temp_path() }),
            Err(error) => Err(FileError::NotWritten { path, error }),
        }
    }

    pub fn fill_with(self, bytes: &[u8]) -> Result<Staged, FileError> {
        self.fill(|out| Ok(out.write_all(bytes)?))
    }
}

impl Staged {
    /// Where it will go, at the end of any links.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn commit(self) -> Result<(), FileError> {
        let Self { path, file } = self;
        rename(&file, &path).map_err(|error| FileError::NotWritten { path, error: error.into() })
    }

    /// Commits it under the first of some names that no file has, and returns that name.
    pub fn commit_to_first_free(self, names: impl Iterator<Item = PathBuf>) -> Result<PathBuf, FileError> {
        let mut file = self.file;
        for path in names {
            match file.persist_noclobber(&path) {
                Ok(()) => return Ok(path),
                Err(failure) if failure.error.kind() == io::ErrorKind::AlreadyExists => file = failure.path,
                Err(failure) => return Err(FileError::NotWritten { path, error: failure.error.into() }),
            }
        }
        Err(unwritable(&self.path, "every name is taken"))
    }
}

/// Keeps what is at a path under a hidden name, if anything is. A second link leaves it in place for its readers meanwhile.
fn back_up(path: &Path) -> io::Result<Option<TempPath>> {
    if path.symlink_metadata().is_err() {
        return Ok(None);
    }
    let keep = |backup: &Path| match fs::hard_link(path, backup) {
        Err(error) if error.kind() != io::ErrorKind::AlreadyExists => rename(path, backup),
        linked => linked,
    };
    Ok(Some(make_beside(path, keep)?.into_temp_path()))
}

/// Commits some files and deletes some others. If any step fails, those before it are undone.
pub fn commit_together(files: Vec<Staged>, unwanted: &[PathBuf]) -> Result<(), FileError> {
    let writes = files.into_iter().map(|Staged { path, file }| (path, Some(file)));
    let mut done: Vec<(PathBuf, Option<TempPath>)> = Vec::new();
    for (path, file) in writes.chain(unwanted.iter().map(|path| (path.clone(), None))) {
        let step = back_up(&path).and_then(|backup| {
            done.push((path.clone(), backup));
            match &file {
                Some(file) => rename(file, &path),
                None if path.symlink_metadata().is_ok() => fs::remove_file(&path),
                None => Ok(()),
            }
        });
        if let Err(error) = step {
            done.into_iter().rev().for_each(|(path, backup)| restore(&path, backup));
            return Err(FileError::NotWritten { path, error: error.into() });
        }
    }
    Ok(())
}

/// Puts back what [`back_up`] found.
fn restore(path: &Path, backup: Option<TempPath>) {
    match backup {
        // A backup that cannot be put back is the only copy, unless the file is still where it was.
        Some(mut backup) => {
            let is_stranded = fs::rename(&backup, path).is_err() && !path.exists();
            backup.disable_cleanup(is_stranded);
        }
        None => _ = fs::remove_file(path),
    }
}
