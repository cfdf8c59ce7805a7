//! Random numbers and noise for the textures and the models, which are made from code.

use std::f32::consts::PI;

use glam::{Vec2, Vec3, vec2};
use isoterra_core::{Stream, hash2};

/// Random numbers for shapes, which are the same in every run.
pub(super) struct Dice(Stream);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(Stream::from_state(hash2(0, 0, seed)))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.below(1 << 16) as f32 / 65536.0)
    }

    /// From `-most` to `most`.
    pub fn within(&mut self, most: f32) -> f32 {
        self.between(-most, most)
    }

    /// A unit vector.
    pub fn direction(&mut self) -> Vec3 {
        let (up, around) = (self.within(1.0), Vec2::from_angle(self.within(PI)));
        let level = around * (1.0 - up * up).sqrt();
        Vec3::new(level.x, up, level.y)
    }
}

/// Value noise from −1 to 1 that repeats across the texture, with so many cells across and up.
pub(super) fn noise(at: Vec2, cells: [i32; 2], salt: u32) -> f32 {
    let at = at * vec2(cells[0] as f32, cells[1] as f32);
    let (cell, part) = (at.floor(), at - at.floor());
    let corner = |right: i32, up: i32| {
        hash2((cell.x as i32 + right).rem_euclid(cells[0]), (cell.y as i32 + up).rem_euclid(cells[1]), salt) as i32
            as f32
            / 2_147_483_648.0
    };
    let ease = part * part * (3.0 - 2.0 * part);
    let row = |up| corner(0, up) + (corner(1, up) - corner(0, up)) * ease.x;
    row(0) + (row(1) - row(0)) * ease.y
}
