//! Tiling textures that spare the ground's pixels their arithmetic: noise, rock, crowns, fallen leaves and clouds.
//!
//! Each part of a texel is from −1 to 1. The first two are a slope or a tilt, and the third a value or a shade.

use std::f32::consts::PI;

use glam::{IVec2, Vec2, Vec4, ivec2, vec2};
use isoterra_gpu::context::Context;

use crate::{
    dice::{Dice, noise},
    pipelines::mipmapped_array,
};

const SIDE: usize = 256;

/// Three octaves, with cells of 4 to 16 texels. The fourth part is other noise, with cells of 16.
pub const PATTERN_NOISE: u32 = 0;
/// Rock from the side, and loose stones from above, about 16 to a side. The fourth part is above 0 in a crack.
pub const PATTERN_BEDS: u32 = 1;
pub const PATTERN_SCREE: u32 = 2;
/// A wood from above, and its floor. The fourth part is a hue.
pub const PATTERN_CROWNS: u32 = 3;
pub const PATTERN_LITTER: u32 = 4;
pub const PATTERN_CLOUDS: u32 = 5;

type Pattern = Vec<Vec4>;

/// Each texel's place, from 0 to 1.
fn places() -> impl Iterator<Item = Vec2> {
    (0..SIDE * SIDE).map(|index| vec2((index % SIDE) as f32, (index / SIDE) as f32) / SIDE as f32)
}

/// Octaves of noise, each with its cells a side, its weight in the value, and its weight in the slope.
fn octaves(salt: u32, octaves: &[(i32, f32, f32)]) -> Pattern {
    let mut pattern: Pattern = places().map(|at| Vec4::W * 0.8 * noise(at, [16; 2], salt)).collect();
    for &(cells, value, slope) in octaves {
        // Each octave is shifted, or all would be level along the lines of the coarsest.
        let shift = Dice::new(cells as u32).between(0.0, 1.0);
        let own: Vec<f32> = places().map(|at| noise(at + shift, [cells; 2], salt + cells as u32)).collect();
        for (index, texel) in pattern.iter_mut().enumerate() {
            let at = |right: usize, down: usize| own[(index / SIDE + down) % SIDE * SIDE + (index + right) % SIDE];
            let rise =
                vec2(at(1, 0) - at(SIDE - 1, 0), at(0, 1) - at(0, SIDE - 1)) * (0.5 * SIDE as f32 / cells as f32);
            *texel += (rise * slope).extend(own[index] * value).extend(0.0);
        }
    }
    pattern
}

/// Angular blocks, so many across and up, each with a face of its own. `gaping` is the share of joints that are open, and
/// `rounding` how much a face falls away to its edges.
fn blocks(seed: u32, counts: IVec2, gaping: f32, rounding: f32) -> Pattern {
    let mut dice = Dice::new(seed);
    let rolls: Vec<[Vec4; 2]> = (0..counts.element_product())
        .map(|_| [(); 2].map(|()| Vec4::from_array([(); 4].map(|()| dice.within(1.0)))))
        .collect();
    let texel = |at: Vec2| {
        let at = at * counts.as_vec2() + 0.1 * vec2(noise(at, [43, 47], seed), noise(at, [37, 41], seed + 1));
        // The two nearest blocks. Each reaches farther or less far, so they differ in size.
        let mut nearest = [(f32::MAX, Vec2::ZERO, [Vec4::ZERO; 2]); 2];
        for index in 0..9 {
            let cell = at.floor().as_ivec2() + ivec2(index % 3, index / 3) - 1;
            let own @ [place, _] = rolls[cell.rem_euclid(counts).dot(ivec2(1, counts.x)) as usize];
            let away = at - cell.as_vec2() - 0.5 - 0.45 * vec2(place.x, place.y);
            let found = (away.length_squared() + 0.2 * place.z, away, own);
            if found.0 < nearest[1].0 {
                nearest = if found.0 < nearest[0].0 { [found, nearest[0]] } else { [nearest[0], found] };
            }
        }
        let [(distance, away, [own, face]), (next, next_away, [other, _])] = nearest;
        let edge = 0.5 * (next - distance) / away.distance(next_away);
        let is_open = (own.w + other.w).rem_euclid(1.0) < gaping;
        let tilt = 0.55 * vec2(face.x, face.y) + rounding * away;
        tilt.extend(0.8 * face.z).extend(if is_open { (1.0 - edge / 0.14).max(0.0) } else { 0.0 })
    };
    places().map(texel).collect()
}

/// Rock with the long partings between its beds. Each bed overhangs the next a little.
fn bedded(blocks: Pattern) -> Pattern {
    const BEDS: f32 = 11.0;
    let texel = |(at, block): (Vec2, Vec4)| {
        let level = BEDS * at.y + 0.6 * noise(at, [2, 9], 5) + 0.12 * noise(at, [14, 11], 6) + 0.06 * block.z;
        let from_parting = level - level.round();
        let gap = (1.0 - from_parting.abs() / 0.1).max(0.0) * (0.55 + 1.1 * noise(at, [5, 11], 7)).clamp(0.0, 1.0);
        (block + Vec4::new(0.0, -0.35 * from_parting, 0.3 * from_parting, 0.0)).with_w(gap.max(0.8 * block.w))
    };
    places().zip(blocks).map(texel).collect()
}

/// A heap of ellipsoids, seen from above.
struct Heap {
    count: u32,
    /// The least and the greatest radius in texels, and how much narrower each is across than along.
    radii: [f32; 2],
    narrowing: f32,
    /// How far they differ in height, in their greatest radii.
    depth: f32,
}

impl Heap {
    /// `texel` is given the tilt, how high the place is in the heap and on its own ellipsoid from 0 to 1, and two rolls
    /// of that one's. `gap` is the texel where there is none.
    fn paint(&self, seed: u32, gap: Vec4, texel: impl Fn(Vec2, [f32; 2], [f32; 2]) -> Vec4) -> Pattern {
        let (mut pattern, mut heights, mut dice) = (vec![gap; SIDE * SIDE], vec![-1.0; SIDE * SIDE], Dice::new(seed));
        for _ in 0..self.count {
            let centre = vec2(dice.between(0.0, SIDE as f32), dice.between(0.0, SIDE as f32));
            let (radius, turn) = (dice.between(self.radii[0], self.radii[1]), Vec2::from_angle(dice.within(PI)));
            let (base, rolls, reach) =
                (dice.between(0.0, self.depth), [dice.within(1.0), dice.within(1.0)], radius.ceil() as i32);
            for (row, column) in (-reach..=reach).flat_map(|row| (-reach..=reach).map(move |column| (row, column))) {
                let at = centre.floor() + vec2(column as f32, row as f32);
                let away = (at - centre) / radius;
                let dome = (1.0 - (turn.rotate(away) * vec2(1.0, self.narrowing)).length_squared()).sqrt();
                let height = base + dome * radius / self.radii[1];
                let [x, y] = [at.x, at.y].map(|part| part.rem_euclid(SIDE as f32) as usize);
                // Outside the ellipse the height is not a number, and so is not greater.
                if height > heights[y * SIDE + x] {
                    heights[y * SIDE + x] = height;
                    pattern[y * SIDE + x] = texel(away, [height / (1.0 + self.depth), dome], rolls);
                }
            }
        }
        pattern
    }
}

/// Makes the mean shade 0, so that a pattern fades to nothing with distance.
fn balanced(mut pattern: Pattern) -> Pattern {
    let mean = pattern.iter().map(|texel| texel.z).sum::<f32>() / pattern.len() as f32;
    for texel in &mut pattern {
        texel.z -= mean;
    }
    pattern
}

fn paint(pattern: u32) -> Pattern {
    match pattern {
        PATTERN_NOISE => octaves(1, &[(16, 0.3, 0.2), (32, 0.38, 0.2), (64, 0.5, 0.24)]),
        PATTERN_BEDS => bedded(blocks(1, ivec2(10, 24), 0.1, 0.45)),
        PATTERN_SCREE => blocks(2, ivec2(22, 22), 0.8, 0.7),
        PATTERN_CROWNS => Heap { count: 1500, radii: [3.0, 7.0], narrowing: 1.15, depth: 1.1 }.paint(
            2,
            Vec4::NEG_Z * 0.5,
            |away, [high, dome], rolls| {
                (0.9 * away).extend(1.2 * high + 0.35 * dome + 0.15 * rolls[0] - 0.85).extend(rolls[1])
            },
        ),
        PATTERN_LITTER => Heap { count: 2600, radii: [4.0, 8.0], narrowing: 1.9, depth: 9.0 }.paint(
            3,
            Vec4::NEG_Z * 0.6,
            |away, [high, dome], rolls| {
                (0.4 * away).extend(0.9 * high + 0.3 * dome + 0.35 * rolls[0] - 0.8).extend(rolls[1])
            },
        ),
        _ => octaves(2, &[(12, 0.55, 0.18), (24, 0.28, 0.18), (48, 0.16, 0.14), (96, 0.09, 0.1)]),
    }
}

fn mip_levels(pattern: Pattern) -> Vec<Vec<[u8; 4]>> {
    let halved = |texels: &Pattern| {
        let side = texels.len().isqrt();
        let mean = |index: usize| {
            let first = index / (side / 2) * 2 * side + index % (side / 2) * 2;
            [0, 1, side, side + 1].iter().map(|step| texels[first + step]).sum::<Vec4>() / 4.0
        };
        (side > 1).then(|| (0..texels.len() / 4).map(mean).collect())
    };
    let bytes = |texel: &Vec4| (texel * 127.0 + 128.5).to_array().map(|part| part as u8);
    std::iter::successors(Some(pattern), halved).map(|level| level.iter().map(bytes).collect()).collect()
}

pub(crate) fn texture(context: &Context) -> wgpu::TextureView {
    let layers: Vec<_> = (0..=PATTERN_CLOUDS).map(|pattern| mip_levels(balanced(paint(pattern)))).collect();
    mipmapped_array(context, [SIDE; 2], &layers)
}

#[test]
fn each_pattern_tiles_and_fades_to_nothing() {
    for number in 0..=PATTERN_CLOUDS {
        let pattern = balanced(paint(number));
        let step = |from: usize, to: usize| {
            (0..SIDE).map(|row| pattern[row * SIDE + from].distance(pattern[row * SIDE + to])).sum::<f32>()
        };
        let roughest = (1..SIDE).map(|column| step(column - 1, column)).fold(0.0, f32::max);
        assert!(step(SIDE - 1, 0) < 1.1 * roughest && step(0, SIDE / 2) > roughest, "pattern {number}");
        let last = mip_levels(pattern).pop().unwrap()[0];
        assert!(last[..3].iter().all(|part| part.abs_diff(128) < 6), "pattern {number} ends in {last:?}");
    }
}
