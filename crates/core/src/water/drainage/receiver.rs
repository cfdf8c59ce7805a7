//! The neighbour that a cell drains to, before depressions are resolved.

use super::{
    routes::Relief,
    shape::PIT,
    stencil::{Cells, Stencil},
};
use crate::math::lane::Lane;

/// The weight of a diagonal drop. A straight drop's is this plus a hashed 0 to 63.
///
/// On an even slope the diagonal then wins just often enough for the path to follow the slope on
/// average. Fixed weights would hold it to the nearest of eight directions.
pub const DIAGONAL_WEIGHT: i32 = 64;
/// No drop counts as more than this, 4,096 m, so that its score fits a word.
pub const GREATEST_DROP: i32 = (1 << 24) - 1;
/// West, north, north-west and north-east: the neighbours with lower numbers, so a flat has no loop.
const ACROSS_A_FLAT: [usize; 4] = [4, 6, 5, 7];

/// Gives each cell the direction of its steepest weighted drop, or [`PIT`].
pub(crate) struct Receivers<'a>(pub &'a Relief<'a>);

impl Stencil for Receivers<'_> {
    #[inline(always)]
    fn apply<L: Lane>(&self, cells: &Cells<L>) -> L {
        let Relief { heights, salt, .. } = *self.0;
        let (height, around) = (cells.own(heights), cells.around(heights));
        // The lowest straight and diagonal neighbours, each with its direction below its height to break ties.
        let mut lowest = [height.splat(i32::MAX); 2];
        for (direction, neighbour) in around.into_iter().enumerate() {
            let key = (neighbour << 3) + direction as i32;
            lowest[direction & 1] = lowest[direction & 1].smaller(key);
        }
        let [straight, diagonal] = lowest;
        let straight_score =
            (height - (straight >> 3)).within(0, GREATEST_DROP) * (cells.chance(salt) + DIAGONAL_WEIGHT);
        let diagonal_score = (height - (diagonal >> 3)).within(0, GREATEST_DROP) * DIAGONAL_WEIGHT;
        let downhill = (straight_score - diagonal_score).if_below(0, diagonal, straight) & 7;

        let mut level = height.splat(PIT.into());
        for direction in ACROSS_A_FLAT.into_iter().rev() {
            level = (around[direction] - height).if_below(1, height.splat(direction as i32), level);
        }
        straight_score.larger(diagonal_score).if_below(1, level, downhill)
    }
}
