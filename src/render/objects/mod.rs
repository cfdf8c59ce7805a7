//! Draws trees, shrubs, boulders and grass.
//!
//! The world's exact objects are kept by plots. For each frame a kernel stands those in view on the
//! surface that is drawn and sorts them into lists, and each list is one indirect draw.

mod cascades;
mod drawer;
mod foliage;
pub(super) mod lists;
mod models;
mod outline;
mod pictures;
mod plots;
#[cfg(test)]
mod tests;
mod wardrobe;

pub(super) use drawer::{Objects, ObjectsDraw, View};
