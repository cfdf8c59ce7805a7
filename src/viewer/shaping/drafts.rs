//! A person's edits, kept for each seed, with the steps that undo and redo them. No I/O is done here.
//!
//! They belong to the seed and not to the code, so that moving a slider does not take them away.

use std::{collections::HashMap, sync::Arc};

use crate::{Code, Edit, InputError, Seed, WorldFile};

/// The most steps that are kept whole. Before them, Undo takes back one edit at a time.
const MOST_STEPS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub edits: Arc<[Edit]>,
    /// What Undo and Redo would bring back, the next last.
    earlier: Vec<Arc<[Edit]>>,
    later: Vec<Arc<[Edit]>>,
    /// Whether its edits are put aside, so that the world is the one that its code names.
    pub is_hidden: bool,
    /// The text that the store last had for it, once it has been asked.
    stored: Option<Option<String>>,
    /// Whether it has changed since then.
    is_unsaved: bool,
    /// Whether its edits came from a file or a save before the store was asked.
    is_given: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drafts {
    by_seed: HashMap<Seed, Draft>,
    none: Draft,
    /// The digest of the edits that a link has named, until it has been compared with those that are kept.
    pub linked: Option<String>,
}

impl Drafts {
    pub fn get(&self, seed: Seed) -> &Draft {
        self.by_seed.get(&seed).unwrap_or(&self.none)
    }

    pub fn get_mut(&mut self, seed: Seed) -> &mut Draft {
        self.by_seed.entry(seed).or_default()
    }
}

impl Draft {
    /// The edits that are on screen.
    pub fn shown(&self) -> Arc<[Edit]> {
        if self.is_hidden { Arc::default() } else { self.edits.clone() }
    }

    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty() || !self.edits.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty()
    }

    /// Takes other edits, as one step that Undo takes back. It says whether they differ.
    fn step_to(&mut self, edits: Arc<[Edit]>) -> bool {
        let before = std::mem::replace(&mut self.edits, edits);
        let differs = before != self.edits;
        if differs {
            self.earlier.drain(..self.earlier.len().saturating_sub(MOST_STEPS - 1));
            self.earlier.push(before);
            self.later.clear();
        }
        differs
    }

    /// Shows other edits and keeps them, as one step.
    pub fn replace(&mut self, edits: Arc<[Edit]>) {
        self.is_unsaved |= self.step_to(edits);
        self.is_hidden = false;
    }

    /// Shows the edits of a file or a save, as one step. What is stored stays until they are changed.
    pub fn borrow(&mut self, edits: Arc<[Edit]>) {
        self.step_to(edits);
        (self.is_hidden, self.is_given) = (false, true);
    }

    pub fn undo(&mut self) {
        let without_last = || self.edits.split_last().map(|(_, rest)| rest.into());
        if let Some(edits) = self.earlier.pop().or_else(without_last) {
            self.later.push(std::mem::replace(&mut self.edits, edits));
            (self.is_unsaved, self.is_hidden) = (true, false);
        }
    }

    pub fn redo(&mut self) {
        if let Some(edits) = self.later.pop() {
            self.earlier.push(std::mem::replace(&mut self.edits, edits));
            (self.is_unsaved, self.is_hidden) = (true, false);
        }
    }

    /// Whether the store has yet to be asked for it.
    pub fn is_unread(&self) -> bool {
        self.stored.is_none()
    }

    /// Takes in what the store has now, which an earlier run or another window has put there.
    pub fn read(&mut self, stored: Option<String>) -> Result<(), InputError> {
        let is_first = self.is_unread();
        if self.stored.replace(stored.clone()).is_some_and(|known| known == stored) {
            return Ok(());
        }
        let Some(WorldFile { edits, .. }) = stored.map(|text| text.parse()).transpose()? else { return Ok(()) };
        match (is_first, self.is_given || self.is_unsaved) {
            (true, false) => self.edits = edits,
            // What is on screen stays, and Undo leads back to what was stored.
            (true, true) => self.earlier = (edits != self.edits).then_some(edits).into_iter().collect(),
            (false, _) => _ = self.step_to(edits),
        }
        Ok(())
    }

    /// The text to store, if it has changed. What a newer release has stored is never replaced.
    pub fn take_unsaved(&mut self, code: Code) -> Option<Result<String, InputError>> {
        std::mem::take(&mut self.is_unsaved).then(|| {
            match self.stored.iter().flatten().next().map(|text| text.parse::<WorldFile>()) {
                Some(Err(newer @ InputError::NewerWorldFile { .. })) => Err(newer),
                _ => Ok(WorldFile { code, edits: self.edits.clone() }.to_string()),
            }
        })
    }

    /// Hears that the store has taken a text.
    pub fn was_stored(&mut self, text: String) {
        self.stored = Some(Some(text));
    }
}
