//! Keeps the tables of water, of edits and of recipes that a device has been sent, since one can be 15 MB.

use std::sync::Arc;

use isoterra_core::{
    World, edit::table::EditTable, recipe::program::bound::Bound, water::watershed::prepare::Watershed,
};
use wgpu::BufferUsages as Usage;

use crate::{context::Context, recent::Recent};

#[derive(Debug, Default)]
struct Kept {
    waters: Recent<Watershed, wgpu::Buffer>,
    edits: Recent<EditTable, wgpu::Buffer>,
    recipes: Recent<Bound, wgpu::Buffer>,
}

/// The tables on one device. Clones share them.
#[derive(Clone, Debug, Default)]
pub(super) struct Tables(Arc<Kept>);

impl Tables {
    /// The buffers that hold a world's hydrology buffer, its edit table and its recipe's words. One that it lacks is
    /// only a few words.
    pub fn of(&self, world: &World, context: &Context) -> [wgpu::Buffer; 3] {
        let upload = |label, words: &[i32]| context.buffer_of(label, words, Usage::STORAGE);
        let (Kept { waters, edits, recipes }, stages) = (&*self.0, &world.stages);
        let recipe = stages.source.recipe.as_ref();
        [
            waters.get_or_make(stages.watershed(), || upload("hydrology buffer", stages.hydrology())),
            edits.get_or_make(stages.edit_table(), || upload("edit table", stages.edit_words())),
            recipes.get_or_make(recipe, || {
                upload("recipe", &recipe.map_or(vec![0], |it| isoterra_shaders::recipe::words(it)))
            }),
        ]
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
