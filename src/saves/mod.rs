//! Keeps a life where several windows and commands can reach it, so that none of them loses another's action.

#[cfg(target_arch = "wasm32")]
mod browser;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod file;
pub(crate) mod keep;
pub(crate) mod shelf;
pub(crate) mod visit;

#[cfg(target_arch = "wasm32")]
pub(crate) use browser::{Saves, Store};
pub(crate) use error::SaveError;
#[cfg(not(target_arch = "wasm32"))]
pub(crate) use file::{Saves, Store};
