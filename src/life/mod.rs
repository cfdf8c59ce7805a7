//! The game of tending an [`Ecosystem`](crate::Ecosystem): a clock, a budget, stages to reach, and a save.

mod advice;
pub(crate) mod game;
pub(crate) mod ledger;
pub(crate) mod record;
pub(crate) mod save;
pub(crate) mod stage;
#[cfg(feature = "viewer")]
pub(crate) mod words;
