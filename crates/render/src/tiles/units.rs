//! Converts between a world's steps and the lengths of a view, which are metres at the default extent.

use glam::DVec2;
use isoterra_core::{Height, Position, World, world::units::HEIGHT_STEPS_PER_STEP};

use super::STEPS_PER_METRE;

pub const HEIGHT_STEPS_PER_METRE: f64 = STEPS_PER_METRE * HEIGHT_STEPS_PER_STEP as f64;

/// The position nearest to a place.
pub fn position(place: DVec2) -> Position {
    let steps = (place * STEPS_PER_METRE).round();
    Position { x: steps.x as i32, y: steps.y as i32 }
}

pub fn place(position: Position) -> DVec2 {
    DVec2::new(position.x.into(), position.y.into()) / STEPS_PER_METRE
}

pub fn metres(height: Height) -> f64 {
    f64::from(height.0) / HEIGHT_STEPS_PER_METRE
}

/// The length of a metre of an object, or of a walker.
pub fn life_size(world: &World) -> f64 {
    f64::from(Position::ISLAND_STEPS) / STEPS_PER_METRE / f64::from(world.object_extent())
}
