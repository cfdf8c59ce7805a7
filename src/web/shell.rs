//! The page's shell: it hands the model to the HTML controls, and draws the map while there is no GPU.

use std::sync::Arc;

use isoterra_render::Stats;
use winit::{
    platform::web::WindowAttributesExtWebSys,
    window::{Window, WindowAttributes},
};

use super::{
    browser::{Browser, warn},
    canvas::CanvasMap,
    search::TERRAIN,
};
use crate::{
    GpuError, Position,
    saves::Saves,
    viewer::{
        devices::Display, input::Aim, jobs::File, model::Model, protocol::view::Published, screen::Screen,
        shell::Shell, storage::Storage, thumbnails::Thumbnails, walk::Recording,
    },
};

pub(super) struct Page {
    browser: Browser,
    /// Draws the map until WebGPU is ready, and where there is none.
    map: Option<CanvasMap>,
    published: Published,
    /// Those that the page has been given.
    thumbnails: Thumbnails,
    /// How many steps of a recorded walk the page has been told of.
    steps_told: Option<usize>,
}

impl Page {
    pub fn new(browser: Browser) -> Self {
        Self {
            browser,
            map: None,
            published: Published::default(),
            thumbnails: Thumbnails::default(),
            steps_told: None,
        }
    }

    /// Tells the page of a recorded walk's start, and then of its new steps.
    fn tell_steps(&mut self, model: &Model) {
        let record = model.walk.as_ref().and_then(|walk| walk.record.as_ref());
        let told = std::mem::replace(&mut self.steps_told, record.map(|record| record.trail.len()));
        let Some(Recording { log, trail }) = record.filter(|_| told != self.steps_told) else { return };
        let first = told.filter(|told| *told < trail.len()).unwrap_or(0);
        let metres = |at: &Position| <[f64; 2]>::from(model.shown[0].world.position_metres(*at));
        let places: Vec<[f64; 2]> = trail[first..].iter().map(metres).collect();
        _ = self.browser.walked(places.as_flattened(), &log.to_bytes()).inspect_err(warn);
    }
}

impl Shell for Page {
    const HAS_CPU_MAP: bool = true;

    fn window_attributes(&self) -> WindowAttributes {
        // The page stops the defaults that it must. winit would stop Tab too.
        Window::default_attributes()
            .with_title("The island")
            .with_canvas(Some(self.browser.canvas()))
            .with_prevent_default(false)
            .with_active(false)
    }

    /// Under a browser's device emulation, winit reports CSS pixels. Otherwise its figure is the more exact.
    fn size(&self, window: &Window) -> [u32; 2] {
        let (canvas, reported): (_, [u32; 2]) = (self.browser.canvas(), window.inner_size().into());
        let scaled = [canvas.client_width(), canvas.client_height()]
            .map(|css| (f64::from(css) * window.scale_factor()).round() as u32);
        if reported[0].abs_diff(scaled[0]) <= 3 { reported } else { scaled }
    }

    fn attach(&mut self, _: &Window, screen: Result<&Screen, &GpuError>) -> bool {
        // Its atlas is 64 MB. The canvas keeps its last picture until the GPU's first one is ready.
        self.map.take_if(|_| screen.is_ok());
        true
    }

    fn draw_without_gpu(&mut self, model: &Model) -> Stats {
        self.map = self.map.take().or_else(|| CanvasMap::new(&self.browser));
        match &mut self.map {
            Some(map) => map.draw(model).inspect_err(warn).unwrap_or(Stats::NOTHING),
            None if model.devices.display == Display::Opening => Stats::NOTHING,
            None => {
                self.browser.fail("this browser offers neither WebGPU nor a 2D canvas");
                Stats::NOTHING
            }
        }
    }

    fn publish(&mut self, model: &Model, aim: Aim) {
        self.tell_steps(model);
        TERRAIN.set(model.shown[0].world.definition().without_edits());
        if let Some(view) = self.published.update(model, aim)
            && let Err(error) = self.browser.show(&view)
        {
            warn(&error);
        }
        for (key, thumbnail) in &model.thumbnails.0 {
            if self.thumbnails.0.insert(*key, thumbnail.clone()).is_none_or(|old| !Arc::ptr_eq(&old, thumbnail)) {
                _ = self.browser.show_thumbnail(&key.to_string(), &thumbnail.pixels).inspect_err(warn);
            }
        }
    }

    fn log(&self, message: &str) {
        warn(&message.into());
    }

    fn storage(&self) -> &dyn Storage {
        &self.browser
    }

    fn saves(&self) -> Saves {
        self.browser.saves()
    }

    fn save(&mut self, File { name, bytes, metadata, .. }: &File) -> Result<String, String> {
        let saved = self.browser.save(name, bytes, metadata.as_deref());
        saved.map(|()| name.clone()).map_err(|_| "this browser did not allow the download".into())
    }
}
