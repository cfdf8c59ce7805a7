//! The native part of the Python package. The modules in isoterra/ shape its arrays, and _native.pyi has its types.

mod arrays;
mod drainage;
mod ecosystem;
mod grid;
mod ground;
mod routes;
mod seeds;
mod tables;
mod walker;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::InputError,
        drainage::drain,
        ecosystem::Ecosystem,
        grid::Grid,
        ground::Ground,
        routes::{FlowField, Follower, Passability, Route},
        seeds::{day_at, hash_text, hash2, next_rollover, parse_day, parse_seed, stream_draw, stream_start},
        tables::{instructions, names, solid_radius, version},
        walker::{WalkLog, Walker},
        world::{World, set_cost_limit},
    };
}
