//! The desktop's shell: an egui panel, a settings file, and files saved to the current folder.

mod dials;
pub(crate) mod follow;
mod form;
mod island;
mod life;
mod marks;
mod more;
mod overlays;
mod panel;
mod shape;
pub(crate) mod storage;
mod style;
mod terrain;
mod textures;
mod worlds;

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Instant,
};

use follow::Followed;
use isoterra_gpu::{context::Context, job::Job, panics::catch_loss};
use isoterra_render::Pane;
use panel::Panel;
use storage::ConfigFolder;
use winit::{
    dpi::{LogicalSize, PhysicalPosition},
    event::{ElementState, Touch, TouchPhase, WindowEvent},
    event_loop::EventLoop,
    window::{Window, WindowAttributes},
};

use super::{
    app::App,
    area::Area,
    input::Aim,
    jobs::File,
    model::Model,
    screen::Screen,
    shell::{Command, Shell},
    state::State,
    storage::Storage,
};
use crate::{
    BackendOptions, Definition, GpuError,
    saves::{Saves, Store},
};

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
    gpu: Context,
    shapes: Vec<egui::ClippedPrimitive>,
    pixels_per_point: f32,
    /// What the panel leaves of the window.
    view: egui::Rect,
}

impl Controls {
    /// Whether the panel, a menu or a notice lies at a place in the window.
    fn covers(&self, place: PhysicalPosition<f64>) -> bool {
        let point = egui::pos2(place.x as f32, place.y as f32) / self.pixels_per_point;
        let layer = self.input.egui_ctx().layer_id_at(point);
        !self.view.contains(point) || layer.is_some_and(|layer| layer.order != egui::Order::Background)
    }
}

pub(crate) struct Desktop {
    panel: Panel,
    controls: Option<Controls>,
    pointer: PhysicalPosition<f64>,
    title: String,
    /// The save that the command line named, and its world.
    named_life: Option<(Definition, PathBuf)>,
    wake_at: Option<Instant>,
    failure: Option<WindowError>,
}

/// Runs the window until it is closed. `life` is the save of the state's first world, if not the usual one.
pub(crate) fn run(
    state: State,
    options: BackendOptions,
    life: Option<PathBuf>,
    followed: Option<Followed>,
) -> Result<(), WindowError> {
    let event_loop = EventLoop::with_user_event().build().map_err(|_| WindowError::NoDisplay)?;
    if let Some((followed, recipe)) = followed.zip(state.definition().recipe()) {
        followed.start(recipe.text().into(), event_loop.create_proxy());
    }
    let shell = Desktop {
        panel: Panel::default(),
        controls: None,
        pointer: PhysicalPosition::default(),
        title: String::new(),
        named_life: life.map(|path| (state.definition(), path)),
        wake_at: None,
        failure: Some(WindowError::NoDisplay),
    };
    let mut app = App::new(shell, state, options, event_loop.create_proxy());
    event_loop.run_app(&mut app).map_err(|_| WindowError::NoDisplay)?;
    app.shell.failure.take().map_or(Ok(()), Err)
}

impl Shell for Desktop {
    const HAS_CPU_MAP: bool = false;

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
                renderer: egui_wgpu::Renderer::new(
                    &graphics.context.device,
                    *format,
                    egui_wgpu::RendererOptions::default(),
                ),
                gpu: graphics.context.clone(),
                shapes: Vec::new(),
                pixels_per_point: 1.0,
                view: egui::Rect::EVERYTHING,
            }
        });
        self.controls.is_some()
    }

    fn takes(&mut self, window: &Window, event: &WindowEvent) -> bool {
        if let WindowEvent::CursorMoved { position, .. } = event {
            self.pointer = *position;
        }
        let Some(controls) = &mut self.controls else { return false };
        let response = controls.input.on_window_event(window, event);
        if response.repaint {
            window.request_redraw();
        }
        // egui judges by where the pointer was in its last frame, which may have been long ago.
        match event {
            WindowEvent::MouseInput { state: ElementState::Pressed, .. } | WindowEvent::MouseWheel { .. } => {
                controls.covers(self.pointer)
            }
            WindowEvent::Touch(Touch { phase: TouchPhase::Started, location, .. }) => controls.covers(*location),
            _ => response.consumed,
        }
    }

    fn lay_out(&mut self, window: &Window, model: &Model, aim: Aim, area: &mut Area) -> Vec<Command> {
        let Some(controls) = &mut self.controls else { return Vec::new() };
        let title = format!("isoterra {}", model.shown[0].world.seed());
        if title != self.title {
            window.set_title(&title);
            self.title = title;
        }
        let context = controls.input.egui_ctx().clone();
        let mut commands = Vec::new();
        let mut output = context.run_ui(controls.input.take_egui_input(window), |ui| {
            self.panel.show(ui, model, &mut commands);
            controls.view = ui.available_rect_before_wrap();
            overlays::show(ui, model, aim, &mut commands);
        });
        controls.input.handle_platform_output(window, output.platform_output);
        let Context { device, queue, .. } = &controls.gpu;
        for (id, deltas) in output.textures_delta.set.drain() {
            for delta in deltas.iter() {
                controls.renderer.update_texture(device, queue, id, delta);
            }
        }
        output.textures_delta.free.drain().for_each(|id| controls.renderer.free_texture(&id));
        controls.shapes = context.tessellate(output.shapes, output.pixels_per_point);
        controls.pixels_per_point = output.pixels_per_point;
        let delay = output.viewport_output.values().map(|viewport| viewport.repaint_delay).min();
        self.wake_at = delay.and_then(|delay| Instant::now().checked_add(delay));
        let left = ((controls.view.left() * output.pixels_per_point) as u32).min(area.size[0].saturating_sub(4));
        (area.origin[0], area.size[0]) = (left, area.size[0] - left);
        commands
    }

    fn decorate(&mut self, view: &wgpu::TextureView) {
        let Some(Controls { renderer, gpu, shapes, pixels_per_point, .. }) = &mut self.controls else { return };
        let size = [view.texture().width(), view.texture().height()];
        let descriptor = egui_wgpu::ScreenDescriptor { size_in_pixels: size, pixels_per_point: *pixels_per_point };
        let mut job = Job::new(gpu);
        // egui gives back command buffers only for paint callbacks, and the panel has none.
        if catch_loss("Failed to create staging buffer", || {
            renderer.update_buffers(&gpu.device, &gpu.queue, &mut job.encoder, shapes, &descriptor)
        })
        .is_err()
        {
            gpu.unfinished();
            return;
        }
        renderer.render(
            &mut Pane { view, origin: [0; 2], size, clear: None }.pass(&mut job, "panel"),
            shapes,
            &descriptor,
        );
        job.submit();
    }

    fn wake_at(&self) -> Option<Instant> {
        self.wake_at
    }

    fn log(&self, message: &str) {
        _ = writeln!(io::stderr(), "{message}");
    }

    fn storage(&self) -> &dyn Storage {
        &ConfigFolder
    }

    fn saves(&self) -> Saves {
        storage::saves()
    }

    fn named_life(&self, world: &Definition) -> Option<Store> {
        self.named_life.as_ref().filter(|(named, _)| named == world).map(|(_, path)| Store(path.clone()))
    }

    fn save(&mut self, file: &File) -> Result<String, String> {
        let path = storage::save_new(file).map_err(|error| error.to_string())?;
        Ok(std::path::absolute(&path).unwrap_or(path).display().to_string())
    }
}
