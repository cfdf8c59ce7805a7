//! Draws trees, shrubs, boulders and grass.
//!
//! The world's exact objects are kept by plots. For each frame a kernel stands those in view on the
//! surface that is drawn and sorts them into lists, and each list is one indirect draw.

pub mod assets;
mod cascades;
mod foliage;
pub mod impostors;
pub mod lists;
pub mod models;
mod outline;
mod pass;
mod plots;
#[cfg(test)]
mod tests;

pub(super) use pass::{ObjectPass, ObjectsDraw, View};
