//! An ecosystem's cells as the two squares of texels that `shaders/render/life.wgsl` reads.

use isoterra_play::{
    Ecosystem,
    ecosystem::{
        cell::{FRESH_ASH, FULL_GROWTH},
        layout::{self, NEIGHBOURS, SIDE},
        rules::{FROST, HEAVIEST_RAIN, WITHERING},
    },
};

/// The texels of one square, by rows from the north-west.
pub(super) const SQUARE: usize = SIDE * SIDE;
/// Cloud is drawn from this much thinner than what rains. `RAIN_FROM` in life.wgsl follows from it.
const DRY_CLOUD: i32 = 12;
/// Cloud thins out over this many cells towards the edge of the grid, where it ends.
const CLOUD_MARGIN: usize = 28;
/// Snow of this depth hides the ground.
const WHOLE_SNOW: i32 = 96;
/// The runoff for each cell upstream at which a river starts to look swollen, and at which it is in full spate.
const SPATE: [i32; 2] = [3, 20];

/// How one cell looks. Each part is from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct LandTexel {
    /// The square root of its growth, so that seedlings show.
    pub growth: u8,
    pub snow: u8,
    pub ash: u8,
    pub fire: u8,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub(super) struct AirTexel {
    pub thirst: u8,
    pub cloud: u8,
    pub spate: u8,
    pub frost: u8,
}

fn byte(part: i32, whole: i32) -> u8 {
    (part.clamp(0, whole) * 255 / whole) as u8
}

pub(super) fn texel_of(index: usize) -> usize {
    let [column, row] = layout::place(index);
    row * SIDE + column
}

pub(super) fn squares(ecosystem: &Ecosystem) -> (Vec<LandTexel>, Vec<AirTexel>) {
    let (habitat, sky) = (&ecosystem.habitat, ecosystem.sky(0));
    let (mut lands, mut airs) = (vec![LandTexel::default(); SQUARE], vec![AirTexel::default(); SQUARE]);
    for (row, airs) in airs.chunks_exact_mut(SIDE).enumerate() {
        for (column, (air, cloud)) in airs.iter_mut().zip(&habitat.clouds[sky.cloud_index(0, row)..]).enumerate() {
            let inside = column.min(row).min(SIDE - 1 - column.max(row)).min(CLOUD_MARGIN) as i32;
            let thickness = (cloud - sky.rain_from).min(HEAVIEST_RAIN) + DRY_CLOUD;
            air.cloud = byte(thickness * inside / CLOUD_MARGIN as i32, HEAVIEST_RAIN + DRY_CLOUD);
        }
    }
    for &index in &habitat.land {
        let (cell, niche, texel) = (ecosystem.cell(index), habitat.niche(index), texel_of(index));
        let growth = ((cell.growth as f32 / FULL_GROWTH as f32).sqrt() * 255.0).ceil() as u8;
        lands[texel] = LandTexel {
            growth: growth.max(lands[texel].growth),
            snow: byte(cell.snow, WHOLE_SNOW),
            ash: byte(cell.fire, FRESH_ASH * 3 / 4),
            fire: byte(cell.fire - FRESH_ASH, 8),
        };
        airs[texel] = AirTexel {
            thirst: byte(cell.thirst, WITHERING),
            spate: byte(cell.stream / habitat.catchments[index].max(1) as i32 - SPATE[0], SPATE[1] - SPATE[0]),
            frost: byte(FROST + 4 - niche.warmth() - sky.warmth, 8),
            ..airs[texel]
        };
        // A shore or a cliff has no growth of its own, and looks like the best of the soil beside it.
        for beside in NEIGHBOURS.map(|way| index.wrapping_add_signed(way as isize)) {
            if habitat.niche(beside).ceiling() == 0 {
                let land = &mut lands[texel_of(beside)];
                land.growth = land.growth.max(growth);
            }
        }
    }
    (lands, airs)
}

/// Both squares, one after the other.
pub(crate) fn landscape_texels(ecosystem: &Ecosystem) -> Vec<[u8; 4]> {
    let (lands, airs) = squares(ecosystem);
    [bytemuck::cast_slice(&lands), bytemuck::cast_slice(&airs)].concat()
}
