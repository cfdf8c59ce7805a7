//! `Edits`: all of a world's edits, with the rules that they follow.

use std::{
    fmt,
    hash::{Hash, Hasher},
    iter,
    sync::Arc,
};

use super::Edit;
use crate::{
    edit::table::MOST_PIECES,
    input::{
        error::{EditError, InputError},
        params::Params,
    },
    math::digest::Digest,
};

/// The version of the rules by which edits meet each other and the water. `pieces.rs` holds the difference.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rules {
    /// Those of files of version 1, which keep their bits.
    V1 = 1,
    #[default]
    V2 = 2,
}

/// Some digs that were made at once, after those of an earlier batch.
struct Batch {
    earlier: Option<Arc<Batch>>,
    digs: Vec<Edit>,
    /// Of these and all the earlier ones.
    count: usize,
    digest: Digest,
}

/// A long chain would otherwise be dropped by as deep a recursion.
impl Drop for Batch {
    fn drop(&mut self) {
        let mut earlier = self.earlier.take();
        while let Some(mut batch) = earlier.and_then(Arc::into_inner) {
            earlier = batch.earlier.take();
        }
    }
}

/// A clone costs nothing, and so does one more dig. With no edits, the rules are the latest.
#[derive(Clone, Default)]
pub struct Edits {
    list: Arc<[Edit]>,
    digs: Option<Arc<Batch>>,
    rules: Rules,
}

impl Edits {
    /// These and some more, which are not checked.
    pub fn extended(&self, more: impl IntoIterator<Item = Edit>) -> Self {
        let (digs, others): (Vec<Edit>, _) = more.into_iter().partition(Edit::is_dig);
        let mut edits = self.clone();
        if !others.is_empty() {
            edits.list = self.list.iter().cloned().chain(others).collect();
        }
        if !digs.is_empty() {
            let digest = digs.iter().fold(self.digs.as_ref().map_or(Digest::EMPTY, |it| it.digest), Digest::then_edit);
            edits.digs =
                Some(Batch { earlier: self.digs.clone(), count: self.dig_count() + digs.len(), digs, digest }.into());
        }
        edits
    }

    /// These and some more, unless no world with some parameters can have them.
    pub fn then(&self, more: impl IntoIterator<Item = Edit>, params: &Params) -> Result<Self, InputError> {
        let (mut counts, mut checked) = ([self.list.len(), self.dig_count()], Vec::new());
        for (number, edit) in (self.len() + 1..).zip(more) {
            counts[usize::from(edit.is_dig())] += 1;
            Edit::check_counts(counts)?;
            if let Some((field, _)) = edit.fault(params) {
                return Err(InputError::BadEdit { number, field });
            } else if self.rules == Rules::V1 && edit.needs_upgrade() {
                return Err(EditError::NeedsUpgrade { number }.into());
            }
            checked.push(edit);
        }
        let edits = self.extended(checked);
        if counts[0] > self.list.len() && edits.size(params.fold()) > MOST_PIECES {
            Err(InputError::PathsTooLong)
        } else {
            Ok(edits)
        }
    }

    /// Refuses them if no world with some parameters can have them.
    pub fn check(&self, params: &Params) -> Result<(), InputError> {
        Self { rules: self.rules, ..Self::default() }.then(self.iter().cloned(), params).map(drop)
    }

    /// The same edits under other rules.
    pub fn under(&self, rules: Rules) -> Self {
        Self { rules: if self.is_empty() { Rules::default() } else { rules }, ..self.clone() }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// All but the digs.
    pub fn list(&self) -> &[Edit] {
        &self.list
    }

    pub(crate) fn has_list_of(&self, other: &Self) -> bool {
        self.rules == other.rules && (Arc::ptr_eq(&self.list, &other.list) || self.list == other.list)
    }

    fn batches(&self) -> impl Iterator<Item = &Arc<Batch>> {
        iter::successors(self.digs.as_ref(), |batch| batch.earlier.as_ref())
    }

    pub fn dig_count(&self) -> usize {
        self.digs.as_ref().map_or(0, |batch| batch.count)
    }

    /// The digs of the batches that came after the first `count` digs, in order.
    pub(crate) fn digs_after(&self, count: usize) -> impl Iterator<Item = &Edit> {
        let batches: Vec<_> = self.batches().take_while(|batch| batch.count > count).collect();
        batches.into_iter().rev().flat_map(|batch| &batch.digs)
    }

    /// Whether these have been made by adding to the very digs of some others.
    pub(crate) fn continues_digs_of(&self, earlier: &Self) -> bool {
        let shared = self.batches().find(|batch| batch.count <= earlier.dig_count());
        shared.map(Arc::as_ptr) == earlier.digs.as_ref().map(Arc::as_ptr)
    }

    /// The list, and then the digs.
    pub fn iter(&self) -> impl Iterator<Item = &Edit> {
        self.list.iter().chain(self.digs_after(0))
    }

    pub fn len(&self) -> usize {
        self.list.len() + self.dig_count()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether they have all of some others, and have only added to them.
    pub fn starts_with(&self, earlier: &Self) -> bool {
        self.list.starts_with(&earlier.list) && self.digs_after(0).take(earlier.dig_count()).eq(earlier.digs_after(0))
    }

    /// A digest, followed by these edits.
    pub fn digest_after(&self, digest: Digest) -> Digest {
        let digest = self.list.iter().fold(digest, Digest::then_edit);
        if self.is_empty() || self.rules == Rules::V1 {
            return digest;
        }
        digest.then(&[self.rules as u8]).then(&self.digs.as_ref().map_or(Digest::EMPTY, |it| it.digest).0.to_le_bytes())
    }
}

impl PartialEq for Edits {
    fn eq(&self, other: &Self) -> bool {
        let has_digs = || self.continues_digs_of(other) || self.digs_after(0).eq(other.digs_after(0));
        self.len() == other.len() && self.has_list_of(other) && has_digs()
    }
}

impl Eq for Edits {}

impl Hash for Edits {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.digest_after(Digest::EMPTY).hash(state);
    }
}

impl fmt::Debug for Edits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entry(&self.rules).entries(self.iter()).finish()
    }
}
