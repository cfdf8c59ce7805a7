//! The games' pages, which are built in, and the viewer that they show.

use std::path::Path;

use axum::{Router, http::header, response::Redirect, routing::get};
use tower_http::services::ServeDir;

use super::app::App;

macro_rules! files {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../pages/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files!(
    "api.js",
    "clue.js",
    "duel.html",
    "duel.js",
    "games.css",
    "http.js",
    "icon.svg",
    "index.html",
    "lobby.js",
    "matches.js",
    "name.js",
    "page.js",
    "pins.js",
    "places.js",
    "race.html",
    "race.js",
    "ranking.js",
    "run.js",
    "scene.js",
    "storage.js",
    "watch.js"
);

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    }
}

pub fn router(viewer: &Path) -> Router<App> {
    if !viewer.join("embed.js").is_file() {
        tracing::warn!("the pages will not work: {viewer:?} has no viewer. Run `scripts/page build`, or give --viewer");
    }
    let router = Router::new()
        .route("/viewer", get(async || Redirect::permanent("viewer/")))
        .nest_service("/viewer/", ServeDir::new(viewer).precompressed_gzip());
    let front_page = FILES.iter().filter(|(name, _)| *name == "index.html").map(|file| ("", file));
    FILES.iter().map(|file| (file.0, file)).chain(front_page).fold(router, |router, (path, &(name, text))| {
        router.route(&format!("/{path}"), get(async move || ([(header::CONTENT_TYPE, media_type(name))], text)))
    })
}
