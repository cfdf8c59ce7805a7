//! Brings into My worlds the edits that release d182753 stored for each seed.
//!
//! Each was a world file. It is left where it is until its world is erased, so nothing rides on one write.

use super::{
    kept::{Kept, WorldKey},
    list::{MyWorlds, Slot},
};
use crate::{WorldFile, viewer::storage::Storage};

const EDITS: &str = "edits-";
/// The edits that a file or Clear all had last replaced.
const REPLACED: &str = "replaced-edits-";

/// The name and the text of each, after the key that every window gives its world.
fn stored_edits(storage: &dyn Storage) -> impl Iterator<Item = (WorldKey, String, String)> {
    let names = storage.names().unwrap_or_default().into_iter();
    names.filter(|name| name.starts_with(EDITS) || name.starts_with(REPLACED)).filter_map(|name| {
        let text = storage.read(&name).ok()??;
        Some((WorldKey::of(&format!("{name} {text}")), name, text))
    })
}

/// Removes what an erased world was imported from, so that it does not come back.
pub(super) fn forget_import(storage: &dyn Storage, erased: WorldKey) {
    stored_edits(storage).filter(|(key, ..)| *key == erased).for_each(|(_, name, _)| storage.remove(&name));
}

impl MyWorlds {
    /// Adds those that are not in the list yet, which has been read.
    pub(super) fn import(&mut self, storage: &dyn Storage, now: i64) {
        for (key, name, text) in stored_edits(storage) {
            if self.get(key).is_some() {
                continue;
            }
            let Ok(file) = WorldFile::read_at_any_cost(&text) else {
                self.unreadable.insert(name);
                continue;
            };
            // What was replaced is the older of a seed's two.
            let (title, changed) = if name.starts_with(REPLACED) {
                (format!("{}, earlier", file.code().seed), now - 1)
            } else {
                (String::new(), now)
            };
            if !file.edits().is_empty() {
                let kept = Kept::new(key, &title, Default::default(), file.definition(), changed);
                self.slots.push(Slot { kept, revision: None, unsaved: Some(Vec::new()) });
            }
        }
    }
}
