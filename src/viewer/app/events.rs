//! Takes winit's events, and says how long the loop may sleep.

use isoterra_core::input::request::Name;
use isoterra_formats::ExportError;
use isoterra_gpu::adapters::instance;
use web_time::{Duration, Instant};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::WindowId,
};

use super::App;
use crate::FillError;
use crate::viewer::{
    event::Event,
    input::Gesture,
    jobs::File,
    shell::{Command, Shell},
};

/// How often the clock is read while a day's map is shown. One long timer would miss midnight
/// after the machine has slept.
const CLOCK_PERIOD: Duration = Duration::from_secs(1);

impl<S: Shell> App<S> {
    fn begin_closing(&mut self) {
        self.model.end_stroke(true);
        self.closing = true;
        self.sync_worlds();
        if self.model.state.worlds.has_unsaved() {
            self.shell.log("My worlds could not be stored, so the last changes are lost");
        }
    }

    pub(super) fn save(&mut self, file: Result<File, ExportError>) {
        let saved =
            file.map_err(|error| error.to_string()).and_then(|file| Ok(self.shell.save(&file)? + &file.details));
        let outcome =
            saved.map(|place| format!("saved {place}")).map_err(|reason| format!("nothing was saved: {reason}"));
        if self.closing {
            self.shell.log(outcome.as_ref().unwrap_or_else(|failure| failure));
        }
        self.model.state.report(outcome);
    }
}

impl<S: Shell> ApplicationHandler<Event> for App<S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            match event_loop.create_window(self.shell.window_attributes()) {
                Ok(window) => self.window = Some(window.into()),
                Err(_) => return event_loop.exit(),
            }
            self.instance = instance(Some(Box::new(event_loop.owned_display_handle())));
            self.start_screen();
            self.find_lives(Vec::new());
        }
        self.redraw();
    }

    /// Cmd+Q on a Mac ends the program as soon as this returns, with no request to close the window.
    #[cfg(not(target_arch = "wasm32"))]
    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.model.end_stroke(true);
        self.closing = true;
        while self.model.has_job_to_finish() {
            self.tend(Instant::now());
            self.tasks.poll();
            self.user_event(event_loop, Event::Wake);
            std::thread::sleep(Duration::from_millis(2));
        }
        self.sync_worlds();
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        match event {
            #[cfg(target_arch = "wasm32")]
            Event::Command(command) => self.command(command),
            #[cfg(not(target_arch = "wasm32"))]
            Event::Wake => {
                return self.tasks.take_ready().into_iter().for_each(|event| self.user_event(event_loop, event));
            }
            #[cfg(not(target_arch = "wasm32"))]
            Event::RecipeSaved(recipe) => self.command(match recipe {
                Ok(recipe) => Command::Act(crate::viewer::action::Action::ReviseRecipe(recipe)),
                Err(problem) => Command::Report(Err(problem)),
            }),
            Event::Opened(screen) => self.adopt(event_loop, *screen),
            Event::DeviceLost => _ = self.check_device(),
            Event::Prepared => {
                self.preparing = false;
                self.model.stats.settled = false;
                self.mark_changed();
            }
            Event::Digest { world, on_gpu, digest } => {
                self.digesting = false;
                match digest {
                    Ok(digest) => self.model.cache.learn_digest(world, on_gpu, digest),
                    Err(FillError::Gpu(error)) => self.distrust_gpu(&error),
                    Err(_) => self.restart_screen(),
                }
            }
            Event::Surveyed(world, facts) => {
                self.surveying = false;
                self.model.cache.learn_facts(world, &facts);
            }
            Event::Thumbnail(key, thumbnail) => {
                self.thumbnailing = false;
                self.model.thumbnails.0.insert(key, thumbnail.into());
            }
            Event::LivesFound(found) => self.take_lives(&found),
            Event::FileRead(file_name, opened) => self.take_file(&file_name, opened),
            Event::LifeStored(file_name, stored) => self.take_stored_life(&file_name, *stored),
            Event::Made(file) => {
                self.model.busy = None;
                self.save(file);
            }
            Event::Visited(visit) => return self.take_visit(*visit),
            Event::Checked(outcome) => {
                self.model.busy = None;
                self.model.state.report(outcome);
            }
        }
        self.redraw();
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone().filter(|_| !self.closing) else { return };
        match event {
            WindowEvent::CloseRequested => {
                window.set_visible(false);
                return self.begin_closing();
            }
            WindowEvent::Destroyed => {
                self.closing = true;
                return;
            }
            WindowEvent::RedrawRequested => return self.frame(&window),
            WindowEvent::Occluded(hidden) => {
                self.hidden = hidden;
                self.redraw();
            }
            WindowEvent::Focused(true) => self.command(Command::ReadStorage),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.mark_changed(),
            _ => {}
        }
        let taken = self.shell.takes(&window, &event);
        self.input.has_brush = self.model.brush_in_hand().is_some();
        for gesture in self.input.gestures(&event, taken) {
            if let Gesture::Shortcut(shortcut) = gesture {
                if let Some(command) = self.shortcut(shortcut) {
                    self.command(command);
                }
            } else {
                self.is_storage_failing &= !matches!(gesture, Gesture::EndStroke { .. });
                self.model.gesture(gesture);
                self.mark_changed();
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.closing && !self.model.has_job_to_finish() {
            return event_loop.exit();
        }
        let now = Instant::now();
        if self.wake_at.take_if(|due| *due <= now).is_some() {
            self.redraw();
        }
        if self.open_at.take_if(|due| *due <= now).is_some() {
            self.open_screen();
        }
        self.tick();
        let keeping_due = self.keep_worlds(now);
        self.refresh();
        let visit_due = self.tend(now);
        self.shell.publish(&self.model, self.input.aim);
        #[cfg(not(target_arch = "wasm32"))]
        self.tasks.poll();

        let clock_due = matches!(self.model.state.view.a.world.name, Name::Day(..)).then(|| now + CLOCK_PERIOD);
        let due = [self.wake_at, self.open_at, clock_due, visit_due, keeping_due].into_iter().flatten().min();
        event_loop.set_control_flow(due.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
