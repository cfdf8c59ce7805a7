//! Keeps My worlds in the platform's storage, and starts the jobs that the list needs.

use std::path::Path;

use web_time::{Duration, Instant};

use super::App;
use crate::{
    Definition, InputError, Life,
    saves::{
        SaveError,
        shelf::{add_life, find_lives},
    },
    viewer::{
        action::Action,
        event::Event,
        opening::{Dropped, Opened},
        shell::{Command, Shell},
        tasks::{in_background, yield_to_frame},
        thumbnails::Thumbnail,
        worlds::list::MyWorlds,
    },
};

/// A slider that has been still for this long is stored, though it has not been let go.
const SLIDER_REST: Duration = Duration::from_millis(500);

/// What a world from a file is called, unless that is a name that this program gave it.
pub(crate) fn title_of(file_name: &str) -> String {
    let stem = Path::new(file_name).file_stem().unwrap_or_default().to_string_lossy();
    if stem.trim_start_matches("isoterra-").starts_with("iso-") { String::new() } else { stem.into() }
}

impl<S: Shell> App<S> {
    /// Takes in other windows' changes, and stores this one's.
    pub(super) fn sync_worlds(&mut self) {
        let erased = self.model.state.sync_worlds(self.shell.storage());
        self.is_storage_failing = self.model.state.worlds.has_unsaved();
        if !erased.is_empty() {
            self.find_lives(erased);
        }
    }

    /// Stores what has changed, and returns when to ask again if that has to wait.
    pub(super) fn keep_worlds(&mut self, now: Instant) -> Option<Instant> {
        if !self.model.state.worlds.has_unsaved() || self.is_storage_failing {
            return None;
        }
        let due = self.changed_at + SLIDER_REST;
        if self.model.state.is_sliding() && due > now && !self.closing {
            return Some(due);
        }
        self.sync_worlds();
        self.redraw();
        None
    }

    /// Removes some saves, and looks among the rest for any that have no world in the list.
    pub(super) fn find_lives(&mut self, erased: Vec<String>) {
        let known: Vec<String> = self.model.state.worlds.all().filter_map(|kept| kept.life.clone()).collect();
        let saves = self.shell.saves();
        self.tasks.spawn(async move {
            for name in &erased {
                saves.remove(name).await;
            }
            Event::LivesFound(find_lives(&saves, &known).await)
        });
    }

    pub(super) fn take_lives(&mut self, found: &[(String, Definition)]) {
        // Another window may have listed them meanwhile.
        self.sync_worlds();
        for (save, world) in found {
            self.model.state.adopt_life(save, world, "");
        }
        #[cfg(target_arch = "wasm32")]
        self.model.state.open_awaited(true);
    }

    pub(super) fn open_file(&mut self, file: Dropped) {
        let (saves, seed, name) = (self.shell.saves(), self.model.state.view.a.world.code.seed, file.name.clone());
        self.model.opening += 1;
        self.tasks.spawn(async move {
            yield_to_frame().await;
            if Life::world_of(&file.bytes).err() == Some(InputError::NotASave) {
                return Event::FileRead(name, in_background(async move || file.open(seed).map(Box::new)).await);
            }
            let stored = in_background(async move || add_life(&saves, &file.bytes, MyWorlds::save_names).await);
            Event::LifeStored(name, Box::new(stored.await))
        });
    }

    pub(super) fn take_file(&mut self, name: &str, opened: Result<Box<Opened>, String>) {
        self.model.opening -= 1;
        match opened.map(|opened| *opened) {
            Ok((world, description)) => {
                self.command(Command::Act(Action::OpenFile(title_of(name), world.into())));
                if let Some(description) = description {
                    self.model.state.report(Ok(format!("the file is {description}. It is in My worlds")));
                }
            }
            Err(error) => self.command(Command::Report(Err(format!("that file was not opened: {error}")))),
        }
    }

    pub(super) fn take_stored_life(&mut self, file_name: &str, stored: Result<(String, Definition), SaveError>) {
        self.model.opening -= 1;
        match stored {
            Ok((save, world)) => {
                let key = self.model.state.adopt_life(&save, &world, &title_of(file_name));
                self.command(Command::Act(Action::Restore(key)));
                self.command(Command::Act(Action::Tend(key)));
                let state = &mut self.model.state;
                if state
                    .worlds
                    .find(|kept| kept.key != key && kept.life.is_some() && *kept.definition() == world)
                    .is_some()
                {
                    state.report(Ok(
                        "this is the file's life. Your other life of this island is still under Worlds".into()
                    ));
                }
            }
            Err(error) => self.model.state.report(Err(format!("that file was not opened: {error}"))),
        }
    }

    /// Starts on a thumbnail that the panel lacks. One is made at a time.
    pub(super) fn draw_thumbnail(&mut self) {
        let Some((key, subject)) = self.model.lacking_thumbnail().filter(|_| !self.thumbnailing) else { return };
        self.thumbnailing = true;
        self.tasks.spawn(async move {
            yield_to_frame().await;
            Event::Thumbnail(key, in_background(async move || Thumbnail::of(subject).into()).await)
        });
    }
}
