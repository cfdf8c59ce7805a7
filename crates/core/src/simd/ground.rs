//! The generator's ground down a strip, a batch of rows at a time.
//!
//! The reference takes one position through every stage. That is some thousands of instructions, most
//! of which wait for the one before. Here each stage runs over the whole batch before the next one
//! starts, in a short loop whose constants are worked out once.

use std::ops::Range;

use super::{
    gully::Corners,
    lattice::{Kept, slots},
    rows::Rows,
    strip::Strip,
    vector::Vector,
    width::Width,
};
use crate::{
    math::{
        fixed::Sloped,
        lane::{Lane, outlined},
    },
    terrain::{
        coast::{Coast, broad_slope, coast},
        config::{GULLIES, ROUGHNESS, TerrainConfig},
        gully::{Gullies, Strength, WIDE_GULLIES, carve, ripples, uncarved},
        height::{Terrain, UPLAND_FIELDS, Uplands, land, seabed, uplands},
        lattice::locate,
    },
};

/// The rows of a batch. What one stage passes to the next fits the first-level cache.
pub(crate) const BATCH: usize = 32;

/// Cuts a grid's rows into batches.
pub(crate) fn batches(rows: usize) -> impl Iterator<Item = Range<usize>> {
    (0..rows).step_by(BATCH).map(move |first| first..rows.min(first + BATCH))
}

/// Walks south along one strip after another. Each list has an entry for each row of a batch.
pub(crate) struct Walk<'a, W: Width> {
    config: &'a TerrainConfig,
    rows: &'a Rows<'a>,
    pub strip: Strip<'a, W>,
    corners: [Kept<Corners<Vector<W>>>; GULLIES.end - GULLIES.start],
    pub coasts: Vec<Coast<Vector<W>>>,
    pub grounds: Vec<Terrain<Vector<W>>>,
    /// The noises that the stage in hand reads.
    noises: [Vec<Vector<W>>; 3],
    sloped: [Vec<Sloped<Vector<W>>>; 4],
    /// These start at the batch's first row with land.
    uplands: Vec<Uplands<Vector<W>>>,
    erosions: Vec<Gullies<Vector<W>>>,
    ripples: Vec<(Vector<W>, Vector<W>)>,
}

impl<'a, W: Width> Walk<'a, W> {
    /// A walk that is still to be moved to its first strip.
    #[inline(always)]
    pub fn new(width: W, config: &'a TerrainConfig, rows: &'a Rows<'a>) -> Self {
        let zero = Vector::zero(width);
        let coast = Coast { broad: zero, inland: zero, noise: zero };
        Self {
            config,
            rows,
            strip: Strip::new(config, rows, zero),
            corners: std::array::repeat(Kept::new()),
            coasts: vec![coast; BATCH],
            grounds: vec![seabed(&coast); BATCH],
            noises: std::array::repeat(vec![zero; BATCH]),
            sloped: std::array::repeat(vec![Sloped { value: zero, dx: zero, dy: zero }; BATCH]),
            uplands: vec![Uplands::filled(zero); BATCH],
            erosions: vec![uncarved((zero, zero), zero); BATCH],
            ripples: vec![(zero, zero); BATCH],
        }
    }

    /// Starts a strip on some columns.
    #[inline(always)]
    pub fn move_to(&mut self, x: Vector<W>) {
        self.strip.move_to(x);
        self.corners.iter_mut().for_each(Kept::forget);
    }

    /// Works out `coasts` for a batch.
    #[inline(always)]
    pub fn find_coasts(&mut self, batch: Range<usize>) {
        outlined!(self.strip.x, {
            let [continent, shoreline, bays] = self.config.coast_fields();
            let (first, count) = (batch.start, batch.len());
            self.strip.landform(continent, first, &mut self.noises[0][..count]);
            self.strip.fbm(shoreline, first, &mut self.noises[1][..count]);
            self.strip.fbm(bays, first, &mut self.noises[2][..count]);
            draw_coasts(self.config, self.strip.x, &self.rows.ys[batch], &self.noises, &mut self.coasts);
        });
    }

    /// Works out `coasts` and `grounds` for a batch.
    #[inline(always)]
    pub fn find_grounds(&mut self, batch: Range<usize>) {
        outlined!(self.strip.x, {
            self.find_coasts(batch.clone());
            let mut inland = batch.len()..0;
            for (index, (ground, coast)) in self.grounds.iter_mut().zip(&self.coasts[..batch.len()]).enumerate() {
                *ground = seabed(coast);
                if !coast.inland.all_negative() {
                    inland = inland.start.min(index)..index + 1;
                }
            }
            if !inland.is_empty() {
                outlined!(self.strip.x, self.raise_land(batch.start + inland.start, inland));
            }
        });
    }

    /// Raises the land in a part of the batch, which starts at the grid's row `first`.
    #[inline(always)]
    fn raise_land(&mut self, first: usize, part: Range<usize>) {
        let (config, x, count) = (self.config, self.strip.x, part.len());
        let [continent, ..] = config.coast_fields();
        for (field, sums) in [continent].into_iter().chain(UPLAND_FIELDS).zip(&mut self.sloped) {
            outlined!(x, self.strip.sloped(field, first, &mut sums[..count]));
        }
        let (ys, coasts) = (&self.rows.ys[first..], &self.coasts[part.clone()]);
        outlined!(x, raise_uplands(config, x, ys, coasts, &self.sloped, &mut self.uplands));

        outlined!(x, {
            for (erosion, uplands) in self.erosions.iter_mut().zip(&self.uplands[..count]) {
                *erosion = uncarved(uplands.steer, uplands.mountains);
            }
        });
        for rank in 0..WIDE_GULLIES {
            outlined!(x, self.carve_octave::<true>(rank, first, count));
        }
        for rank in WIDE_GULLIES..GULLIES.len() {
            outlined!(x, self.carve_octave::<false>(rank, first, count));
        }

        let grains = &mut self.noises[0][..count];
        self.strip.fbm(ROUGHNESS, first, grains);
        let (coasts, grounds) = (&self.coasts[part.clone()], &mut self.grounds[part]);
        outlined!(x, finish_land(config, coasts, &self.uplands, &self.erosions, grains, grounds));
    }

    #[inline(always)]
    fn carve_octave<const WIDE: bool>(&mut self, rank: usize, first: usize, count: usize) {
        let (octave, axis) = (self.config.octaves[GULLIES.start + rank], self.rows.gullies(rank));
        let (erosions, steps) = (&mut self.erosions[..count], &axis.steps[first..first + count]);
        let x = locate(self.strip.x, &octave, octave.offset_x);
        let corners = self.corners[rank].reach(
            &axis.lattice_rows,
            slots(steps, 1),
            #[inline(always)]
            |row| Corners::new(&octave, x, row),
        );
        for ((found, erosion), (slot, down)) in self.ripples.iter_mut().zip(&*erosions).zip(steps) {
            *found = ripples::<_, WIDE>(&corners[*slot as usize].triangle(x, down), erosion);
        }
        for (erosion, found) in erosions.iter_mut().zip(&self.ripples) {
            *erosion = carve::<_, WIDE>(Strength::of(&octave, x.index), *found, erosion);
        }
    }
}

// These loops are functions of their own so that the compiler knows that they leave the config as it
// is. It then cuts the config's factors into halves once, and not for each row.

#[inline(always)]
fn draw_coasts<L: Lane>(config: &TerrainConfig, x: L, ys: &[i32], noises: &[Vec<L>; 3], coasts: &mut [Coast<L>]) {
    for (index, (found, y)) in coasts.iter_mut().zip(ys).enumerate() {
        *found = coast(config, x, *y, [noises[0][index], noises[1][index], noises[2][index]]);
    }
}

#[inline(always)]
fn raise_uplands<L: Lane>(
    config: &TerrainConfig,
    x: L,
    ys: &[i32],
    coasts: &[Coast<L>],
    noises: &[Vec<Sloped<L>>; 4],
    raised: &mut [Uplands<L>],
) {
    for (index, (found, coast)) in raised.iter_mut().zip(coasts).enumerate() {
        let continent = &noises[0][index];
        let broad = broad_slope(config, x, ys[index], coast.broad, (continent.dx, continent.dy));
        *found = uplands(config, broad, [noises[1][index], noises[2][index], noises[3][index]]);
    }
}

#[inline(always)]
fn finish_land<L: Lane>(
    config: &TerrainConfig,
    coasts: &[Coast<L>],
    uplands: &[Uplands<L>],
    erosions: &[Gullies<L>],
    grains: &[L],
    grounds: &mut [Terrain<L>],
) {
    for (index, (ground, coast)) in grounds.iter_mut().zip(coasts).enumerate() {
        let land = land(config, coast, &uplands[index], &erosions[index], grains[index]);
        // The samples at sea keep the sea floor.
        ground.height = coast.inland.if_below(0, ground.height, land.height);
        ground.dx = coast.inland.if_below(0, ground.dx, land.dx);
        ground.dy = coast.inland.if_below(0, ground.dy, land.dy);
        ground.steepness = coast.inland.if_below(0, ground.steepness, land.steepness);
        ground.unmeasured_slope = coast.inland.if_below(0, ground.unmeasured_slope, land.unmeasured_slope);
        ground.ridge = coast.inland.if_below(0, ground.ridge, land.ridge);
    }
}
