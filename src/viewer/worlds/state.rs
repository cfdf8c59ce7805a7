//! Ties My worlds to the state: which of them world A is, and what opening or shaping it does to the list.

use isoterra_core::input::request::NamedWorld;

use super::{
    kept::{Change, Kept, Step, WorldKey, is_same_terrain},
    list::MyWorlds,
};
use crate::{
    Definition,
    viewer::{action::Which, labels, state::State, storage::Storage},
};

impl State {
    /// The one of My worlds that world A is, if it is one.
    pub fn kept(&self) -> Option<&Kept> {
        self.worlds.get(self.view.a.kept?)
    }

    /// World A with its edits, even while they are put aside.
    pub fn whole_definition(&self) -> Definition {
        let edits = self.stroke_preview.clone().or_else(|| Some(self.kept()?.definition().edits.clone()));
        let terrain = self.sketch_preview.clone().unwrap_or_else(|| self.define(self.view.shown(&self.view.a).code));
        terrain.with_only(edits.unwrap_or_default())
    }

    /// World A as it is on screen.
    pub fn definition(&self) -> Definition {
        let whole = self.whole_definition();
        if self.hides_edits && self.stroke_preview.is_none() { whole.without_edits() } else { whole }
    }

    /// Reads the list at the start of a run.
    pub fn load_worlds(&mut self, storage: &dyn Storage, salt: u64) {
        self.worlds = MyWorlds::new(salt);
        if self.worlds.read(storage, None, self.now).is_ok() {
            self.worlds.import(storage, self.now);
            self.worlds.forget_images(storage);
        }
    }

    /// Takes in other windows' changes and stores this one's. It returns the saves of the lives that are to be removed.
    pub fn sync_worlds(&mut self, storage: &dyn Storage) -> Vec<String> {
        let terrain = |state: &Self| state.kept().map(|kept| kept.definition().params());
        let is_deleted = |state: &Self| state.kept().is_some_and(|kept| kept.deleted.is_some());
        let was_deleted = is_deleted(self);
        let (before, synced) = (terrain(self), self.worlds.sync(storage, self.view.a.kept, self.now));
        if terrain(self) != before {
            self.show_kept_terrain();
        }
        if is_deleted(self) && !was_deleted {
            self.report(Ok("another window has deleted this world. Shaping it brings it back".into()));
        }
        if synced.has_forked {
            self.report(Ok("two windows changed a world in the same instant, so My worlds has both versions".into()));
        }
        if let Some(reason) = synced.failure {
            self.report(Err(format!("My worlds cannot keep this, so save a world file: {reason}")));
        }
        synced.erased_lives
    }

    fn show_kept_terrain(&mut self) {
        if let Some(world) = self.kept().map(|kept| kept.definition().clone()) {
            self.learn(world.recipe());
            self.view.a.world.code.params = world.params();
        }
    }

    /// Makes world A one of My worlds, whole.
    pub(in crate::viewer) fn open_kept(&mut self, key: WorldKey) {
        let Some(world) = self.worlds.get(key).map(Kept::world) else { return };
        self.learn(self.define(world.code).recipe());
        self.open_whole(Which::A, world);
        self.view.a.kept = Some(key);
    }

    /// Opens the last of My worlds that was made from world A, for a start that named none. A pinned world
    /// is only ever opened with its own terrain.
    pub fn open_last_kept(&mut self) {
        let code = self.view.a.world.code;
        let suits = |kept: &Kept| {
            let own = kept.definition();
            (!own.edits.is_empty() || kept.is_drawn())
                && if self.pinned.is_some() { own.origin == code } else { own.seed() == code.seed }
        };
        if let Some(kept) = self.worlds.find(suits) {
            let (key, name) = (kept.key, labels::kept_name(kept));
            self.open_kept(key);
            self.report(Ok(format!("this is {name}, from My worlds")));
        }
    }

    /// Adds a world to the list, unless it is there already, and gives its key.
    pub(in crate::viewer) fn keep(&mut self, name: &str, world: NamedWorld, definition: &Definition) -> WorldKey {
        let now = self.now;
        let known = self.worlds.find(|kept| kept.definition() == definition).map(|kept| kept.key);
        known.unwrap_or_else(|| self.worlds.add(|key| Kept::new(key, name, world.name, definition, now)))
    }

    /// Changes world A's ground. A plain world joins the list, and one with a life goes on as a copy.
    pub fn reshape(&mut self, change: Change) {
        let (now, world) = (self.now, self.view.a.world.clone());
        let terrain = self.define(world.code);
        let key = match self.kept().cloned() {
            Some(kept) if kept.life.is_none() => kept.key,
            Some(mut copy) => {
                let name = labels::kept_name(&copy);
                self.report(Ok(format!("{name} keeps its life as it is, and your changes go on in a copy")));
                (copy.name, copy.life, copy.deleted) = (Some(format!("{name}, changed")), None, None);
                self.worlds.add(|key| {
                    copy.key = key;
                    copy
                })
            }
            None => self.worlds.add(|key| Kept::new(key, "", world.name, &terrain, now)),
        };
        self.view.a.kept = Some(key);
        if let Change::Step(_) = change {
            self.worlds.change(key, Change::Step(Step::Terrain(terrain.into())), now);
        }
        self.worlds.change(key, change, now);
        self.show_kept_terrain();
    }

    /// Gives the kept world the terrain that world A has now. One that was never shaped or written is left as it is.
    pub(in crate::viewer) fn keep_terrain(&mut self) {
        let terrain = self.define(self.view.a.world.code);
        match self.kept().filter(|kept| !is_same_terrain(kept.definition(), &terrain)) {
            // A text that drops an image must not take that with it.
            Some(kept)
                if kept.is_only_text()
                    && kept.definition().images().all(|old| terrain.images().any(|new| new == old)) =>
            {
                self.worlds.change(kept.key, Change::Rewrite(terrain.into()), self.now)
            }
            Some(kept) if kept.is_plain() => self.view.a.kept = None,
            Some(_) => self.reshape(Change::Step(Step::Terrain(terrain.into()))),
            None => {}
        }
    }

    /// Edits that cannot be seen are not undone.
    pub fn can_undo(&self) -> bool {
        !self.hides_edits && self.view.life.is_none() && self.kept().is_some_and(Kept::can_undo)
    }

    pub fn can_redo(&self) -> bool {
        !self.hides_edits && self.view.life.is_none() && self.kept().is_some_and(Kept::can_redo)
    }

    /// The name of the save that has the life of world A as it is on screen, or that will have it.
    pub fn save_name(&self) -> String {
        let world = self.definition();
        let is_its_life = |kept: &Kept| kept.life.is_some() && *kept.definition() == world;
        let living = self.kept().filter(|kept| is_its_life(kept)).or_else(|| self.worlds.find(is_its_life));
        let unused = || MyWorlds::save_names(&world).find(|name| !self.worlds.has_life(name));
        living.and_then(|kept| kept.life.clone()).or_else(unused).expect("the names have no end")
    }

    /// Sees to it that a stored life has a world in the list, and gives that world's key. A new one gets `title`.
    pub fn adopt_life(&mut self, save: &str, world: &Definition, title: &str) -> WorldKey {
        if let Some(kept) = self.worlds.all().find(|kept| kept.life.as_deref() == Some(save)) {
            return kept.key;
        }
        let (now, is_on_screen) = (self.now, self.definition() == *world);
        let named = if is_on_screen { self.view.shown(&self.view.a) } else { world.origin.into() };
        let has_room = |kept: &Kept| kept.life.is_none() && kept.deleted.is_none() && kept.definition() == world;
        let host =
            self.kept().filter(|kept| has_room(kept)).or_else(|| self.worlds.find(has_room)).map(|kept| kept.key);
        // Every window that finds this save gives its world the same key.
        let shared = WorldKey::of(save);
        let is_free = self.worlds.get(shared).is_none();
        let make = |key| Kept::new(if is_free { shared } else { key }, title, named.name, world, now);
        let key = host.unwrap_or_else(|| self.worlds.add(make));
        self.worlds.change(key, Change::Life(save.into(), world.clone().into()), now);
        if is_on_screen && self.view.a.kept.is_none() && self.view.life.is_some() {
            self.view.a.kept = Some(key);
        }
        key
    }

    /// How many stored worlds are damaged or from a newer release.
    pub fn unreadable_worlds(&self) -> usize {
        self.worlds.unreadable.len() + self.worlds.waiting
    }
}
