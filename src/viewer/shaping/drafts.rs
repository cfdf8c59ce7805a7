//! A person's edits, kept for each seed, with the steps that undo and redo them. No I/O is done here.
//!
//! They belong to the seed and not to the code, so that moving a slider does not take them away.

use std::{collections::HashMap, sync::Arc};

use super::stroke::before_last_stroke;
use crate::{Code, Definition, Digest, Edit, InputError, Seed, WorldFile};

/// The most steps that are kept whole. Before them, Undo works out where each stroke began.
const MOST_STEPS: usize = 200;

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub edits: Arc<[Edit]>,
    /// What Undo and Redo would bring back, the next last.
    earlier: Vec<Arc<[Edit]>>,
    later: Vec<Arc<[Edit]>>,
    /// Whether its edits are put aside, so that the world is the one that its code names.
    pub is_hidden: bool,
    /// The last edits that were stored and then lost to others, as when a file was opened. They are stored too.
    replaced: Arc<[Edit]>,
    /// The text that the store last had for it, once it has been asked.
    stored: Option<Option<String>>,
    /// Whether it has changed since then, and whether its last change was an Undo.
    is_unsaved: bool,
    was_undone: bool,
    /// Whether its edits came from a file before the store was asked.
    is_given: bool,
}

/// The world files that a changed draft wants stored.
#[derive(Debug, PartialEq)]
pub(crate) struct Unsaved {
    pub text: String,
    /// What the store has now, if `text` would lose some of it.
    pub replaced: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Drafts {
    by_seed: HashMap<Seed, Draft>,
    none: Draft,
    /// The digest of the edits that a link has named, until it has been compared with those that are kept.
    pub linked: Option<String>,
    /// The world of a saved life that was opened by name. It has its own edits, whatever its seed's are now.
    pub of_life: Option<Definition>,
}

/// The edits of a stored world file.
fn edits_in(text: &str) -> Result<Arc<[Edit]>, InputError> {
    Ok(Definition::from(text.parse::<WorldFile>()?).edits)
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

    /// Edits that cannot be seen are not undone.
    pub fn can_undo(&self) -> bool {
        if self.edits.is_empty() { !self.earlier.is_empty() } else { !self.is_hidden }
    }

    pub fn can_redo(&self) -> bool {
        !self.later.is_empty() && (self.edits.is_empty() || !self.is_hidden)
    }

    /// The edits that others have replaced, unless it has them again.
    pub fn replaced(&self) -> Option<Arc<[Edit]>> {
        (!self.edits.starts_with(&self.replaced)).then(|| self.replaced.clone())
    }

    /// Whether some edits with this digest were once its own, as far as it can tell.
    pub fn has_had(&self, digest: &str) -> bool {
        let began_with_them = |edits: &Arc<[Edit]>| {
            let mut so_far = Digest::EMPTY;
            edits.chunks(1).any(|edit| {
                so_far = so_far.then_edits(edit);
                Ok(so_far.0) == u64::from_str_radix(digest, 16)
            })
        };
        [&self.edits, &self.replaced].into_iter().chain(self.later.first()).any(began_with_them)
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
        (self.is_hidden, self.was_undone) = (false, false);
    }

    /// Shows the edits of a file, as one step. What is stored stays until they are changed.
    pub fn borrow(&mut self, edits: Arc<[Edit]>) {
        self.step_to(edits);
        (self.is_hidden, self.is_given) = (false, true);
    }

    pub fn undo(&mut self) {
        if self.can_undo() {
            let edits = self.earlier.pop().unwrap_or_else(|| before_last_stroke(&self.edits).into());
            self.later.push(std::mem::replace(&mut self.edits, edits));
            (self.is_unsaved, self.is_hidden, self.was_undone) = (true, false, true);
        }
    }

    pub fn redo(&mut self) {
        if self.can_redo()
            && let Some(edits) = self.later.pop()
        {
            self.earlier.push(std::mem::replace(&mut self.edits, edits));
            (self.is_unsaved, self.is_hidden, self.was_undone) = (true, false, false);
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
        let Some(edits) = stored.as_deref().map(edits_in).transpose()? else { return Ok(()) };
        match (is_first, self.is_given || self.is_unsaved) {
            (true, false) => self.edits = edits,
            // What is on screen stays, and Undo leads back to what was stored.
            (true, true) => self.earlier = (edits != self.edits).then_some(edits).into_iter().collect(),
            (false, _) => _ = self.step_to(edits),
        }
        Ok(())
    }

    /// Takes in the replaced edits that the store has.
    pub fn read_replaced(&mut self, stored: &str) {
        self.replaced = edits_in(stored).unwrap_or_default();
    }

    /// What to store, if it has changed. What a newer release has stored is never replaced.
    pub fn take_unsaved(&mut self, code: Code) -> Option<Result<Unsaved, InputError>> {
        std::mem::take(&mut self.is_unsaved).then(|| {
            let stored = self.stored.clone().flatten();
            let kept = match stored.as_deref().map(edits_in) {
                Some(Err(newer @ InputError::NewerWorldFile { .. })) => return Err(newer),
                Some(Ok(edits)) => edits,
                Some(Err(_)) | None => Arc::default(),
            };
            let is_taken_back = self.was_undone && kept.starts_with(&self.edits);
            let is_lost = !self.edits.starts_with(&kept) && !is_taken_back;
            if is_lost {
                self.replaced = kept;
            }
            let text = WorldFile::from(Definition::of_checked(code, self.edits.clone())).to_string();
            Ok(Unsaved { text, replaced: stored.filter(|_| is_lost) })
        })
    }

    /// Hears that the store has taken a text.
    pub fn was_stored(&mut self, text: String) {
        self.stored = Some(Some(text));
    }
}
