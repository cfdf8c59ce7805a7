//! What is the same for every world.

use std::collections::HashMap;

use isoterra_bindings as bindings;
use pyo3::prelude::*;

use crate::arrays::{Answers, Given, answer_each};

#[pyfunction]
pub fn version() -> &'static str {
    env!("CARGO_PKG_VERSION")
}

#[pyfunction]
pub fn instructions() -> &'static str {
    bindings::names::instructions()
}

/// For each field that is a small number, the names for which it stands.
#[pyfunction]
pub fn names() -> HashMap<&'static str, Vec<&'static str>> {
    HashMap::from([
        ("biome", bindings::names::biomes()),
        ("kind", bindings::names::kinds()),
        ("class", bindings::names::classes_of_kinds()),
        ("param", bindings::names::params()),
        ("vegetation", bindings::names::vegetations()),
        ("season", bindings::names::seasons()),
    ])
}

/// An object is its kind and its size.
#[pyfunction]
pub fn solid_radius(objects: Given<'_>, answers: Answers<'_>) -> PyResult<()> {
    answer_each(objects, answers, |[kind, size]| Ok([bindings::solid_radius(kind as u32, size)]))
}
