//! A small cache of what a device has been given for some shared values, which are known by their addresses.

use std::sync::{Arc, Mutex, PoisonError, Weak};

/// Two worlds side by side, and the one before them.
const MOST_KEPT: usize = 3;

/// What is kept for some owners, the last used first.
#[derive(Debug)]
pub struct Recent<Owner, T>(Mutex<Vec<(Weak<Owner>, T)>>);

impl<Owner, T> Default for Recent<Owner, T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<Owner, T: Clone> Recent<Owner, T> {
    pub fn get(&self, owner: &Arc<Owner>) -> Option<T> {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let index = held.iter().position(|(known, _)| known.as_ptr() == Arc::as_ptr(owner))?;
        held[..=index].rotate_right(1);
        Some(held[0].1.clone())
    }

    pub fn insert(&self, owner: &Arc<Owner>, value: T) -> T {
        let mut held = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        held.retain(|(known, _)| known.strong_count() > 0 && known.as_ptr() != Arc::as_ptr(owner));
        held.truncate(MOST_KEPT - 1);
        held.insert(0, (Arc::downgrade(owner), value.clone()));
        value
    }

    /// What is kept for an owner, which is made if it is missing. With no owner, it is made and not kept.
    pub fn get_or_make(&self, owner: Option<&Arc<Owner>>, make: impl FnOnce() -> T) -> T {
        let Some(owner) = owner else { return make() };
        self.get(owner).unwrap_or_else(|| self.insert(owner, make()))
    }
}
