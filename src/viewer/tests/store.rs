//! A storage in memory, and windows that share it.

use std::{cell::RefCell, collections::BTreeMap};

use super::{NOW, fresh};
use crate::{
    Edit, Height, Position,
    viewer::{
        action::Action,
        link::{Bookmark, Link, describe},
        state::State,
        storage::Storage,
        worlds::kept::{Change, Step},
    },
};

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    pub texts: RefCell<BTreeMap<String, String>>,
    pub is_full: bool,
}

impl Storage for Memory {
    fn names(&self) -> Result<Vec<String>, String> {
        Ok(self.texts.borrow().keys().cloned().collect())
    }

    fn read(&self, name: &str) -> Result<Option<String>, String> {
        Ok(self.texts.borrow().get(name).cloned())
    }

    fn write(&self, name: &str, text: &str) -> Result<(), String> {
        if self.is_full {
            return Err("it is full".into());
        }
        self.texts.borrow_mut().insert(name.into(), text.into());
        Ok(())
    }

    fn remove(&self, name: &str) {
        self.texts.borrow_mut().remove(name);
    }
}

impl Memory {
    /// A new page at an address.
    pub fn open(&self, pairs: &[(String, String)], bookmark: &Bookmark) -> State {
        static WINDOWS: std::sync::atomic::AtomicU64 = std::sync::atomic::AtomicU64::new(0);
        self.open_with_salt(pairs, bookmark, WINDOWS.fetch_add(1, std::sync::atomic::Ordering::Relaxed))
    }

    pub fn open_with_salt(&self, pairs: &[(String, String)], bookmark: &Bookmark, salt: u64) -> State {
        let mut state = fresh();
        state.load_worlds(self, salt);
        let known: Vec<_> = state.known_recipes().cloned().collect();
        Link::read(pairs, &Default::default(), &known, NOW).open(&mut state, bookmark);
        state.open_awaited(true);
        state.sync_worlds(self);
        state
    }

    pub fn bare(&self) -> State {
        self.open(&[], &Bookmark::default())
    }

    pub fn reload(&self, state: &State) -> State {
        self.open(&address(state), &Bookmark::of(state))
    }

    /// Does some things in a window, and stores what comes of them.
    pub fn act(&self, state: &mut State, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            state.apply(action);
            state.sync_worlds(self);
        }
    }

    /// Makes a stroke that is known by its number.
    pub fn draw(&self, state: &mut State, number: i32) {
        state.hides_edits = false;
        state.reshape(Change::Step(Step::Stroke([stroke(number)].into())));
        state.sync_worlds(self);
    }
}

pub(super) fn stroke(number: i32) -> Edit {
    Edit::Raise { at: Position { x: 7919 * number, y: -3 }, radius: 999, by: Height(number) }
}

/// The numbers of the strokes among some edits.
pub(super) fn numbers(edits: &[Edit]) -> Vec<i32> {
    edits.iter().filter_map(|edit| if let Edit::Raise { by, .. } = edit { Some(by.0) } else { None }).collect()
}

pub(super) fn address(state: &State) -> Vec<(String, String)> {
    describe(state).into_iter().map(|(key, value)| (key.into(), value)).collect()
}
