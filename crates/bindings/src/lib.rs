//! The one API in metres under isoterra's C, C#, Python and JavaScript packages. Each of those only carries
//! values across its boundary, so add a feature here, then to each of them and to tests/bindings.tsv.
//!
//! x runs east and y south from the island's centre, and z is up from the sea. A missing number is NaN.
//!
//! The `repr(C)` records are those of isoterra.h, so their layouts are frozen, and their comments are its own.
//! Python and JavaScript take a record as a row of doubles, which its `numbers` method gives.

mod drainage;
mod ecosystem;
mod geometry;
mod grid;
mod ground;
mod images;
mod lists;
pub mod names;
mod routes;
pub mod seeds;
mod walker;
mod world;

pub use drainage::{Drainage, cell_count, drain};
pub use ecosystem::{Census, Ecosystem, Events, Parcel, Share, Weather};
pub use geometry::{Point, Position, Region};
pub use grid::{Grid, Mesh, fill_size};
pub use ground::Ground;
pub use images::Array;
pub use isoterra_core::{Digest, Height, ImageError, InputError, Layer, Mouth, RouteError, set_cost_limit};
pub use isoterra_play::Barrier;
pub use lists::{Lake, Object, Place, River, RiverPoint, solid_radius};
pub use routes::{Flow, FlowField, Follower, Mover, Passability, PassabilityInfo, Route, RouteInfo};
pub use walker::{Stride, WalkLog, Walker};
pub use world::{Cover, Facts, Landmarks, Sample, Slope, World, WorldInfo};
