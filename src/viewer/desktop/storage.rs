//! The desktop's files: the settings, each seed's edits, world files, the lives that the panel starts,
//! and what is saved to the current folder.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
};

use isoterra_formats::pending::{FileError, Pending};

use crate::{Definition, WorldFile, viewer::jobs::File};

fn stored_path(name: &str) -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("isoterra").join(format!("{name}.json")))
}

/// The text that is stored under a name, if there is any. Bytes that are not text come through as damage.
pub(crate) fn stored(name: &str) -> Result<Option<String>, String> {
    let Some(path) = stored_path(name) else { return Ok(None) };
    match fs::read(&path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {path:?}: {error}")),
    }
}

pub(super) fn store(name: &str, text: &str) -> Result<(), String> {
    let path = stored_path(name).ok_or("there is no folder for settings")?;
    // If this fails, the next step says so.
    _ = path.parent().map(fs::create_dir_all);
    let written = Pending::create(&path).and_then(|file| file.fill_with(text.as_bytes())?.commit());
    written.map_err(|error| error.to_string())
}

/// No more is read of a file that is too large than it takes to know that.
fn read_bounded(path: &Path) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    let read = fs::File::open(path).and_then(|file| file.take(WorldFile::MAX_BYTES as u64 + 1).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| format!("cannot read {path:?}: {error}"))
}

/// Reads a world file or an export's metadata, or the world file that a tile's metadata names.
pub(crate) fn read_world_file(path: &Path) -> Result<Definition, String> {
    let parse = |path: &Path, bytes: &[u8]| {
        WorldFile::from_bytes(bytes).map(Definition::from).map_err(|error| format!("{path:?}, {error}"))
    };
    let bytes = read_bounded(path)?;
    parse(path, &bytes).or_else(|error| {
        let name = WorldFile::named_in(&bytes).ok_or(error)?;
        let beside = path.with_file_name(Path::new(&name).file_name().unwrap_or_default());
        parse(&beside, &read_bounded(&beside)?)
    })
}

/// The usual save of a world's life.
pub(super) fn life_path(world: &Definition) -> PathBuf {
    let folder = dirs::data_dir().unwrap_or_default().join("isoterra");
    // If this fails, saving says so.
    _ = fs::create_dir_all(&folder);
    folder.join(format!("{}.isolife", world.code()))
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
