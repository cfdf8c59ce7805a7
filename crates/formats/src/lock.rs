//! The lock by which programs that write to one folder take turns.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::Path,
    thread::sleep,
    time::Duration,
};

use tempfile::TempPath;

/// How long to wait for the lock, and how many times. A writer holds it for a few renames.
const WAIT: (Duration, u32) = (Duration::from_millis(5), 4000);
/// The file that stands for the lock where the system has none for a folder, as on Windows and some network shares.
const MARKER: &str = ".isoterra.lock";
/// A marker of this age was left by a program that was killed.
const ABANDONED: Duration = Duration::from_secs(15);

/// Other writers wait until this is dropped.
#[derive(Debug)]
pub enum FolderLock {
    System(File),
    Marker(TempPath),
}

impl FolderLock {
    /// Waits for the other writers. It fails if one keeps the lock too long.
    pub fn take(folder: &Path) -> io::Result<Self> {
        let (pause, tries) = WAIT;
        for _ in 0..tries {
            match Self::try_take(folder)? {
                Some(lock) => return Ok(lock),
                None => sleep(pause),
            }
        }
        Err(io::Error::other("another program keeps it locked"))
    }

    fn try_take(folder: &Path) -> io::Result<Option<Self>> {
        if let Ok(handle) = File::open(folder) {
            match handle.try_lock() {
                Ok(()) => return Ok(Some(Self::System(handle))),
                Err(TryLockError::WouldBlock) => return Ok(None),
                Err(TryLockError::Error(_)) => {}
            }
        }
        let marker = folder.join(MARKER);
        match File::create_new(&marker) {
            Ok(_) => Ok(Some(Self::Marker(TempPath::try_from_path(marker)?))),
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                let age = marker.metadata().and_then(|it| it.modified()).ok().and_then(|made| made.elapsed().ok());
                if age > Some(ABANDONED) {
                    // Another waiting writer may have removed it first.
                    _ = fs::remove_file(&marker);
                }
                Ok(None)
            }
            Err(error) => Err(error),
        }
    }
}
