//! Trees and shrubs, each 1 high.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};

use super::{
    foliage::Sheet,
    grower::{Grower, curve, outwards},
    meshlets::Part,
};

/// The shape of a tree or a shrub whose leaves hang in rounded masses from a few boughs.
#[derive(Clone, Copy, Debug)]
pub(super) struct Crown {
    pub leaves: Sheet,
    pub bark: Sheet,
    pub trunk_radius: f32,
    /// The heights at which the lowest bough leaves the trunk, and at which the trunk ends.
    pub fork: [f32; 2],
    pub boughs: u32,
    /// The height of its middle, and its radius across and up.
    pub middle: f32,
    pub radii: Vec2,
    pub masses: u32,
    /// A mass's radius across and up.
    pub mass_radii: Vec2,
    pub cards_per_mass: u32,
    pub card_size: f32,
}

pub(super) const OAK: Crown = Crown {
    leaves: Sheet::BroadLeaves,
    bark: Sheet::Bark,
    trunk_radius: 0.017,
    fork: [0.2, 0.72],
    boughs: 4,
    middle: 0.59,
    radii: vec2(0.23, 0.28),
    masses: 16,
    mass_radii: vec2(0.085, 0.06),
    cards_per_mass: 8,
    card_size: 0.15,
};
pub(super) const BIRCH: Crown = Crown {
    leaves: Sheet::SmallLeaves,
    bark: Sheet::PaperBark,
    trunk_radius: 0.009,
    fork: [0.3, 0.88],
    boughs: 3,
    middle: 0.63,
    radii: vec2(0.11, 0.28),
    masses: 12,
    mass_radii: vec2(0.05, 0.07),
    cards_per_mass: 8,
    card_size: 0.125,
};
pub(super) const PINE: Crown = Crown {
    leaves: Sheet::Needles,
    trunk_radius: 0.011,
    fork: [0.52, 0.92],
    boughs: 3,
    middle: 0.75,
    radii: vec2(0.135, 0.2),
    masses: 11,
    mass_radii: vec2(0.065, 0.02),
    card_size: 0.12,
    ..OAK
};
pub(super) const ACACIA: Crown = Crown {
    leaves: Sheet::SmallLeaves,
    trunk_radius: 0.026,
    fork: [0.22, 0.42],
    boughs: 5,
    middle: 0.84,
    radii: vec2(0.48, 0.08),
    masses: 13,
    mass_radii: vec2(0.15, 0.025),
    card_size: 0.28,
    ..OAK
};
pub(super) const KAPOK: Crown = Crown {
    trunk_radius: 0.02,
    fork: [0.48, 0.78],
    boughs: 5,
    middle: 0.78,
    radii: vec2(0.22, 0.14),
    mass_radii: vec2(0.08, 0.04),
    card_size: 0.13,
    ..OAK
};
pub(super) const BUSH: Crown = Crown {
    trunk_radius: 0.014,
    fork: [0.0, 0.2],
    boughs: 0,
    middle: 0.42,
    radii: vec2(0.3, 0.28),
    masses: 8,
    mass_radii: vec2(0.14, 0.14),
    cards_per_mass: 4,
    card_size: 0.58,
    ..OAK
};
pub(super) const SAGEBRUSH: Crown =
    Crown { leaves: Sheet::Needles, middle: 0.36, radii: vec2(0.42, 0.24), card_size: 0.76, ..BUSH };

/// How one shape of a kind differs from the kind's own: how much wider its crown is, and how much deeper.
pub(super) type Build = [f32; 2];

impl Crown {
    /// Its top stays where it is.
    pub fn built(self, [wider, deeper]: Build) -> Self {
        let extra = self.radii.y * (deeper - 1.0);
        Self {
            fork: [(self.fork[0] - 1.2 * extra).max(0.6 * self.fork[0]), self.fork[1]],
            middle: self.middle - extra,
            radii: self.radii * vec2(wider, deeper),
            ..self
        }
    }
}

impl Grower {
    /// A trunk that starts under the ground, so that it stands on any slope. It returns its path by height.
    fn trunk(&mut self, top: f32, radius: f32, sway: f32, sheet: Sheet) -> impl Fn(f32) -> Vec3 + use<> {
        let (phase, twist) = (self.dice.within(PI), self.dice.between(3.0, 7.0));
        let at = move |height: f32| Vec3::Y * height + outwards(phase + twist * height) * sway * height.max(0.0);
        self.limb(if top > 0.3 { [8, 7] } else { [4, 2] }, sheet, |along| {
            let height = (top + 0.04) * along - 0.04;
            (at(height), radius * (1.0 - 0.84 * along + 0.5 * (-height * 40.0).exp().min(1.8)))
        });
        at
    }

    /// The centres of a crown's masses, in a spiral from low on it to its top. It is a little lopsided.
    fn masses(&mut self, crown: &Crown) -> Vec<Vec3> {
        let (bulge, start) = (outwards(self.dice.within(PI)), self.dice.within(PI));
        let centre = |mass: u32| {
            let up = 1.85 * (mass as f32 + 0.7) / crown.masses as f32 - 0.85;
            let level = outwards(start + mass as f32 * 2.4 + self.dice.within(0.5));
            let reach = (1.0 - up * up).sqrt() * self.dice.between(0.62, 1.12) * (1.0 + 0.18 * level.dot(bulge));
            level * reach * crown.radii.x + Vec3::Y * (crown.middle + up * crown.radii.y)
        };
        (0..crown.masses).map(centre).collect()
    }

    /// Boughs that sweep out and up to some of the masses, and a twig to each of the others from the nearest wood below it.
    /// It returns places along the boughs that have leaves of their own.
    fn boughs(&mut self, crown: &Crown, masses: &[Vec3]) -> Vec<Vec3> {
        let trunk = self.trunk(crown.fork[1], crown.trunk_radius, 0.022, crown.bark);
        let fork_at = |share: f32| trunk(crown.fork[0] + (crown.fork[1] - crown.fork[0]) * share);
        let (mut wood, mut leafy): (Vec<Vec3>, Vec<Vec3>) =
            ((0..=8).map(|step| fork_at(step as f32 / 8.0)).collect(), Vec::new());
        let has_bough = |mass: usize| (1..=crown.boughs as usize).any(|bough| mass == bough * 2 - 1 + bough / 3);
        for (index, &end) in masses.iter().enumerate().filter(|(mass, _)| has_bough(*mass)) {
            let root = fork_at(0.6 * index as f32 / masses.len() as f32);
            let path =
                [root, root.lerp(end, 0.6).with_y(root.y + (end.y - root.y) * self.dice.between(0.25, 0.6)), end];
            let (girth, kink) =
                (crown.trunk_radius * self.dice.between(0.42, 0.6), self.dice.direction() * 0.06 * root.distance(end));
            let at = |along: f32| curve(path, along) + kink * (2.0 * PI * along).sin();
            self.limb([4, 4], crown.bark, |along| (at(along), girth * (1.0 - 0.85 * along)));
            wood.extend([0.25, 0.5, 0.75].map(at));
            leafy.extend([0.45, 0.7].map(at));
        }
        let twig = Part { is_detail: true, ..crown.bark.into() };
        for (_, &end) in masses.iter().enumerate().filter(|(mass, _)| !has_bough(*mass) && crown.boughs > 0) {
            let cost = |root: &&Vec3| (root.distance(end) + 1.5 * (root.y - end.y + 0.06).max(0.0)).to_bits();
            let root = *wood.iter().min_by_key(cost).expect("a trunk is wood");
            let path = [root, root.lerp(end, 0.5) + self.dice.direction() * 0.22 * root.distance(end), end];
            self.limb([3, 3], twig, |along| (curve(path, along), 0.22 * crown.trunk_radius * (1.0 - 0.8 * along)));
        }
        leafy
    }

    pub fn crown(&mut self, crown: Crown) {
        let masses = self.masses(&crown);
        let leafy = self.boughs(&crown, &masses);
        let (middle, stretch) = (Vec3::Y * crown.middle, |radii: Vec2| vec3(radii.x, radii.y, radii.x));
        let extent = stretch(crown.radii + crown.mass_radii);
        // Light falls on the crown and on each mass as a whole.
        let light = |centre: Vec3, tone: f32| {
            move |position: Vec3| {
                let (in_crown, in_mass) = ((position - middle) / extent, (position - centre).normalize_or_zero());
                let shade = 0.4 + 0.42 * in_crown.length() + 0.16 * in_crown.y + 0.22 * in_mass.y;
                (in_crown + 0.7 * in_mass + 0.45 * Vec3::Y, shade.clamp(0.34, 1.0) * tone)
            }
        };
        // Cards lie along the mass's surface, so those of a flat mass are nearly level.
        let flat = 1.0 - (crown.mass_radii.y / crown.mass_radii.x).min(1.0);
        let part = Part { hides_behind_crown: crown.radii.y > 0.6 * crown.radii.x, ..crown.leaves.into() };
        for centre in masses {
            let (direction, tone) = ((centre - middle).normalize(), self.dice.between(0.8, 1.15));
            for _ in 0..crown.cards_per_mass {
                let out = (self.dice.direction() + 0.4 * direction).normalize();
                let facing = (out + 0.6 * self.dice.direction() + Vec3::Y * 2.2 * flat).normalize();
                self.card(part, centre + out * stretch(crown.mass_radii), facing, crown.card_size, light(centre, tone));
            }
        }
        for place in leafy.into_iter().filter(|_| crown.radii.y > 0.1) {
            let (facing, place) = (self.dice.direction(), place + self.dice.direction() * 0.2 * crown.card_size);
            self.card(crown.leaves.into(), place, facing, 0.7 * crown.card_size, light(place, 1.1));
        }
    }

    /// `bare` is the height of its lowest bough.
    pub fn spruce(&mut self, boughs: u32, bare: f32, longest: f32) {
        let trunk = self.trunk(0.74, 0.011, 0.006, Sheet::Bark);
        // The upper boughs are nearly level, and hide nothing from the side. So the leader is upright sprays, and no bare pole.
        for side in 0..3 {
            let out = outwards(side as f32 * TAU / 3.0);
            let root = trunk(0.56) + 0.012 * out;
            self.frond(root, trunk(1.0) + 0.002 * out - root, [0.2 * longest, 0.0, 0.0], 1, Sheet::Bough, 1.0);
        }
        for bough in 0..boughs {
            let share = bough as f32 / boughs as f32;
            let length = (longest * (1.0 - share).powf(0.8) + 0.024) * self.dice.between(0.7, 1.12);
            let reach = (outwards(bough as f32 * 2.4)
                + Vec3::Y * (1.15 * share * share - 0.6 + self.dice.within(0.12)))
                * length;
            let shade = (0.72 + 0.28 * share) * self.dice.between(0.85, 1.1);
            self.frond(
                trunk(bare + (0.98 - bare) * share),
                reach,
                [0.38 * length + 0.008, -0.14, 0.9],
                1,
                Sheet::Bough,
                shade,
            );
        }
    }

    pub fn palm(&mut self, sway: f32, fronds: u32) {
        let top = self.trunk(0.84, 0.017, sway, Sheet::Bark)(0.84);
        for frond in 0..fronds {
            let rise = 1.25 - frond as f32 * 0.075;
            let reach =
                (outwards(frond as f32 * 2.4) * rise.cos() + Vec3::Y * rise.sin()) * self.dice.between(0.25, 0.3);
            self.frond(top, reach, [0.055, 0.48, 0.6], 4, Sheet::Frond, 1.1 - 0.014 * frond as f32);
        }
    }
}
