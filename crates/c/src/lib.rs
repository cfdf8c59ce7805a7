//! isoterra for C, C++ and C#. include/isoterra.h is made from this source, and its comments are the reference.
//!
//! A pointer that may be null arrives as an `Option` of a reference, so that no function can forget to check it.

// Every function has the one rule that the header states: a pointer is null, or valid for what it names.
#![allow(clippy::missing_safety_doc)]

mod error;
mod ground;
mod lists;
mod memory;
mod queries;
mod seeds;
mod walker;
mod world;
