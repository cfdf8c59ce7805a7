//! `MyWorlds`: every kept world, as this window knows it. No I/O is done here.

use std::collections::HashSet;

use isoterra_core::math::sorting::sort_by_rank;

use super::kept::{Change, Kept, WorldKey};
use crate::Definition;

/// A deleted world can be restored for this many days.
pub(crate) const DAYS_DELETED: i64 = 30;

/// A world, and how it stands with the storage.
#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub kept: Kept,
    /// The name of the stored revision that it is made from.
    pub revision: Option<String>,
    /// What has been done to it since, if it is to be stored again.
    pub unsaved: Option<Vec<Change>>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct MyWorlds {
    pub(super) slots: Vec<Slot>,
    /// Those that are to be taken out of the storage for good.
    pub(super) erased: Vec<Slot>,
    /// The stored names that are damaged or from a newer release. They are left as they are.
    pub(super) unreadable: HashSet<String>,
    /// How many others lack an image. They are read again each time, since it may be on its way.
    pub(super) waiting: usize,
    /// The stored names of the images that the list last had.
    pub(super) image_names: HashSet<String>,
    /// A random number of this window's own, and how many keys have been made from it.
    salt: u64,
    made: u64,
}

impl MyWorlds {
    /// `salt` is any number that no other window has.
    pub fn new(salt: u64) -> Self {
        Self { salt, ..Self::default() }
    }

    pub(super) fn fresh_key(&mut self) -> WorldKey {
        self.made += 1;
        WorldKey::of(&format!("{} {}", self.salt, self.made))
    }

    pub fn get(&self, key: WorldKey) -> Option<&Kept> {
        self.all().find(|kept| kept.key == key)
    }

    /// Every world in no order, with those that are deleted.
    pub fn all(&self) -> impl Iterator<Item = &Kept> {
        self.slots.iter().map(|slot| &slot.kept)
    }

    /// The worlds that are not deleted, the last shaped first.
    pub fn listed(&self) -> Vec<&Kept> {
        let mut listed: Vec<&Kept> = self.all().filter(|kept| kept.deleted.is_none()).collect();
        sort_by_rank(&mut listed, |kept| [-kept.changed, kept.key.0.cast_signed()]);
        listed
    }

    /// The deleted worlds, the last first.
    pub fn deleted(&self) -> Vec<&Kept> {
        let mut deleted: Vec<&Kept> = self.all().filter(|kept| kept.deleted.is_some()).collect();
        sort_by_rank(&mut deleted, |kept| [-kept.deleted.unwrap_or(0), kept.key.0.cast_signed()]);
        deleted
    }

    /// The last shaped of the listed worlds that suit.
    pub fn find(&self, suits: impl Fn(&Kept) -> bool) -> Option<&Kept> {
        self.listed().into_iter().find(|kept| suits(kept))
    }

    /// Adds what `make` makes with a new key.
    pub fn add(&mut self, make: impl FnOnce(WorldKey) -> Kept) -> WorldKey {
        let kept = make(self.fresh_key());
        let key = kept.key;
        self.slots.push(Slot { kept, revision: None, unsaved: Some(Vec::new()) });
        key
    }

    pub fn change(&mut self, key: WorldKey, change: Change, now: i64) {
        let Some(slot) = self.slots.iter_mut().find(|slot| slot.kept.key == key) else { return };
        let before = slot.kept.clone();
        slot.kept.apply(change.clone(), now);
        if slot.kept.texts() != before.texts() {
            slot.unsaved.get_or_insert_default().extend([Change::Replace(before.texts()), change]);
        } else if slot.kept != before {
            slot.unsaved.get_or_insert_default().push(change);
        }
    }

    /// Removes the deleted worlds that `is_due` picks, for good.
    pub fn erase(&mut self, is_due: impl Fn(&Kept) -> bool) {
        self.erased.extend(self.slots.extract_if(.., |slot| slot.kept.deleted.is_some() && is_due(&slot.kept)));
    }

    /// Whether anything waits to be stored or removed.
    pub fn has_unsaved(&self) -> bool {
        !self.erased.is_empty() || self.slots.iter().any(|slot| slot.unsaved.is_some())
    }

    /// Whether some world, deleted or not, has this save as its life.
    pub fn has_life(&self, save: &str) -> bool {
        self.all().any(|kept| kept.life.as_deref() == Some(save))
    }

    /// The names that a world's life can be saved under. Two windows that start one life choose the same.
    pub fn save_names(world: &Definition) -> impl Iterator<Item = String> + use<> {
        let code = world.code();
        std::iter::once(code.to_string()).chain((2..).map(move |number| format!("{code}~{number}")))
    }
}
