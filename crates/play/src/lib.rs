//! What a game runs on a world. This is a part of the `isoterra` crate, which re-exports the names at
//! this level. Nothing else here is promised.
//!
//! | Module | Job |
//! |---|---|
//! | [`life`] | The game of tending an ecosystem: its clock, budget, stages and save |
//! | [`ecosystem`] | Weather, soil, plants and fire, a tick at a time |
//! | [`search`] | The search for seeds |
//! | [`route`] | Where a mover can go, routes, flow fields, sites and fairness |
//! | [`walker`] | A person on foot, and the log of a walk |
//! | [`ground`] | The collider: triangles, and rays against them |

#![cfg_attr(not(test), warn(clippy::print_stderr, clippy::print_stdout))]

pub mod ecosystem;
pub mod ground;
pub mod life;
pub mod route;
pub mod search;
pub mod walker;

pub use ecosystem::{
    care::Care,
    census::{Census, Events},
    parcel::{Parcel, Vegetation},
    state::Ecosystem,
    weather::{Season, Weather},
};
pub use ground::Ground;
pub use life::{
    game::{Deed, Life},
    record::Record,
    stage::{ForestKind, Gate, Stage},
    ticker::Ticker,
};
pub use route::{Fairness, FlowField, Follower, Mover, Near, Passability, Route, SiteSearch, Territory};
pub use walker::{Barrier, LoggedWalker, Stride, WalkLog, Walker};
