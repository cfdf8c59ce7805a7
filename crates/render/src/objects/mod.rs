//! Draws trees, shrubs, boulders and undergrowth.
//!
//! The world's exact objects are kept by plots. For each frame a kernel stands those in view on the
//! surface that is drawn and sorts them into lists, and each list is one indirect draw.

pub mod assets;
mod cascades;
mod foliage;
mod grower;
pub mod impostors;
pub mod meshlets;
pub mod models;
pub mod outline;
mod pass;
pub mod placing;
pub mod plots;
mod stand_ins;
#[cfg(test)]
mod tests;
mod trees;

pub(super) use pass::{ObjectPass, ObjectsDraw, View};
