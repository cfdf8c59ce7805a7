//! The viewer's pure parts. None of these tests needs a window or a GPU.

mod camera;
mod links;
mod pace;
mod recipes;
mod settings;
mod shaping;
mod sketching;
mod state;
mod store;
mod tending;
mod walk;
mod worlds;
mod writing;

use isoterra_core::input::request::NamedWorld;

use super::{
    action::{Action, Which},
    settings::Settings,
    state::State,
    view::{Side, View},
};
use crate::Code;

/// 2026-10-02 15:00 UTC, which is midnight in Seoul.
const NOW: i64 = 1_790_953_200;

pub(super) fn fresh() -> State {
    State::new(View::of(Side::new(NamedWorld::default(), true)), &Settings::default(), NOW)
}

impl State {
    fn then(mut self, actions: impl IntoIterator<Item = Action>) -> Self {
        actions.into_iter().for_each(|action| _ = self.apply(action));
        self
    }

    /// Types in a seed field and presses Enter.
    fn typed(self, which: Which, text: &str) -> Self {
        self.then([Action::Draft(which, text.into()), Action::Enter(which)])
    }

    fn codes_shown(&self) -> Vec<Code> {
        self.view.sides().map(|side| self.view.shown(side).code).collect()
    }

    fn notice_text(&self) -> &str {
        self.notice.as_ref().map_or("", |notice| &notice.text)
    }
}
