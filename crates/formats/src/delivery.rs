//! Puts an export's files in place all at once, and clears away what is left of the export that they replace.

use std::{
    collections::HashSet,
    path::{Path, PathBuf},
};

use crate::{
    earlier::{EarlierTile, check_replaceable, earlier_tiles},
    names::Names,
    pending::{FileError, Staged, check_paths, commit_together, take_turn},
};

/// The files that one run writes.
#[derive(Debug)]
pub struct Delivery {
    pub(crate) names: Names,
    /// The share code of its world.
    pub(crate) code: String,
    pub(crate) paths: Vec<PathBuf>,
    /// Those that it may replace, whoever wrote them.
    pub(crate) named: Vec<PathBuf>,
    /// Whether other runs write the rest of its tiles.
    pub(crate) is_shard: bool,
}

impl Delivery {
    /// Lets it replace any file, but for the metadata of a newer release.
    pub fn overwrite(&mut self) {
        self.named = self.paths.clone();
    }

    fn check_against(&self, earlier: &[EarlierTile]) -> Result<(), FileError> {
        let allowed =
            earlier.iter().filter(|tile| self.is_same_set(tile)).flat_map(|tile| &tile.files).chain(&self.named);
        check_replaceable(&self.paths, &allowed.map(PathBuf::as_path).collect())
    }

    /// Refuses the first file that could not or may not be written, so that no work is wasted.
    pub fn check(&self) -> Result<(), FileError> {
        check_paths(self.paths.iter().cloned())?;
        self.check_against(&earlier_tiles(&self.names.path)).or_else(|_| {
            // Another export may have been putting its files in place.
            let _turn = take_turn(&self.names.path);
            self.check_against(&earlier_tiles(&self.names.path))
        })
    }

    /// Whether an earlier tile is of the set that this one replaces: the same name, and tiled or not as this is.
    fn is_same_set(&self, tile: &EarlierTile) -> bool {
        tile.names.path == self.names.path && tile.names.tiles.is_some() == self.names.tiles.is_some()
    }

    /// Commits all of the files or none, and returns what to tell of the earlier export.
    pub fn commit(&self, files: Vec<Staged>) -> Result<Vec<String>, FileError> {
        // An export that has waited in vain is still worth having.
        let _turn = take_turn(&self.names.path);
        let earlier = earlier_tiles(&self.names.path);
        self.check_against(&earlier)?;
        let written: HashSet<&Path> = self.paths.iter().map(PathBuf::as_path).collect();
        let is_for_another_shard = |tile: &EarlierTile| {
            let (own, (column, row)) = (self.names.metadata(tile.place), tile.place);
            let is_within = column.max(row) < self.names.tiles.unwrap_or(1);
            self.is_shard && is_within && own == tile.names.metadata(tile.place) && !written.contains(&*own)
        };
        let (replaced, kept): (Vec<_>, Vec<_>) =
            earlier.iter().partition(|tile| self.is_same_set(tile) && !is_for_another_shard(tile));
        let mut spared: HashSet<&Path> = kept.iter().flat_map(|tile| &tile.files).map(PathBuf::as_path).collect();
        spared.extend(&written);
        let left_over = replaced.iter().flat_map(|tile| &tile.files);
        let mut stale: Vec<PathBuf> = left_over.filter(|path| path.exists() && spared.insert(path)).cloned().collect();
        stale.sort();
        commit_together(files, &stale)?;

        let mut notes = Vec::new();
        if let [first, others @ ..] = &stale[..] {
            let more = if others.is_empty() { String::new() } else { format!(", with {} more files", others.len()) };
            notes.push(format!("{first:?} is left from an earlier export, so it was removed{more}"));
        }
        let is_unlike = |tile: &EarlierTile| tile.code != self.code || tile.names.tiles != self.names.tiles;
        let unlike = kept.iter().filter(|tile| self.is_same_set(tile) && is_unlike(tile)).count();
        if unlike > 0 {
            notes.push(format!("{unlike} tiles of other shards are still those of an earlier export"));
        }
        if kept.iter().any(|tile| tile.names.path == self.names.path && !self.is_same_set(tile)) {
            let kind = if self.names.tiles.is_some() { "without tiles" } else { "in tiles" };
            notes.push(format!("an earlier export of this name, {kind}, is left as it is"));
        }
        Ok(notes)
    }
}
