//! What earlier exports have left under a name, which is all that a new one may replace or delete.
//!
//! Each tile's metadata says which files came with it, so no other record is kept.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    time::Duration,
};

use isoterra_core::world::file::METADATA_VERSION;
use serde::Deserialize;

use crate::{
    names::{Names, Part, file_name},
    objects::CSV_HEADER,
    pending::{FileError, folder_of, unwritable},
};

/// A tile's metadata is written last, but a copy of its folder may be made in any order, within this time.
const COPYING_TIME: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
struct Version {
    format_version: u32,
}

/// The keys of a tile's metadata that say what else was written.
#[derive(Deserialize)]
struct Keys {
    flags: String,
    code: String,
    engine: Option<String>,
    tile: Option<TileKeys>,
    world: Option<String>,
    #[serde(default)]
    extras: Vec<String>,
}

#[derive(Deserialize)]
struct TileKeys {
    tiles: u32,
    column: u32,
    row: u32,
}

/// One tile of an earlier export, or the whole of one that had no tiles.
#[derive(Debug)]
pub(crate) struct EarlierTile {
    pub names: Names,
    pub place: (u32, u32),
    /// The share code of its world.
    pub code: String,
    /// Its metadata, and all that came with that and has not been changed since.
    pub files: Vec<PathBuf>,
}

fn is_table_of_objects(path: &Path) -> bool {
    let first_line = File::open(path).ok().and_then(|file| BufReader::new(file).lines().next()?.ok());
    first_line.is_some_and(|line| line == CSV_HEADER)
}

/// Whether one of a tile's files has since been edited, or been replaced by an export with metadata of its own.
fn is_taken_over(file: &Path, metadata: &Path) -> bool {
    let modified = |path: &Path| path.metadata().and_then(|found| found.modified()).ok();
    let is_edited = modified(file).zip(modified(metadata)).is_some_and(|(own, exported)| own > exported + COPYING_TIME);
    let own_metadata = file.with_added_extension("json");
    is_edited || (own_metadata != metadata && own_metadata.exists())
}

impl EarlierTile {
    /// Reads a file that may be the metadata of an export with the same stem as `path`.
    fn read(path: &Path, metadata: &Path) -> Option<Self> {
        let keys: Keys = serde_json::from_slice(&fs::read(metadata).ok()?).ok()?;
        let place = keys.tile.as_ref().map_or((0, 0), |tile| (tile.column, tile.row));
        let mut names = Names {
            path: path.with_extension(metadata.with_extension("").extension()?),
            engine: keys.engine.and_then(|name| name.parse().ok()),
            tiles: keys.tile.map(|tile| tile.tiles),
            has_objects: false,
            extras: keys.extras.into_iter().filter(|name| !name.contains(std::path::is_separator)).collect(),
        };
        names.has_objects =
            !keys.flags.contains("--objects none") && is_table_of_objects(&names.of(Part::Objects, place));
        let mut files: Vec<PathBuf> = names.parts(place).into_iter().map(|part| names.of(part, place)).collect();
        files.retain(|file| !is_taken_over(file, metadata));
        files.push(names.metadata(place));
        files.extend(keys.world.map(|name| path.with_file_name(file_name(Path::new(&name)))));
        (names.metadata(place) == metadata).then_some(Self { names, place, code: keys.code, files })
    }
}

/// Every tile that an export has left with the same stem as `path`, in any format.
pub(crate) fn earlier_tiles(path: &Path) -> Vec<EarlierTile> {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_metadata = |name: &str| {
        let suffix = name.strip_prefix(&*stem).and_then(|rest| rest.strip_suffix(".json")?.split_once('.'));
        suffix.is_some_and(|(tile, _)| tile.bytes().all(|byte| byte.is_ascii_digit() || b"_xy".contains(&byte)))
    };
    let names = fs::read_dir(folder_of(path)).into_iter().flatten().flatten().map(|entry| entry.file_name());
    let candidates = names.filter(|name| is_metadata(&name.to_string_lossy()));
    candidates.filter_map(|name| EarlierTile::read(path, &path.with_file_name(name))).collect()
}

/// Refuses the first of some paths that holds a file of somebody else's, or the metadata of a newer release.
pub(crate) fn check_replaceable(paths: &[PathBuf], allowed: &HashSet<&Path>) -> Result<(), FileError> {
    for path in paths.iter().filter(|path| path.is_file()) {
        let is_json = path.extension().is_some_and(|extension| extension == "json");
        let version = is_json.then(|| serde_json::from_slice::<Version>(&fs::read(path).ok()?).ok()).flatten();
        if version.is_some_and(|it| it.format_version > METADATA_VERSION) {
            return Err(unwritable(path, "a newer release wrote it: choose another name, or update isoterra"));
        }
        if !allowed.contains(&**path) {
            return Err(unwritable(
                path,
                "it is your own or another export's, or has been edited: move it, choose another name, or give --overwrite",
            ));
        }
    }
    Ok(())
}
