//! The page's shell: it hands the model to the HTML controls as JSON, and takes their commands.

mod canvas;
mod commands;

use canvas::CanvasMap;
use glam::DVec2;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use winit::{
    event_loop::{EventLoop, EventLoopProxy},
    platform::web::{EventLoopExtWebSys, WindowAttributesExtWebSys},
    window::{Window, WindowAttributes},
};

use crate::{
    Backend, BackendChoice, Biome, Cpu, GpuError, Param, Preset,
    render::Stats,
    viewer::{
        app::{App, Event, now},
        input::HELP,
        jobs::File,
        link,
        model::{Model, Shown},
        request::Resolved,
        screen::Screen,
        settings::Settings,
        shell::Shell,
        state::{Side, State, quality_name},
    },
};

#[wasm_bindgen]
extern "C" {
    /// What page.js provides.
    pub type Host;
    #[wasm_bindgen(method)]
    fn show(this: &Host, view: &str);
    #[wasm_bindgen(method)]
    fn status(this: &Host, probe: Option<String>, figures: Option<String>, settled: bool);
    #[wasm_bindgen(method)]
    fn stored(this: &Host) -> Option<String>;
    #[wasm_bindgen(method, catch)]
    fn store(this: &Host, settings: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(method)]
    fn save(this: &Host, name: &str, bytes: &[u8]);
    #[wasm_bindgen(method)]
    fn fail(this: &Host, message: &str);
    #[wasm_bindgen(method, js_name = newCanvas)]
    fn new_canvas(this: &Host, width: u32, height: u32) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter)]
    fn canvas(this: &Host) -> HtmlCanvasElement;
    #[wasm_bindgen(method, getter, js_name = plainCanvas)]
    fn plain_canvas(this: &Host) -> HtmlCanvasElement;
}

struct Page {
    host: Host,
    /// Draws the map when there is no WebGPU.
    map: Option<CanvasMap>,
    /// What the controls were last shown.
    view: String,
}

fn side_json(model: &Model, side: &Side, Shown { world, backend, digest }: &Shown) -> Value {
    json!({
        "text": side.text,
        "digits": world.seed().to_string(),
        "code": world.code().to_string(),
        "digest": digest.map(|digest| digest.to_string()),
        "gpu": backend.is_gpu(),
        "day": side.day.map(|day| day.to_string()),
        "pinned": model.state.pinned == Some(world.code()),
    })
}

/// The `View` of view.d.ts.
fn view_json(model: &Model) -> Value {
    let (state, params) = (&model.state, model.shown[0].world.params());
    let recent =
        state.recent.iter().map(|code| [code.to_string(), format!("{} {}", code.seed, code.params.nearest_preset())]);
    json!({
        "sides": state.sides().zip(&model.shown).map(|(side, shown)| side_json(model, side, shown)).collect::<Value>(),
        "equal": model.verdict(),
        "stacked": model.panes().get(1).is_some_and(|pane| pane.origin[1] > 0),
        "zone": state.zone.name(),
        "preset": Preset::all().find(|preset| preset.params() == params).map(Preset::name),
        "params": Param::all().map(|param| (param.name(), params.get(param))).collect::<Value>(),
        "changed": state.a.code.params != state.baseline,
        "switches": { "before": state.before, "difference": state.difference, "overlay": state.overlay, "levels": state.levels },
        "mode": if model.is_map() { "map" } else if state.flying { "fly" } else { "3d" },
        "sun": [state.sun.azimuth, state.sun.elevation],
        "quality": quality_name(state.quality),
        "canDraw3d": model.adapter.is_some(),
        "hasGpu": model.gpu.is_some(),
        "recent": recent.collect::<Vec<_>>(),
        "notice": state.notice.as_ref().map(|notice| json!({ "text": notice.text, "isError": notice.is_error })),
        "busy": model.busy,
        "link": link::describe(state),
    })
}

impl Shell for Page {
    fn window_attributes(&self) -> WindowAttributes {
        // The page stops the defaults that it must. winit would stop Tab too.
        Window::default_attributes()
            .with_title("The island")
            .with_canvas(Some(self.host.canvas()))
            .with_prevent_default(false)
            .with_active(false)
    }

    /// Under a browser's device emulation, winit reports CSS pixels. Otherwise its figure is the more exact.
    fn size(&self, window: &Window) -> [u32; 2] {
        let (canvas, reported): (_, [u32; 2]) = (self.host.canvas(), window.inner_size().into());
        let scaled = [canvas.client_width(), canvas.client_height()]
            .map(|css| (f64::from(css) * window.scale_factor()).round() as u32);
        if reported[0].abs_diff(scaled[0]) <= 3 { reported } else { scaled }
    }

    fn attach(&mut self, _: &Window, screen: Result<&Screen, &GpuError>) -> bool {
        self.map = screen.is_err().then(|| CanvasMap::new(&self.host)).flatten();
        if screen.is_err() && self.map.is_none() {
            self.host.fail("this browser offers neither WebGPU nor a 2D canvas");
        }
        true
    }

    fn draw_without_gpu(&mut self, model: &Model) -> Stats {
        self.map.as_mut().and_then(|map| map.draw(model).ok()).unwrap_or(Stats { settled: true, ..Stats::default() })
    }

    fn publish(&mut self, model: &Model, pointer: Option<DVec2>) {
        let view = view_json(model).to_string();
        if view != self.view {
            self.host.show(&view);
            self.view = view;
        }
        self.host.status(
            pointer.and_then(|pointer| model.probe(pointer)),
            model.state.overlay.then(|| model.figures()),
            model.stats.settled,
        );
    }

    fn stored(&self) -> Option<String> {
        self.host.stored()
    }

    fn store(&mut self, settings: &str) -> Result<(), String> {
        self.host.store(settings).map_err(|_| "this browser does not allow it".into())
    }

    fn save(&mut self, (name, bytes): File) -> Result<String, String> {
        self.host.save(&name, &bytes);
        Ok(format!("saved {name}"))
    }
}

/// The `Tables` of view.d.ts, from which the controls are built.
#[wasm_bindgen]
pub fn tables() -> String {
    let param = |param: Param| json!({ "name": param.name(), "help": param.help(), "min": param.range().start(), "max": param.range().end(), "choices": param.choices() });
    let tables = json!({
        "params": Param::all().map(param).collect::<Value>(),
        "presets": Preset::all().map(Preset::name).collect::<Value>(),
        "biomes": Biome::all().map(|biome| json!([biome.name(), biome.colour()])).collect::<Value>(),
        "help": HELP,
    });
    tables.to_string()
}

/// The running viewer.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Viewer(EventLoopProxy<Event>);

#[wasm_bindgen]
impl Viewer {
    /// Starts on the world that the URL names. `query` is its keys and values in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(host: Host, query: Vec<String>) -> Result<Viewer, JsError> {
        thread_local!(static HOST: std::cell::OnceCell<Host> = const { std::cell::OnceCell::new() });
        HOST.with(|cell| _ = cell.set(host.clone().unchecked_into()));
        std::panic::set_hook(Box::new(|panic| {
            HOST.with(|cell| cell.get().into_iter().for_each(|host| host.fail(&panic.to_string())))
        }));

        let (settings, damage) = Settings::read(host.stored().as_deref());
        let mut state =
            State::new(Side::new(Resolved { code: settings.pinned.unwrap_or_default(), day: None }, None, true));
        (state.pinned, state.quality) = (settings.pinned, settings.quality);
        state.recent.clear();
        link::follow(&mut state, &commands::pairs(&query), now().0);
        if let Some(damage) = damage.filter(|_| state.notice.is_none()) {
            state.report(Err(damage));
        }
        let event_loop = EventLoop::with_user_event().build()?;
        let (proxy, page) = (event_loop.create_proxy(), Page { host, map: None, view: String::new() });
        event_loop.spawn_app(App::new(
            page,
            state,
            Backend::Cpu(Cpu::new()),
            BackendChoice::Auto.into(),
            proxy.clone(),
        ));
        Ok(Self(proxy))
    }

    /// Passes on what a control asks for.
    pub fn send(&self, name: &str, values: Vec<String>) -> Result<(), JsError> {
        let command = commands::parse(name, values).ok_or_else(|| JsError::new(&format!("bad command {name}")))?;
        self.0.send_event(Event::Command(command)).map_err(|_| JsError::new("the viewer has stopped"))
    }
}
