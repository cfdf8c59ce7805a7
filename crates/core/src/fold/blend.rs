//! Joins the sector's edges. Folding alone leaves a crease on a mirror, and a cliff on any other seam.
//!
//! Near an edge, a position is blended with its image on the far side of the edge that it is joined to. The shares ease from a
//! half each on the seam, so the heights and their slopes agree there.

use super::{
    isometry::Isometry,
    sector::{Fold, OPEN},
};
use crate::{
    math::{
        fixed::{ONE, mul, scale, smoothstep},
        lane::{Arithmetic, Lane, outlined},
    },
    terrain::{
        config::{Field, PATCHES, TerrainConfig},
        lattice::locate,
        noise::noise_in_cell,
        site::Site,
    },
};

/// The ways from the sector to its neighbours, east and south, in the order in which they are blended in.
pub const SIDES: [[i32; 2]; 8] = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];
/// Q24: the steepest slope that a recipe gives to later stages.
pub const SLOPE_REACH: i32 = 4 * ONE;
/// The noise of 170 to 25 m that frays the border between two sides' surface rules.
pub const FRAYING: Field = PATCHES.start + 1..PATCHES.end;

impl Fold {
    /// Q24: how far a coordinate is into the blend at the low (−1) or the high (1) edge of an axis. It is a half on the seam.
    #[inline(always)]
    pub(super) fn depth<L: Arithmetic>(&self, axis: usize, side: i32, steps: L) -> L {
        let (edge, steps) = if side < 0 { (-self.low[axis], -steps) } else { (self.high[axis], steps) };
        if edge == OPEN {
            return steps.splat(0);
        }
        ((steps.at_least(edge - self.reach) - edge) * self.per_reach + (1 << 30)).at_least(0) >> 7
    }

    /// The Q24 shares of the low neighbour, the sector itself and the high neighbour, on one axis.
    #[inline(always)]
    pub fn weights<L: Arithmetic>(&self, axis: usize, steps: L) -> [L; 3] {
        let (low, high) = (smoothstep(self.depth(axis, -1, steps)), smoothstep(self.depth(axis, 1, steps)));
        [low, -(low + high) + ONE, high]
    }

    /// Whether a neighbour has a share at a coordinate, or else whether the `side` is the sector's own.
    #[inline(always)]
    pub fn reaches(&self, axis: usize, side: i32, steps: i32) -> bool {
        side == 0 || self.depth(axis, side, steps) > 0
    }

    /// What takes a position to its image for one of [`SIDES`].
    pub fn across(&self, side: [i32; 2]) -> Isometry {
        let beyond = |axis: usize| match side[axis] {
            0 => 1,
            ..0 => self.low[axis] - 1,
            1.. => self.high[axis] + 1,
        };
        self.fold([beyond(0), beyond(1)]).isometry
    }

    /// The index in [`SIDES`] of each neighbour that has a share at a position.
    pub fn neighbours(&self, at: [i32; 2]) -> impl Iterator<Item = usize> {
        let count = if self.is_none() { 0 } else { SIDES.len() };
        (0..count).filter(move |index| (0..2).all(|axis| self.reaches(axis, SIDES[*index][axis], at[axis])))
    }
}

/// A difference times a Q24 share of under 1. It is rounded towards 0, so that no blend leaves the range of its parts.
#[inline(always)]
pub fn share_of(difference: i32, share: i32) -> i32 {
    (i64::from(difference) * i64::from(share) / i64::from(ONE)) as i32
}

/// A noise that is `own` at some positions of the sector, after its blend. Beside it is the side whose surface rules hold
/// there, which is an index in [`SIDES`] or −1: the one with the greatest share, once this noise has frayed the shares.
#[inline(never)]
fn blended<L: Lane>(config: &TerrainConfig, field: Field, (x, y): (L, i32), own: L) -> [L; 2] {
    outlined!(x, {
        let (fold, zero) = (&config.fold, x.splat(0));
        let (across, down) = (fold.weights(0, x), fold.weights(1, y));
        let (mut sum, mut side, mut best) = (own, zero - 1, mul(scale(across[1], down[1]), own + ONE));
        for (index, way) in (0..).zip(SIDES) {
            let weight = scale(across[(way[0] + 1) as usize], down[(way[1] + 1) as usize]);
            if (weight - 1).all_negative() {
                continue;
            }
            let Isometry { orientation, shift } = fold.across(way);
            let mut at = [x * orientation.sign(0), zero + y * orientation.sign(1)];
            at.swap(0, orientation.swaps().into());
            let mut other = zero;
            for octave in config.octaves[field.clone()].iter().rev() {
                let column = locate(at[0].wrap_add(shift[0] as u32), octave, octave.offset_x);
                let row = locate(at[1].wrap_add(shift[1] as u32), octave, octave.offset_y);
                other = (other >> 1) + noise_in_cell(column, row, zero + octave.seed as i32);
            }
            let score = weight.if_below(1, best, mul(weight, (other >> 6) + ONE));
            (side, best) = (best.if_less(score, zero + index, side), best.larger(score));
            sum = sum + mul((other >> 6) - own, weight);
        }
        [sum, side]
    })
}

impl TerrainConfig {
    /// Whether any of a site's positions is in the blend of a seam that would tear a noise.
    #[inline(always)]
    fn is_torn_at<L: Lane>(&self, site: &impl Site<L>) -> bool {
        let fold = &self.fold;
        fold.is_torn != 0 && {
            let down = fold.depth(1, -1, site.y()) + fold.depth(1, 1, site.y());
            !(fold.depth(0, -1, site.x()) + fold.depth(0, 1, site.x()) + down - 1).all_negative()
        }
    }

    /// A noise at a site of the sector, which runs on across its seams.
    #[inline(always)]
    pub fn seamless_fbm<L: Lane>(&self, site: &mut impl Site<L>, field: Field) -> L {
        let own = site.fbm(field.clone());
        if self.is_torn_at(site) { blended(self, field, (site.x(), site.y()), own)[0] } else { own }
    }

    /// The index in [`SIDES`] of the neighbour whose surface rules hold at a site of the sector, or −1 for its own.
    ///
    /// Biomes and objects cannot be blended, so each place has the rules of one side, and the border between them wanders.
    #[inline(always)]
    pub fn ruling_side<L: Lane>(&self, site: &mut impl Site<L>) -> L {
        if self.is_torn_at(site) {
            blended(self, FRAYING, (site.x(), site.y()), site.fbm(FRAYING))[1]
        } else {
            site.x().splat(-1)
        }
    }
}
