//! Reads a recipe's text into a tree. `docs/language.md` has the grammar.

pub mod literal;
pub mod parse;
mod token;
pub mod tree;
