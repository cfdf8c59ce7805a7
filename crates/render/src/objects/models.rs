//! The meshes of trees, shrubs, boulders and grass, grown from code. Each is 1 high, but a stone is 1 wide.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, vec2, vec3};
use isoterra_core::Kind;

use super::foliage::{Dice, Sheet};

/// The kinds of object, and after them grass, flowers, a fern and a pebble, as in instance.wgsl.
pub const MODELS: usize = KINDS + 4;
pub const KINDS: usize = 10;
/// A kind has impostors from this many heights, from the side to straight above. The sheets follow all of those.
pub const VIEWS: usize = 5;
pub(super) const FIRST_SHEET: usize = KINDS * VIEWS;
/// Each two neighbouring views of a kind share an outline.
pub const OUTLINES: usize = KINDS * (VIEWS - 1);

/// It has the layout of `Corner` in WGSL.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct Corner {
    pub position: Vec3,
    pub normal: Vec3,
    pub tangent: Vec3,
    pub uv: [f32; 2],
    pub layer: f32,
    /// How much light reaches it within the model.
    pub shade: f32,
    pub flutter: f32,
}

/// A mesh of quads, each with its corners top left, top right, bottom left and bottom right.
pub(super) struct Model {
    pub quads: Vec<[Corner; 4]>,
    dice: Dice,
}

/// The shape of a tree or a shrub whose leaves hang in rounded masses at the ends of its limbs.
#[derive(Clone, Copy, Debug)]
struct Crown {
    leaves: Sheet,
    bark: Sheet,
    trunk_radius: f32,
    /// The heights at which the lowest limb leaves the trunk, and at which the trunk ends.
    fork: [f32; 2],
    /// The height of its middle, and its radius across and up.
    middle: f32,
    radii: Vec2,
    masses: u32,
    /// A mass's radius across and up.
    mass_radii: Vec2,
    cards_per_mass: u32,
    card_size: f32,
}

const OAK: Crown = Crown {
    leaves: Sheet::BroadLeaves,
    bark: Sheet::Bark,
    trunk_radius: 0.016,
    fork: [0.22, 0.7],
    middle: 0.6,
    radii: vec2(0.23, 0.27),
    masses: 17,
    mass_radii: vec2(0.09, 0.07),
    cards_per_mass: 8,
    card_size: 0.16,
};
const BIRCH: Crown = Crown {
    leaves: Sheet::SmallLeaves,
    bark: Sheet::PaperBark,
    trunk_radius: 0.009,
    fork: [0.3, 0.88],
    middle: 0.64,
    radii: vec2(0.115, 0.27),
    masses: 15,
    mass_radii: vec2(0.055, 0.07),
    cards_per_mass: 6,
    card_size: 0.135,
};
const PINE: Crown = Crown {
    leaves: Sheet::Needles,
    trunk_radius: 0.011,
    fork: [0.52, 0.92],
    middle: 0.75,
    radii: vec2(0.135, 0.2),
    masses: 14,
    mass_radii: vec2(0.06, 0.02),
    cards_per_mass: 6,
    card_size: 0.125,
    ..OAK
};
const ACACIA: Crown = Crown {
    leaves: Sheet::SmallLeaves,
    trunk_radius: 0.026,
    fork: [0.25, 0.42],
    middle: 0.84,
    radii: vec2(0.48, 0.08),
    masses: 15,
    mass_radii: vec2(0.15, 0.025),
    cards_per_mass: 7,
    card_size: 0.28,
    ..OAK
};
const KAPOK: Crown = Crown {
    trunk_radius: 0.02,
    fork: [0.48, 0.78],
    middle: 0.78,
    radii: vec2(0.22, 0.14),
    mass_radii: vec2(0.08, 0.04),
    card_size: 0.135,
    ..OAK
};
const BUSH: Crown = Crown {
    trunk_radius: 0.014,
    fork: [0.0, 0.2],
    middle: 0.42,
    radii: vec2(0.3, 0.26),
    masses: 7,
    mass_radii: vec2(0.13, 0.13),
    cards_per_mass: 4,
    card_size: 0.7,
    ..OAK
};
const SAGEBRUSH: Crown =
    Crown { leaves: Sheet::Needles, middle: 0.36, radii: vec2(0.42, 0.24), card_size: 0.8, ..BUSH };

/// The level unit vector at an angle.
fn outwards(angle: f32) -> Vec3 {
    vec3(angle.cos(), 0.0, angle.sin())
}

fn corner(position: Vec3, normal: Vec3, across: Vec3, uv: [f32; 2], sheet: Sheet, shade: f32) -> Corner {
    let normal = normal.normalize();
    let tangent = across.reject_from_normalized(normal).normalize_or(Vec3::X);
    let flutter = u8::from(!matches!(sheet, Sheet::Bark | Sheet::PaperBark | Sheet::Stone)).into();
    Corner { position, normal, tangent, uv, layer: (FIRST_SHEET + sheet as usize) as f32, shade, flutter }
}

impl Model {
    /// `corner` is given 0 or 1 to the right, and 0 or 1 up.
    fn quad(&mut self, corner: impl Fn(f32, f32) -> Corner) {
        self.quads.push([corner(0.0, 1.0), corner(1.0, 1.0), corner(0.0, 0.0), corner(1.0, 0.0)]);
    }

    /// A tube along a path from 0 to 1, which gives each point and its radius.
    fn limb(&mut self, [sides, rings]: [u32; 2], sheet: Sheet, path: impl Fn(f32) -> (Vec3, f32)) {
        let repeats = path(0.0).0.distance(path(1.0).0) / (7.0 * path(0.3).1);
        for (side, ring) in (0..sides).flat_map(|side| (0..rings).map(move |ring| (side, ring))) {
            self.quad(|right, up| {
                // Rings are closest at the start, where a trunk flares.
                let (around, along) =
                    ((side as f32 + right) / sides as f32, ((ring as f32 + up) / rings as f32).powf(1.7));
                let (centre, radius) = path(along);
                let axis = (path(along + 0.01).0 - centre).normalize();
                let first = axis.cross(vec3(0.1, 0.0, 1.0)).normalize();
                let normal = first * (around * TAU).cos() + axis.cross(first) * (around * TAU).sin();
                corner(
                    centre + normal * radius,
                    normal,
                    axis.cross(normal),
                    [2.0 * around, -2.0 * along * repeats],
                    sheet,
                    1.0 - 0.35 * centre.y,
                )
            });
        }
    }

    /// A trunk that starts under the ground, so that it stands on any slope. It returns its path by height.
    fn trunk(&mut self, top: f32, radius: f32, sway: f32, sheet: Sheet) -> impl Fn(f32) -> Vec3 + use<> {
        let phase = self.dice.within(PI);
        let at = move |height: f32| Vec3::Y * height + outwards(phase + 4.0 * height) * sway * height.max(0.0);
        self.limb([8, 8], sheet, |along| {
            let height = (top + 0.05) * along - 0.05;
            (at(height), radius * (1.0 - 0.78 * along + 0.4 * (-height * 28.0).exp().min(2.0)))
        });
        at
    }

    fn crown(&mut self, crown: Crown) {
        let trunk = self.trunk(crown.fork[1], crown.trunk_radius, 0.03, crown.bark);
        let (middle, stretch) = (Vec3::Y * crown.middle, |radii: Vec2| vec3(radii.x, radii.y, radii.x));
        let extent = stretch(crown.radii + crown.mass_radii);
        for mass in 0..crown.masses {
            // A spiral from low on the crown to its top.
            let share = (mass as f32 + 0.7) / crown.masses as f32;
            let up = 1.8 * share - 0.8;
            let direction = outwards(mass as f32 * 2.4 + self.dice.within(0.4)) * (1.0 - up * up).sqrt() + Vec3::Y * up;
            let centre = middle + direction * stretch(crown.radii) * self.dice.between(0.72, 1.08);
            let root = trunk(crown.fork[0] + (crown.fork[1] - crown.fork[0]) * share);
            let (girth, kink) =
                (crown.trunk_radius * (0.5 - 0.25 * share), self.dice.direction() * 0.1 * root.distance(centre));
            self.limb([4, 3], crown.bark, |along| {
                (root.lerp(centre, along) + kink * (PI * along).sin(), girth * (1.0 - 0.8 * along))
            });
            let tone = self.dice.between(0.8, 1.15);
            for _ in 0..crown.cards_per_mass {
                let out = (self.dice.direction() + 0.4 * direction).normalize();
                let place = centre + out * stretch(crown.mass_radii);
                // Cards lie along the mass's surface, so those of a flat mass are nearly level.
                let flat = 1.0 - (crown.mass_radii.y / crown.mass_radii.x).min(1.0);
                let facing = (out + 0.6 * self.dice.direction() + Vec3::Y * 2.2 * flat).normalize();
                let across =
                    facing.cross(self.dice.direction()).normalize() * crown.card_size * self.dice.between(0.85, 1.1);
                self.quad(|right, up| {
                    let position = place + across * (right - 0.5) + facing.cross(across) * (up - 0.5);
                    // Light falls on the crown and on each mass as a whole, whichever way a card faces.
                    let (in_crown, in_mass) = ((position - middle) / extent, (position - centre).normalize());
                    let shade =
                        (0.36 + 0.42 * in_crown.length() + 0.18 * in_crown.y + 0.22 * in_mass.y).clamp(0.3, 1.0) * tone;
                    corner(
                        position,
                        in_crown + 0.7 * in_mass + 0.45 * Vec3::Y,
                        across,
                        [right, 1.0 - up],
                        crown.leaves,
                        shade,
                    )
                });
            }
        }
    }

    /// A bough or a frond that arches out from a root, with both halves drooping from its stem.
    fn frond(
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
            self.quad(|right, up| {
                let (along, aside) = ((part as f32 + up) / parts as f32, half + right);
                let sag = arch * length * along * along + droop * half_width * aside.abs();
                let position = root + reach * along + across * half_width * aside - Vec3::Y * sag;
                let normal = Vec3::Y * 0.8 + level * (0.3 + 0.7 * along) + across * aside * 0.4;
                corner(position, normal, across, [0.5 + 0.5 * aside, 1.0 - along], sheet, shade * (0.5 + 0.55 * along))
            });
        }
    }

    fn spruce(&mut self) {
        const BOUGHS: u32 = 104;
        let trunk = self.trunk(0.96, 0.011, 0.004, Sheet::Bark);
        for bough in 0..BOUGHS {
            let share = bough as f32 / BOUGHS as f32;
            let length = (0.165 * (1.0 - share).powf(0.8) + 0.024) * self.dice.between(0.78, 1.1);
            let reach = (outwards(bough as f32 * 2.4)
                + Vec3::Y * (1.15 * share * share - 0.6 + self.dice.within(0.12)))
                * length;
            let shade = (0.72 + 0.28 * share) * self.dice.between(0.85, 1.1);
            self.frond(trunk(0.2 + 0.78 * share), reach, [0.38 * length + 0.008, -0.14, 0.9], 1, Sheet::Bough, shade);
        }
    }

    fn palm(&mut self) {
        let top = self.trunk(0.84, 0.017, 0.075, Sheet::Bark)(0.84);
        for frond in 0..22 {
            let rise = 1.25 - frond as f32 * 0.075;
            let reach =
                (outwards(frond as f32 * 2.4) * rise.cos() + Vec3::Y * rise.sin()) * self.dice.between(0.25, 0.3);
            self.frond(top, reach, [0.055, 0.48, 0.6], 4, Sheet::Frond, 1.1 - 0.014 * frond as f32);
        }
    }

    fn fern(&mut self) {
        for frond in 0..7 {
            let reach =
                outwards(frond as f32 * 2.4) * self.dice.between(0.7, 1.2) + Vec3::Y * self.dice.between(1.1, 1.7);
            self.frond(Vec3::ZERO, reach, [0.2, 0.55, 0.2], 3, Sheet::Frond, 1.1);
        }
    }

    /// Three cards that lean away from each other. They are lit as the ground is.
    fn tuft(&mut self, sheet: Sheet, width: f32) {
        for card in 0..3 {
            let out = outwards(card as f32 * TAU / 3.0);
            let across = out.cross(Vec3::Y);
            self.quad(|right, up| {
                let position = across * (right - 0.5) * width + out * (0.1 + 0.3 * up) + Vec3::Y * (up - 0.04);
                let flutter = up * 0.5;
                Corner { flutter, ..corner(position, Vec3::Y + 0.15 * out, across, [right, 1.0 - up], sheet, 1.0) }
            });
        }
    }

    /// A ball that planes have cut down to facets, sunk a third into the ground. Each face of a cube has so many `cells` a side.
    fn stone(&mut self, cells: u32) {
        let planes: Vec<(Vec3, f32)> = (0..22).map(|_| (self.dice.direction(), self.dice.between(0.36, 0.5))).collect();
        let surface = |direction: Vec3| {
            let direction = direction.normalize();
            let radius = planes
                .iter()
                .fold(0.56, |radius: f32, (normal, offset)| radius.min(offset / normal.dot(direction).max(0.01)));
            direction * radius * vec3(1.1, 0.85, 0.9) + Vec3::Y * 0.14
        };
        for face in [Vec3::Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z, Vec3::NEG_Y] {
            let across = vec3(face.z, face.x, face.y);
            let upward = face.cross(across);
            for (column, row) in (0..cells).flat_map(|column| (0..cells).map(move |row| (column, row))) {
                self.quad(|right, up| {
                    let uv = vec2(column as f32 + right, row as f32 + up) / cells as f32;
                    let at = |u: f32, v: f32| surface(face + across * (2.0 * u - 1.0) + upward * (2.0 * v - 1.0));
                    let (position, step) = (at(uv.x, uv.y), 0.25 / cells as f32);
                    let normal = (at(uv.x + step, uv.y) - at(uv.x - step, uv.y))
                        .cross(at(uv.x, uv.y + step) - at(uv.x, uv.y - step));
                    corner(
                        position,
                        normal,
                        across,
                        [uv.x, -uv.y],
                        Sheet::Stone,
                        (0.6 + 1.8 * position.y).clamp(0.5, 1.0),
                    )
                });
            }
        }
    }

    fn grow(seed: u32, grow: impl FnOnce(&mut Self)) -> Self {
        let mut model = Self { quads: Vec::new(), dice: Dice::new(100 + seed) };
        grow(&mut model);
        model
    }

    /// How far it reaches from its axis.
    pub fn half_width(&self) -> f32 {
        self.quads
            .as_flattened()
            .iter()
            .map(|corner| corner.position.x.abs().max(corner.position.z.abs()))
            .fold(0.0, f32::max)
    }

    /// Every model, in the order of their numbers.
    pub fn all() -> Vec<Self> {
        let of_kind = |kind: Kind| {
            Self::grow(kind as u32, |model| match kind {
                Kind::Oak => model.crown(OAK),
                Kind::Birch => model.crown(BIRCH),
                Kind::Spruce => model.spruce(),
                Kind::Pine => model.crown(PINE),
                Kind::Acacia => model.crown(ACACIA),
                Kind::Palm => model.palm(),
                Kind::Kapok => model.crown(KAPOK),
                Kind::Bush => model.crown(BUSH),
                Kind::Sagebrush => model.crown(SAGEBRUSH),
                Kind::Boulder => model.stone(6),
                _ => unreachable!("the kind {kind} has no model"),
            })
        };
        let small: [fn(&mut Self); MODELS - KINDS] = [
            |model| model.tuft(Sheet::Blades, 1.7),
            |model| model.tuft(Sheet::Blooms, 1.0),
            Self::fern,
            |model| model.stone(2),
        ];
        Kind::all().map(of_kind).chain(small.map(|grow| Self::grow(0, grow))).collect()
    }
}
