//! One tree: its shape, its colour and its shadows.

use glam::{Vec2, Vec3};
use isoterra::Kind;

use super::light::SUN;

/// Lengths are shares of the height.
pub struct Shape {
    pub colour: Vec3,
    pub half_width: f32,
    /// The bare trunk under the crown.
    pub trunk: f32,
    pub is_cone: bool,
}

pub fn shape_of(kind: Kind) -> Shape {
    let (colour, half_width, trunk, is_cone) = match kind {
        Kind::Birch => ([112.0, 142.0, 66.0], 0.2, 0.25, false),
        Kind::Spruce => ([52.0, 88.0, 62.0], 0.19, 0.1, true),
        Kind::Pine => ([62.0, 96.0, 60.0], 0.18, 0.45, false),
        Kind::Acacia => ([108.0, 124.0, 62.0], 0.5, 0.62, false),
        Kind::Palm => ([86.0, 130.0, 56.0], 0.25, 0.7, false),
        Kind::Kapok => ([60.0, 112.0, 52.0], 0.3, 0.45, false),
        Kind::Bush => ([84.0, 118.0, 58.0], 0.65, 0.0, false),
        Kind::Sagebrush => ([132.0, 140.0, 108.0], 0.7, 0.0, false),
        Kind::Boulder => ([142.0, 136.0, 128.0], 0.5, -0.4, false),
        _ => ([80.0, 120.0, 56.0], 0.33, 0.25, false),
    };
    Shape { colour: Vec3::from(colour), half_width, trunk, is_cone }
}

pub fn colour_of(kind: Kind) -> Vec3 {
    shape_of(kind).colour
}

#[derive(Clone, Copy, Debug)]
pub struct Tree {
    pub kind: Kind,
    /// East, south and up, in metres.
    pub foot: Vec3,
    pub height: f32,
    /// From 0 to 1. It makes each tree a little lighter or darker.
    pub luck: f32,
}

impl Tree {
    pub fn distance(&self, place: Vec2) -> f32 {
        self.foot.truncate().distance(place)
    }

    /// The circles on level ground that its crown shades: a centre and a radius for each.
    pub fn shadows(&self) -> [(Vec2, f32); 4] {
        let Shape { half_width, trunk, .. } = shape_of(self.kind);
        [0.15, 0.4, 0.65, 0.85].map(|share| {
            let height = self.height * (trunk + (1.0 - trunk) * share);
            (self.foot.truncate() - SUN.truncate() / SUN.z * height, 0.8 * half_width * self.height)
        })
    }
}
