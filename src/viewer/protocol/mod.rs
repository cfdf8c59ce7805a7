//! How Rust and the page's scripts talk: one [`view::View`] goes out, and one [`action::PageAction`] comes in, as JSON.
//!
//! `scripts/generate` writes their TypeScript, as `src/web/protocol.d.ts`.

// Natively it is compiled only for its tests.
#![cfg_attr(not(target_arch = "wasm32"), allow(dead_code))]

pub(crate) mod action;
mod editor;
mod frame;
mod life;
mod panel;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
pub(crate) mod view;
mod worlds;
