//! The winit loop: events in, frames out, and nothing drawn while nothing changes.

use std::sync::Arc;

use web_time::{Instant, SystemTime};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow, EventLoopProxy},
    keyboard::KeyCode,
    window::{Window, WindowId},
};

use super::{
    input::{Gesture, Held, Input},
    jobs::{self, File, spawn},
    model::{Area, Model},
    pace::{Detail, Governor},
    painter::{Pace, Painter},
    rig::Rig,
    screen::{Screen, Unavailable},
    settings::Settings,
    shell::{Command, Shell},
    state::{Action, State, Which},
};
use crate::{BackendOptions, Code, Digest, FillError, GpuError, export::ExportError, hash2};

/// The view is at rest this many seconds after its last change.
const REST_SECONDS: f64 = 0.35;
/// Waves move for this long after the last change, and then drawing stops.
const WAVE_SECONDS: f64 = 8.0;
/// A device that is lost this often in a row, without a frame between, is given up.
const MOST_LOSSES: u32 = 3;

pub(crate) enum Event {
    #[cfg(target_arch = "wasm32")]
    Command(Command),
    Opened(Box<Result<Screen, GpuError>>),
    /// With the number of the screen, since one that we drop reports itself lost too.
    DeviceLost(u32),
    Digest(Code, bool, Result<Digest, FillError>),
    Made(Result<File, ExportError>),
    Finished(Result<String, String>),
}

/// Seconds since 1970, and the nanoseconds beyond them.
pub(crate) fn now() -> (i64, u32) {
    let since = SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
    (since.as_secs() as i64, since.subsec_nanos())
}

pub(crate) struct App<S> {
    pub shell: S,
    pub model: Model,
    options: BackendOptions,
    proxy: EventLoopProxy<Event>,
    window: Option<Arc<Window>>,
    pub screen: Option<(Screen, Painter)>,
    /// Whether a screen is being opened. Until it is, nobody knows which backend will make the world.
    opening: bool,
    screens: u32,
    losses: u32,
    input: Input,
    governor: Governor,
    digesting: bool,
    hidden: bool,
    /// The animation's clock, which stands still while nothing is drawn.
    time: f64,
    changed_at: Instant,
    /// When the last frame began, if another was asked for straight after it.
    running_since: Option<Instant>,
    /// When to draw the view at rest.
    wake_at: Option<Instant>,
}

impl<S: Shell> App<S> {
    pub fn new(
        shell: S,
        state: State,
        host: crate::Backend,
        options: BackendOptions,
        proxy: EventLoopProxy<Event>,
    ) -> Self {
        Self {
            shell,
            model: Model::new(state, host),
            options,
            proxy,
            window: None,
            screen: None,
            opening: true,
            screens: 0,
            losses: 0,
            input: Input::default(),
            governor: Governor::new(false),
            digesting: false,
            hidden: false,
            time: 0.0,
            changed_at: Instant::now(),
            running_since: None,
            wake_at: None,
        }
    }

    /// Opens a screen, in place of any that was lost. The model, and so the world, stays as it is.
    fn open_screen(&mut self, event_loop: &ActiveEventLoop) {
        let Some(window) = self.window.clone() else { return };
        (self.screen, self.model.gpu, self.opening) = (None, None, true);
        (self.screens, self.losses) = (self.screens + 1, self.losses + 1);
        let (options, proxy, given_up) = (self.options.clone(), self.proxy.clone(), self.losses > MOST_LOSSES);
        let display = Some(Box::new(event_loop.owned_display_handle()) as _);
        let open = async move || {
            let screen = match crate::gpu::instance(display) {
                Some(instance) if !given_up => Screen::open(&instance, window, &options).await,
                Some(_) => Err(GpuError::Unfinished),
                None => Err(GpuError::NoAdapter),
            };
            _ = proxy.send_event(Event::Opened(Box::new(screen)));
        };
        // Some desktops make surfaces only on the main thread.
        #[cfg(not(target_arch = "wasm32"))]
        pollster::block_on(open());
        #[cfg(target_arch = "wasm32")]
        spawn(open);
    }

    fn adopt(&mut self, event_loop: &ActiveEventLoop, screen: Result<Screen, GpuError>) {
        let Some(window) = &self.window else { return };
        if !self.shell.attach(window, screen.as_ref()) {
            return event_loop.exit();
        }
        self.opening = false;
        self.model.adapter = screen.as_ref().ok().map(|screen| screen.graphics.name());
        let screen = match screen {
            Ok(screen) => screen,
            Err(GpuError::NoAdapter) => return,
            Err(error) => return self.model.state.report(Err(error.to_string())),
        };
        let (proxy, number, graphics) = (self.proxy.clone(), self.screens, &screen.graphics);
        // The callback must be `Send`, which a proxy on the web is not.
        let (sender, lost) = futures_channel::oneshot::channel();
        let sender = std::sync::Mutex::new(Some(sender));
        graphics.device.set_device_lost_callback(move |_, _| {
            _ = sender.lock().map(|mut sender| sender.take().map(|sender| sender.send(())))
        });
        spawn(async move || _ = lost.await.map(|()| proxy.send_event(Event::DeviceLost(number)).is_ok()));
        self.model.gpu = Some(graphics.backend.clone()).filter(crate::Backend::is_gpu);
        if let Some(warning) = screen.warnings.first().filter(|_| self.model.gpu.is_none()) {
            self.model.state.report(Err(format!("{warning}; the CPU makes the terrain instead")));
        }
        self.governor = Governor::new(graphics.is_software());
        let painter = Painter::new(graphics, screen.format);
        self.screen = Some((screen, painter));
    }

    fn redraw(&self) {
        self.window.iter().for_each(|window| window.request_redraw());
    }

    fn touch(&mut self) {
        self.changed_at = Instant::now();
        self.redraw();
    }

    /// Brings the model up to date, and starts on a digest that it lacks. One runs at a time, so a
    /// slider's requests collapse.
    fn refresh(&mut self) {
        self.model.refresh();
        if let Some(shown) = self
            .model
            .shown
            .iter()
            .find(|shown| shown.digest.is_none())
            .filter(|_| !self.digesting && !self.opening)
            .cloned()
        {
            self.digesting = true;
            let proxy = self.proxy.clone();
            spawn(async move || {
                jobs::breathe().await;
                _ = proxy.send_event(Event::Digest(
                    shown.world.code(),
                    shown.backend.is_gpu(),
                    shown.backend.digest(&shown.world).await,
                ));
            });
        }
    }

    fn command(&mut self, command: Command) {
        let settings = Settings::of(&self.model.state);
        match command {
            Command::Act(action) => self.model.state.apply(action),
            Command::Dice(side) => self
                .model
                .state
                .apply(Action::Dice(side, hash2(now().0 as i32, now().1 as i32, self.model.state.a.code.seed.0))),
            Command::Today(zone) => self.model.state.apply(Action::Today { zone, now: now().0 }),
            Command::Home => (self.model.rig, self.model.state.flying) = (Rig::default(), false),
            Command::Edit(edit) => edit(&mut self.model.state),
            job => return self.start(job),
        }
        let changed = Settings::of(&self.model.state);
        if changed != settings
            && let Err(error) =
                self.shell.store(&Settings::read(self.shell.stored().as_deref()).0.updated(settings, changed).write())
        {
            self.model.state.report(Err(format!("the settings could not be stored: {error}")));
        }
        self.touch();
    }

    fn start(&mut self, job: Command) {
        if self.model.busy.is_some() || self.opening {
            return;
        }
        self.refresh();
        let pace = self.pace(true);
        let (model, proxy) = (&self.model, self.proxy.clone());
        let (shown, rig, size) = (model.shown[0].clone(), model.rig, model.panes()[0].size);
        let backends: Vec<_> = [model.host.clone()].into_iter().chain(model.gpu.clone()).collect();
        let send = move |event| _ = proxy.send_event(event);
        let label =
            if matches!(job, Command::SavePicture | Command::SaveHeights) { "Saving…" } else { "Checking…" };
        match (job, &mut self.screen) {
            (Command::SavePicture, Some((_, painter))) if !model.is_map() => {
                let picture = painter.snapshot(model, pace);
                spawn(async move || send(Event::Made(jobs::landscape_picture(shown.world, picture).await)));
            }
            (Command::SavePicture, _) => {
                spawn(async move || send(Event::Made(jobs::map_picture(shown, rig, size).await)))
            }
            (Command::SaveHeights, _) => spawn(async move || send(Event::Made(jobs::heightmap(shown, rig).await))),
            #[cfg(target_arch = "wasm32")]
            (Command::Bench { frames }, screen) => {
                let flight = crate::bench::frames::Flight::like(model, size);
                let graphics = screen.as_ref().map(|(screen, _)| super::graphics::Graphics {
                    backend: shown.backend.clone(),
                    ..screen.graphics.clone()
                });
                spawn(async move || {
                    send(Event::Finished(if frames {
                        flight.report(graphics).await
                    } else {
                        crate::bench::fill::report(&shown.world, backends, jobs::breathe).await
                    }))
                });
            }
            _ => spawn(async move || send(Event::Finished(jobs::verify(backends).await))),
        }
        self.model.busy = Some(label);
    }

    fn key(&self, key: KeyCode) -> Option<Command> {
        let state = &self.model.state;
        Some(match key {
            KeyCode::KeyM => Command::Act(Action::ShowMap(!state.map)),
            KeyCode::KeyF if self.screen.is_some() => Command::Act(Action::Fly(!state.flying)),
            KeyCode::KeyL => Command::Act(Action::ShowLevels(!state.levels)),
            KeyCode::KeyO => Command::Act(Action::ShowOverlay(!state.overlay)),
            KeyCode::KeyH | KeyCode::Home => Command::Home,
            KeyCode::KeyR => Command::Dice(Which::A),
            _ => return None,
        })
    }

    fn pace(&self, resting: bool) -> Pace {
        let automatic = if resting { self.governor.resting() } else { self.governor.moving() };
        Pace { detail: self.model.state.quality.map_or(automatic, Detail::full), resting, time: self.time }
    }

    fn frame(&mut self, event_loop: &ActiveEventLoop, window: &Window) {
        let (start, last) = (Instant::now(), self.running_since.take());
        if self.opening || self.hidden {
            return;
        }
        // A browser queues frames without limit. A software driver would fall seconds behind, and
        // a digest would wait behind them all.
        if self.screen.as_ref().is_some_and(|(screen, _)| screen.is_behind(self.digesting)) {
            self.running_since = last;
            return window.request_redraw();
        }
        let seconds = last.map_or(0.0, |last| (start - last).as_secs_f64());
        let size = self.shell.size(window);
        let size = self.screen.as_ref().map_or(size, |(screen, _)| screen.fit(size));
        let mut area = Area { origin: [0; 2], size };
        for command in self.shell.lay_out(window, &self.model, self.input.pointer, &mut area) {
            self.command(command);
        }
        self.model.area = area;
        if self.input.held() != Held::default() {
            self.model.hold(self.input.held(), seconds.clamp(1.0 / 120.0, 0.1));
            self.touch();
        }
        self.refresh();

        let still_for = self.changed_at.elapsed().as_secs_f64();
        let pace = self.pace(still_for >= REST_SECONDS);
        let model = &mut self.model;
        model.stats = match &mut self.screen {
            None => self.shell.draw_without_gpu(model),
            Some((screen, painter)) => match screen.acquire(size) {
                Ok((frame, view)) => {
                    let stats = painter.draw(model, pace, &view);
                    self.shell.decorate(&view);
                    window.pre_present_notify();
                    screen.present(frame);
                    stats
                }
                Err(Unavailable::Hidden) => return,
                Err(Unavailable::TryAgain) => return self.wake_at = Some(start + web_time::Duration::from_millis(20)),
                Err(Unavailable::Lost) => return self.open_screen(event_loop),
            },
        };
        model.frame_seconds = if last.is_some() { seconds } else { start.elapsed().as_secs_f64() };
        self.losses = if model.stats.settled { 0 } else { self.losses };
        self.schedule(start, seconds, still_for, pace);
        self.wake_at = self.wake_at.into_iter().chain(self.shell.wake_at()).min();
    }

    /// Decides when the next frame is due, if one is.
    fn schedule(&mut self, start: Instant, seconds: f64, still_for: f64, pace: Pace) {
        let (model, keeps_up) = (&self.model, self.governor.moving() == self.governor.resting());
        let waves = !model.is_map() && keeps_up && model.busy.is_none() && still_for < WAVE_SECONDS;
        if !model.is_map() && seconds > 0.0 && (!pace.resting || keeps_up) {
            self.governor.observe(seconds);
        }
        if waves || !model.stats.settled || self.input.held() != Held::default() || still_for < 0.1 {
            self.time += seconds.clamp(1.0 / 240.0, 0.5);
            self.running_since = Some(start);
            self.redraw();
        } else if !pace.resting {
            self.wake_at = Some(self.changed_at + web_time::Duration::from_secs_f64(REST_SECONDS));
        }
    }
}

impl<S: Shell> ApplicationHandler<Event> for App<S> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.window.is_none() {
            match event_loop.create_window(self.shell.window_attributes()) {
                Ok(window) => self.window = Some(window.into()),
                Err(_) => return event_loop.exit(),
            }
            self.open_screen(event_loop);
        }
        self.redraw();
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: Event) {
        match event {
            #[cfg(target_arch = "wasm32")]
            Event::Command(command) => self.command(command),
            Event::Opened(screen) => self.adopt(event_loop, *screen),
            Event::DeviceLost(number) if number == self.screens => self.open_screen(event_loop),
            Event::DeviceLost(_) => {}
            Event::Digest(code, on_gpu, digest) => {
                self.digesting = false;
                match digest {
                    Ok(digest) => self.model.learn_digest(code, on_gpu, digest),
                    Err(_) if self.opening => {}
                    Err(_) => self.open_screen(event_loop),
                }
            }
            Event::Made(file) => {
                self.model.busy = None;
                self.model.state.report(file.map_err(|error| error.to_string()).and_then(|file| self.shell.save(file)));
            }
            Event::Finished(outcome) => {
                self.model.busy = None;
                self.model.state.report(outcome);
            }
        }
        self.redraw();
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone() else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::RedrawRequested => return self.frame(event_loop, &window),
            WindowEvent::Occluded(hidden) => {
                self.hidden = hidden;
                self.redraw();
            }
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => self.touch(),
            _ => {}
        }
        let taken = self.shell.takes(&window, &event);
        for gesture in self.input.gestures(&event, taken) {
            if let Gesture::Key(key) = gesture {
                self.key(key).into_iter().for_each(|command| self.command(command));
                self.redraw();
            } else {
                self.model.gesture(gesture);
                self.touch();
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.wake_at.take_if(|due| *due <= Instant::now()).is_some() {
            self.redraw();
        }
        event_loop.set_control_flow(self.wake_at.map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
        if !self.opening {
            self.refresh();
            self.shell.publish(&self.model, self.input.pointer);
        }
    }
}
