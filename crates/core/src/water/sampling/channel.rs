//! Rivers and lakes at one position. The water's level comes first, and the ground is bent to fit it.

use super::hydrology::{SEGMENT_WORDS, SHORE_PER_CELL, Segment};
use crate::{
    math::{
        fixed::{ONE, ease_out, height_mm, mul, smoothstep},
        lane::Lane,
    },
    surface::biome::Biome,
    terrain::scale::HeightScale,
};

/// Position steps in a metre.
pub const STEPS_PER_METRE: i32 = 128;
/// A bank eases back to the land over this distance from the water's edge.
pub const BANK_REACH: i32 = 12 * STEPS_PER_METRE;
/// Its reciprocal in Q24, rounded up.
pub const PER_BANK_REACH: i32 = ONE / BANK_REACH + 1;
/// The depth of a wide river, which it reaches 8 m from its edge.
pub const DEEPEST_BED: i32 = height_mm(2_400);
/// The height of a bank above gentle water, which it reaches 2 m from the edge.
pub const BANK_HEIGHT: i32 = height_mm(550);
/// Steep water runs between walls, or it would stand above the ground just downstream. This is
/// their height for each 256th of steepness. They rise sheer from the water's edge.
pub const WALL_BY_STEEPNESS: i32 = 26;
pub const RUN_ON: i32 = 6 * STEPS_PER_METRE;
/// The grain moves the edge by up to this many position steps, or by half of the half width.
pub const FRAY: i32 = 2 * STEPS_PER_METRE;

/// A lake may flood the ground where the shore field is above this, in Q24: a cell and a half from its nodes.
pub const FLOOD_LINE: i32 = (255 - 3 * SHORE_PER_CELL / 2) << 16;
/// The ground on that line is held this far above the lake.
pub const RIM_HEIGHT: i32 = height_mm(450);
/// The rim has its full height within this of the line.
pub const RIM_CREST: i32 = 6 << 16;

/// The course of a position that has no river in sight.
pub const NO_COURSE: i32 = 255;

/// The ground at a position, with the water on it or near it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Water<L> {
    pub height: L,
    /// Above 0 under water. On dry ground it falls from 0 with the height above water, and the distance from it.
    pub depth: L,
    /// Four bytes on the nearest river, from the lowest: the distance from its centre line in
    /// quarters of a metre, its half width in eighths, and its current east and south, signed.
    pub course: L,
    /// The id of [`Biome::River`] or [`Biome::Lake`] under fresh water, and otherwise 0.
    pub biome: L,
}

impl<L: Lane> Water<L> {
    /// Ground with no river or lake near it.
    #[inline(always)]
    pub fn sea_alone(height: L) -> Self {
        Self { height, depth: -height, course: height.splat(NO_COURSE), biome: height.splat(0) }
    }

    /// The packed surface of the ground, with this water's biome and moisture where it is fresh.
    #[inline(always)]
    pub fn mark(&self, surface: L) -> L {
        self.biome.if_below(1, surface, (surface & !0xffff) | ((self.biome << 8) + 255))
    }
}

/// A river as one position sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Reach {
    /// The position steps to the water's edge, negative inside it.
    pub edge: i32,
    /// How much of that is the grain's doing.
    fray: i32,
    pub level: i32,
    /// The height of the banks, two metres from the water.
    bank: i32,
    pub half_width: i32,
    steepness: i32,
    hold: i32,
    east: i32,
    south: i32,
}

/// The length of (x, y) to within 1.5%, and exactly where one of them is small.
#[inline(always)]
fn distance(x: i32, y: i32) -> i32 {
    let (long, short) = (x.max(y), x.min(y));
    long.max((long * 119 + short * 49) >> 7).max(((long + short) * 181) >> 8)
}

impl Reach {
    /// The nearest point of a segment, which must be within 500 m. `grain` is Q24, within ±1. Each
    /// segment frays by its own width, so a wide river's edge cannot close the mouth of a brook.
    #[inline(always)]
    pub fn of(segment: &Segment, [x, y]: [i32; 2], grain: i32) -> Self {
        let (dx, dy) = (x - segment.x, y - segment.y);
        let ahead = (dx * segment.east + dy * segment.south) >> 14;
        let aside = (dx * segment.south - dy * segment.east) >> 14;
        let along = ahead.max(0).min(segment.length);
        let run_on = ahead.max(-RUN_ON).min(segment.length + RUN_ON);
        let half_width = segment.half_width + ((segment.widening * along) >> 12);
        let fray = (FRAY.min(half_width >> 1) * (grain >> 8)) >> 16;
        Self {
            edge: distance(aside.abs(), (ahead - along).abs()) - half_width + fray,
            fray,
            level: segment.level - ((segment.fall * along) >> 8),
            // It runs on past the segment's ends, so that mixing two segments leaves no rib at their joint.
            bank: segment.bank + BANK_HEIGHT + (segment.bank_fall >> 1) - ((segment.bank_fall * run_on) >> 8),
            half_width,
            steepness: segment.steepness,
            hold: segment.hold,
            east: segment.east,
            south: segment.south,
        }
    }

    /// The nearer of two. Where they are within a metre of being as near, they are mixed, so the
    /// ground has no crack on the inside of a bend.
    #[inline(always)]
    fn nearer(self, other: Self) -> Self {
        let share = (STEPS_PER_METRE + self.edge - other.edge).clamp(0, 2 * STEPS_PER_METRE);
        let mix = |own: i32, others: i32| own + (((others - own) * share) >> 8);
        Self {
            edge: self.edge.min(other.edge),
            fray: mix(self.fray, other.fray),
            level: self.level + mul(other.level - self.level, share << 16),
            bank: self.bank + mul(other.bank - self.bank, share << 16),
            half_width: mix(self.half_width, other.half_width),
            steepness: mix(self.steepness, other.steepness),
            hold: mix(self.hold, other.hold),
            east: mix(self.east, other.east),
            south: mix(self.south, other.south),
        }
    }

    fn course(&self) -> i32 {
        // From 24 on the level to 127 at a slope of about 0.8, in still water 0.
        let speed = ((24 + (self.steepness >> 1)).min(127) * self.hold) >> 8;
        let current = |part: i32| ((part * speed + 8192) >> 14) & 255;
        let from_centre = ((self.edge - self.fray + self.half_width) >> 5).clamp(0, NO_COURSE);
        from_centre | (self.half_width >> 4).min(255) << 8 | current(self.east) << 16 | current(self.south) << 24
    }

    /// The height of the bed or the bank, where the land was at `land`.
    fn ground(&self, land: i32) -> i32 {
        let shaped = if self.edge < 0 {
            // The middle third is level.
            let inside = (-self.edge).min(self.half_width - (self.half_width >> 2));
            self.level - 1 - mul(DEEPEST_BED, ease_out(inside.min(8 * STEPS_PER_METRE) << 14))
        } else {
            let edge = self.edge.min(BANK_REACH);
            let wall = self.level + self.steepness * WALL_BY_STEEPNESS;
            let bank = wall + mul(self.bank - wall, smoothstep(edge << 16));
            bank + mul(land - bank, smoothstep(edge * PER_BANK_REACH))
        };
        let cut = shaped.min(land);
        cut + mul(shaped - cut, self.hold << 16)
    }
}

/// The height to which water has shaped the land, less the share that a pad takes back.
/// Edits can take the land to either end of the range, which a rim or rounding would then pass.
fn yielding(shaped: i32, land: i32, pad: i32, heights: &HeightScale) -> i32 {
    heights.hold(shaped + mul(land - shaped, pad))
}

/// The ground and the water at a position with a record. `shore`, `grain` and `pad` are Q24.
///
/// A pad keeps its height, so a river passes under one, and a lake covers one that lies below it.
pub(crate) fn flood(
    table: &[i32],
    record: usize,
    at: [i32; 2],
    heights: &HeightScale,
    [land, shore, grain, pad]: [i32; 4],
) -> Water<i32> {
    let (lake, count) = (table[record], table[record + 1] as usize);
    let mut water = Water::sea_alone(land);
    if lake > 0 {
        // The rim fades out over a cell and a third into the lake, and over twice that away from it.
        let past_crest = ((shore - FLOOD_LINE).abs() - RIM_CREST).max(0);
        let rim = ONE - smoothstep(past_crest * if shore > FLOOD_LINE { 4 } else { 2 });
        water.height = yielding(land + mul((lake + RIM_HEIGHT - land).max(0), rim), land, pad, heights);
    }
    let is_in_basin = lake > 0 && shore > FLOOD_LINE && water.height < lake;

    let segments = table[record + 2..][..count].iter().map(|start| &table[*start as usize..][..SEGMENT_WORDS]);
    let grain = grain.clamp(-ONE, ONE);
    let river = segments.map(|words| Reach::of(&bytemuck::cast_slice(words)[0], at, grain)).reduce(Reach::nearer);
    let mut is_in_channel = false;
    // How far the ground is from being wet: its height above or below some water, and more the farther away that is.
    let (mut level, mut dryness) = (0, i32::MAX);
    if let Some(river) = river.filter(|_| pad < ONE) {
        (water.height, water.course) =
            (yielding(river.ground(water.height), water.height, pad, heights), river.course());
        is_in_channel = river.edge < 0 && water.height < river.level;
        (level, dryness) = (river.level, (water.height - river.level).abs() + 8 * river.edge.max(0));
    }

    let is_flooded = is_in_basin && water.height < lake;
    if is_in_channel && level > if is_flooded { lake } else { 0 } {
        water.biome = Biome::River as i32;
    } else if is_flooded {
        (level, water.biome) = (lake, Biome::Lake as i32);
    } else if water.height < 0 {
        level = 0;
    } else {
        let from_lake = (water.height - lake).abs() + ((FLOOD_LINE - shore).max(0) >> 8);
        water.depth = -dryness.min(from_lake).min(water.height);
        return water;
    }
    Water { depth: level - water.height, ..water }
}
