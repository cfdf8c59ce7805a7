//! Lays a world's erosion over the generator's ground, and then its rivers and lakes.

use super::{
    channel::{FLOOD_LINE, RIM_CREST, Reach, Water, flood, waters},
    hydrology::{DRY, HEADER_WORDS, NODE_WORDS, RECORD_ALIGN, UNTOUCHED},
    spline::{Knot, Nine},
};
use crate::{
    edit::shaping::Works,
    math::{
        fixed::{ONE, height_mm, milli, mul, scale},
        lane::Lane,
    },
    terrain::{
        config::{Field, ROUGHNESS, TerrainConfig},
        height::{Terrain, length},
        scale::HeightScale,
        site::Site,
    },
    water::drainage::cell::CellSize,
};

/// The roughness's octaves of 12 m and less, which roughen sediment and fray the water's edge.
pub const GRAIN: Field = ROUGHNESS.start + 2..ROUGHNESS.end;
/// The bumps of level sediment, and what a slope of 1 adds to them.
pub const SILT_GRAIN: i32 = height_mm(130);
pub const SCREE_GRAIN: i32 = height_mm(1_500);
/// The ground may dip this much farther below that of the nodes for each 1 of the coast field.
pub const DIP_BY_INLAND: i32 = height_mm(500_000);
/// What the greatest wetness adds to the moisture.
pub const WET_BY_WATER: i32 = milli(300);

/// The nodes around a site.
pub(crate) struct Lookup<'a, L> {
    table: &'a [i32],
    x: Knot<L>,
    y: Knot<L>,
    /// Where the nearest node's words start: this many words past `first`, and fewer than `span`.
    node: L,
    first: i32,
    span: usize,
    record: L,
    /// Q24: the shore field and the grain, which [`Lookup::erode`] keeps for [`Lookup::flood`].
    shore: L,
    grain: L,
}

impl<'a, L: Lane> Lookup<'a, L> {
    /// `None` where the generator's ground stands as it is.
    #[inline(always)]
    pub fn new(table: &'a [i32], site: &impl Site<L>) -> Option<Self> {
        let (side, cell) = (table[0], CellSize(table[3] as u32));
        let (x, y) =
            (Knot::new(site.x(), table[1], side, cell), Knot::new(site.x().splat(site.y()), table[2], side, cell));
        let node = (y.index * side + x.index) * NODE_WORDS as i32 + HEADER_WORDS as i32;
        let (first, last) = node.samples().iter().fold((i32::MAX, 0), |(low, high), at| (low.min(*at), high.max(*at)));
        let (node, span) = (node - first, (last - first) as usize + 1);
        let record = node.look_up(&table[first as usize + 2..], span) >> 8;
        if (record - (UNTOUCHED + 1)).all_negative() {
            return None;
        }
        Some(Self { table, x, y, node, first, span, record, shore: node.splat(0), grain: node.splat(0) })
    }

    /// One word of each of the nine nodes.
    #[inline(always)]
    fn words(&self, word: i32) -> Nine<L> {
        let mut words = [[self.node; 3]; 3];
        for (south, row) in (-1..).zip(&mut words) {
            for (east, value) in (-1..).zip(row) {
                let first = self.first + (south * self.table[0] + east) * NODE_WORDS as i32 + word;
                *value = self.node.look_up(&self.table[first as usize..], self.span);
            }
        }
        Nine(words)
    }

    /// `new`, except for samples whose ground is untouched.
    #[inline(always)]
    fn where_touched(&self, old: L, new: L) -> L {
        self.record.if_below(UNTOUCHED + 1, old, new)
    }

    /// The value of the `flow` layer.
    #[inline(always)]
    pub fn flow(&self) -> L {
        self.where_touched(self.node.splat(0), (self.words(2).field(0, 8, 8).value(&self.x, &self.y) + 128) >> 8)
    }

    /// Erodes the generator's ground. Only the height is brought up to date unless `with_surface`.
    #[inline(always)]
    pub fn erode(
        &mut self,
        site: &mut impl Site<L>,
        ground: &mut Terrain<L>,
        config: &TerrainConfig,
        with_surface: bool,
    ) {
        let (x, y, cell) = (&self.x, &self.y, CellSize(self.table[3] as u32));
        let (first, second) = (self.words(0), self.words(1));
        let (heights, changes) = (first.field(8, 24, self.table[4] as u32), second.field(16, 16, 6));
        // 255 becomes exactly 1.
        let burial = first.field(0, 8, 16).value(x, y);
        let burial = (burial + (burial >> 7)).at_most(ONE);
        let (slope, grain) = (heights.slope(x, y, cell), config.seamless_fbm(site, GRAIN));
        let steepness = length(slope.0, slope.1).at_most(2 * ONE);
        let sediment = heights.value(x, y) + mul(scale(steepness.at_most(ONE), SCREE_GRAIN) + SILT_GRAIN, grain);
        let lowest = sediment - scale(ground.inland.within(0, ONE), DIP_BY_INLAND) - config.deepest_dip;
        let rock = (ground.height + changes.value(x, y)).larger(lowest);
        ground.height = self.where_touched(ground.height, config.scale.hold(rock + mul(sediment - rock, burial)));
        (self.shore, self.grain) = (second.field(0, 8, 16).value(x, y), grain);
        if !with_surface {
            return;
        }

        let tilt = changes.slope(x, y, cell);
        let (dx, dy) = (ground.dx + tilt.0, ground.dy + tilt.1);
        let bare = (ground.steepness + length(dx, dy) - length(ground.dx, ground.dy)).within(0, 2 * ONE);
        // Scree is loose rock, so it counts as steeper than it is.
        let covered = steepness + (steepness >> 3) + (mul(steepness, grain) >> 1);
        let wetness = scale(second.field(8, 8, 16).value(x, y), WET_BY_WATER);
        let wetness = wetness + (mul(wetness, grain) >> 2);
        ground.steepness = self.where_touched(ground.steepness, bare + mul(covered - bare, burial));
        // The slope of sediment is known, and the cover allows for one that is not.
        ground.unmeasured_slope = self.where_touched(
            ground.unmeasured_slope,
            ground.unmeasured_slope - mul(ground.unmeasured_slope + (covered >> 2), burial),
        );
        ground.dx = self.where_touched(ground.dx, dx + mul(slope.0 - dx, burial));
        ground.dy = self.where_touched(ground.dy, dy + mul(slope.1 - dy, burial));
        ground.wetness = self.where_touched(ground.wetness, wetness);
    }

    /// Shapes eroded and edited `land` around its rivers and lakes. `water` is what there would be without them.
    #[inline(always)]
    pub fn flood(&self, site: &impl Site<L>, land: L, heights: &HeightScale, works: &Works<L>, water: &mut Water<L>) {
        // Few samples are near water, so each of those is worked out alone.
        if (self.record - (DRY + 1)).all_negative() {
            return;
        }
        let xs = site.x();
        for (lane, &record) in self.record.samples().iter().enumerate().filter(|(_, record)| **record > DRY) {
            let values = [&land, &self.shore, &self.grain].map(|of| of.samples()[lane]);
            let [old_pad, apron, deck, unseen, dug] =
                [&works.old_pad, &works.apron, &works.deck, &works.unseen, &works.dug].map(|of| of.samples()[lane]);
            let (at, works) = ([xs.samples()[lane], site.y()], Works { old_pad, apron, deck, unseen, dug });
            let found = flood(self.table, record as usize * RECORD_ALIGN, at, heights, values, works);
            water.height.samples_mut()[lane] = found.height;
            water.depth.samples_mut()[lane] = found.depth;
            water.course.samples_mut()[lane] = found.course;
            water.biome.samples_mut()[lane] = found.biome;
        }
    }
}

impl Lookup<'_, i32> {
    /// The level of the lake that may flood a position, or whose rim is there, and the nearest river.
    pub fn waters(&self, config: &TerrainConfig, site: &mut impl Site<i32>) -> (Option<i32>, Option<Reach>) {
        if self.record <= DRY {
            return (None, None);
        }
        let (at, shore) = ([site.x(), site.y()], self.words(1).field(0, 8, 16).value(&self.x, &self.y));
        let (lake, river) =
            waters(self.table, self.record as usize * RECORD_ALIGN, at, config.seamless_fbm(site, GRAIN));
        (Some(lake).filter(|lake| *lake > 0 && shore > FLOOD_LINE - 4 * RIM_CREST), river)
    }
}
