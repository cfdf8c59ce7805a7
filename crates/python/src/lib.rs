//! The native part of the Python package. The modules in isoterra/ shape its arrays, and _native.pyi has its types.

mod arrays;
mod ground;
mod seeds;
mod world;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::InputError,
        ground::{Ground, Walker},
        seeds::{day_at, hash_text, hash2, next_rollover, parse_day, parse_seed, stream_next, stream_start},
        world::{Grid, World, biome_names, kind_names},
    };
}
