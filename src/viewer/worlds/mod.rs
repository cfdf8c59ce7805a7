//! My worlds: the one list of what a person has shaped, opened or brought to life.
//!
//! [`kept`] is one world, and [`list`] all of them in memory. [`sync`] stores them so that no two windows
//! lose each other's work, and [`state`] ties the list to what is on screen.

mod images;
mod import;
pub(crate) mod kept;
pub(crate) mod list;
mod state;
mod stored;
mod sync;
