//! The least and greatest height of a region.

use std::ops::RangeInclusive;

use isoterra_core::{Height, InputError, Region};

use super::{
    cell::{Cell, divide_up},
    square::{Square, TILE_LEVEL},
    surface::Ground,
    tile::{Bounds, Tile},
};

/// The north-west and south-east corners of a rectangle, which holds all of its edges.
type Rectangle = [[i64; 2]; 2];

impl Ground {
    /// The most vertices under a region that [`Ground::height_range`] takes: 8193², a whole island at 2 m.
    pub const MAX_RANGE_VERTICES: u64 = 8193 * 8193;

    /// The least and the greatest height of the surface in a region, with all of its edges.
    pub fn height_range(&self, region: Region) -> Result<RangeInclusive<Height>, InputError> {
        match self.grid(region).map(|grid| grid.sample_count()) {
            Ok(..=Self::MAX_RANGE_VERTICES) => {}
            Ok(_) | Err(InputError::GridSize { .. }) => return Err(InputError::RangeTooLarge),
            Err(error) => return Err(error),
        }
        let rectangle @ [near, far] = region.corners();
        let Bounds { low, high } = self.bounds(Square::around(self.indices(near), self.indices(far)), rectangle, None);
        Ok(Height(low)..=Height(high))
    }

    /// The bounds of the part of a square that is in a rectangle. `tile` holds the square, if that is smaller.
    fn bounds(&self, square: Square, rectangle: Rectangle, tile: Option<&Tile>) -> Bounds {
        let whole = [0, square.side()].map(|cells| square.corner.map(|index| self.spacing.vertex(index + cells)));
        let part @ [near, far] = [
            [0, 1].map(|axis| whole[0][axis].max(rectangle[0][axis])),
            [0, 1].map(|axis| whole[1][axis].min(rectangle[1][axis])),
        ];
        if near[0] > far[0] || near[1] > far[1] {
            return Bounds::EMPTY;
        }
        let fetched = (square.level == TILE_LEVEL).then(|| self.tile(square));
        match fetched.as_deref().or(tile) {
            Some(tile) if part == whole => tile.bounds(square),
            Some(tile) if square.level == 0 => {
                bounds_in_cell(&Cell::new(self.spacing, square.corner, tile.corners(square.corner)), part)
            }
            tile => (square.quarters().into_iter())
                .fold(Bounds::EMPTY, |bounds, quarter| bounds.join(self.bounds(quarter, rectangle, tile))),
        }
    }
}

/// Within a cell, a rectangle is highest and lowest at its corners or where the diagonal crosses its edges.
fn bounds_in_cell(cell: &Cell, [[west, north], [east, south]]: Rectangle) -> Bounds {
    let corners = [[west, north], [east, north], [west, south], [east, south]];
    let bounds = corners.into_iter().fold(Bounds::EMPTY, |bounds, at| bounds.with(cell.triangle_at(at).height(at)));

    // The way along the diagonal from its south-west end, where the whole way is the cell's area.
    let ([left, top], [width, height]) = (cell.corner, cell.size);
    let enters = ((west - left) * height).max((top + height - south) * width);
    let leaves = ((east - left) * height).min((top + height - north) * width);
    let [_, north_east, south_west, _] = cell.vertices.map(|vertex| vertex.height);
    let on_diagonal = |way: i64| south_west + divide_up(i64::from(north_east - south_west) * way, width * height);
    if enters <= leaves { bounds.with(on_diagonal(enters)).with(on_diagonal(leaves)) } else { bounds }
}
