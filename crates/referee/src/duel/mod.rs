//! The duel: its public [`State`], its secret [`Spot`], and the rules that change them.

mod rules;
mod spot;
mod state;
#[cfg(test)]
mod tests;

pub use rules::{Match, Move, Opponent, Setting};
pub use spot::Spot;
pub use state::State;
