//! A person on foot, and the log of a walk.

mod compass;
mod life_size;
mod log;
mod obstacles;
mod person;
mod stride;

pub use log::WalkLog;
pub use person::Walker;
pub use stride::Stride;
