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
//! | none | The world, its ground, walker and life, the CPU backend, [`verify`] and the [`WGSL`] text. This is what a server needs |
//! | `gpu` | `Gpu`, which fills grids with wgpu |
//! | `render` | `render`, which draws a world into your texture |
//! | `export` | `export`, which writes heightmaps, images and meshes |
//! | `cli` (the default) | All of these, and the `isoterra` program. A library should turn it off |

#![deny(unsafe_code)]
#![warn(missing_docs, missing_debug_implementations)]
// The library returns its errors. The macros also panic when their stream is closed.
#![cfg_attr(not(test), warn(clippy::print_stderr, clippy::print_stdout))]

#[cfg(target_endian = "big")]
compile_error!("isoterra's layers are little-endian in memory");

mod backend;
#[cfg(any(feature = "cli", all(feature = "page", target_arch = "wasm32")))]
mod bench;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod cpu;
mod ecosystem;
mod edit;
#[cfg(feature = "export")]
pub mod export;
mod flow;
mod generator;
#[cfg(feature = "gpu")]
mod gpu;
mod ground;
#[cfg(feature = "test-hooks")]
#[doc(hidden)]
pub mod hooks;
mod input;
#[cfg(all(feature = "js", target_arch = "wasm32"))]
mod js;
mod life;
mod math;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "viewer")]
#[cfg_attr(not(any(feature = "cli", feature = "page")), allow(dead_code))]
mod saves;
mod scatter;
pub mod search;
mod shader_text;
mod simd;
mod sorting;
pub mod verify;
#[cfg(feature = "viewer")]
#[cfg_attr(not(any(feature = "cli", feature = "page")), allow(dead_code))]
mod viewer;
mod water;
mod watershed;
#[cfg(all(feature = "page", target_arch = "wasm32"))]
mod web;
mod world;

pub use backend::{Backend, Fill, FillError, Objects};
#[cfg(feature = "gpu")]
pub use backend::{BackendChoice, BackendOptions};
pub use cpu::Cpu;
pub use ecosystem::{
    care::Care,
    census::{Census, Events},
    parcel::{Parcel, Vegetation},
    state::Ecosystem,
    weather::{Season, Weather},
};
pub use generator::biome::Biome;
#[cfg(feature = "gpu")]
pub use gpu::{Gpu, GpuError};
pub use ground::{
    Ground,
    walker::{Barrier, LoggedWalker, Stride, WalkLog, Walker},
};
pub use input::{
    code::Code,
    day::{Day, Zone},
    error::InputError,
    param::Param,
    params::{Params, Preset},
    seed::Seed,
};
pub use life::{
    game::{Deed, Life},
    record::Record,
    stage::{ForestKind, Gate, Stage},
};
pub use math::hash::{Stream, hash_text, hash2};
pub use scatter::kind::{Class, Kind};
pub use watershed::course::Mouth;
/// The version of wgpu that [`Gpu`] takes devices from.
#[cfg(feature = "gpu")]
pub use wgpu;
pub use world::{
    World,
    cover::Cover,
    digest::Digest,
    drainage::{Drainage, Heightmap},
    edit::{Edit, Waypoint},
    file::WorldFile,
    grid::{Grid, Region},
    layer::Layer,
    mesh::Mesh,
    objects::Object,
    raster::{Mismatch, Raster},
    scatter::{Place, Scatter},
    units::{Height, Normal, Point, Position, Sample, Slope},
    waters::{Lake, River, RiverPoint},
    wgsl::{WATER_WGSL, WGSL},
};
