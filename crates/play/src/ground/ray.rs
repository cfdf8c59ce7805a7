//! Rays against a ground.
//!
//! A ray is cut where it crosses the lines of a quadtree, and a piece is dropped when it is above all
//! of its square. Each cut is an exact fraction of the ray, so no ray slips between two triangles,
//! and one is blocked exactly when its reverse is.

use isoterra_core::{Height, InputError, Point, Position};

use super::{
    cell::{Cell, Triangle},
    square::{Square, TILE_LEVEL},
    surface::Ground,
    tile::Tile,
};

/// A place along a ray, as a fraction of its length. The denominator is positive.
#[derive(Clone, Copy, Debug)]
struct Fraction {
    numerator: i64,
    denominator: i64,
}

/// The piece of a ray between two places.
#[derive(Clone, Copy, Debug)]
struct Piece {
    enter: Fraction,
    leave: Fraction,
}

impl Piece {
    const WHOLE: Self =
        Self { enter: Fraction { numerator: 0, denominator: 1 }, leave: Fraction { numerator: 1, denominator: 1 } };
}

/// A quantity that changes evenly along a ray, such as the distance east of a line.
#[derive(Clone, Copy, Debug)]
struct Measure {
    start: i64,
    change: i64,
}

impl Measure {
    fn between(start: i64, end: i64) -> Self {
        Self { start, change: end - start }
    }

    fn minus(self, amount: i64) -> Self {
        Self { start: self.start - amount, ..self }
    }

    /// A number with the sign that it has at a place.
    fn sign_at(self, Fraction { numerator, denominator }: Fraction) -> i128 {
        i128::from(self.start) * i128::from(denominator) + i128::from(self.change) * i128::from(numerator)
    }

    fn is_ever_negative(self, piece: Piece) -> bool {
        self.sign_at(if self.change < 0 { piece.leave } else { piece.enter }) < 0
    }

    /// Cuts a piece where this passes through 0, and searches the parts in the ray's order. `search` is
    /// told whether a part is on the positive side.
    fn search_sides<T>(self, piece: Piece, mut search: impl FnMut(bool, Piece) -> Option<T>) -> Option<T> {
        let (first, last) = (self.sign_at(piece.enter).signum(), self.sign_at(piece.leave).signum());
        if first * last >= 0 {
            return search(first + last >= 0, piece);
        }
        let cut = Fraction { numerator: self.start.abs(), denominator: self.change.abs() };
        search(first > 0, Piece { leave: cut, ..piece }).or_else(|| search(last > 0, Piece { enter: cut, ..piece }))
    }
}

/// A ray that does not start under the ground.
struct Ray<'a> {
    ground: &'a Ground,
    east: Measure,
    south: Measure,
    up: Measure,
}

impl Ray<'_> {
    /// Whether it passes more than [`Ground::MAX_RAY_CELLS`] while it is within the world's heights.
    fn is_too_long(&self) -> bool {
        let Measure { start, change } = self.up;
        let [low, high] =
            <[Height; 2]>::from(self.ground.world().heights().into_inner()).map(|height| i64::from(height.0));
        let (within, whole) = match change {
            0 => ((low..=high).contains(&start).into(), 1),
            _ => (start.clamp(low, high).abs_diff((start + change).clamp(low, high)), change.unsigned_abs()),
        };
        let run = self.east.change.unsigned_abs().max(self.south.change.unsigned_abs());
        run * within / whole > self.ground.spacing.vertex(Ground::MAX_RAY_CELLS.into()) as u64
    }

    /// Where a piece first goes under the ground of its square. `tile` holds the square, if that is smaller.
    fn hit_in_square(&self, square: Square, piece: Piece, tile: Option<&Tile>) -> Option<Position> {
        let highest = tile.map_or_else(|| self.ground.world().heights().end().0, |tile| tile.bounds(square).high);
        if !self.up.minus(highest.into()).is_ever_negative(piece) {
            return None;
        }
        match tile {
            None if square.level == TILE_LEVEL => self.hit_in_square(square, piece, Some(&self.ground.tile(square))),
            Some(tile) if square.level == 0 => {
                self.hit_in_cell(&Cell::new(self.ground.spacing, square.corner, tile.corners(square.corner)), piece)
            }
            _ => {
                let [x, y] = square.quarter(true, true).corner.map(|index| self.ground.spacing.vertex(index));
                self.east.minus(x).search_sides(piece, |is_east, piece| {
                    self.south.minus(y).search_sides(piece, |is_south, piece| {
                        self.hit_in_square(square.quarter(is_east, is_south), piece, tile)
                    })
                })
            }
        }
    }

    fn hit_in_cell(&self, cell: &Cell, piece: Piece) -> Option<Position> {
        let start = [self.east.start, self.south.start];
        let end = [self.east, self.south].map(|along| along.start + along.change);
        Measure::between(cell.past_diagonal(start), cell.past_diagonal(end))
            .search_sides(piece, |is_south_east, piece| self.hit_on_triangle(&cell.half(is_south_east), piece))
    }

    /// Every earlier piece was clear, so this one goes under its triangle only if it ends under it.
    fn hit_on_triangle(&self, triangle: &Triangle, piece: Piece) -> Option<Position> {
        // The height above the triangle's plane, times its area, is under 2⁷⁵, and a fraction's parts are under 2⁵¹.
        let (area, [rise_east, rise_south]) = (i128::from(triangle.area()), triangle.gradient().map(i128::from));
        let above = |east: i64, south: i64, up: i64| {
            area * i128::from(up) - rise_east * i128::from(east) - rise_south * i128::from(south)
        };
        let ([x, y], z) = (triangle.anchor, i64::from(triangle.vertices[0].height));
        let start = above(self.east.start - x, self.south.start - y, self.up.start - z);
        let fall = -above(self.east.change, self.south.change, self.up.change);
        if start * i128::from(piece.leave.denominator) >= fall * i128::from(piece.leave.numerator) {
            return None;
        }
        let nearest = |along: Measure| {
            let way = (2 * i128::from(along.change) * start + fall).div_euclid(2 * fall);
            (along.start + way as i64) as i32
        };
        Some(Position { x: nearest(self.east), y: nearest(self.south) })
    }
}

impl Ground {
    /// The most cells that a ray may pass on either axis, not counting those where it is above
    /// [`Height::MAX`] or below [`Height::MIN`]. That is 131 km at a spacing of 2 m.
    pub const MAX_RAY_CELLS: u32 = 1 << 16;

    /// The first place at which the straight way between two points goes under the ground, if it does.
    ///
    /// The hit is the point of the surface at the nearest position. The ground is solid, so a ray that
    /// starts under it hits at its start. A ray that only touches the surface does not hit it, and
    /// water and objects stop none.
    pub fn raycast(&self, from: Point, to: Point) -> Result<Option<Point>, InputError> {
        let (start, end) = (from.position.wide(), to.position.wide());
        let [east, south] = [0, 1].map(|axis| Measure::between(start[axis], end[axis]));
        let ray = Ray { ground: self, east, south, up: Measure::between(from.height.0.into(), to.height.0.into()) };
        if ray.is_too_long() {
            return Err(InputError::RayTooLong);
        }
        if from.height < *self.world().heights().end() && from.height < self.height(from.position) {
            return Ok(Some(from));
        }
        let hit = ray.hit_in_square(Square::around(self.indices(start), self.indices(end)), Piece::WHOLE, None);
        Ok(hit.map(|position| Point { position, height: self.height(position) }))
    }

    /// Whether no ground lies between two points. The answer is the same in both directions.
    pub fn line_of_sight(&self, a: Point, b: Point) -> Result<bool, InputError> {
        Ok(self.raycast(a, b)?.is_none())
    }
}
