//! Text in a seed field, from the first key until it is taken or refused.

use isoterra_core::input::{
    pasted::world_among_words,
    request::{Name, NamedWorld, is_whole_world, misspelling_in},
};

use super::{
    action::{Action, Which},
    mode::Picture,
    state::State,
    view::{Side, View},
    viewpoint::Viewpoint,
};
use crate::InputError;

/// Text in a seed field that has not been taken yet.
#[derive(Clone, Debug)]
pub(super) struct Typing {
    pub which: Which,
    text: String,
    /// The view from before the first key, which comes back if the text is refused.
    pub original: View,
    original_picture: Picture,
}

impl State {
    /// The text that belongs in a seed field.
    pub fn field(&self, which: Which) -> String {
        match (&self.typing, self.view.side(which)) {
            (Some(typing), _) if typing.which == which => typing.text.clone(),
            (_, Some(Side { world: NamedWorld { name: Name::Text(text), .. }, .. })) => text.clone(),
            (_, Some(side)) => side.world.code.seed.to_string(),
            (_, None) => String::new(),
        }
    }

    /// Takes the draft if it names a world and drops it if not, because another control has been used.
    pub(super) fn finish_typing(&mut self) {
        if let Some(which) = self.typing.as_ref().map(|typing| typing.which) {
            self.apply(Action::Enter(which));
            self.typing = None;
        }
    }

    pub(super) fn type_text(&mut self, which: Which, text: String) {
        let (original, original_picture) = match self.typing.take_if(|typing| typing.which == which) {
            Some(typing) => (typing.original, typing.original_picture),
            None => {
                self.finish_typing();
                self.run = None;
                (self.view.clone(), self.mode.picture())
            }
        };
        self.typing = Some(Typing { which, text, original, original_picture });
        self.notice = None;
    }

    /// Shows the draft's world, or the view from before the typing if the draft names none.
    pub(super) fn show_draft(&mut self) -> Result<(), InputError> {
        let Some(Typing { which, text, original, original_picture }) = self.typing.clone() else { return Ok(()) };
        self.view = original;
        self.mode.show(original_picture);
        // People paste a message with its code or link. A world that already has such text for its seed keeps it.
        let is_own_seed = self.view.side(which).is_some_and(|side| side.world.name == Name::Text(text.trim().into()));
        let text = world_among_words(&text).filter(|_| !is_own_seed && !is_whole_world(&text)).unwrap_or(&text);
        let (world, recipe) = NamedWorld::with_recipe_from_text(text, self.code(which).params, Some(self.now))?;
        // A page has one thread, so it weighs a stranger's recipe first.
        #[cfg(any(test, target_arch = "wasm32"))]
        if recipe.as_ref().is_some_and(|recipe| super::writing::weigh(recipe).is_err()) {
            return Err(crate::RecipeError::NotInCode.into());
        }
        self.learn(recipe.as_ref());
        let note = misspelling_in(text).or_else(|| world.note());
        if is_whole_world(text) {
            self.open_whole(which, world);
        } else {
            self.open(which, world);
        }
        self.viewpoint = Viewpoint::in_link(text).filter(|_| which == Which::A);
        if let Some(note) = note {
            self.report(Ok(note));
        }
        Ok(())
    }
}
