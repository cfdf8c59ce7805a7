//! All that is exact about a world, on the CPU. This is a part of the `isoterra` crate, which
//! re-exports the names at this level. Nothing else here is promised.
//!
//! | Module | Job |
//! |---|---|
//! | [`world`] | `World`, its definition and its stages, and the grids, layers and meshes that it fills |
//! | [`search`] | Facts about a world, and conditions on them |
//! | [`simd`] | The fast code: vectors, the SIMD terrain and drainage, and `Cpu` with its threads |
//! | [`water`] | Drainage, erosion, rivers and lakes |
//! | [`road`] | The search for a road's way, and its grades |
//! | [`edit`] | Hills, pads, paths and digs |
//! | [`surface`] | Climate, biomes, cover, the map's colours, and where objects stand |
//! | [`fold`] | Symmetry and wrapping |
//! | [`recipe`] | The language in which users say what the land is |
//! | [`image`] | The grids of heights and greys that recipes read |
//! | [`terrain`] | The height of the presets' ground |
//! | [`input`] | Seeds, codes, days, parameters and lengths, as people type them |
//! | [`math`] | Fixed-point arithmetic and hashes |

#![cfg_attr(not(test), warn(clippy::print_stderr, clippy::print_stdout))]

#[cfg(target_endian = "big")]
compile_error!("isoterra's layers are little-endian in memory");

pub mod edit;
pub mod fold;
pub mod image;
pub mod input;
pub mod math;
pub mod recipe;
pub mod road;
pub mod search;
pub mod simd;
pub mod surface;
pub mod terrain;
pub mod water;
pub mod world;

pub use image::{Image, ImageError};
pub use input::{
    code::Code,
    day::{Day, Zone},
    error::{CostError, EditError, InputError, RouteError},
    param::Param,
    params::{Params, Preset},
    seed::Seed,
};
pub use math::{
    digest::Digest,
    hash::{Stream, hash_text, hash2},
};
pub use recipe::{
    Recipe,
    error::{Diagnostic, RecipeError},
    program::surface::{BiomeRule, ScatterRule},
    settings::Parameter,
};
pub use simd::fill::Cpu;
pub use surface::{
    biome::Biome,
    scatter::kind::{Class, Kind},
};
pub use water::watershed::course::Mouth;
pub use world::{
    World,
    cost::{DEFAULT_COST_LIMIT, cost_limit, set_cost_limit},
    cover::Cover,
    definition::Definition,
    drainage::{Drainage, Heightmap},
    edit::{Edit, EditOptions, Waypoint},
    file::WorldFile,
    grid::{Grid, Region},
    id::WorldId,
    lakes::Lake,
    layer::Layer,
    mesh::Mesh,
    objects::Object,
    raster::{Mismatch, Raster},
    rivers::{River, RiverPoint},
    scatter::{Place, Scatter},
    units::{Height, Normal, Point, Position, Sample, Slope},
};
