//! Terrain that is the same, bit for bit, on every GPU, browser and CPU.
//!
//! A [`World`] is a pure function from position to integers. Ask it about one place, or fill a
//! [`Grid`] with a [`Layer`] on the [`Cpu`] or on any [`Backend`].
//!
//! ```
//! use isoterra::{Cpu, Grid, Layer, Preset, World};
//!
//! let world = World::new("treasure island".parse()?, Preset::Island);
//! let here = world.position(120.0, -40.0)?;
//! println!("{} at {:.1} m", world.biome(here), world.metres(world.height(here)));
//!
//! let heights = Cpu::new().fill(&world, &Grid::island(257, 257)?, Layer::Height);
//! assert_eq!(heights.as_u16().map(<[u16]>::len), Some(257 * 257));
//! # Ok::<(), isoterra::InputError>(())
//! ```
//!
//! x runs east and y south, from the island's centre. A game collides with a [`Ground`], which
//! answers heights and rays, and moves its players with a [`Walker`]. An [`Ecosystem`] makes the
//! island live, and a [`Life`] is the game of tending one. [`search`] finds the seeds that suit a
//! game, and an [`Edit`] shapes the ground.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | The world, its ground, walker and life, the CPU backend, [`verify`] and the [`Shader`]. This is what a server needs |
//! | `gpu` | `Gpu`, which fills grids with wgpu, and `Filler`, which leaves them in your buffer or texture |
//! | `render` | `render`, which draws a world into your texture |
//! | `export` | `export`, which writes heightmaps, images and meshes |
//! | `import` | `import`, which reads elevation files and drawings as an [`Image`] |
//! | `cli` (the default) | All of these, and the `isoterra` program. A library should turn it off |

#![warn(missing_docs)]
// The library returns its errors. The macros also panic when their stream is closed.
#![cfg_attr(not(test), warn(clippy::print_stderr, clippy::print_stdout))]

mod api;
#[cfg(any(feature = "cli", all(feature = "page", target_arch = "wasm32")))]
mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
#[cfg(feature = "viewer")]
#[cfg_attr(not(any(feature = "cli", feature = "page")), allow(dead_code))]
mod saves;
#[cfg(feature = "viewer")]
#[cfg_attr(not(any(feature = "cli", feature = "page")), allow(dead_code))]
mod viewer;
#[cfg(all(feature = "page", target_arch = "wasm32"))]
mod web;

pub use api::*;
pub use isoterra_backend::{Backend, Binding, Fill, FillError, Objects, Shader};
#[cfg(feature = "gpu")]
pub use isoterra_backend::{BackendChoice, BackendOptions};
pub use isoterra_core::{
    Biome, BiomeRule, Class, Code, CostError, Cover, Cpu, DEFAULT_COST_LIMIT, Day, Definition, Diagnostic, Digest,
    Drainage, Edit, EditError, EditOptions, Grid, Height, Heightmap, Image, ImageError, InputError, Kind, Lake, Layer,
    Mesh, Mismatch, Mouth, Normal, Object, Param, Parameter, Params, Place, Point, Position, Preset, Raster, Recipe,
    RecipeError, Region, River, RiverPoint, RouteError, Sample, Scatter, ScatterRule, Seed, Slope, Stream, Waypoint,
    World, WorldFile, WorldId, Zone, cost_limit, hash_text, hash2, set_cost_limit,
};
#[cfg(feature = "gpu")]
pub use isoterra_gpu::{Filler, Gpu, GpuError};
pub use isoterra_play::{
    Barrier, Care, Census, Deed, Ecosystem, Events, Fairness, FlowField, Follower, ForestKind, Gate, Ground, Life,
    LoggedWalker, Mover, Near, Parcel, Passability, Record, Route, Season, SiteSearch, Stage, Stride, Territory,
    Ticker, Vegetation, WalkLog, Walker, Weather,
};
/// The version of wgpu that [`Gpu`] takes devices from.
#[cfg(feature = "gpu")]
pub use wgpu;
