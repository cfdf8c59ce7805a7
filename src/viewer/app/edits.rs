//! Keeps world A's edits in the platform's store, where later runs and other windows find them.

use super::App;
use crate::{
    InputError,
    viewer::{action::Action, labels, shaping::drafts::Unsaved, shell::Shell},
};

impl<S: Shell> App<S> {
    /// The name under which the edits of world A's seed are stored.
    fn edits_name(&self) -> String {
        format!("edits-{}", self.model.state.view.a.world.code.seed)
    }

    /// The name for the edits that those have replaced.
    fn replaced_name(&self) -> String {
        format!("replaced-{}", self.edits_name())
    }

    /// Takes in what the store has. A stroke, and an open life, keep the ground that they began on.
    pub(super) fn read_edits(&mut self) {
        let is_first = self.model.state.draft().is_unread();
        if !is_first && (self.model.stroke.is_some() || self.model.state.view.life.is_some()) {
            return;
        }
        // If storage is switched off, that is said only when something is to be stored.
        let [stored, replaced] =
            [self.edits_name(), self.replaced_name()].map(|name| self.shell.stored(&name).unwrap_or_default());
        let state = &mut self.model.state;
        if let Some(text) = replaced {
            state.draft_mut().read_replaced(&text);
        }
        let shown_before = state.definition();
        match state.draft_mut().read(stored) {
            Err(error) => state.report(Err(format!("the edits that are stored for this seed cannot be read: {error}"))),
            Ok(()) if is_first && state.definition() != shown_before && state.drafts.linked.is_none() => {
                state.report(Ok(format!(
                    "this seed has your {}: see Shape",
                    labels::edit_count(state.draft().edits.len())
                )));
            }
            Ok(()) => {}
        }
    }

    /// Reads the edits of a seed that has just been opened, and stores those that have changed.
    pub(super) fn keep_edits(&mut self) {
        if self.model.state.draft().is_unread() {
            self.read_edits();
        }
        self.check_linked_edits();
        let code = self.model.state.definition().origin;
        let Some(unsaved) = self.model.state.draft_mut().take_unsaved(code) else { return };
        if let Err(reason) = unsaved.map_err(|error| error.to_string()).and_then(|unsaved| self.store_edits(unsaved)) {
            self.model.state.report(Err(format!("your edits will not be remembered, so save a world file: {reason}")));
        }
    }

    fn store_edits(&mut self, Unsaved { text, replaced }: Unsaved) -> Result<(), String> {
        if let Some(replaced) = replaced {
            self.shell.store(&self.replaced_name(), &replaced)?;
        }
        self.shell.store(&self.edits_name(), &text)?;
        self.model.state.draft_mut().was_stored(text);
        Ok(())
    }

    /// Says so if a link has named other edits than those on screen. Its life would be of another island.
    fn check_linked_edits(&mut self) {
        let state = &mut self.model.state;
        let Some(linked) = state.drafts.linked.take() else { return };
        let shown = state.definition().edits_digest();
        if shown.is_some_and(|digest| digest.to_string() == linked) {
            return;
        }
        state.apply(Action::Life(None));
        if state.draft().has_had(&linked) {
            state.report(Ok("your edits have changed since that link. This is the island as you have it now".into()));
        } else {
            let instead = if shown.is_some() { "with this browser’s own edits" } else { "without them" };
            state.report(Err(format!("{}. This is the island {instead}", InputError::LinkLacksEdits)));
        }
    }
}
