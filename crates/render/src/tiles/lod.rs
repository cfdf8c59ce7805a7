//! Chooses the patches of a landscape: continuous distance-dependent level of detail (CDLOD).
//!
//! Distance is measured over the ground, with the eye's clearance as one fixed height. So it needs
//! no terrain heights, and the CPU and the vertex shader agree on it.

use glam::{DMat4, DVec3, DVec4};
use isoterra_core::{
    Params,
    math::sorting::{rank_of, sort_by_rank},
};

use super::{COARSEST, FINEST, Tile, bounds::Bounds, island_reach};

/// How far an endless world is drawn, in metres.
pub(crate) const REACH: f64 = 64_000.0;
/// Below this range, in tile sides, there is no room for the morph.
pub(crate) const LEAST_RANGE: f64 = 2.2;

/// One quadrant of a tile, drawn with that tile's data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Patch {
    pub tile: Tile,
    pub quadrant: u32,
    /// Whether a finer tile is wanted in its place, and is missing.
    pub stands_in: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Selection {
    /// Nearest first.
    pub patches: Vec<Patch>,
    /// The patches' tiles and all their ancestors: coarsest first, and then nearest.
    pub tiles: Vec<Tile>,
}

#[derive(Clone, Debug)]
pub(crate) struct Viewpoint {
    /// East, up and south.
    pub eye: DVec3,
    pub clearance: f64,
    /// A level is drawn out to this many of its tiles' sides.
    pub range: f64,
    /// The frustum's four sides, about the eye.
    planes: [DVec4; 4],
}

impl Viewpoint {
    pub fn new(eye: DVec3, clearance: f64, range: f64, view_projection: DMat4) -> Self {
        let [x, y, w] = [0, 1, 3].map(|row| view_projection.row(row));
        Self { eye, clearance, range: range.max(LEAST_RANGE), planes: [w + x, w - x, w + y, w - y] }
    }

    /// The distances between which a level morphs into its parent.
    ///
    /// It starts beyond the farthest corner of any finer tile, so a level is still itself
    /// wherever it meets the finer one, which by then has finished its own morph.
    pub fn morph(&self, level: u32) -> (f64, f64) {
        let (side, end) = (Tile::side(level), self.range * Tile::side(level));
        (0.5 * end + 0.72 * side, 0.99 * end)
    }

    fn distance(&self, tile: Tile) -> f64 {
        let (low, high) = tile.rectangle();
        let gap = |at: f64, axis: usize| (low[axis] - at).max(at - high[axis]).max(0.0);
        DVec3::new(gap(self.eye.x, 0), self.clearance, gap(self.eye.z, 1)).length()
    }

    fn sees(&self, tile: Tile, bounds: Bounds) -> bool {
        let (low, high) = tile.rectangle();
        self.sees_box(DVec3::new(low[0], bounds.low, low[1]), DVec3::new(high[0], bounds.high, high[1]))
    }

    /// Whether any of a box may be in view.
    pub fn sees_box(&self, low: DVec3, high: DVec3) -> bool {
        let (low, high) = (low - self.eye, high - self.eye);
        self.planes
            .iter()
            .all(|plane| plane.dot(DVec3::select(plane.truncate().cmpge(DVec3::ZERO), high, low).extend(1.0)) >= 0.0)
    }

    /// The patches in view. Where a tile is not `available`, its parent's quadrant is drawn.
    pub fn select(
        &self,
        params: &Params,
        mut bounds: impl FnMut(Tile) -> Bounds,
        available: impl Fn(Tile) -> bool,
    ) -> Selection {
        let (low, high) = match island_reach(params) {
            Some(reach) => ([-reach; 2], [reach; 2]),
            None => ([self.eye.x - REACH, self.eye.z - REACH], [self.eye.x + REACH, self.eye.z + REACH]),
        };
        let inside = |tile: Tile| {
            let (from, to) = tile.rectangle();
            (0..2).all(|axis| from[axis] < high[axis] && to[axis] > low[axis])
        };
        let mut open: Vec<Tile> = Tile::covering(COARSEST, low, high)
            .filter(|tile| available(*tile) && self.sees(*tile, bounds(*tile)))
            .collect();
        let mut selection = Selection::default();
        while let Some(tile) = open.pop() {
            selection.tiles.push(tile);
            for quadrant in 0..4 {
                let child = tile.child(quadrant);
                let is_wanted = tile.level > FINEST && self.distance(child) < self.range * Tile::side(child.level);
                let splits = is_wanted && available(child);
                // A quadrant that stays whole has its tile's coarse shape, and so its tile's bounds.
                let known = bounds(if splits { child } else { tile });
                if !inside(child) || !self.sees(child, known) {
                    continue;
                }
                if splits && !known.featureless {
                    open.push(child);
                } else {
                    selection.patches.push(Patch {
                        tile,
                        quadrant,
                        stands_in: is_wanted && !splits && !bounds(child).featureless,
                    });
                }
            }
        }
        sort_by_rank(&mut selection.tiles, |tile| [-i64::from(tile.level), rank_of(self.distance(*tile))]);
        sort_by_rank(&mut selection.patches, |patch| [rank_of(self.distance(patch.tile.child(patch.quadrant))), 0]);
        selection
    }
}
