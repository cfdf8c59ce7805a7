//! Chooses the tiles of the 2D map, and where each lands on screen.

use isoterra_core::{
    Params,
    math::sorting::{rank_of, sort_by_rank},
};

use super::{
    CELLS_PER_SIDE, STEPS_PER_METRE, Tile, island_reach,
    key::TileSource,
    slots::{Eviction, Slot, Slots},
};
use crate::Stats;

/// Samples from 1/16 m to 1 km apart.
const LEVELS: std::ops::RangeInclusive<u32> = 3..=17;
/// The position steps between the finest level's samples.
pub const FINEST_SPACING: f64 = (1 << *LEVELS.start()) as f64;
/// A texel may cover this many pixels before a finer level is used.
const LARGEST_TEXEL: f64 = 1.3;
/// A quick first picture is made this many levels up.
const PREVIEW: u32 = 3;
/// The atlas's slots across and down.
pub const ATLAS: (u32, u32) = (31, 31);

/// What the map shows, in metres at the default extent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MapView {
    pub centre: [f64; 2],
    pub metres_per_pixel: f64,
    pub size: [u32; 2],
}

/// Part of a tile in a rectangle of the screen. It has the layout of `Piece` in map.wgsl.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Piece {
    /// Left, top, right and bottom, in whole pixels.
    pub rectangle: [f32; 4],
    /// The texel at the rectangle's corner, and the texels in a pixel.
    pub texels: [f32; 3],
    /// The tile of the first source, and of the last.
    pub slots: [Slot; 2],
}

#[derive(Clone, Debug, Default)]
pub struct MapPlan {
    /// The tiles to make before drawing: the index of the source, the tile and its slot.
    pub jobs: Vec<(usize, Tile, Slot)>,
    pub pieces: Vec<Piece>,
    /// Tiles that are wanted and not yet made.
    pub pending: u32,
}

impl MapView {
    fn pixel(&self, metres: f64, axis: usize) -> f64 {
        (metres - self.centre[axis]) / self.metres_per_pixel + f64::from(self.size[axis]) / 2.0
    }

    /// Beyond an island's shelf the map is one colour, so no tile is made there.
    fn tiles(&self, level: u32, params: &[Params]) -> Vec<Tile> {
        let reach = params.iter().map(|params| island_reach(params).unwrap_or(f64::MAX)).fold(0.0, f64::max);
        let edge = |side: f64| {
            [0, 1].map(|axis| {
                (self.centre[axis] + side * self.metres_per_pixel * f64::from(self.size[axis]) / 2.0)
                    .clamp(-reach, reach)
            })
        };
        let mut tiles: Vec<Tile> = Tile::covering(level, edge(-1.0), edge(1.0)).collect();
        let from_centre = |tile: &Tile| {
            let (low, high) = tile.rectangle();
            (low[0].midpoint(high[0]) - self.centre[0]).hypot(low[1].midpoint(high[1]) - self.centre[1])
        };
        sort_by_rank(&mut tiles, |tile| [rank_of(from_centre(tile)), 0]);
        tiles
    }

    fn piece(&self, tile: Tile, stand_in: Tile, slots: [Slot; 2]) -> Piece {
        let (low, high) = tile.rectangle();
        let edge =
            |metres: [f64; 2], axis: usize| self.pixel(metres[axis], axis).round().clamp(0.0, self.size[axis].into());
        let per_pixel = self.metres_per_pixel * f64::from(CELLS_PER_SIDE) / Tile::side(stand_in.level);
        let texel = |axis: usize| (edge(low, axis) - self.pixel(stand_in.rectangle().0[axis], axis)) * per_pixel;
        Piece {
            rectangle: [edge(low, 0), edge(low, 1), edge(high, 0), edge(high, 1)].map(|pixel| pixel as f32),
            texels: [texel(0), texel(1), per_pixel].map(|texels| texels as f32),
            slots,
        }
    }

    /// Plans a draw of one source, or of two together. At most `budget` tiles are made, and a
    /// coarser tile stands in for each that is still missing.
    pub fn plan(&self, slots: &mut Slots<()>, sources: &[TileSource<'_>], budget: u32) -> MapPlan {
        let params: Vec<Params> = sources.iter().map(|source| source.world.params()).collect();
        let ideal = ((self.metres_per_pixel * STEPS_PER_METRE * LARGEST_TEXEL).log2().floor() as u32)
            .clamp(*LEVELS.start(), *LEVELS.end());
        // Two views of two sources must fit, so a very large screen gets a coarser level.
        let fits = |level: &u32| self.tiles(*level, &params).len() * 5 <= slots.capacity() * 2;
        let level = (ideal..*LEVELS.end()).find(fits).unwrap_or(*LEVELS.end());
        let tiles = self.tiles(level, &params);
        let lineage = |tile: Tile| {
            std::iter::successors(Some(tile), |tile| (tile.level < LEVELS.end() + PREVIEW).then(|| tile.parent()))
        };
        let held = |slots: &mut Slots<()>, tile| {
            let found: Vec<_> =
                sources.iter().map(|source| slots.touch(source.key(tile)).map(|entry| entry.slot)).collect();
            Some([found[0]?, found[found.len() - 1]?])
        };

        slots.begin_draw(Eviction::SpareLastDraw);
        let mut plan = MapPlan::default();
        let mut make = |slots: &mut Slots<()>, tile: Tile, is_urgent: bool| {
            for (index, source) in sources.iter().enumerate() {
                if slots.touch(source.key(tile)).is_some() {
                    continue;
                }
                let affordable = is_urgent || plan.jobs.len() < budget as usize;
                match affordable.then(|| slots.insert(source.key(tile), ())).flatten() {
                    Some(slot) => plan.jobs.push((index, tile, slot)),
                    None => plan.pending += 1,
                }
            }
        };
        let mut bare: Vec<Tile> = tiles.clone();
        bare.retain(|tile| lineage(*tile).find_map(|tile| held(slots, tile)).is_none());
        // A few bare tiles are made as they are. Many get coarse previews first. Either is made
        // whatever the budget, so that the map is never blank.
        let levels_up = if bare.len() * sources.len() > budget as usize { PREVIEW } else { 0 };
        let preview_level = (level + levels_up).min(*LEVELS.end());
        for &tile in &tiles {
            let is_changed = |source: &TileSource<'_>| {
                slots.get(source.key(tile)).is_none() && slots.showed_version_of(source.key(tile))
            };
            if sources.iter().any(is_changed) {
                make(slots, tile, true);
            } else if bare.contains(&tile) {
                make(slots, lineage(tile).find(|up| up.level == preview_level).unwrap_or(tile), true);
            }
        }
        for &tile in &tiles {
            make(slots, tile, false);
        }
        let pieces = tiles.iter().filter_map(|tile| {
            lineage(*tile).find_map(|stand_in| Some(self.piece(*tile, stand_in, held(slots, stand_in)?)))
        });
        plan.pieces = pieces.collect();
        plan
    }
}

impl MapPlan {
    pub fn stats(&self, slots: &Slots<()>) -> Stats {
        let drawn = self.pieces.len() as u32;
        Stats {
            triangles: 2 * drawn,
            draw_calls: 1,
            tiles_drawn: drawn,
            tiles_made: self.jobs.len() as u32,
            tiles_lit: 0,
            tiles_held: slots.held() as u32,
            settled: self.pending == 0,
        }
    }
}
