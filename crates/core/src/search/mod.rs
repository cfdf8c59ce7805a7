//! Facts about a world, and the conditions that a search for seeds puts on them.

mod condition;
mod fact;
mod facts;
mod patches;
mod possible;
mod survey;

pub use condition::Condition;
pub use fact::{Fact, FairFact};
pub use facts::Facts;
pub use possible::check_conditions;
pub use survey::{Cost, Survey};
