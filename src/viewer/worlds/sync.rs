//! Keeps My worlds in a storage that other windows write to as well, and that has no locks.
//!
//! Nothing stored is ever overwritten. A change is written as a new revision under a name of its own, and then the
//! revision that it replaces is removed. A window that finds a newer revision makes its own changes again on
//! that. If two windows write in the same instant, both revisions survive, and the world becomes two.

use std::cell::Cell;

use super::{
    import::forget_import,
    kept::{Change, Kept, WorldKey},
    list::{DAYS_DELETED, MyWorlds, Slot},
    stored,
};
use crate::{
    ImageError,
    viewer::{labels, storage::Storage},
};

const PREFIX: &str = "world-";

/// What came of a sync.
#[derive(Debug, Default)]
pub(super) struct Synced {
    /// The saves of the lives whose worlds were erased.
    pub erased_lives: Vec<String>,
    /// Whether a world has become two.
    pub has_forked: bool,
    /// Why something could not be stored. It is tried again next time.
    pub failure: Option<String>,
}

/// The name of a revision of a world.
fn revision_name(key: WorldKey, revision: WorldKey) -> String {
    format!("{PREFIX}{key}-{revision}")
}

impl Slot {
    /// Makes it a world of its own. The key comes from its revision, so that every window gives it the same.
    fn fork(&mut self, key: WorldKey) {
        self.kept.name = Some(format!("{} (other window)", labels::kept_name(&self.kept)));
        self.kept.key = key;
        self.unsaved.get_or_insert_default();
    }

    /// Goes on from a newer revision. If its own changes do not fit on that, it gives back what it was.
    fn rebase(&mut self, mut newer: Kept, revision: String, now: i64) -> Option<Self> {
        // An Undo was meant for what was on screen.
        let mut changes = self.unsaved.clone().unwrap_or_default();
        changes.retain(|change| !matches!(change, Change::Undo | Change::Redo));
        let stored = newer.clone();
        // Two texts cannot be merged, so neither window's replaces one that it has not seen.
        let is_unseen = |texts: &[Option<String>; 2]| *texts != stored.texts() && self.kept.texts() != stored.texts();
        let replaced = changes.iter().find(|change| matches!(change, Change::Replace(_)));
        let clashes = matches!(replaced, Some(Change::Replace(texts)) if is_unseen(texts));
        changes.iter().for_each(|change| newer.apply(change.clone(), now));
        if newer.is_sound() && !clashes {
            *self =
                Self { kept: newer, revision: Some(revision), unsaved: Some(changes).filter(|all| !all.is_empty()) };
            return None;
        }
        Some(std::mem::replace(self, Self { kept: stored, revision: Some(revision), unsaved: None }))
    }
}

impl MyWorlds {
    /// Takes in a revision that this window has not seen. `live` has the names that nothing replaces.
    fn take_in(&mut self, storage: &dyn Storage, name: String, kept: Kept, live: &[String], now: i64) -> bool {
        let Some(index) = self.slots.iter().position(|slot| slot.kept.key == kept.key) else {
            self.slots.push(Slot { kept, revision: Some(name), unsaved: None });
            return false;
        };
        let slot = &mut self.slots[index];
        let Some(own) = slot.revision.clone().filter(|own| live.contains(own)) else {
            let Some(mut left_over) = slot.rebase(kept, name, now) else { return false };
            left_over.revision = None;
            left_over.fork(self.fresh_key());
            self.slots.push(left_over);
            return true;
        };
        // Of two revisions of one world, the one whose name comes first keeps its key.
        let (is_twin, mut other) = (slot.kept == kept, Slot { kept, revision: Some(name.clone()), unsaved: None });
        if name < own {
            std::mem::swap(slot, &mut other);
        }
        if is_twin && other.unsaved.is_none() {
            storage.remove(name.max(own).as_str());
            return false;
        }
        other.fork(WorldKey::of(&name.max(own)));
        self.slots.push(other);
        true
    }

    /// Takes in what other windows have stored. `open` stays in the list even if they have erased it.
    pub(super) fn read(&mut self, storage: &dyn Storage, open: Option<WorldKey>, now: i64) -> Result<bool, String> {
        let mut live = storage.names()?;
        live.retain(|name| name.starts_with(PREFIX));
        live.sort_unstable();
        let is_known = |name: &String| {
            self.unreadable.contains(name)
                || self.slots.iter().chain(&self.erased).any(|it| it.revision.as_ref() == Some(name))
        };
        let (mut arrivals, mut replaced) = (Vec::new(), Vec::new());
        let unknown: Vec<String> = live.iter().filter(|name| !is_known(name)).cloned().collect();
        self.waiting = 0;
        for name in unknown {
            // It may have been replaced since it was listed.
            let Some(text) = storage.read(&name)? else { continue };
            let lacks_image = Cell::new(false);
            let find = |_: &str, header| {
                let image = self.find_image(storage, header);
                lacks_image.set(image.is_none());
                Ok(image.ok_or(ImageError::NotInText)?)
            };
            match stored::read(&text, &find) {
                Some((kept, replaces)) => {
                    arrivals.push((name, kept));
                    replaced.extend(replaces);
                }
                None if lacks_image.get() => self.waiting += 1,
                None => _ = self.unreadable.insert(name),
            }
        }
        // A window can be closed between writing one revision and removing the last.
        live.extract_if(.., |name| replaced.contains(name)).for_each(|name| storage.remove(&name));
        let mut has_forked = false;
        for (name, kept) in arrivals.into_iter().filter(|(name, _)| live.contains(name)) {
            has_forked |= self.take_in(storage, name, kept, &live, now);
        }
        self.slots.retain_mut(|slot| {
            slot.revision.take_if(|name| !live.contains(name));
            slot.revision.is_some() || slot.unsaved.is_some() || Some(slot.kept.key) == open
        });
        Ok(has_forked)
    }

    fn write(&mut self, storage: &dyn Storage) -> Result<(), String> {
        for index in 0..self.slots.len() {
            let revision = self.fresh_key();
            let slot = &mut self.slots[index];
            if slot.unsaved.is_some() {
                let name = revision_name(slot.kept.key, revision);
                storage.write(&name, &stored::write(&slot.kept, slot.revision.as_deref()))?;
                if let Some(old) = slot.revision.replace(name) {
                    storage.remove(&old);
                }
                slot.unsaved = None;
            }
        }
        Ok(())
    }

    /// Takes in other windows' changes, and stores this one's.
    pub(super) fn sync(&mut self, storage: &dyn Storage, open: Option<WorldKey>, now: i64) -> Synced {
        let read = self.read(storage, open, now);
        self.erase(|kept| kept.deleted.is_some_and(|when| now - when > DAYS_DELETED * 86_400));
        let mut synced = Synced { has_forked: read == Ok(true), ..Synced::default() };
        for Slot { kept, revision, .. } in std::mem::take(&mut self.erased) {
            forget_import(storage, kept.key);
            if let Some(name) = revision {
                storage.remove(&name);
            }
            synced.erased_lives.extend(kept.life.filter(|save| !self.has_life(save)));
        }
        // If storage is switched off, that is said only when something is to be stored.
        let images = self.write_images(storage);
        if self.has_unsaved() {
            synced.failure = read.and(images).and_then(|()| self.write(storage)).err();
        }
        if !self.has_unsaved() {
            self.forget_images(storage);
        }
        synced
    }
}
