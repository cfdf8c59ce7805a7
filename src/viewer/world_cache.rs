//! `WorldCache`: the worlds that the viewer has made, with their facts and their digests.

use std::{collections::HashMap, sync::Arc};

use isoterra_core::search::Facts;

use super::{labels, state::State};
use crate::{Code, Definition, Digest, World, WorldId};

/// Each watershed takes about 25 MB, so only this many of the recent worlds keep theirs.
const RECENT_WATERSHEDS: usize = 3;

#[derive(Debug, Default)]
pub(crate) struct WorldCache {
    /// The worlds that the state names, without edits.
    origins: HashMap<WorldId, World>,
    /// World A with the edits that it last had. Its successor shares its roads and its water.
    edited: Option<World>,
    /// Their facts, in words.
    facts: HashMap<WorldId, [String; 2]>,
    /// By whether a GPU made them.
    digests: HashMap<(WorldId, bool), Digest>,
}

impl WorldCache {
    /// The world of each side. Those that are no longer on screen or recent are dropped.
    pub fn worlds_of(&mut self, state: &State) -> Vec<World> {
        self.drop_unused(state);
        let (a, b) = (state.definition(), state.view.b.as_ref().map(|side| state.define(state.view.shown(side).code)));
        let origins = std::iter::once(a.without_edits()).chain(b);
        let mut worlds: Vec<World> = origins
            .map(|origin| self.origins.entry(origin.id()).or_insert_with(|| World::from(&origin)).clone())
            .collect();
        let Definition { edits, .. } = a;
        if !edits.is_empty() {
            let earlier = self.edited.as_ref().filter(|it| Arc::ptr_eq(&it.without_edits().stages, &worlds[0].stages));
            let earlier = earlier.unwrap_or(&worlds[0]);
            worlds[0] = if earlier.definition().edits == edits { earlier.clone() } else { earlier.with_only(edits) };
            self.edited = Some(worlds[0].clone());
        }
        worlds
    }

    fn drop_unused(&mut self, state: &State) {
        let view = &state.view;
        let on_either_side = view.sides().flat_map(|side| [side.world.code, view.shown(side).code]);
        let (drained, plain): (Vec<Code>, Vec<Code>) =
            state.recent().map(|world| world.code).partition(|code| code.params.has_drainage());
        let recent = drained.into_iter().take(RECENT_WATERSHEDS).chain(plain);
        let in_use: Vec<WorldId> = recent
            .chain(on_either_side)
            .map(|code| state.define(code))
            .chain(state.sketch_preview.clone())
            .map(|world| world.id())
            .collect();
        self.origins.retain(|id, _| in_use.contains(id));

        // Edits that are put aside for a moment keep their rivers.
        let kept = state.whole_definition();
        self.edited.take_if(|world| kept.edits.is_empty() || world.definition().origin != kept.origin);
        let edited = self.edited.as_ref();
        let is_in_use = |id: &WorldId| in_use.contains(id) || edited.is_some_and(|world| world.id() == *id);
        self.digests.retain(|(id, _), _| is_in_use(id));
        self.facts.retain(|id, _| is_in_use(id));
    }

    /// Takes a world that has been made elsewhere, in place of its own with that definition.
    #[cfg(any(feature = "cli", feature = "page"))]
    pub fn insert(&mut self, world: World) {
        let origin = world.without_edits();
        self.origins.insert(origin.id(), origin);
        self.edited = Some(world).filter(World::is_edited);
    }

    /// A world's facts in words, once they are known.
    pub fn facts(&self, world: &World) -> Option<&[String; 2]> {
        self.facts.get(&world.id())
    }

    pub fn learn_facts(&mut self, world: WorldId, facts: &Facts) {
        self.facts.insert(world, labels::facts(facts));
    }

    pub fn digest(&self, world: &World, on_gpu: bool) -> Option<Digest> {
        self.digests.get(&(world.id(), on_gpu)).copied()
    }

    pub fn learn_digest(&mut self, world: WorldId, on_gpu: bool, digest: Digest) {
        self.digests.insert((world, on_gpu), digest);
    }
}
