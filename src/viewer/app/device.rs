//! Opens the GPU, and opens it again when it is lost. The model, and so the world and the camera, stay as they are.

use web_time::{Duration, Instant};
use winit::event_loop::ActiveEventLoop;

use super::App;
use crate::{
    Backend, GpuError,
    viewer::{devices::Display, event::Event, pace::Governor, painter::Painter, screen::Screen, shell::Shell},
};

/// A GPU that fails this often in a row, without finishing a picture, is given up.
const MOST_ATTEMPTS: u32 = 3;
/// The longest that the GPU waits for the CPU's map to be complete.
const MAP_HEAD_START: Duration = Duration::from_secs(1);

impl<S: Shell> App<S> {
    fn drop_screen(&mut self) {
        (self.screen, self.model.devices.gpu) = (None, None);
        (self.model.devices.display, self.model.devices.gpu_has_drawn) = (Display::Opening, false);
        self.model.stats.settled = false;
        self.redraw();
    }

    /// Drops any screen, and starts on a new one.
    pub(super) fn start_screen(&mut self) {
        self.drop_screen();
        // A browser may show nothing new while it compiles shaders, so the map goes first.
        if S::HAS_CPU_MAP && self.instance.is_some() {
            self.open_at = Some(Instant::now() + MAP_HEAD_START);
        } else {
            self.open_screen();
        }
    }

    pub(super) fn open_screen(&mut self) {
        let Some(window) = self.window.clone() else { return };
        self.attempts += 1;
        let (instance, options, given_up) =
            (self.instance.clone(), self.options.clone(), self.attempts > MOST_ATTEMPTS);
        self.tasks.spawn(async move {
            let screen = match instance {
                Some(_) if given_up => Err(GpuError::Unfinished),
                Some(instance) => Screen::open(&instance, window, &options).await,
                None => Err(GpuError::NoAdapter),
            };
            Event::Opened(Box::new(screen))
        });
    }

    /// Takes a screen into use, or does without one.
    pub(super) fn adopt(&mut self, event_loop: &ActiveEventLoop, screen: Result<Screen, GpuError>) {
        let Some(window) = self.window.as_ref().filter(|_| !self.closing) else { return };
        if screen.as_ref().is_err_and(|error| *error == GpuError::Unfinished) && self.attempts < MOST_ATTEMPTS {
            return self.open_screen();
        }
        if !self.shell.attach(window, screen.as_ref()) {
            return event_loop.exit();
        }
        let screen = match screen {
            Ok(screen) => screen,
            Err(error) => {
                self.model.devices.display = Display::MapOnly;
                if error != GpuError::NoAdapter {
                    self.model.state.report(Err(error.to_string()));
                }
                return;
            }
        };
        let graphics = &screen.graphics;
        let lost = graphics.context.lost();
        self.tasks.spawn(async move {
            lost.await;
            Event::DeviceLost
        });
        self.model.devices.display = Display::Gpu(graphics.name());
        self.model.devices.gpu = Some(graphics.backend.clone()).filter(Backend::is_gpu);
        self.model.stats.settled = false;
        self.governor = Governor::new(graphics.is_software());
        let painter = Painter::new(graphics, screen.format);
        self.screen = Some((screen, painter));
    }

    /// Deals with a digest that the GPU did not give. One whose kernel is wrong can still draw.
    pub(super) fn distrust_gpu(&mut self, error: &GpuError) {
        if !matches!(error, GpuError::SelfCheck { .. } | GpuError::Refused { .. }) {
            return self.restart_screen();
        }
        self.model.devices.gpu = None;
        self.model.state.report(Err(format!("{error}; the CPU makes the terrain instead")));
    }

    /// Opens the screen anew, and says why.
    pub(super) fn restart_screen(&mut self) {
        let Some((screen, _)) = self.screen.as_ref().filter(|_| !self.closing) else { return };
        let reason = match screen.graphics.context.fault() {
            None | Some(GpuError::Unfinished) => "the GPU was lost".into(),
            // A driver that has rejected a shader would do so again.
            Some(refusal @ GpuError::Refused { .. }) => {
                self.drop_screen();
                return self.tasks.spawn(async { Event::Opened(Box::new(Err(refusal))) });
            }
            Some(fault) => fault.to_string(),
        };
        self.shell.log(&format!("warning: {reason}; opening it again"));
        self.start_screen();
    }

    /// Deals with whatever has gone wrong on the GPU. Returns whether the screen is still the same.
    pub(super) fn check_device(&mut self) -> bool {
        let Some((screen, _)) = &self.screen else { return true };
        if let Some(rejection) = screen.graphics.context.take_rejection() {
            self.shell.log(&format!("warning: {rejection}"));
        }
        let is_sound = screen.graphics.context.fault().is_none();
        if !is_sound {
            self.restart_screen();
        }
        is_sound
    }
}
