//! Starts the viewer for page.js, and takes its commands from then on.

use std::cell::OnceCell;

use wasm_bindgen::prelude::*;
use winit::{
    event_loop::{EventLoop, EventLoopProxy},
    platform::web::EventLoopExtWebSys,
};

use super::{browser::Browser, commands, shell::Page};
use crate::{
    BackendOptions,
    viewer::{
        app::{App, now},
        event::Event,
        link::Link,
        opening::Dropped,
        protocol::tables::Tables,
        settings::{SETTINGS, Settings},
        shell::Command,
        state::State,
        storage::Storage,
    },
};

thread_local! {
    /// Where a panic is shown. The panic hook must be `Send`, so it cannot hold this itself.
    static BROWSER: OnceCell<Browser> = const { OnceCell::new() };
}

/// The JSON of the `Tables`, from which the controls are built.
#[wasm_bindgen]
pub fn tables() -> Result<String, JsError> {
    Ok(serde_json::to_string(&Tables::new())?)
}

/// The running viewer.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Viewer(EventLoopProxy<Event>);

#[wasm_bindgen]
impl Viewer {
    /// Starts on the world that the URL names. `query` is the JSON of its keys and values, as pairs, and
    /// `bookmark` that of what the tab remembers beside it.
    #[wasm_bindgen(constructor)]
    pub fn new(browser: Browser, query: &str, bookmark: &str) -> Result<Viewer, JsError> {
        BROWSER.with(|cell| _ = cell.set(browser.clone().unchecked_into()));
        std::panic::set_hook(Box::new(|panic| {
            BROWSER.with(|cell| cell.get().into_iter().for_each(|browser| browser.fail(&panic.to_string())))
        }));

        // If storage is switched off, the viewer says so only when something is to be stored.
        let stored = Settings::read(browser.read(SETTINGS).ok().flatten().as_deref());
        let settings = stored.clone().unwrap_or_default();
        let (pairs, unnamed) = (serde_json::from_str::<Vec<_>>(query)?, settings.pinned.clone().unwrap_or_default());
        let mut state = State::new(Link::read(&pairs, &unnamed, &[], now()).view, &settings, now());
        state.load_worlds(&browser, js_sys::Math::random().to_bits() ^ js_sys::Date::now().to_bits());
        // Only now are the recipes of My worlds known.
        let link = Link::read(&pairs, &unnamed, &state.known_recipes().cloned().collect::<Vec<_>>(), now());
        state.view = link.view.clone();
        link.open(&mut state, &serde_json::from_str(bookmark).unwrap_or_default());
        if let (Err(error), None) = (stored, &state.notice) {
            state.report(Err(error.to_string()));
        }

        let event_loop = EventLoop::with_user_event().build()?;
        let proxy = event_loop.create_proxy();
        event_loop.spawn_app(App::new(Page::new(browser), state, BackendOptions::default(), proxy.clone()));
        Ok(Self(proxy))
    }

    /// Passes on what a control asks for, which is the JSON of a `PageAction`.
    pub fn send(&self, action: &str) -> Result<(), JsError> {
        self.pass_on(commands::command(serde_json::from_str(action)?)?)
    }

    /// Adds a file's world to My worlds, and opens it. `beside` has the names and texts of files that belong to it, in turn.
    pub fn open_file(&self, name: String, bytes: Vec<u8>, beside: Vec<String>) -> Result<(), JsError> {
        let beside = beside.as_chunks().0.iter().cloned().map(Into::into).collect();
        self.pass_on(Command::OpenFile(Dropped { name, bytes, beside }))
    }

    fn pass_on(&self, command: Command) -> Result<(), JsError> {
        self.0.send_event(Event::Command(command)).map_err(|_| JsError::new("the viewer has stopped"))
    }
}
