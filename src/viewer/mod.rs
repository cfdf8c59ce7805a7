//! The viewer that the desktop window and the page share.
//!
//! [`state`] holds what a person has chosen, and is the only place that does: the controls show it
//! and send it actions. [`app`] runs it on winit, and a [`shell::Shell`] adds a platform's controls.

pub(crate) mod action;
pub(crate) mod app;
pub(crate) mod area;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) mod desktop;
pub(crate) mod devices;
#[cfg(any(test, target_arch = "wasm32"))]
mod embedding;
pub(crate) mod event;
pub(crate) mod group;
pub(crate) mod home;
pub(crate) mod input;
pub(crate) mod jobs;
pub(crate) mod keys;
pub(crate) mod labels;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) mod link;
pub(crate) mod marks;
pub(crate) mod mode;
pub(crate) mod model;
pub(crate) mod opening;
pub(crate) mod pace;
pub(crate) mod painter;
mod pictures;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) mod protocol;
mod readouts;
mod recipes;
pub(crate) mod rig;
pub(crate) mod screen;
pub(crate) mod settings;
pub(crate) mod shaping;
pub(crate) mod shell;
pub(crate) mod shown;
pub(crate) mod state;
mod steering;
pub(crate) mod storage;
pub(crate) mod surface;
pub(crate) mod tasks;
pub(crate) mod tending;
#[cfg(test)]
mod tests;
pub(crate) mod thumbnails;
mod typing;
pub(crate) mod view;
pub(crate) mod viewpoint;
pub(crate) mod walk;
mod world_cache;
pub(crate) mod worlds;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) mod writing;
