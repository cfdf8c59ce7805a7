//! The pieces that models are grown from: limbs, cards of leaves, fronds, tufts and stones.

use std::f32::consts::TAU;

use glam::{Vec3, vec2, vec3};

use super::{
    foliage::Sheet,
    meshlets::{Corner, Mesh, Part, TUFT_QUADS},
};
use crate::dice::Dice;

pub(super) struct Grower {
    pub mesh: Mesh,
    pub dice: Dice,
}

/// The level unit vector at an angle.
pub(super) fn outwards(angle: f32) -> Vec3 {
    vec3(angle.cos(), 0.0, angle.sin())
}

/// The point some of the way along a curve that starts towards `guide`.
pub(super) fn curve([start, guide, end]: [Vec3; 3], along: f32) -> Vec3 {
    start.lerp(guide, along).lerp(guide.lerp(end, along), along)
}

impl Grower {
    /// A tube along a path from 0 to 1, which gives each point and its radius.
    pub fn limb(&mut self, [sides, rings]: [u32; 2], part: impl Into<Part>, path: impl Fn(f32) -> (Vec3, f32)) {
        let (part, run) = (part.into(), path(1.0).0 - path(0.0).0);
        let (repeats, aside) = ((run.length() / (7.0 * path(0.3).1)).min(24.0), run.any_orthogonal_vector());
        for (ring, side) in (0..rings).flat_map(|ring| (0..sides).map(move |side| (ring, side))) {
            self.mesh.quad(part, |right, up| {
                let (around, along) = ((side as f32 + right) / sides as f32, (ring as f32 + up) / rings as f32);
                // A long tube's rings are closest at its start, where a trunk flares.
                let along = if rings > 4 { along.powf(1.8) } else { along };
                let (centre, radius) = path(along);
                let axis = (path(along + 0.01).0 - centre).normalize();
                let first = aside.reject_from_normalized(axis).normalize();
                let normal = first * (around * TAU).cos() + axis.cross(first) * (around * TAU).sin();
                let uv = [2.0 * around, -2.0 * along * repeats];
                Corner::new(
                    centre + normal * radius,
                    centre,
                    normal,
                    axis.cross(normal),
                    uv,
                    1.0 - 0.4 * centre.y.clamp(0.0, 1.0),
                )
            });
        }
    }

    /// A square of leaves. `light` gives the normal and the shade at a place, whichever way the card faces.
    pub fn card(&mut self, part: Part, place: Vec3, facing: Vec3, size: f32, light: impl Fn(Vec3) -> (Vec3, f32)) {
        let across = facing.cross(self.dice.direction()).normalize() * size * self.dice.between(0.85, 1.1);
        self.mesh.quad(part, |right, up| {
            let position = place + across * (right - 0.5) + facing.cross(across) * (up - 0.5);
            let (normal, shade) = light(position);
            Corner {
                tangent: facing,
                flutter: 1.0,
                ..Corner::new(position, place, normal, across, [right, 1.0 - up], shade)
            }
        });
    }

    /// A bough or a frond that arches out from a root, with both halves drooping from its stem.
    pub fn frond(
        &mut self,
        root: Vec3,
        reach: Vec3,
        [half_width, arch, droop]: [f32; 3],
        parts: u32,
        sheet: Sheet,
        shade: f32,
    ) {
        let (level, length) = (reach.with_y(0.0).normalize(), reach.length());
        let across = level.cross(Vec3::Y);
        for (part, half) in (0..parts).flat_map(|part| [(part, -1.0), (part, 0.0)]) {
            self.mesh.quad(sheet, |right, up| {
                let (along, aside) = ((part as f32 + up) / parts as f32, half + right);
                let sag = arch * length * along * along + droop * half_width * aside.abs();
                let position = root + reach * along + across * half_width * aside - Vec3::Y * sag;
                let normal = Vec3::Y * 0.8 + level * (0.3 + 0.7 * along) + across * aside * 0.4;
                let uv = [0.5 + 0.5 * aside, 1.0 - along];
                Corner::new(position, root, normal, across, uv, shade * (0.5 + 0.55 * along)).fluttering(0.9 * along)
            });
        }
    }

    /// Cards that lean away from each other. They are lit as the ground is, and are darker where they meet it.
    pub fn tuft(&mut self, sheet: Sheet, width: f32) {
        for card in 0..TUFT_QUADS {
            let out = outwards(card as f32 * TAU / TUFT_QUADS as f32);
            let across = out.cross(Vec3::Y);
            self.mesh.quad(sheet, |right, up| {
                let position = across * (right - 0.5) * width + out * (0.1 + 0.3 * up) + Vec3::Y * (up - 0.04);
                Corner::new(position, Vec3::ZERO, Vec3::Y + 0.15 * out, across, [right, 1.0 - up], 0.8 + 0.3 * up)
                    .fluttering(0.5 * up)
            });
        }
    }

    /// A ball that planes have cut down to facets, sunk a third into the ground. Each face of a cube has so many `cells` a side.
    pub fn stone(&mut self, cells: u32, proportions: Vec3) {
        let planes: Vec<(Vec3, f32)> = (0..22).map(|_| (self.dice.direction(), self.dice.between(0.36, 0.5))).collect();
        let surface = |direction: Vec3| {
            let direction = direction.normalize();
            let radius = planes
                .iter()
                .fold(0.56, |radius: f32, (normal, offset)| radius.min(offset / normal.dot(direction).max(0.01)));
            direction * radius * proportions + Vec3::Y * 0.14
        };
        for face in [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y] {
            let across = vec3(face.z, face.x, face.y);
            let upward = face.cross(across);
            for (column, row) in (0..cells).flat_map(|column| (0..cells).map(move |row| (column, row))) {
                self.mesh.quad(Sheet::Stone, |right, up| {
                    let uv = vec2(column as f32 + right, row as f32 + up) / cells as f32;
                    let at = |u: f32, v: f32| surface(face + across * (2.0 * u - 1.0) + upward * (2.0 * v - 1.0));
                    let (position, step) = (at(uv.x, uv.y), 0.25 / cells as f32);
                    let normal = (at(uv.x + step, uv.y) - at(uv.x - step, uv.y))
                        .cross(at(uv.x, uv.y + step) - at(uv.x, uv.y - step));
                    Corner::new(
                        position,
                        Vec3::Y * 0.14,
                        normal,
                        across,
                        [uv.x, -uv.y],
                        (0.7 + 1.5 * position.y).clamp(0.6, 1.0),
                    )
                });
            }
        }
    }
}
