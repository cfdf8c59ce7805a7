//! The page's editor: what becomes of a text that is typed there, or that a link brings.

use super::{
    group::Group,
    state::State,
    worlds::kept::{Change, Kept, WorldKey, is_same_terrain},
};
use crate::{Definition, Recipe, RecipeError, Seed};

/// A page has one thread, and draws nothing while it makes a tile. It asks before it runs a recipe of a greater cost.
const LIGHT_COST: u32 = 150;

#[derive(Clone, Debug, PartialEq, serde::Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub(crate) struct Writing {
    pub text: String,
    /// The editor counts its changes, so that it can tell an echo of an old one from news.
    pub number: u32,
    /// Whether it is to be run even if it is heavy.
    pub is_forced: bool,
}

/// Why a text has no world.
#[derive(Clone, Debug)]
pub(crate) enum Refusal {
    Wrong(RecipeError),
    /// It has this cost, which a person may accept.
    Heavy(u32),
    /// It is past the limit on cost.
    TooHeavy(String),
}

/// Refuses a recipe that would hold up the page.
pub(super) fn weigh(recipe: &Recipe) -> Result<(), Refusal> {
    match Definition::from_recipe(Seed(0), recipe).map(|world| world.cost()) {
        Ok(..=LIGHT_COST) => Ok(()),
        Ok(cost) => Err(Refusal::Heavy(cost)),
        Err(error) => Err(Refusal::TooHeavy(error.to_string())),
    }
}

impl State {
    /// What the editor holds: what was last typed for world A, or else its recipe.
    pub fn text(&self) -> Option<String> {
        let kept = self.kept().filter(|kept| kept.definition().params() == self.view.a.world.code.params);
        let stored = kept.and_then(|kept| kept.draft.as_deref().or(kept.definition().recipe().map(Recipe::text)));
        stored.or_else(|| self.draft_of_other_seed()).map(Into::into).or_else(|| Some(self.recipe()?.text().into()))
    }

    /// The draft that was in the editor when the seed was changed, while world A still has its recipe.
    fn draft_of_other_seed(&self) -> Option<&str> {
        let kept = self.worlds.get(self.reseeded?)?;
        let is_same = kept.definition().recipe().map(Recipe::unchanged) == self.recipe().map(|own| own.unchanged());
        kept.draft.as_deref().filter(|_| is_same && kept.deleted.is_none())
    }

    /// The recipe of a text, with the values that world A's sliders have been given. One that is no heavier than world A's own
    /// has been accepted already.
    pub fn compile(&self, text: &str, is_forced: bool) -> Result<Recipe, Refusal> {
        let (recipe, own) = (Recipe::new(text).map_err(Refusal::Wrong)?, self.recipe());
        let recipe = own.as_ref().map_or(recipe.clone(), |earlier| recipe.with_changes_of(earlier));
        let is_accepted = |cost: u32| matches!(own.as_ref().map(weigh), Some(Err(Refusal::Heavy(own))) if own >= cost);
        match weigh(&recipe) {
            Err(Refusal::Heavy(cost)) if is_forced || is_accepted(cost) => Ok(recipe),
            weighed => weighed.map(|()| recipe),
        }
    }

    /// Shows a text's world if it has one, and keeps the text in My worlds whether or not.
    pub(super) fn write(&mut self, Writing { text, number, is_forced }: Writing) {
        self.written = number;
        // No recipe is longer, and the storage has little room.
        if text.len() > 2 * Recipe::MAX_BYTES {
            return self.report(Err(RecipeError::TooLong.to_string()));
        }
        let recipe = self.compile(&text, is_forced).ok();
        if let Some(recipe) = &recipe {
            self.revise_recipe(recipe);
        }
        // Only a recipe of its own is stored with its comments.
        let draft = recipe.is_none_or(|recipe| recipe.name().is_some()).then_some(text);
        let is_current = |state: &Self| state.kept().is_some_and(|kept| *kept.definition() == state.whole_definition());
        if !is_current(self) {
            self.view.a.kept = Some(self.world_for_text(&self.whole_definition(), draft.as_deref()));
        }
        self.keep_terrain();
        if let Some(key) = self.view.a.kept {
            self.worlds.change(key, Change::Draft(draft), self.now);
        }
    }

    /// The one of My worlds that has just this world and draft, or else a new one. So no text replaces one that was not in view.
    fn world_for_text(&mut self, world: &Definition, draft: Option<&str>) -> WorldKey {
        let is_alike = |kept: &Kept| {
            kept.definition() == world && is_same_terrain(kept.definition(), world) && kept.draft.as_deref() == draft
        };
        let (known, name, now) = (self.worlds.find(is_alike), self.view.a.world.name.clone(), self.now);
        known.map(|kept| kept.key).unwrap_or_else(|| self.worlds.add(|key| Kept::new(key, "", name, world, now)))
    }

    /// Puts a link's text in the editor without running it.
    pub(super) fn hold_back(&mut self, text: String) {
        let key = self.world_for_text(&self.define(self.view.a.world.code), Some(&text));
        self.worlds.change(key, Change::Draft(Some(text)), self.now);
        (self.view.a.kept, self.view.life, self.group) = (Some(key), None, Group::Terrain);
        self.report(Err("the link's recipe has not been run: the editor, under Terrain, says why".into()));
    }

    /// Adds world A to My worlds, if it has a recipe of its own that none of them has.
    pub(super) fn keep_new_recipe(&mut self) {
        let Some(recipe) = self.recipe().filter(|recipe| recipe.name().is_none() && self.view.a.kept.is_none()) else {
            return;
        };
        if self.worlds.all().flat_map(|kept| kept.recipes()).all(|known| known.unchanged() != recipe.unchanged()) {
            self.view.a.kept = Some(self.keep("", self.view.a.world.clone(), &self.whole_definition()));
        }
    }
}
