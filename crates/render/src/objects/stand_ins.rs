//! The models that stand only where a recipe scatters them, each 1 high.

use std::f32::consts::TAU;

use glam::{Vec3, vec3};

use super::{
    foliage::Sheet,
    grower::{Grower, curve, outwards},
    meshlets::Corner,
};

impl Grower {
    /// A thick stem along a curve, with a domed end.
    fn stem(&mut self, path: [Vec3; 3], radius: f32) {
        self.limb([8, 4], Sheet::Bark, |along| (curve(path, along), radius));
        let outward = (path[2] - path[1]).normalize() * radius;
        self.limb([8, 2], Sheet::Bark, |along| (path[2] + outward * along, radius * (1.02 - along * along)));
    }

    pub fn cactus(&mut self) {
        self.stem([Vec3::NEG_Y * 0.05, vec3(0.008, 0.5, 0.0), Vec3::Y * 0.95], 0.047);
        for (angle, root, reach, top) in [(0.0, 0.34, 0.17, 0.72), (2.9, 0.46, 0.15, 0.82), (4.5, 0.4, 0.14, 0.6)] {
            let out = outwards(angle) * reach;
            self.stem([Vec3::Y * root, 1.1 * out + Vec3::Y * (root - 0.02), out + Vec3::Y * top], 0.034);
        }
    }

    /// A bare bough, which forks again while `forks` is above 0.
    fn dead_bough(&mut self, root: Vec3, reach: Vec3, radius: f32, forks: u32) {
        let path = [root, root + 0.5 * reach + 0.25 * reach.length() * self.dice.direction(), root + reach];
        self.limb([3 + forks, 1 + forks], Sheet::Bark, |along| (curve(path, along), radius * (1.0 - 0.85 * along)));
        for along in [0.4, 0.7].into_iter().filter(|_| forks > 0) {
            let twig = 0.45 * reach + 0.4 * reach.length() * self.dice.direction();
            self.dead_bough(curve(path, along), twig, radius * (0.9 - 0.7 * along), forks - 1);
        }
    }

    pub fn snag(&mut self) {
        let path = [Vec3::NEG_Y * 0.05, vec3(0.07, 0.45, 0.03), vec3(-0.02, 0.98, 0.0)];
        let radius = |along: f32| 0.026 * (1.0 - 0.88 * along + 0.8 * (-along * 14.0).exp());
        self.limb([7, 7], Sheet::Bark, |along| (curve(path, along), radius(along)));
        for bough in 0..6 {
            let along = 0.36 + 0.08 * bough as f32;
            let reach = (outwards(bough as f32 * 2.4) + Vec3::Y * self.dice.between(0.3, 1.0)) * (0.36 - 0.3 * along);
            self.dead_bough(curve(path, along), reach, 0.65 * radius(along), 2 - u32::from(bough > 2));
        }
    }

    /// Upright sheaves of blades, in a clump that is wider than it is high.
    pub fn reeds(&mut self) {
        for card in 0..28 {
            let out = outwards(card as f32 * 2.4);
            let root = out * 0.75 * (card as f32 / 28.0).sqrt();
            let across = outwards(self.dice.within(TAU)) * 0.55;
            let (top, shade) = (Vec3::Y * self.dice.between(0.8, 1.1) + 0.1 * root, self.dice.between(0.85, 1.1));
            self.mesh.quad(Sheet::Blades, |right, up| {
                let position = root + across * (right - 0.5) + top * up - Vec3::Y * 0.04;
                Corner::new(position, root, Vec3::Y + 0.4 * out, across, [right, 1.0 - up], shade * (0.6 + 0.5 * up))
                    .fluttering(0.4 * up)
            });
        }
    }

    /// Six-sided prisms with pointed ends, which lean away from the tallest.
    pub fn crystals(&mut self) {
        for prism in 0..7 {
            let (lean, length) =
                if prism == 0 { (0.06, 1.0) } else { (self.dice.between(0.3, 0.7), self.dice.between(0.35, 0.7)) };
            let (out, start) = (outwards(prism as f32 * 2.4), self.dice.within(1.0));
            let (root, axis) = (out * 0.2 * lean, (Vec3::Y + out * lean).normalize());
            let spoke = |side: f32| outwards(start - side * TAU / 6.0).reject_from_normalized(axis).normalize();
            for (side, rings) in
                (0..6).flat_map(|side| [(side, [(-0.1, 0.11), (0.8, 0.13)]), (side, [(0.8, 0.13), (1.0, 0.002)])])
            {
                let at = |right: f32, up: f32| {
                    let (along, radius) = rings[up as usize];
                    root + (axis * along + spoke(side as f32 + right) * radius) * length
                };
                let across = at(1.0, 0.0) - at(0.0, 0.0);
                let normal = across.cross(at(0.0, 1.0) - at(0.0, 0.0));
                self.mesh.quad(Sheet::Stone, |right, up| {
                    let position = at(right, up);
                    Corner::new(position, root, normal, across, [0.02 * right, 0.02 * up], 0.8 + 0.5 * position.y)
                });
            }
        }
    }
}
