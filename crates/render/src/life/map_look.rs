//! How a living island colours the 2D map. `living_fragment` in `shaders/render/map.wgsl` does the same on the GPU.

use glam::{Vec3, Vec4, vec3};
use isoterra_core::Grid;
use isoterra_play::ecosystem::{
    cell::{FULL_GROWTH, OLD_TREES, SEEDING, SHRUBS, TREES},
    layout::{self, SIDE},
};

use super::{
    Living,
    texels::{AirTexel, LandTexel, SQUARE, squares, texel_of},
};

// Colours are sRGB, from 0 to 255.
const EARTH: Vec3 = vec3(186.0, 156.0, 118.0);
const ROCK: Vec3 = vec3(164.0, 153.0, 141.0);
const GRASS: Vec3 = vec3(170.0, 200.0, 104.0);
const SHRUB: Vec3 = vec3(132.0, 172.0, 86.0);
const YOUNG_WOOD: Vec3 = vec3(92.0, 156.0, 80.0);
const OLD_WOOD: Vec3 = vec3(52.0, 122.0, 70.0);
const AUTUMN_WOOD: Vec3 = vec3(176.0, 128.0, 52.0);
const STRAW: Vec3 = vec3(220.0, 196.0, 96.0);
const SNOW: Vec3 = vec3(244.0, 247.0, 252.0);
const ASH: Vec3 = vec3(44.0, 38.0, 38.0);
const FLAME: Vec3 = vec3(255.0, 112.0, 24.0);
const SMOKE: Vec3 = vec3(214.0, 208.0, 204.0);
const SPATE: Vec3 = vec3(58.0, 134.0, 214.0);
const RAIN: Vec3 = vec3(104.0, 124.0, 164.0);
/// Smoke trails downwind for this many cells.
const PLUME: i32 = 12;

/// Two squares of texels. The first is the colour of whatever the map shows as green. The second
/// is a veil over everything, with its colour multiplied by its alpha.
#[derive(Debug)]
pub struct MapLook {
    pub(crate) texels: Vec<[u8; 4]>,
    /// The position steps from one to the next.
    spacing: i32,
}

fn share(byte: u8) -> f32 {
    f32::from(byte) / 255.0
}

/// The colour of plants, of which the climate allows those of a `ceiling`.
fn plant_colour(land: LandTexel, air: AirTexel, ceiling: i32, autumn: f32, foliage: Vec3) -> Vec3 {
    let growth = share(land.growth).powi(2) * FULL_GROWTH as f32;
    let reached = |from: i32, to: i32| ((growth - from as f32) / (to - from) as f32).clamp(0.0, 1.0);
    let mut colour = EARTH.lerp(GRASS, reached(0, SEEDING / 2).sqrt());
    if ceiling >= 2 {
        colour = colour.lerp(SHRUB, reached(SEEDING, SHRUBS));
    }
    if ceiling == 3 {
        let wood = YOUNG_WOOD.lerp(OLD_WOOD, reached(TREES, OLD_TREES)).lerp(AUTUMN_WOOD, 0.4 * autumn);
        colour = colour.lerp(wood * foliage, reached(SHRUBS, TREES));
    }
    colour.lerp(STRAW, 0.6 * share(air.thirst))
}

/// Lays a colour over a veil.
fn over(veil: Vec4, colour: Vec3, alpha: f32) -> Vec4 {
    veil.lerp(colour.extend(255.0), alpha)
}

/// The thickness of smoke over each cell, from 0 to 1.
fn smoke(lands: &[LandTexel], wind: [i32; 2]) -> Vec<f32> {
    let (mut smoke, speed) = (vec![0.0_f32; SQUARE], wind[0].abs().max(wind[1].abs()).max(256));
    for (texel, _) in lands.iter().enumerate().filter(|(_, land)| land.fire > 0) {
        for step in 1..PLUME {
            let carried =
                |count: usize, axis: usize| (count as i32 + step * wind[axis] / speed).clamp(0, SIDE as i32 - 1);
            let there = &mut smoke[carried(texel / SIDE, 1) as usize * SIDE + carried(texel % SIDE, 0) as usize];
            *there += (0.7 - *there) * 0.4 * (1.0 - step as f32 / PLUME as f32);
        }
    }
    smoke
}

/// The texel at or before each position of an axis, and the way to the next.
fn between(spacing: i32, positions: impl Iterator<Item = i32>) -> Vec<(usize, f32)> {
    let cell = |steps: i32| (steps as f32 / spacing as f32 + (SIDE / 2) as f32).clamp(0.0, SIDE as f32 - 1.001);
    positions.map(cell).map(|cell| (cell as usize, cell.fract())).collect()
}

impl MapLook {
    pub fn new(living: &Living<'_>) -> Self {
        let (habitat, (lands, airs)) = (&living.ecosystem.habitat, squares(living.ecosystem));
        let (autumn, foliage) = (living.seasons().y, living.foliage().truncate().powf(0.45));
        let (mut ceilings, mut veils) = (vec![None; SQUARE], vec![Vec4::ZERO; SQUARE]);
        for &index in &habitat.land {
            let (niche, texel) = (habitat.niche(index), texel_of(index));
            // Only the map's own rivers swell, and not the shore.
            let is_river = niche.burns() == 0 && habitat.catchments[index] > 32;
            let veil = over(Vec4::ZERO, SPATE, if is_river { 0.7 * share(airs[texel].spate) } else { 0.0 });
            veils[texel] = over(over(veil, ASH, 0.72 * share(lands[texel].ash)), SNOW, 0.62 * share(lands[texel].snow));
            // Beside water a cell with no soil can still hold a green strip of shore.
            ceilings[texel] = Some(niche.ceiling()).filter(|ceiling| *ceiling > 0 || niche.burns() != 0);
        }
        let smoke = smoke(&lands, living.ecosystem.weather().wind);
        let plants = |texel: usize| match ceilings[texel] {
            Some(0) => ROCK.extend(255.0),
            ceiling => plant_colour(lands[texel], airs[texel], ceiling.unwrap_or(1), autumn, foliage).extend(255.0),
        };
        let veil = |texel: usize| {
            let rain = (1.4 * share(airs[texel].cloud) - 0.4).max(0.0);
            let veil = over(over(veils[texel], SMOKE, smoke[texel]), RAIN, 0.42 * rain.sqrt());
            over(veil, FLAME, share(lands[texel].fire))
        };
        let bytes = |colour: Vec4| colour.to_array().map(|channel| (channel + 0.5) as u8);
        let texels = (0..SQUARE).map(plants).chain((0..SQUARE).map(veil)).map(bytes).collect();
        Self { texels, spacing: layout::spacing(&habitat.world) }
    }

    /// The texels that colour a grid. While they stay the same, so does its picture.
    #[cfg(any(test, target_arch = "wasm32"))]
    pub fn texels_under(&self, grid: &Grid) -> Vec<[u8; 4]> {
        let [columns, rows] = [grid.columns, grid.rows].map(|axis| {
            let ends = between(self.spacing, [0, axis.count as i32 - 1].into_iter().map(|index| axis.position(index)));
            ends[0].0..ends[1].0 + 2
        });
        let rows = [0, SIDE].into_iter().flat_map(|square| rows.clone().map(move |row| square + row));
        rows.flat_map(|row| &self.texels[row * SIDE..][columns.clone()]).copied().collect()
    }

    /// Colours the RGBA pixels of a grid's map.
    pub fn paint(&self, grid: &Grid, pixels: &mut [u8]) {
        let (columns, rows) =
            (between(self.spacing, grid.columns.positions()), between(self.spacing, grid.rows.positions()));
        let first = columns[0].0;
        let texel = |index: usize| Vec4::from(self.texels[index].map(f32::from));
        for (&(row, down), pixels) in rows.iter().zip(pixels.as_chunks_mut::<4>().0.chunks_mut(columns.len())) {
            let blend = |index: usize| texel(index).lerp(texel(index + SIDE), down);
            let line: Vec<[Vec4; 2]> = (first..columns[columns.len() - 1].0 + 2)
                .map(|column| [blend(row * SIDE + column), blend(SQUARE + row * SIDE + column)])
                .collect();
            for (&(column, across), [red, green, blue, _]) in columns.iter().zip(pixels) {
                let [[plants, veil], [next_plants, next_veil]] = [line[column - first], line[column - first + 1]];
                let map = Vec4::new((*red).into(), (*green).into(), (*blue).into(), 0.0);
                let shown = coloured(map, plants.lerp(next_plants, across), veil.lerp(next_veil, across)) + 0.5;
                [*red, *green, *blue] = [shown.x as u8, shown.y as u8, shown.z as u8];
            }
        }
    }
}

/// Water, sand and rock keep their colours. All else takes that of the plants, and keeps its shading.
#[inline(always)]
fn coloured(map: Vec4, plants: Vec4, veil: Vec4) -> Vec4 {
    let is_green = ((map.y - map.x.max(map.z) + 13.0) / 7.0).clamp(0.0, 1.0);
    let shade = 0.2 + (0.3 * map.x + 0.55 * map.y + 0.15 * map.z) / 190.0;
    map.lerp(plants * shade, is_green) * (1.0 - veil.w / 255.0) + veil
}
