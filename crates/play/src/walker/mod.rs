//! A person on foot, and the log of a walk.

mod compass;
mod footing;
mod life_size;
mod log;
mod logged;
mod obstacles;
mod person;
mod stride;

pub use footing::Barrier;
pub use log::WalkLog;
pub use logged::LoggedWalker;
pub use person::Walker;
pub use stride::Stride;
