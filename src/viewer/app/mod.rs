//! The winit loop: events in, frames out, and nothing drawn while nothing changes.

mod commands;
mod device;
mod events;
mod frame;
mod life;
pub(crate) mod worlds;

use std::sync::Arc;

use web_time::{Instant, SystemTime};
use winit::{event_loop::EventLoopProxy, window::Window};

use super::{
    event::Event, input::Input, model::Model, pace::Governor, painter::Painter, screen::Screen, shell::Shell,
    state::State, tasks::Tasks,
};
use crate::{BackendChoice, BackendOptions};

/// The time since 1970 by the system's clock.
fn since_1970() -> web_time::Duration {
    SystemTime::now().duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default()
}

/// Whole seconds since 1970.
pub(crate) fn now() -> i64 {
    since_1970().as_secs() as i64
}

pub(crate) struct App<S> {
    tasks: Tasks<Event>,
    pub shell: S,
    model: Model,
    /// How the GPU is opened.
    options: BackendOptions,
    screen: Option<(Screen, Painter)>,
    /// The drivers, which are loaded once. A browser without WebGPU has none.
    instance: Option<wgpu::Instance>,
    window: Option<Arc<Window>>,
    /// When to open the GPU, if that is being put off until the CPU's map is on screen.
    open_at: Option<Instant>,
    /// How many times a GPU has been opened since one last finished a picture.
    attempts: u32,
    input: Input,
    governor: Governor,
    digesting: bool,
    /// Whether some world's facts are being measured.
    surveying: bool,
    thumbnailing: bool,
    /// Whether My worlds could not be stored. That is tried again with the next thing that a person does.
    is_storage_failing: bool,
    /// Whether some world's rivers are being made.
    preparing: bool,
    /// A picture was asked for before the rivers were there, and is saved when they are.
    wants_picture: bool,
    /// How much of a time away the panel last showed as done.
    percent_shown: Option<u32>,
    hidden: bool,
    /// The window has been closed, and the program ends once all that was asked for has been saved.
    closing: bool,
    /// The second that the state was last told of.
    ticked: i64,
    /// The animation's clock, which stands still while nothing is drawn.
    time: f64,
    changed_at: Instant,
    /// When the last frame began, if another was asked for straight after it.
    running_since: Option<Instant>,
    /// When the next frame is due, if that is not at once.
    wake_at: Option<Instant>,
}

impl<S: Shell> App<S> {
    pub fn new(shell: S, state: State, mut options: BackendOptions, proxy: EventLoopProxy<Event>) -> Self {
        // The GPU is opened even if it is not preferred, so that the panel can switch to it.
        let cpu = options.without_gpu();
        if options.choice != BackendChoice::Gpu {
            options.choice = BackendChoice::Auto;
        }
        Self {
            #[cfg(not(target_arch = "wasm32"))]
            tasks: Tasks::new(proxy, || Event::Wake),
            #[cfg(target_arch = "wasm32")]
            tasks: Tasks(proxy),
            shell,
            model: Model::new(state, cpu),
            options,
            screen: None,
            instance: None,
            window: None,
            open_at: None,
            attempts: 0,
            input: Input::default(),
            governor: Governor::new(false),
            digesting: false,
            surveying: false,
            thumbnailing: false,
            is_storage_failing: false,
            preparing: false,
            wants_picture: false,
            percent_shown: None,
            hidden: false,
            closing: false,
            ticked: 0,
            time: 0.0,
            changed_at: Instant::now(),
            running_since: None,
            wake_at: None,
        }
    }

    /// Asks for a frame.
    fn redraw(&self) {
        if let Some(window) = &self.window {
            window.request_redraw();
        }
    }

    /// Asks for a frame of a view that has changed, and so is not at rest.
    fn mark_changed(&mut self) {
        self.changed_at = Instant::now();
        self.redraw();
    }
}
