//! Carries out what the controls and the keys ask for.

use super::{App, now, since_1970};
use crate::{
    hash2,
    viewer::{
        action::{Action, Which},
        devices::{Devices, Display},
        event::Event,
        jobs,
        keys::Shortcut,
        model::Busy,
        pictures,
        settings::{SETTINGS, Settings, SettingsChange},
        shell::{Command, Shell},
        tending::session::Session,
    },
};

impl<S: Shell> App<S> {
    pub(super) fn command(&mut self, command: Command) {
        self.tick();
        match command {
            Command::Act(action) => self.act(action),
            Command::Dice(side) => {
                let (time, seed) = (since_1970(), self.model.state.view.a.world.code.seed);
                self.act(Action::Dice(side, hash2(time.as_secs() as i32, time.subsec_nanos() as i32, seed.0)));
            }
            Command::Home => {
                self.model.go_home();
                self.model.picked = None;
            }
            Command::SavePicture if self.model.progress().is_some() => self.wants_picture = true,
            Command::SavePicture => self.start(Busy::Saving, Self::save_picture),
            Command::SaveHeights => self.start(Busy::Saving, |app| {
                let job = jobs::heightmap(app.model.shown[0].clone(), app.model.rig.focus);
                app.tasks.spawn(async { Event::Made(job.await) });
            }),
            Command::SaveWorld => {
                let state = &self.model.state;
                let has_draft = state.kept().is_some_and(|kept| kept.draft.is_some());
                self.save(Ok(jobs::world_file(&state.whole_definition(), has_draft)));
            }
            Command::SaveLife => {
                let open = self.model.session.as_ref().and_then(|session| Some((session.life()?, session.clock)));
                if let Some((life, clock)) = open {
                    self.save(Ok(jobs::life_file(life, clock.speed().is_some(), now())));
                }
            }
            Command::OpenFile(file) => self.open_file(file),
            Command::Dab => {
                self.model.stroke_to(self.model.panes()[0].middle());
                self.model.end_stroke(true);
            }
            Command::Check(check) => self.start(Busy::Checking, |app| {
                let job = check(&app.model, app.screen.as_ref().map(|(screen, _)| &screen.graphics));
                app.tasks.spawn(async { Event::Checked(job.await) });
            }),
            Command::Tend(request) => self.model.ask_for(request),
            Command::Answer(answer) => {
                if let Some(session) = &mut self.model.session {
                    session.answer(answer);
                }
            }
            Command::Report(outcome) => self.model.state.report(outcome),
            Command::ReadStorage => {
                self.model.state.pinned = self.settings().pinned.map(|world| world.code);
                if let Some(it) = &mut self.model.session {
                    Session::read_soon(it);
                }
                self.sync_worlds();
            }
            #[cfg(target_arch = "wasm32")]
            Command::Follow(pairs, bookmark) => {
                self.model.end_stroke(true);
                let unnamed = self.settings().pinned.unwrap_or_default();
                let known: Vec<_> = self.model.state.known_recipes().cloned().collect();
                crate::viewer::link::Link::read(&pairs, &unnamed, &known, now())
                    .follow(&mut self.model.state, &bookmark);
                self.model.state.open_awaited(true);
                self.model.state.tick(now());
            }
            #[cfg(target_arch = "wasm32")]
            Command::Stick(stick) => self.input.stick = stick,
            #[cfg(target_arch = "wasm32")]
            Command::Embed => self.model.embedding = Some(Default::default()),
            #[cfg(target_arch = "wasm32")]
            Command::Places(places) => self.model.embedding = Some(crate::viewer::model::Embedding { places }),
            #[cfg(target_arch = "wasm32")]
            Command::LookFrom(viewpoint) => self.model.look_from(viewpoint),
            #[cfg(target_arch = "wasm32")]
            Command::Span(metres) => self.model.set_span(metres),
            #[cfg(target_arch = "wasm32")]
            Command::PickMiddle => {
                self.model.gesture(crate::viewer::input::Gesture::Pick(self.model.panes()[0].middle()));
            }
            #[cfg(target_arch = "wasm32")]
            Command::Retrace(log) => {
                if let Err(error) = self.model.retrace(&log) {
                    self.model.state.report(Err(error.to_string()));
                }
            }
        }
        self.mark_changed();
    }

    /// What a key asks for, if it can do anything here.
    pub(super) fn shortcut(&self, shortcut: Shortcut) -> Option<Command> {
        let (state, has_3d) = (&self.model.state, self.model.devices.display != Display::MapOnly);
        match shortcut {
            _ if self.model.is_embedded() => None,
            Shortcut::Map => has_3d.then_some(Command::Act(Action::ShowMap(!state.mode.is_map()))),
            Shortcut::Fly => has_3d.then_some(Command::Act(Action::Fly(!state.mode.is_flying()))),
            Shortcut::Levels => has_3d.then_some(Command::Act(Action::ShowLevels(!state.levels))),
            Shortcut::Walk => Some(Command::Act(Action::Walk(!state.mode.is_walking()))),
            Shortcut::Overlay => Some(Command::Act(Action::ShowOverlay(!state.overlay))),
            Shortcut::Home => Some(Command::Home),
            Shortcut::Dice => state.view.life.is_none().then_some(Command::Dice(Which::A)),
            Shortcut::Tend if self.model.brush_in_hand().is_some() => Some(Command::Dab),
            Shortcut::Tend => self.model.request_in_the_middle().map(Command::Tend),
            Shortcut::Undo => Some(Command::Act(Action::Undo)),
            Shortcut::Redo => Some(Command::Act(Action::Redo)),
        }
    }

    /// Tells the state the time, once a second at most.
    pub(super) fn tick(&mut self) {
        let (second, newer_day) = (now(), self.model.state.newer_day);
        if std::mem::replace(&mut self.ticked, second) != second {
            self.model.state.tick(second);
        }
        if self.model.state.newer_day != newer_day {
            self.redraw();
        }
    }

    fn act(&mut self, action: Action) {
        self.model.end_stroke(true);
        self.is_storage_failing &= matches!(action, Action::Dismiss | Action::ShowGroup(_) | Action::Release);
        let Some(edit) = self.model.state.apply(action) else { return };
        if let Err(reason) = self.store(&edit) {
            self.model.state.report(Err(format!("that will not be remembered: {reason}")));
        }
        self.command(Command::ReadStorage);
    }

    /// The stored settings, or the defaults if they cannot be used. That was reported at the start.
    fn settings(&self) -> Settings {
        Settings::read(self.shell.storage().read(SETTINGS).ok().flatten().as_deref()).unwrap_or_default()
    }

    fn store(&mut self, edit: &SettingsChange) -> Result<(), String> {
        if *edit == SettingsChange::Zone(self.settings().zone) {
            return Ok(());
        }
        let text = edit.apply_to(self.shell.storage().read(SETTINGS)?.as_deref()).map_err(|error| error.to_string())?;
        self.shell.storage().write(SETTINGS, &text)
    }

    /// Starts a long job, unless one is running.
    fn start(&mut self, busy: Busy, spawn: impl FnOnce(&mut Self)) {
        if self.model.busy.is_none() {
            self.model.refresh();
            self.model.busy = Some(busy);
            spawn(self);
        }
    }

    fn save_picture(&mut self) {
        let (pace, model) = (self.pace(true), &self.model);
        match &mut self.screen {
            Some((_, painter)) if !model.is_map() => {
                let job = pictures::of_landscape(model, painter.snapshots(model, pace));
                self.tasks.spawn(async { Event::Made(job.await) });
            }
            _ => {
                let job = pictures::of_map(model);
                self.tasks.spawn(async { Event::Made(job.await) });
            }
        }
    }

    /// Brings the model up to date, and starts on the rivers, the facts and the digest that it lacks. One
    /// of each is made at a time, so a slider's requests collapse. They wait for the end of a stroke.
    pub(super) fn refresh(&mut self) {
        self.model.refresh();
        if self.model.stroke.is_some() {
            return;
        }
        self.draw_thumbnail();
        if self.model.facts().is_none()
            && self.model.shown[0].pending.is_none()
            && !self.surveying
            && !self.model.is_embedded()
        {
            self.surveying = true;
            let world = self.model.shown[0].world.clone();
            self.tasks.spawn(async move { Event::Surveyed(world.id(), jobs::facts(world).await) });
        }
        let pending = self.model.shown.iter().find_map(|shown| shown.pending.clone());
        if let Some(world) = pending.filter(|_| !self.preparing && !self.closing) {
            self.preparing = true;
            let backend = self.model.devices.cpu.clone();
            self.tasks.spawn(async move {
                jobs::prepare(world, backend).await;
                Event::Prepared
            });
        }
        if self.model.progress().is_none() && std::mem::take(&mut self.wants_picture) {
            self.command(Command::SavePicture);
        }
        // A GPU's first picture goes before the kernel that a digest needs.
        let Devices { display, gpu_has_drawn, .. } = &self.model.devices;
        let is_starting = *display == Display::Opening || (matches!(display, Display::Gpu(_)) && !gpu_has_drawn);
        if self.digesting || self.closing || is_starting {
            return;
        }
        let lacking = self.model.shown.iter().find(|shown| shown.digest.is_none() && shown.pending.is_none());
        let Some(shown) = lacking.cloned() else { return };
        let (world, on_gpu) = (shown.world.id(), shown.backend.is_gpu());
        self.digesting = true;
        self.tasks.spawn(async move { Event::Digest { world, on_gpu, digest: jobs::digest(shown).await } });
    }
}
