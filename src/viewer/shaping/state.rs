//! Which edits world A has, out of those that the viewer's state holds.

use super::drafts::Draft;
use crate::{Definition, viewer::state::State};

impl State {
    /// The edits of world A's seed.
    pub fn draft(&self) -> &Draft {
        self.drafts.get(self.view.a.world.code.seed)
    }

    pub fn draft_mut(&mut self) -> &mut Draft {
        self.drafts.get_mut(self.view.a.world.code.seed)
    }

    /// World A as it is on screen.
    pub fn definition(&self) -> Definition {
        let code = self.view.shown(&self.view.a).code;
        let of_life = self.drafts.of_life.clone().filter(|file| file.origin == code && self.view.life.is_some());
        of_life.unwrap_or_else(|| Definition::of_checked(code, self.draft().shown()))
    }

    /// What Save world file writes, which has world A's edits even while they are put aside.
    pub fn definition_to_save(&self) -> Definition {
        let shown = self.definition();
        if shown.edits.is_empty() { Definition::of_checked(shown.origin, self.draft().edits.clone()) } else { shown }
    }

    /// Gives world A exactly the edits of a file of its own seed, and leaves those that are stored as they are.
    /// If a life is open, they go when it is left.
    pub fn show_file(&mut self, file: Definition) {
        if self.view.life.is_some() {
            self.drafts.of_life = Some(file);
        } else if file.edits.is_empty() {
            self.draft_mut().is_hidden = true;
        } else {
            self.draft_mut().borrow(file.edits);
        }
    }
}
