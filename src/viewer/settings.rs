//! What the viewer keeps between runs, as versioned JSON.

use serde_json::{Value, json};

use super::state::{State, parse_quality, quality_name};
use crate::{Code, render::Quality};

const VERSION: u64 = 1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Settings {
    pub pinned: Option<Code>,
    pub quality: Option<Quality>,
}

impl Settings {
    pub fn of(state: &State) -> Self {
        Self { pinned: state.pinned, quality: state.quality }
    }

    /// The stored settings, or the defaults with a notice that says why.
    pub fn read(stored: Option<&str>) -> (Self, Option<String>) {
        let Some(text) = stored else { return (Self::default(), None) };
        let value: Value = serde_json::from_str(text).unwrap_or_default();
        let settings = || {
            let pinned = if value["pinned"].is_null() { None } else { Some(value["pinned"].as_str()?.parse().ok()?) };
            Some(Self { pinned, quality: parse_quality(value["quality"].as_str()?).ok()? })
        };
        match (value["version"].as_u64(), settings()) {
            (Some(VERSION), Some(settings)) => (settings, None),
            (Some(version), _) if version > VERSION => {
                (Self::default(), Some("the stored settings are from a newer version, so they were ignored".into()))
            }
            _ => (Self::default(), Some("the stored settings are damaged, so they were ignored".into())),
        }
    }

    /// These with only what changed from `before` to `after`, since another window may have stored the rest.
    pub fn updated(self, before: Self, after: Self) -> Self {
        Self {
            pinned: if before.pinned == after.pinned { self.pinned } else { after.pinned },
            quality: if before.quality == after.quality { self.quality } else { after.quality },
        }
    }

    pub fn write(&self) -> String {
        json!({ "version": VERSION, "pinned": self.pinned.map(|code| code.to_string()), "quality": quality_name(self.quality) }).to_string()
    }
}
