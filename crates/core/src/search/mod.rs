//! Facts about a world, and the search for seeds whose facts suit a game.

mod condition;
mod fact;
mod facts;
mod patches;
mod seeds;
mod survey;

pub use condition::Condition;
pub use fact::Fact;
pub use facts::Facts;
pub use seeds::Search;
