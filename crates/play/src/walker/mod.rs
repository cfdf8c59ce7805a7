//! A person on foot, and the log of a walk.

mod compass;
mod detour;
mod footing;
mod life_size;
mod log;
mod logged;
mod obstacles;
mod person;
mod stride;

pub use footing::Barrier;
pub(crate) use footing::{DEEPEST, FULL_STEP, STEEPEST};
pub(crate) use life_size::{LifeSize, METRE};
pub use log::WalkLog;
pub use logged::LoggedWalker;
pub(crate) use obstacles::BODY_RADIUS;
pub use person::Walker;
pub use stride::Stride;
