//! The viewer that the desktop window and the page share.
//!
//! [`state`] and [`rig`] are pure. [`app`] runs them on winit, and a [`shell::Shell`] adds the controls.

pub(crate) mod app;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod desktop;
pub(crate) mod graphics;
pub(crate) mod input;
pub(crate) mod jobs;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) mod link;
pub(crate) mod model;
pub(crate) mod pace;
pub(crate) mod painter;
pub(crate) mod request;
pub(crate) mod rig;
pub(crate) mod screen;
pub(crate) mod settings;
pub(crate) mod shell;
pub(crate) mod state;
#[cfg(test)]
mod tests;
