//! The desktop's shell: an egui panel, a settings file, and files saved to the current folder.

mod dials;
mod overlays;
mod panel;

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::Instant,
};

use glam::DVec2;
use panel::Panel;
use winit::{
    dpi::LogicalSize,
    event::WindowEvent,
    event_loop::EventLoop,
    window::{Window, WindowAttributes},
};

use super::{
    app::App,
    jobs::File,
    model::{Area, Model},
    screen::Screen,
    shell::{Command, Shell},
    state::State,
};
use crate::{BackendChoice, BackendOptions, GpuError, render::Pane};

/// Why there is no window.
#[derive(Debug, thiserror::Error)]
pub(crate) enum WindowError {
    #[error("no window can be opened, because there is no display or its libraries are missing")]
    NoDisplay,
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// egui with its ties to one window and one device.
struct Controls {
    input: egui_winit::State,
    renderer: egui_wgpu::Renderer,
    gpu: (wgpu::Device, wgpu::Queue),
    shapes: Vec<egui::ClippedPrimitive>,
    pixels_per_point: f32,
}

pub(crate) struct Desktop {
    panel: Panel,
    controls: Option<Controls>,
    title: String,
    wake_at: Option<Instant>,
    failure: Option<WindowError>,
}

fn settings_path() -> Option<PathBuf> {
    Some(dirs::config_dir()?.join("isoterra").join("settings.json"))
}

/// The settings file's text. Bytes that are not text come through as damage.
pub(crate) fn stored_settings() -> Option<String> {
    fs::read(settings_path()?).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn temporary(folder: &Path, bytes: &[u8]) -> io::Result<tempfile::NamedTempFile> {
    let mut file = tempfile::Builder::new().prefix(".isoterra-").make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file)
}

/// Saves a PNG in the current folder, with a number after its name if that is taken.
pub(crate) fn save_new((name, bytes): File) -> io::Result<String> {
    let (mut file, mut free) = (temporary(Path::new("."), &bytes)?, name.clone());
    for number in 2.. {
        match file.persist_noclobber(&free) {
            Ok(_) => break,
            Err(error) if error.error.kind() == io::ErrorKind::AlreadyExists => file = error.file,
            Err(error) => return Err(error.error),
        }
        free = name.replace(".png", &format!("-{number}.png"));
    }
    Ok(free)
}

/// Runs the window until it is closed.
pub(crate) fn run(state: State, options: BackendOptions) -> Result<(), WindowError> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| WindowError::NoDisplay)?;
    let host = options.host();
    // The GPU is opened even if it is not preferred, so that the panel can switch to it.
    let choice = if options.choice == BackendChoice::Gpu { BackendChoice::Gpu } else { BackendChoice::Auto };
    let shell = Desktop {
        panel: Panel::default(),
        controls: None,
        title: String::new(),
        wake_at: None,
        failure: Some(WindowError::NoDisplay),
    };
    let mut app = App::new(shell, state, host, BackendOptions { choice, ..options }, event_loop.create_proxy());
    event_loop.run_app(&mut app).map_err(|_| WindowError::NoDisplay)?;
    app.shell.failure.take().map_or(Ok(()), Err)
}

impl Shell for Desktop {
    fn window_attributes(&self) -> WindowAttributes {
        Window::default_attributes().with_title("isoterra").with_inner_size(LogicalSize::new(1280, 800))
    }

    fn attach(&mut self, window: &Window, screen: Result<&Screen, &GpuError>) -> bool {
        self.failure = screen.err().map(|error| error.clone().into());
        self.controls = screen.ok().map(|Screen { graphics, format, .. }| {
            // A new context, since the old one's font texture went with the old device.
            let context = egui::Context::default();
            self.panel.prepare(&context);
            Controls {
                input: egui_winit::State::new(
                    context,
                    egui::ViewportId::ROOT,
                    window,
                    Some(window.scale_factor() as f32),
                    None,
                    Some(2048),
                ),
                renderer: egui_wgpu::Renderer::new(&graphics.device, *format, egui_wgpu::RendererOptions::default()),
                gpu: (graphics.device.clone(), graphics.queue.clone()),
                shapes: Vec::new(),
                pixels_per_point: 1.0,
            }
        });
        self.controls.is_some()
    }

    fn takes(&mut self, window: &Window, event: &WindowEvent) -> bool {
        let Some(controls) = &mut self.controls else { return false };
        let response = controls.input.on_window_event(window, event);
        if response.repaint {
            window.request_redraw();
        }
        response.consumed
    }

    fn lay_out(&mut self, window: &Window, model: &Model, pointer: Option<DVec2>, area: &mut Area) -> Vec<Command> {
        let Some(controls) = &mut self.controls else { return Vec::new() };
        let title = format!("isoterra {}", model.shown[0].world.seed());
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        let context = controls.input.egui_ctx().clone();
        let (mut commands, mut left) = (Vec::new(), 0.0);
        let probe = pointer.and_then(|pointer| model.probe(pointer));
        let mut output = context.run_ui(controls.input.take_egui_input(window), |ui| {
            self.panel.show(ui, model, &mut commands);
            left = ui.available_rect_before_wrap().left();
            overlays::show(ui, model, probe.as_deref(), &mut commands);
        });
        controls.input.handle_platform_output(window, output.platform_output);
        let (device, queue) = &controls.gpu;
        for (id, deltas) in output.textures_delta.set.drain() {
            deltas.iter().for_each(|delta| controls.renderer.update_texture(device, queue, id, delta));
        }
        output.textures_delta.free.drain().for_each(|id| controls.renderer.free_texture(&id));
        controls.shapes = context.tessellate(output.shapes, output.pixels_per_point);
        controls.pixels_per_point = output.pixels_per_point;
        let delay = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        self.wake_at = delay.and_then(|delay| Instant::now().checked_add(delay));
        let left = ((left * output.pixels_per_point) as u32).min(area.size[0].saturating_sub(4));
        (area.origin[0], area.size[0]) = (left, area.size[0] - left);
        commands
    }

    fn decorate(&mut self, view: &wgpu::TextureView) {
        let Some(Controls { renderer, gpu: (device, queue), shapes, pixels_per_point, .. }) = &mut self.controls else {
            return;
        };
        let size = [view.texture().width(), view.texture().height()];
        let descriptor = egui_wgpu::ScreenDescriptor { size_in_pixels: size, pixels_per_point: *pixels_per_point };
        let mut encoder = device.create_command_encoder(&Default::default());
        let uploads = renderer.update_buffers(device, queue, &mut encoder, shapes, &descriptor);
        renderer.render(&mut Pane { view, origin: [0; 2], size, clear: None }.pass(&mut encoder), shapes, &descriptor);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }

    fn wake_at(&self) -> Option<Instant> {
        self.wake_at
    }

    fn stored(&self) -> Option<String> {
        stored_settings()
    }

    fn store(&mut self, settings: &str) -> Result<(), String> {
        let path = settings_path().ok_or("there is no folder for settings")?;
        let folder = path.parent().unwrap_or(&path);
        let written =
            fs::create_dir_all(folder).and_then(|()| Ok(temporary(folder, settings.as_bytes())?.persist(&path)?));
        written.map(drop).map_err(|error| error.to_string())
    }

    fn save(&mut self, file: File) -> Result<String, String> {
        let name = save_new(file)
            .map_err(|error| format!("nothing was saved: the current folder cannot be written ({})", error.kind()))?;
        Ok(format!("saved {}", std::path::absolute(&name).unwrap_or(name.into()).display()))
    }
}
