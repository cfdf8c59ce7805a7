//! Standard output, and files that appear whole or not at all.

use std::{
    fmt::Display,
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use serde_json::Value;
use tempfile::NamedTempFile;

use super::Failure;
use crate::export::ExportError;

pub(super) fn print(line: impl Display) -> Result<(), Failure> {
    writeln!(io::stdout(), "{line}").map_err(Failure::from_stdout)
}

/// Prints facts as a JSON object, or one to a line.
pub(super) fn print_facts(facts: &[(&str, Value)], json: bool) -> Result<(), Failure> {
    if json {
        return print(format_args!("{:#}", facts.iter().cloned().collect::<Value>()));
    }
    facts.iter().filter(|(_, value)| !value.is_null()).try_for_each(|(key, value)| {
        print(format_args!("{key:<16}{}", value.as_str().map_or_else(|| value.to_string(), str::to_owned)))
    })
}

/// A file that is written beside its path, and moved there by [`Pending::commit`].
pub(super) struct Pending {
    path: PathBuf,
    file: NamedTempFile,
}

impl Pending {
    pub fn create(path: &Path) -> Result<Self, Failure> {
        let refuse = |reason: &dyn Display| Failure::bad(format_args!("cannot write {path:?}: {reason}"));
        let existing = match path.metadata() {
            Ok(existing) if !existing.is_file() => return Err(refuse(&"it is a folder or a device")),
            Ok(existing) if existing.permissions().readonly() => return Err(refuse(&"it is read-only")),
            Ok(existing) => Some(existing),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(refuse(&error)),
        };
        // A link is written through, not replaced.
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let file = tempfile::Builder::new()
            .prefix(".isoterra-")
            .suffix(".partial")
            .make_in(folder, |path| File::create_new(path))
            .map_err(|error| {
                refuse(&format_args!(
                    "its folder is {}",
                    if error.kind() == io::ErrorKind::NotFound {
                        "missing".into()
                    } else {
                        format!("not writable ({})", error.kind())
                    }
                ))
            })?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions()).map_err(|error| refuse(&error))?;
        }
        Ok(Self { path, file })
    }

    /// Fills it, and waits until the disk has it all.
    pub fn fill(self, write: impl FnOnce(&mut BufWriter<&File>) -> Result<(), ExportError>) -> Result<Self, Failure> {
        let mut writer = BufWriter::with_capacity(1 << 18, self.file.as_file());
        let written =
            write(&mut writer).and_then(|()| Ok(writer.flush().and_then(|()| self.file.as_file().sync_data())?));
        drop(writer);
        match written {
            Ok(()) => Ok(self),
            Err(error) => Err(Failure::failed(format_args!("{:?} was not written: {error}", self.path))),
        }
    }

    pub fn fill_with(self, bytes: &[u8]) -> Result<Self, Failure> {
        self.fill(|out| Ok(out.write_all(bytes)?))
    }

    pub fn commit(self) -> Result<(), Failure> {
        let Self { path, file } = self;
        file.persist(&path)
            .map(drop)
            .map_err(|error| Failure::failed(format_args!("{path:?} was not written: {}", error.error)))
    }
}
