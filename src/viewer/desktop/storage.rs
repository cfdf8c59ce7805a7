//! The desktop's files: the settings, the lives that the panel starts, and pictures saved to the current folder.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use crate::{
    Code,
    export::pending::{FileError, Pending},
    viewer::jobs::File,
};

fn settings_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("isoterra").join("settings.json"))
}

/// The settings file's text, if there is one. Bytes that are not text come through as damage.
pub(crate) fn stored_settings() -> Result<Option<String>, String> {
    let Some(path) = settings_path() else { return Ok(None) };
    match fs::read(&path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).into_owned())),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(format!("cannot read {path:?}: {error}")),
    }
}

pub(super) fn store_settings(text: &str) -> Result<(), String> {
    let path = settings_path().ok_or("there is no folder for settings")?;
    // If this fails, the next step says so.
    _ = path.parent().map(fs::create_dir_all);
    let written = Pending::create(&path).and_then(|file| file.fill_with(text.as_bytes())?.commit());
    written.map_err(|error| error.to_string())
}

/// The usual save of a world's life.
pub(super) fn life_path(world: Code) -> PathBuf {
    let folder = dirs::data_dir().unwrap_or_default().join("isoterra");
    // If this fails, saving says so.
    _ = fs::create_dir_all(&folder);
    folder.join(format!("{world}.isolife"))
}

/// Saves a PNG and its metadata in the current folder, with a number after the name if that is taken.
pub(crate) fn save_new(file: &File) -> Result<PathBuf, FileError> {
    let numbered = (2..).map(|number| file.name.replace(".png", &format!("-{number}.png")));
    let names = std::iter::once(file.name.clone()).chain(numbered).map(PathBuf::from);
    let path = Pending::beside(Path::new(&file.name))?.fill_with(&file.bytes)?.commit_to_first_free(names)?;
    if let Some(metadata) = &file.metadata {
        Pending::create(&path.with_added_extension("json"))?.fill_with(metadata.as_bytes())?.commit()?;
    }
    Ok(path)
}
