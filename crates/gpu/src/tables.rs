//! Keeps the tables of water, of edits, of recipes and of images that a device has been sent, since they can be large.

use std::sync::{Arc, OnceLock};

use isoterra_core::{
    World, WorldId, edit::table::EditTable, image::plane::Plane, recipe::program::bound::Bound,
    water::watershed::prepare::Watershed,
};
use isoterra_shaders::recipe::pages::{PAGES, page};
use wgpu::BufferUsages as Usage;

use crate::{context::Context, recent::Recent};

#[derive(Debug, Default)]
struct Kept {
    waters: Recent<Watershed, wgpu::Buffer>,
    edits: Recent<EditTable, wgpu::Buffer>,
    recipes: Recent<Bound, wgpu::Buffer>,
    /// By the first image, with the ids of them all.
    pages: Recent<Plane, (Vec<WorldId>, [wgpu::Buffer; PAGES])>,
    no_page: OnceLock<wgpu::Buffer>,
}

/// The tables on one device. Clones share them.
#[derive(Clone, Debug, Default)]
pub(super) struct Tables(Arc<Kept>);

impl Tables {
    /// The buffers that hold a world's hydrology buffer, its edit table, its recipe's words and its images. One that it lacks is
    /// only a few words.
    pub fn of(&self, world: &World, context: &Context) -> [wgpu::Buffer; 5] {
        let upload = |label, words: &[i32]| context.buffer_of(label, words, Usage::STORAGE);
        let (Kept { waters, edits, recipes, .. }, stages) = (&*self.0, &world.stages);
        let recipe = stages.source.recipe.as_ref();
        let [first_page, second_page] = self.pages(recipe.map(|recipe| &**recipe), context);
        [
            waters.get_or_make(stages.watershed(), || upload("hydrology buffer", stages.hydrology())),
            edits.get_or_make(stages.shader_table(), || upload("edit table", stages.edit_words())),
            recipes.get_or_make(recipe, || {
                upload("recipe", &recipe.map_or(vec![0], |it| isoterra_shaders::recipe::words(it)))
            }),
            first_page,
            second_page,
        ]
    }

    fn pages(&self, recipe: Option<&Bound>, context: &Context) -> [wgpu::Buffer; PAGES] {
        let upload = |words: &[i32]| context.buffer_of("images", words, Usage::STORAGE);
        let Some((recipe, first)) = recipe.and_then(|recipe| Some((recipe, recipe.images.get(0)?.plane()))) else {
            return [(); PAGES].map(|()| self.0.no_page.get_or_init(|| upload(&[0])).clone());
        };
        let ids: Vec<WorldId> = recipe.images.0.iter().flatten().map(|image| image.id()).collect();
        let kept = self.0.pages.get(first).filter(|(known, _)| *known == ids);
        kept.unwrap_or_else(|| {
            self.0.pages.insert(first, (ids, std::array::from_fn(|index| upload(&page(recipe, index)))))
        })
        .1
    }

    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
