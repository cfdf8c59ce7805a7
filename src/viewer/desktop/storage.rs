//! The desktop's files: the settings, My worlds and their lives, files to open, and what is saved to the current folder.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use isoterra_formats::pending::{FileError, Pending};
use isoterra_play::ecosystem::stored::MOST_BYTES;

use crate::{
    Definition, Recipe, WorldFile,
    saves::Saves,
    viewer::{jobs::File, opening::Dropped, shell::Command, storage::Storage},
};

const EXTENSION: &str = ".json";

/// `isoterra/` in the system's configuration folder, with a file for each name.
pub(crate) struct ConfigFolder;

impl ConfigFolder {
    fn folder() -> Result<PathBuf, String> {
        Ok(dirs::config_dir().ok_or("there is no folder for settings")?.join("isoterra"))
    }

    fn path(name: &str) -> Result<PathBuf, String> {
        Ok(Self::folder()?.join(format!("{name}{EXTENSION}")))
    }
}

impl Storage for ConfigFolder {
    fn names(&self) -> Result<Vec<String>, String> {
        let folder = Self::folder()?;
        let name = |file: fs::DirEntry| Some(file.file_name().to_str()?.strip_suffix(EXTENSION)?.into());
        match fs::read_dir(&folder) {
            Ok(files) => Ok(files.flatten().filter_map(name).collect()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
            Err(error) => Err(format!("cannot read {folder:?}: {error}")),
        }
    }

    /// Bytes that are not text come through as damage.
    fn read(&self, name: &str) -> Result<Option<String>, String> {
        let Ok(path) = Self::path(name) else { return Ok(None) };
        match fs::read(&path) {
            Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(format!("cannot read {path:?}: {error}")),
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        // If this fails, the next step says so.
        _ = fs::create_dir_all(Self::folder()?);
        let written = Pending::create(&Self::path(name)?).and_then(|file| file.fill_with(text.as_bytes())?.commit());
        written.map_err(|error| error.to_string())
    }

    fn remove(&self, name: &str) {
        if let Ok(path) = Self::path(name) {
            _ = fs::remove_file(path);
        }
    }
}

/// `isoterra/` in the system's folder for data.
pub(super) fn saves() -> Saves {
    Saves(dirs::data_dir().unwrap_or_default().join("isoterra"))
}

/// No more is read of a file that is too large than it takes to know that.
pub(crate) fn read_bounded(path: &Path, most: usize) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(most as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| format!("cannot read {path:?}: {error}"))
}

fn read_world_bytes(path: &Path) -> Result<Vec<u8>, String> {
    let bytes = read_bounded(path, WorldFile::MAX_BYTES)?;
    let is_unfinished = WorldFile::is_archive(&bytes) && bytes.len() > WorldFile::MAX_BYTES;
    if is_unfinished { read_bounded(path, WorldFile::MAX_ARCHIVE_BYTES) } else { Ok(bytes) }
}

/// The bytes of a file, or those of the world file beside it if they are an export's metadata that names one.
fn follow_metadata(path: &Path, bytes: Vec<u8>) -> Result<Vec<u8>, String> {
    let Some(name) = WorldFile::named_in(&bytes) else { return Ok(bytes) };
    read_world_bytes(&path.with_file_name(Path::new(&name).file_name().unwrap_or_default()))
}

/// Reads a world file, a `.isoworld` or an export's metadata.
pub(crate) fn read_world_file(path: &Path) -> Result<Definition, String> {
    let bytes = follow_metadata(path, read_world_bytes(path)?)?;
    WorldFile::from_bytes(&bytes).map(Definition::from).map_err(|error| format!("{path:?}, {error}"))
}

pub(crate) fn read_recipe(path: &Path) -> Result<Recipe, String> {
    Recipe::from_bytes(&read_bounded(path, Recipe::MAX_BYTES)?).map_err(|error| format!("{path:?}, {error}"))
}

/// The command that opens a file, or that says why it cannot be read.
pub(super) fn open(path: &Path) -> Command {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let text_of = |path: PathBuf| {
        let text = String::from_utf8_lossy(&read_bounded(&path, WorldFile::MAX_BYTES).ok()?).into_owned();
        Some((path.file_name()?.to_string_lossy().into_owned(), text))
    };
    let beside =
        [path.with_added_extension("json"), path.with_extension("prj")].into_iter().filter_map(text_of).collect();
    match read_bounded(path, MOST_BYTES).and_then(|bytes| follow_metadata(path, bytes)) {
        Ok(bytes) if bytes.len() > MOST_BYTES => {
            Command::Report(Err("that file was not opened: it is larger than 448 MiB".into()))
        }
        Ok(bytes) => Command::OpenFile(Dropped { name, bytes, beside }),
        Err(reason) => Command::Report(Err(reason)),
    }
}

/// Saves a file and its metadata in the current folder, with a number after the name if that is taken.
pub(crate) fn save_new(file: &File) -> Result<PathBuf, FileError> {
    let (stem, extension) = file.name.rsplit_once('.').unwrap_or((&file.name, ""));
    let numbered = (2..).map(|number| format!("{stem}-{number}.{extension}"));
    let names = std::iter::once(file.name.clone()).chain(numbered).map(PathBuf::from);
    let path = Pending::beside(Path::new(&file.name))?.fill_with(&file.bytes)?.commit_to_first_free(names)?;
    if let Some(metadata) = &file.metadata {
        Pending::create(&path.with_added_extension("json"))?.fill_with(metadata.as_bytes())?.commit()?;
    }
    Ok(path)
}
