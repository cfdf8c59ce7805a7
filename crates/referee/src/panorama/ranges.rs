//! The distances at which the picture's detail changes.

/// Within this many metres, the ground is finer and each tree is the world's own.
pub const NEAR: f32 = 240.0;
/// Within this many metres, the island's woods are drawn as single trees. Beyond it they are part of the ground.
pub const MIDDLE: f32 = 1400.0;
