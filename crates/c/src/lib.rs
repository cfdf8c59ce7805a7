//! isoterra for C, C++ and C#. include/isoterra.h is made from this source and from the records of
//! `isoterra-bindings`, with `Isoterra` before each type's name. Its comments are the reference.
//!
//! A pointer that may be null arrives as an `Option` of a reference, so that no function can forget to check it.

// Every function has the one rule that the header states: a pointer is null, or valid for what it names.
#![allow(clippy::missing_safety_doc)]

mod drainage;
mod ecosystem;
mod error;
mod grid;
mod ground;
mod images;
mod lists;
mod memory;
mod names;
mod own;
mod queries;
mod routes;
mod seeds;
mod walker;
mod world;
