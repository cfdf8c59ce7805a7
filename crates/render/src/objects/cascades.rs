//! Where the shadow maps lie: three squares that face the sun, each around the eye and wider than the last.

use glam::{DVec3, Vec4};

use crate::{frame::Lens, lighting::CASCADES, scene::Sun};

/// The maps' widths in the objects' metres.
const WIDTHS: [f64; CASCADES] = [96.0, 480.0, 2560.0];
/// A map moves in steps of this share of its width. That is a whole number of texels, so shadows
/// hold still, and between steps the map need not be drawn again.
const STEP: f64 = 1.0 / 8.0;
/// Objects this far outside a map can cast their shadows into it.
const LONGEST_SHADOW: f64 = 120.0;

/// One shadow map's place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Cascade {
    pub centre: DVec3,
    width: f64,
    /// How far from its centre objects can cast into it.
    pub reach: f64,
}

impl Cascade {
    /// The maps for a view that draws objects out to `range`.
    pub fn around(lens: &Lens, sun: Sun, range: f64) -> [Self; CASCADES] {
        // The same axes as those of `shadow_place` in WGSL.
        let towards = sun.direction().as_dvec3().normalize();
        let right = DVec3::new(towards.z, 0.0, -towards.x).normalize();
        let axes = [right, towards.cross(right), towards];
        WIDTHS.map(|metres| {
            let width = (metres * lens.object_scale).min(2.0 * range);
            let snapped = |axis: DVec3| axis * (lens.eye.dot(axis) / (STEP * width)).round() * (STEP * width);
            Self {
                centre: axes.map(snapped).iter().sum(),
                width,
                reach: 0.5 * width + LONGEST_SHADOW * lens.object_scale,
            }
        })
    }

    /// Its entry in the frame's `cascades`.
    pub fn seen_from(&self, eye: DVec3) -> Vec4 {
        (self.centre - eye).extend(1.0 / self.width).as_vec4()
    }
}
