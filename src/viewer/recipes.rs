//! The recipes of the state's worlds. A code only names one that is not built in, so the texts are kept here.

use super::{
    group::Group,
    shaping::{
        brush::Tool,
        sketch::{Pen, blank},
    },
    state::State,
    view::Side,
    worlds::kept::Kept,
};
use crate::{Code, Definition, InputError, Params, Recipe, RecipeError};

impl State {
    /// Those that have been opened in this run and are still in use, and those of My worlds.
    pub fn known_recipes(&self) -> impl Iterator<Item = &Recipe> {
        self.recipes.iter().chain(self.worlds.all().flat_map(Kept::recipes))
    }

    /// The world of a code, without edits.
    pub fn define(&self, code: Code) -> Definition {
        Definition::among(code, self.known_recipes())
    }

    /// World A's recipe, with the values that its sliders have.
    pub fn recipe(&self) -> Option<Recipe> {
        self.view.a.world.code.params.recipe_among(self.known_recipes())
    }

    /// Gives a parameter of world A's recipe another value, and world B's too if it has the same terrain.
    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<(), InputError> {
        let recipe = self.recipe().ok_or(RecipeError::NothingToSet)?.with([(name, value)])?;
        Definition::from_recipe(self.view.a.world.code.seed, &recipe)?;
        self.learn(Some(&recipe));
        let old = self.view.a.world.code.params;
        for params in self.view.sides_mut().map(|side| &mut side.world.code.params).filter(|params| **params == old) {
            *params = recipe.params();
        }
        (self.view.before, self.view.life) = (false, None);
        self.keep_terrain();
        Ok(())
    }

    /// Takes note of a recipe that a world is about to name, and forgets those that none does.
    pub fn learn(&mut self, recipe: Option<&Recipe>) {
        let Some(recipe) = recipe.filter(|recipe| recipe.name().is_none()) else { return };
        let sides = self.view.sides().chain(&self.earlier).chain(self.typing.iter().flat_map(|it| it.original.sides()));
        let named: Vec<_> =
            sides.flat_map(|side| [side.baseline, side.world.code.params]).map(|it| it.own_recipe()).collect();
        self.recipes.retain(|known| named.contains(&known.params().own_recipe()));
        // Of two that differ only in their comments, the later is saved.
        self.recipes.insert(0, recipe.clone());
        self.recipes.dedup_by_key(|known| known.params().own_recipe());
    }

    /// Gives both sides other land, for which no edit was made.
    pub(super) fn change_land(&mut self, params: Params) {
        for side in self.view.sides_mut() {
            side.world.code.params = params;
            *side = Side::new(side.world.clone(), side.prefers_gpu);
        }
        (self.view.before, self.view.life, self.notice, self.reseeded) = (false, None, None, None);
    }

    pub(super) fn start_sketch(&mut self) {
        self.learn(Some(&blank()));
        self.change_land(blank().params());
        self.mode.browse();
        (self.view.b, self.brush.tool, self.group) = (None, Some(Tool::Pen(Pen::Land)), Group::Shape);
    }

    /// Shows a new version of a recipe. World A keeps its edits if their heights mean what they did.
    pub(super) fn revise_recipe(&mut self, recipe: &Recipe) {
        let (old, new, kept) = (self.view.a.world.code.params, recipe.params(), self.view.a.kept);
        let is_only_text = self.kept().is_some_and(Kept::is_only_text);
        self.learn(Some(recipe));
        self.change_land(new);
        if is_only_text || old.has_recipe() && (old.height_scale(), old.datum()) == (new.height_scale(), new.datum()) {
            self.view.a.kept = kept;
            self.keep_terrain();
        }
    }

    /// Shows what has been saved in the file that the window follows.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn follow_file(&mut self, recipe: &Recipe) {
        let revised = self.recipe().map_or(recipe.clone(), |earlier| recipe.with_changes_of(&earlier));
        if let Err(error) = Definition::from_recipe(self.view.a.world.code.seed, &revised) {
            return self.report(Err(error.to_string()));
        }
        self.revise_recipe(&revised);
        if let Some(warning) = revised.warnings().first() {
            self.report(Ok(format!("line {}: {}", warning.line, warning.problem)));
        }
    }
}
