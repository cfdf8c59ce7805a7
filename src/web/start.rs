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
        settings::{SETTINGS, Settings},
        state::State,
    },
};

thread_local! {
    /// Where a panic is shown. The panic hook must be `Send`, so it cannot hold this itself.
    static BROWSER: OnceCell<Browser> = const { OnceCell::new() };
}

/// The running viewer.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Viewer(EventLoopProxy<Event>);

#[wasm_bindgen]
impl Viewer {
    /// Starts on the world that the URL names. `query` is its keys and values in turn.
    #[wasm_bindgen(constructor)]
    pub fn new(browser: Browser, query: Vec<String>) -> Result<Viewer, JsError> {
        BROWSER.with(|cell| _ = cell.set(browser.clone().unchecked_into()));
        std::panic::set_hook(Box::new(|panic| {
            BROWSER.with(|cell| cell.get().into_iter().for_each(|browser| browser.fail(&panic.to_string())))
        }));

        // If storage is switched off, the viewer says so only when something is to be stored.
        let stored = Settings::read(browser.stored(SETTINGS).ok().flatten().as_deref());
        let settings = stored.clone().unwrap_or_default();
        let link = Link::read(&commands::pairs(&query), &settings.pinned.clone().unwrap_or_default(), now());
        let mut state = State::new(link.view.clone(), &settings, now());
        state.first_viewpoint = link.viewpoint;
        link.follow(&mut state);
        if let (Err(error), None) = (stored, &state.notice) {
            state.report(Err(error.to_string()));
        }

        let event_loop = EventLoop::with_user_event().build()?;
        let proxy = event_loop.create_proxy();
        event_loop.spawn_app(App::new(Page::new(browser), state, BackendOptions::default(), proxy.clone()));
        Ok(Self(proxy))
    }

    /// Passes on what a control asks for.
    pub fn send(&self, name: &str, values: Vec<String>) -> Result<(), JsError> {
        let command = commands::parse(name, &values).ok_or_else(|| JsError::new(&format!("bad command {name}")))?;
        self.0.send_event(Event::Command(command)).map_err(|_| JsError::new("the viewer has stopped"))
    }
}
