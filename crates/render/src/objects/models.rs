//! Every model: some shapes of each kind of object, and the ground's decoration.

use glam::{Vec3, vec3};
use isoterra_core::Kind;

use super::{
    foliage::Sheet,
    grower::{Grower, curve, outwards},
    meshlets::Mesh,
    trees::{ACACIA, BIRCH, BUSH, Build, KAPOK, OAK, PINE, SAGEBRUSH},
};
use crate::dice::Dice;

/// The kinds that any world has. The others stand only where a recipe scatters them, and have one shape each.
pub const USUAL_KINDS: usize = Kind::Cactus as usize;
const OTHER_KINDS: usize = 4;
/// Each usual kind has this many models, one after another. The kinds' models come first, and only they have impostors.
pub const SHAPES: usize = 3;
/// Each is 1 high, but a stone and a piece of dead wood that lies are 1 long.
pub const MODEL_GRASS: usize = USUAL_KINDS * SHAPES + OTHER_KINDS;
pub const MODEL_FLOWERS: usize = MODEL_GRASS + 1;
pub const MODEL_PEBBLE: usize = MODEL_GRASS + 2;
pub const MODEL_FERN: usize = MODEL_GRASS + 3;
pub const MODEL_BRAMBLE: usize = MODEL_GRASS + 4;
pub const MODEL_SAPLING: usize = MODEL_GRASS + 5;
pub const MODEL_YOUNG_SPRUCE: usize = MODEL_GRASS + 6;
pub const MODEL_LOG: usize = MODEL_GRASS + 7;
pub const MODEL_STUMP: usize = MODEL_GRASS + 8;
pub const MODEL_BRANCH: usize = MODEL_GRASS + 9;
pub const MODELS: usize = MODEL_BRANCH + 1;
/// One workgroup cuts a model into its meshlets.
pub const MOST_MESHLETS: usize = 64;

/// One that grew in the open, an average one, and one that grew up among others.
const BUILDS: [Build; SHAPES] = [[1.16, 1.12], [1.0, 0.95], [0.8, 0.78]];

impl Grower {
    fn object(&mut self, kind: Kind, shape: usize) {
        let crown = match kind {
            Kind::Oak => OAK,
            Kind::Birch => BIRCH,
            Kind::Pine => PINE,
            Kind::Acacia => ACACIA,
            Kind::Kapok => KAPOK,
            Kind::Bush => BUSH,
            Kind::Sagebrush => SAGEBRUSH,
            Kind::Spruce => {
                return self.spruce([104, 93, 77][shape], [0.15, 0.22, 0.33][shape], [0.19, 0.165, 0.14][shape]);
            }
            Kind::Palm => return self.palm([0.04, 0.075, 0.11][shape], [24, 22, 18][shape]),
            Kind::Boulder => {
                return self.stone(6, [vec3(1.1, 0.85, 0.9), vec3(1.15, 0.6, 1.0), vec3(0.9, 1.15, 0.8)][shape]);
            }
            Kind::Cactus => return self.cactus(),
            Kind::Snag => return self.snag(),
            Kind::Reeds => return self.reeds(),
            Kind::Crystal => return self.crystals(),
            _ => unreachable!("the kind {kind} has no model"),
        };
        self.crown(crown.built(BUILDS[shape]));
    }

    fn fern(&mut self) {
        for frond in 0..8 {
            let reach =
                outwards(frond as f32 * 2.4) * self.dice.between(0.7, 1.2) + Vec3::Y * self.dice.between(1.0, 1.6);
            self.frond(Vec3::ZERO, reach, [0.22, 0.55, 0.2], 3, Sheet::Bough, 1.15);
        }
    }

    /// Nearly level sprays of leaves, which rise from `lowest` to 1, and lie up to `reach` from the axis.
    fn sprays(&mut self, sheet: Sheet, [lowest, reach, size]: [f32; 3]) {
        for card in 0..8 {
            let (share, out) = (card as f32 / 7.0, outwards(card as f32 * 2.4));
            let place = out * reach * (1.0 - 0.8 * share) + Vec3::Y * (lowest + (0.85 - lowest) * share);
            let facing = (Vec3::Y + 0.8 * out + 0.4 * self.dice.direction()).normalize();
            self.card(sheet.into(), place, facing, size, |position| (Vec3::Y + 0.5 * out, 0.65 + 0.45 * position.y));
        }
    }

    /// A piece of wood along a curve, with closed ends.
    fn dead_wood(&mut self, sides: u32, path: [Vec3; 3], radii: [f32; 2]) {
        let radius = |along: f32| radii[0] + (radii[1] - radii[0]) * along;
        self.limb([sides, 3], Sheet::Bark, |along| (curve(path, along), radius(along)));
        for (end, inner, radius) in [(path[0], path[1], radii[0]), (path[2], path[1], radii[1])] {
            let outward = (end - inner).normalize() * radius;
            self.limb([sides, 1], Sheet::Bark, |along| (end + outward * (0.5 * along - 0.1), radius * (1.03 - along)));
        }
    }

    fn decoration(&mut self, model: usize) {
        match model {
            MODEL_GRASS => self.tuft(Sheet::Blades, 1.7),
            MODEL_FLOWERS => self.tuft(Sheet::Blooms, 1.0),
            MODEL_PEBBLE => self.stone(2, vec3(1.1, 0.85, 0.9)),
            MODEL_FERN => self.fern(),
            MODEL_BRAMBLE => self.sprays(Sheet::BroadLeaves, [0.3, 0.8, 1.25]),
            MODEL_SAPLING => {
                let path = [Vec3::NEG_Y * 0.05, vec3(0.06, 0.4, 0.02), vec3(-0.02, 0.85, 0.0)];
                self.limb([4, 2], Sheet::Bark, |along| (curve(path, along), 0.009 * (1.0 - 0.7 * along)));
                self.sprays(Sheet::SmallLeaves, [0.35, 0.2, 0.48]);
            }
            MODEL_YOUNG_SPRUCE => self.spruce(20, 0.2, 0.34),
            MODEL_LOG => {
                self.dead_wood(
                    8,
                    [vec3(-0.5, 0.025, 0.0), vec3(0.0, 0.015, 0.04), vec3(0.5, 0.02, -0.02)],
                    [0.045, 0.03],
                );
                for (along, aside) in [(0.1, 0.1), (0.3, -0.08)] {
                    let (root, reach) = (vec3(along, 0.02, 0.01), vec3(0.06, 0.11, aside));
                    self.limb([4, 1], Sheet::Bark, |along| (root + reach * along, 0.011 * (1.0 - 0.8 * along)));
                }
            }
            MODEL_STUMP => self.dead_wood(8, [Vec3::NEG_Y * 0.3, Vec3::Y * 0.3, vec3(0.04, 0.75, 0.0)], [0.5, 0.3]),
            _ => {
                self.limb([4, 4], Sheet::Bark, |along| {
                    (
                        curve([vec3(-0.5, 0.01, 0.0), vec3(0.0, 0.09, 0.15), vec3(0.5, 0.02, -0.05)], along),
                        0.02 - 0.014 * along,
                    )
                });
                self.limb([4, 2], Sheet::Bark, |along| {
                    (
                        curve([vec3(-0.1, 0.05, 0.06), vec3(0.1, 0.1, 0.2), vec3(0.3, 0.12, 0.3)], along),
                        0.011 - 0.008 * along,
                    )
                });
            }
        }
    }
}

/// The kind and the shape of each model that is an object's.
pub(super) fn shapes() -> impl Iterator<Item = (Kind, usize)> {
    let count = |kind: Kind| if (kind as usize) < USUAL_KINDS { SHAPES } else { 1 };
    Kind::all().flat_map(move |kind| (0..count(kind)).map(move |shape| (kind, shape)))
}

/// Every model, in the order of their numbers.
pub(super) fn all() -> Vec<Mesh> {
    let grow = |model: usize| {
        let mut grower = Grower { mesh: Mesh::default(), dice: Dice::new(100 + model as u32) };
        match shapes().nth(model) {
            Some((kind, shape)) => grower.object(kind, shape),
            None => grower.decoration(model),
        }
        grower.mesh
    };
    (0..MODELS).map(grow).collect()
}
