//! Recipes: the language in which a user says what the land is. `docs/language.md` defines it.
//!
//! | Step | Module |
//! |---|---|
//! | Text to a tree | `syntax` |
//! | The tree to a [`graph`] of integer steps, with every call inlined | `lower` |
//! | The graph with a seed and values, and from that the CPU's instructions | [`program`] |
//! | What each step means | [`formula`] |

mod built_in;
pub mod editing;
pub mod error;
pub mod formula;
pub mod graph;
pub mod images;
mod link;
mod lower;
pub mod program;
pub mod settings;
pub mod short;
pub(crate) mod syntax;
mod text;

pub use text::Recipe;
