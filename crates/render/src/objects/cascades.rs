//! Where the shadow maps lie: three squares that face the sun, each around the eye and wider than the last.

use glam::{DVec3, Vec4};
use isoterra_core::world::cache_key::CacheKey;

use crate::{
    frame::Lens,
    life::overlay::LivingId,
    lighting::{CASCADES, SHADOW_SIDE},
    scene::{Scenery, Sun},
};

/// The maps' widths in the objects' metres.
const WIDTHS: [f64; CASCADES] = [96.0, 480.0, 2560.0];
/// A map moves in steps of this share of its width. That is a whole number of texels, so shadows
/// hold still, and between steps the map need not be drawn again.
const STEP: f64 = 1.0 / 8.0;
/// Objects this far outside a map can cast their shadows into it.
const LONGEST_SHADOW: f64 = 120.0;

/// The contact map is drawn with this shadow map, and has this share of its width.
pub(super) const CONTACT_CASCADE: usize = 1;
const CONTACT_SHARE: f64 = 0.6;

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
        let axes = sun.axes();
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

    /// The frame's `contact`, for a contact map that is drawn with this one. That moves in whole texels too.
    pub fn contact_seen_from(&self, eye: DVec3) -> Vec4 {
        let width = CONTACT_SHARE * self.width;
        let texel = width / f64::from(SHADOW_SIDE);
        let centre = (self.centre / texel).round() * texel - eye;
        Vec4::new(centre.x as f32, centre.z as f32, (1.0 / width) as f32, 1.0)
    }

    /// Its entry in the frame's `cascades`.
    pub fn seen_from(&self, eye: DVec3) -> Vec4 {
        (self.centre - eye).extend(1.0 / self.width).as_vec4()
    }
}

/// What a shadow map shows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shadows {
    pub of: (CacheKey, Option<LivingId>, Sun, Scenery),
    pub cascade: Cascade,
    /// The sum of how far each of its plots has grown in.
    pub grown: u32,
}

/// What the maps hold.
#[derive(Debug, Default)]
pub(super) struct ShadowMaps {
    held: [Option<Shadows>; CASCADES],
    /// The one that is next to be drawn, if it is out of date.
    turn: usize,
}

impl ShadowMaps {
    /// Gives a bit for each map that is to be drawn anew, and whether all are then as wanted. If they `may_wait`, those that
    /// only lack some plots or are one step behind the eye take turns, one in each frame.
    pub fn update(&mut self, wanted: &[Shadows], may_wait: bool) -> (u32, bool) {
        let (mut stale, mut is_current, first) = (0, true, self.turn);
        for index in (0..wanted.len()).map(|step| (first + step) % wanted.len()) {
            let (new, held) = (wanted[index], &mut self.held[index]);
            let will_do = |old: Shadows| {
                let is_near = old.cascade.centre.distance(new.cascade.centre) < 1.01 * STEP * new.cascade.width;
                old.of == new.of && old.cascade.width == new.cascade.width && is_near
            };
            if *held == Some(new) {
                continue;
            } else if may_wait && stale != 0 && held.is_some_and(will_do) {
                is_current = false;
            } else {
                (*held, self.turn) = (Some(new), index + 1);
                stale |= 1 << index;
            }
        }
        (stale, is_current)
    }

    pub fn cascades(&self) -> impl Iterator<Item = Cascade> {
        self.held.iter().flatten().map(|shadows| shadows.cascade)
    }
}
