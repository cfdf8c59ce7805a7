//! What both panels say of a life. It is worked out once for each state.

use isoterra_play::life::words;

use crate::{Life, Stage};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Board {
    pub headline: String,
    pub time: String,
    /// The stages that have been reached after the first, and how many of those there are.
    pub stages: [u32; 2],
    pub goal: String,
    /// The kind of forest that it is, or is set to be.
    pub kind: String,
    pub budget: String,
    pub store: String,
    pub trouble: Option<String>,
    pub record: String,
    pub digest: String,
    pub can_act: bool,
    pub is_burning: bool,
}

/// The text with a capital at its start.
pub(crate) fn sentence(mut text: String) -> String {
    if let Some(it) = text.get_mut(..1) {
        str::make_ascii_uppercase(it);
    }
    text
}

impl Board {
    pub fn of(life: &Life) -> Self {
        Self {
            headline: sentence(words::headline(life)),
            time: sentence(words::time(life)),
            stages: [life.stage() as u32, Stage::all().len() as u32 - 1],
            goal: sentence(words::goal(life)),
            kind: sentence(words::forest_kind(life)),
            budget: words::budget(life),
            store: words::store(life),
            trouble: words::trouble(life).map(sentence),
            record: sentence(words::record(life)),
            digest: words::digest(life),
            can_act: life.is_alive() && life.actions() > 0,
            is_burning: life.ecosystem().census().burning > 0,
        }
    }
}
