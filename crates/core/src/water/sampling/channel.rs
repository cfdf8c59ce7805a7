//! Rivers and lakes at one position. The water's level comes first, and the ground is bent to fit it.

use super::hydrology::{SEGMENT_WORDS, SHORE_PER_CELL, Segment};
use crate::{
    edit::shaping::{FORD_ALLOWANCE, Works},
    math::{
        fixed::{ONE, ease_out, height_mm, mul, smoothstep},
        lane::Lane,
    },
    surface::biome::Biome,
    terrain::{height::Terrain, scale::HeightScale},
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

/// A lake fills what is dug where the shore field is above this: a cell beyond its flood line.
pub const SEEPAGE_LINE: i32 = FLOOD_LINE - (SHORE_PER_CELL << 16);

/// A river closes around a deck that is less than this far above its walls, and has done so 2^`CLOSING_BITS` steps lower.
pub const CLEARANCE: i32 = height_mm(550);
pub const CLOSING_BITS: u32 = 9;
/// Where it does not, it spreads this far over a deck that lies below it.
pub const FORD_SPREAD: i32 = 3 * STEPS_PER_METRE;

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

    /// Lays the ground's height, and from here on the sea is whatever lies below 0 and under no fresh water.
    #[inline(always)]
    pub fn settle(&self, ground: &mut Terrain<L>) {
        (ground.height, ground.inland) = (self.height, self.biome.if_below(1, self.height, self.biome));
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
    pub steepness: i32,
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

    /// The height of the ground at the water's edge.
    pub fn wall(&self) -> i32 {
        self.level + self.steepness * WALL_BY_STEEPNESS
    }

    /// Takes ground that it has `shaped` back to the `land` of a deck, and says whether its water may lie there.
    ///
    /// Beside a high deck the bed rises out of the water, as at a culvert, and beside a ford only as far as the deck.
    /// Around a low one it first rises to a headwall, so that the water ends against that. Steep water ends against
    /// walls as high as its own.
    fn under_deck(&self, shaped: i32, land: i32, &Works { apron, deck, .. }: &Works<i32>) -> (i32, bool) {
        if apron == 0 {
            return (shaped, self.edge < 0);
        }
        let sunk = (self.wall() + CLEARANCE - deck).clamp(0, 1 << CLOSING_BITS) << (24 - CLOSING_BITS);
        // Where it has met a lake or the sea, that covers the deck.
        let sunk = mul(sunk, self.hold << 16);
        let mut outer = shaped + mul((land - shaped).max(0), smoothstep(apron));
        if self.edge < 0 {
            if sunk == 0 && deck - FORD_ALLOWANCE < self.level {
                outer = outer.min(shaped.max(deck - FORD_ALLOWANCE));
            }
            outer += mul((self.wall() - outer).max(0), mul(smoothstep(apron * 4), sunk));
            if outer >= self.level && self.hold > 0 {
                outer = outer.max(self.wall());
            }
        }
        let is_channel =
            if sunk == ONE { self.edge < 0 && apron < ONE / 2 } else { self.edge < mul(FORD_SPREAD, apron) };
        (outer + mul(land - outer, smoothstep((apron - ONE) * 8 + ONE)), is_channel)
    }

    /// The height of the bed or the bank, where the land was at `land`.
    fn ground(&self, land: i32) -> i32 {
        let shaped = if self.edge < 0 {
            // The middle third is level.
            let inside = (-self.edge).min(self.half_width - (self.half_width >> 2));
            self.level - 1 - mul(DEEPEST_BED, ease_out(inside.min(8 * STEPS_PER_METRE) << 14))
        } else {
            let edge = self.edge.min(BANK_REACH);
            let wall = self.wall();
            let bank = wall + mul(self.bank - wall, smoothstep(edge << 16));
            bank + mul(land - bank, smoothstep(edge * PER_BANK_REACH))
        };
        let cut = shaped.min(land);
        cut + mul(shaped - cut, self.hold << 16)
    }
}

/// The height to which water has shaped the land, less the share that an old pad takes back.
/// Edits can take the land to either end of the range, which a rim or rounding would then pass.
fn yielding(shaped: i32, land: i32, pad: i32, heights: &HeightScale) -> i32 {
    heights.hold(shaped + mul(land - shaped, pad))
}

/// The land, raised to a lake's rim. A deck is raised only where the lake would run out along it, and only to the water.
fn with_rim(land: i32, lake: i32, shore: i32, apron: i32) -> i32 {
    // The rim fades out over a cell and a third into the lake, and over twice that away from it.
    let past_crest = ((shore - FLOOD_LINE).abs() - RIM_CREST).max(0);
    let rim = ONE - smoothstep(past_crest * if shore > FLOOD_LINE { 4 } else { 2 });
    let natural = mul((lake + RIM_HEIGHT - land).max(0), rim);
    let on_deck = mul((lake - land).max(0), ONE - smoothstep(past_crest * 16));
    land + natural + mul(on_deck - natural, smoothstep(apron))
}

/// The depth to which water beside a dig fills it. It falls to nothing with `nearness`, which is Q24, and
/// where the undug `land` lay below the water's level, so it never stands as a wall.
fn seepage(level: i32, land: i32, floor: i32, nearness: i32) -> i32 {
    let surface = level - 4 * (level - land).clamp(0, ONE);
    mul((surface.min(land) - floor).max(0), nearness.clamp(0, ONE))
}

/// The level of the lake whose shore reaches a record or 0, and the nearest river as a position sees it.
pub(crate) fn waters(table: &[i32], record: usize, at: [i32; 2], grain: i32) -> (i32, Option<Reach>) {
    let starts = &table[record + 2..][..table[record + 1] as usize];
    let segments = starts.iter().map(|start| &bytemuck::cast_slice(&table[*start as usize..][..SEGMENT_WORDS])[0]);
    (table[record], segments.map(|segment| Reach::of(segment, at, grain.clamp(-ONE, ONE))).reduce(Reach::nearer))
}

/// The ground and the water at a position with a record. `shore` and `grain` are Q24.
///
/// A deck keeps its height, so a river passes under one, and a lake covers one that lies below it. Digs come last.
pub(crate) fn flood(
    table: &[i32],
    record: usize,
    at: [i32; 2],
    heights: &HeightScale,
    [land, shore, grain]: [i32; 3],
    works: Works<i32>,
) -> Water<i32> {
    let ((lake, river), pad) = (waters(table, record, at, grain), works.old_pad);
    let mut water = Water::sea_alone(land);
    if lake > 0 {
        water.height = yielding(with_rim(land, lake, shore, works.apron), land, pad, heights);
    }
    let is_in_basin = lake > 0 && shore > FLOOD_LINE && water.height + works.dug.min(-works.unseen).min(0) < lake;

    let (river, mut is_channel) = (river.filter(|_| pad < ONE), false);
    if let Some(river) = &river {
        let shaped = yielding(river.ground(water.height), water.height, pad, heights);
        (water.height, is_channel) = river.under_deck(shaped, water.height, &works);
        (water.height, water.course) = (heights.hold(water.height), river.course());
    }
    let undug = water.height;
    water.height = heights.hold(undug + works.dug);

    // How far the ground is from being wet: its height above or below some water, and more the farther away that is.
    let (mut level, mut dryness, mut from_river) = (0, i32::MAX, 0);
    if let Some(river) = &river {
        (level, dryness) = (river.level, (water.height - river.level).abs() + 8 * river.edge.max(0));
        let nearness = (BANK_REACH - river.edge.clamp(0, BANK_REACH)) * PER_BANK_REACH * 3;
        from_river = seepage(level, undug, water.height, nearness);
    }
    let from_lake = if lake > 0 { seepage(lake, undug, water.height, (shore - SEEPAGE_LINE) * 6) } else { 0 };

    let is_flooded = is_in_basin && water.height < lake;
    if is_channel && water.height < level && level > if is_flooded { lake } else { 0 } {
        water.biome = Biome::River as i32;
    } else if is_flooded {
        (level, water.biome) = (lake, Biome::Lake as i32);
    } else if from_river.max(from_lake) > (-water.height).max(0) {
        level = water.height + from_river.max(from_lake);
        water.biome = if from_river > from_lake { Biome::River } else { Biome::Lake } as i32;
    } else if water.height < 0 {
        level = 0;
    } else {
        let from_lake = (water.height - lake).abs() + ((FLOOD_LINE - shore).max(0) >> 8);
        water.depth = -dryness.min(from_lake).min(water.height);
        return water;
    }
    Water { depth: level - water.height, ..water }
}
