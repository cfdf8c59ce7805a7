//! The game of tending an [`Ecosystem`](crate::Ecosystem): a clock, a budget, stages to reach, and a save.

mod advice;
pub mod game;
pub mod ledger;
pub mod record;
pub mod save;
pub mod stage;
pub mod ticker;
pub mod words;
