//! `Worlds`: the part of the panel that lists My worlds.

use serde::Serialize;

use crate::viewer::{labels, state::State, worlds::kept::Kept};

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct Worlds {
    listed: Vec<ListedWorld>,
    deleted: Vec<ListedWorld>,
    /// The key of the one that is open.
    open: Option<String>,
    caption: Option<String>,
}

#[derive(Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(super) struct ListedWorld {
    key: String,
    name: String,
    details: String,
    has_life: bool,
}

impl Worlds {
    pub fn of(state: &State) -> Self {
        let row = |kept: &Kept| ListedWorld {
            key: kept.key.to_string(),
            name: labels::kept_name(kept),
            details: labels::kept_details(kept),
            has_life: kept.life.is_some(),
        };
        Self {
            listed: state.worlds.listed().into_iter().map(row).collect(),
            deleted: state.worlds.deleted().into_iter().map(row).collect(),
            open: state.kept().map(|kept| kept.key.to_string()),
            caption: labels::worlds_caption(state),
        }
    }
}
