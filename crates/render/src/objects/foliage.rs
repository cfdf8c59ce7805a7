//! The textures of leaves, bark and stone, painted from code.

use std::f32::consts::{FRAC_PI_2, TAU};

use glam::{Vec2, Vec3, vec2};

use crate::dice::{Dice, noise};

/// The texels along the side of a sheet.
pub(super) const SIDE: usize = 256;

/// Smaller mip levels would blur a crown into its empty corners.
const MIP_LEVELS: usize = 6;

/// Red runs from bright bark through black to bright leaves, and green and blue are the normal to the
/// right and up.
pub(super) type Texel = [u8; 4];

/// `tone` is from −1 for the brightest bark to 1 for the brightest leaf.
pub(super) fn texel(tone: f32, normal: Vec2) -> Texel {
    (Vec3::new(tone, normal.x, normal.y) * 127.5 + 128.0).extend(255.0).to_array().map(|part| part as u8)
}

/// One texture. Those of boughs and blades grow from the middle of the bottom edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sheet {
    BroadLeaves,
    SmallLeaves,
    Needles,
    Bough,
    Frond,
    Blades,
    Blooms,
    Bark,
    PaperBark,
    Stone,
}

/// A texture in the making. x runs to the right and y up, from 0 to 1.
struct Canvas {
    texels: Vec<Texel>,
    dice: Dice,
}

const TWIG: f32 = -0.35;

/// The unit vector at an angle clockwise from up.
fn aim(angle: f32) -> Vec2 {
    Vec2::from_angle(FRAC_PI_2 - angle)
}

impl Canvas {
    /// A leaf from its stalk to its tip, folded along its midrib. A `taper` of 0 makes a stick instead.
    fn leaf(&mut self, from: Vec2, to: Vec2, half_width: f32, taper: f32, tone: f32) {
        let tilt = vec2(self.dice.within(0.45), self.dice.within(0.45));
        let (length, along) = (from.distance(to), (to - from).normalize_or_zero());
        let range = |low: f32, high: f32| {
            ((low * SIDE as f32) as usize).max(1)..((high * SIDE as f32) as usize + 1).min(SIDE - 1)
        };
        let (low, high) = (from.min(to) - half_width, from.max(to) + half_width);
        for (row, column) in range(low.y, high.y).flat_map(|row| range(low.x, high.x).map(move |column| (row, column)))
        {
            let offset = vec2(column as f32 + 0.5, row as f32 + 0.5) / SIDE as f32 - from;
            let (share, aside) = (offset.dot(along) / length, offset.dot(along.perp()));
            let bulge = 2.6 * share.max(0.0).sqrt() * (1.0 - share);
            if (0.0..=1.0).contains(&share) && aside.abs() < half_width * (1.0 + taper * (bulge - 1.0)) {
                let normal = tilt + along.perp() * aside.signum() * 0.2;
                self.texels[(SIDE - 1 - row) * SIDE + column] = texel(tone * (0.86 + 0.14 * share), normal);
            }
        }
    }

    /// Twigs that fan out from the middle, each with leaves along it. Those painted first are in shade.
    fn spray(&mut self, twigs: u32, leaves: u32, length: f32, half_width: f32) {
        for twig in 0..twigs {
            let (angle, light) = (twig as f32 * 2.4, 0.36 + 0.58 * twig as f32 / twigs as f32);
            let start = Vec2::splat(0.5) + aim(angle + 2.0) * self.dice.between(0.0, 0.12);
            let end = Vec2::splat(0.5) + aim(angle) * (0.49 - length) * self.dice.between(0.55, 1.0);
            if twig < twigs / 4 {
                self.leaf(start, end, 0.003, 0.0, TWIG);
            }
            for leaf in 0..leaves {
                let stalk = end.lerp(start, leaf as f32 / leaves as f32 * 0.9);
                let tip = stalk + aim(angle + self.dice.within(1.5)) * length * self.dice.between(0.7, 1.0);
                let tone = light * self.dice.between(0.7, 1.15);
                self.leaf(stalk, tip, half_width, 1.0, tone);
            }
        }
    }

    /// A stem with pairs of side shoots, as on a fern. With a `depth`, each shoot is such a stem itself.
    fn feather(&mut self, from: Vec2, angle: f32, length: f32, pairs: u32, breadth: f32, depth: u32) {
        self.leaf(from, from + aim(angle) * length, 0.005, 0.0, 0.45);
        for shoot in 0..2 * pairs {
            let share = (shoot as f32 + 1.0) / (2 * pairs + 1) as f32;
            let (base, side) = (from + aim(angle) * length * share, if shoot % 2 == 0 { 1.0 } else { -1.0 });
            let reach = breadth * (0.12 + 2.2 * share.sqrt() * (1.0 - share)) * self.dice.between(0.8, 1.0);
            let turn = angle + side * (1.15 - 0.6 * share) + self.dice.within(0.07);
            if depth > 0 {
                self.feather(base, turn, reach, 4 + (reach * 46.0) as u32, 0.06, depth - 1);
            } else {
                let tone = self.dice.between(0.5, 0.8) + 0.2 * share;
                self.leaf(base, base + aim(turn) * reach, 0.0065 + 0.015 * breadth, 0.9, tone);
            }
        }
    }

    /// A blade of grass that bends as it rises. It returns its tip.
    fn blade(&mut self, height: f32, half_width: f32, tone: f32) -> Vec2 {
        let mut point = vec2(0.5 + self.dice.within(0.3), 0.0);
        let (mut angle, bend) = ((point.x - 0.5) * 0.4 + self.dice.within(0.15), self.dice.within(0.13));
        for part in 0..6 {
            let (next, share) = (point + aim(angle) * height / 6.0, part as f32 / 6.0);
            self.leaf(
                point,
                next + aim(angle) * 0.004,
                half_width * (1.0 - 0.8 * share * share),
                0.0,
                tone * (0.62 + 0.45 * share),
            );
            (point, angle) = (next, angle + bend * (0.4 + share));
        }
        point
    }

    fn blades(&mut self, count: u32, tallest: f32) {
        for blade in 0..count {
            let (height, tone) = (tallest * self.dice.between(0.35, 1.0), self.dice.between(0.65, 1.0));
            self.blade(height, 0.008, tone * (0.75 + 0.25 * blade as f32 / count as f32));
        }
    }

    fn flower(&mut self) {
        let height = self.dice.between(0.5, 0.88);
        let head = self.blade(height, 0.005, 0.7);
        for petal in 0..7 {
            self.leaf(head, head + aim(petal as f32 * TAU / 7.0) * vec2(0.06, 0.045), 0.019, 0.8, -1.0);
        }
        self.leaf(head - Vec2::Y * 0.012, head + Vec2::Y * 0.012, 0.012, 0.5, -0.45);
    }

    /// A solid texture, which is bright where `relief` is high.
    fn solid(&mut self, steepness: f32, relief: impl Fn(Vec2) -> f32) {
        let place = |index: usize| vec2((index % SIDE) as f32, (SIDE - index / SIDE) as f32) / SIDE as f32;
        let heights: Vec<f32> = (0..SIDE * SIDE).map(|index| relief(place(index))).collect();
        for (index, own) in heights.iter().enumerate() {
            let [right, below] = [1, SIDE].map(|step| heights[(index + step) % heights.len()] - own);
            let normal = (vec2(-right, below) * steepness).clamp_length_max(0.8);
            self.texels[index] = texel(-own.clamp(0.08, 1.0), normal);
        }
    }
}

impl Sheet {
    pub const ALL: [Self; 10] = [
        Self::BroadLeaves,
        Self::SmallLeaves,
        Self::Needles,
        Self::Bough,
        Self::Frond,
        Self::Blades,
        Self::Blooms,
        Self::Bark,
        Self::PaperBark,
        Self::Stone,
    ];

    /// Whether it has no holes.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Bark | Self::PaperBark | Self::Stone)
    }

    /// Its texels, row after row from the top.
    pub fn paint(self) -> Vec<Texel> {
        let mut canvas = Canvas { texels: vec![[0; 4]; SIDE * SIDE], dice: Dice::new(self as u32) };
        match self {
            Self::BroadLeaves => canvas.spray(44, 13, 0.062, 0.017),
            Self::SmallLeaves => canvas.spray(52, 17, 0.04, 0.012),
            Self::Needles => canvas.spray(38, 44, 0.075, 0.004),
            Self::Bough => canvas.feather(vec2(0.5, 0.0), 0.0, 0.95, 11, 0.5, 1),
            Self::Frond => canvas.feather(vec2(0.5, 0.0), 0.0, 0.93, 26, 0.56, 0),
            Self::Blades => canvas.blades(64, 0.98),
            Self::Blooms => {
                canvas.blades(26, 0.7);
                (0..6).for_each(|_| canvas.flower());
            }
            Self::Bark => canvas.solid(4.0, |at| {
                let furrows = (noise(at, [13, 3], 1) + 0.45 * noise(at, [29, 11], 2)).abs().min(0.45);
                0.3 + furrows + 0.1 * noise(at, [64, 48], 3) + 0.1 * noise(at, [3, 2], 4)
            }),
            Self::PaperBark => canvas.solid(1.0, |at| {
                let scars = noise(at, [5, 26], 5) + 0.6 * noise(at, [3, 5], 6) + 0.3 * noise(at, [24, 64], 7);
                0.88 - (3.0 * (scars - 0.5)).clamp(0.0, 0.78) + 0.08 * noise(at, [9, 96], 8)
            }),
            Self::Stone => canvas.solid(6.0, |at| {
                let cracks = (noise(at, [3, 4], 9) + 0.3 * noise(at, [11, 11], 10)).abs().min(0.04);
                let grit = (2..7).map(|octave| noise(at, [1 << octave; 2], octave) / octave as f32).sum::<f32>();
                0.52 + 4.0 * cracks + 0.2 * grit
            }),
        }
        canvas.texels
    }
}

/// The mean of some texels by their cover, with `gain` times their mean cover.
pub(super) fn mean(texels: &[Texel], gain: f32) -> Texel {
    let cover: u32 = texels.iter().map(|texel| u32::from(texel[3])).sum();
    let part = |part: usize| {
        (texels.iter().map(|texel| u32::from(texel[part]) * u32::from(texel[3])).sum::<u32>() / cover.max(1)) as u8
    };
    [part(0), part(1), part(2), (gain * cover as f32 / texels.len() as f32) as u8]
}

/// A texture at half its size. Thin shapes keep some of their cover, or distant crowns would go bare.
fn halved(texels: &[Texel], width: usize) -> Vec<Texel> {
    let average = |index: usize| {
        let first = index / (width / 2) * 2 * width + index % (width / 2) * 2;
        mean(&[0, 1, width, width + 1].map(|step| texels[first + step]), 1.06)
    };
    (0..texels.len() / 4).map(average).collect()
}

/// A texture and its mip levels. An empty texel takes the colour of the shapes near it, which filtering mixes into their edges.
pub(super) fn mip_levels(texels: Vec<Texel>, width: usize) -> Vec<Vec<Texel>> {
    let mut levels = vec![texels];
    for level in 0..MIP_LEVELS - 1 {
        levels.push(halved(&levels[level], width >> level));
    }
    let [tone, right, up, _] = mean(&levels[MIP_LEVELS - 1], 1.0);
    for texel in levels[MIP_LEVELS - 1].iter_mut().filter(|texel| texel[3] == 0) {
        *texel = [tone, right, up, 0];
    }
    for level in (0..MIP_LEVELS - 1).rev() {
        let ([.., own], [coarser, ..]) = levels.split_at_mut(level + 1) else { unreachable!("both levels are there") };
        let width = width >> level;
        for (index, texel) in own.iter_mut().enumerate().filter(|(_, texel)| texel[3] == 0) {
            let [tone, right, up, _] = coarser[index / width / 2 * (width / 2) + index % width / 2];
            *texel = [tone, right, up, 0];
        }
    }
    levels
}
