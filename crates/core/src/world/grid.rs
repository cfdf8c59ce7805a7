//! Regions, and the exact positions of a grid's samples.

use std::ops::Range;

use super::{World, units::Position};
use crate::{input::error::InputError, surface::shade::reciprocal};

/// A rectangle of the world, in position steps. [`World::region`](crate::World::region) makes one
/// from metres.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    /// The north-west corner.
    pub corner: Position,
    /// Steps to the east edge.
    pub width: u32,
    /// Steps to the south edge.
    pub height: u32,
}

impl Region {
    /// The square that holds an island.
    pub const ISLAND: Self = Self::centred(Position::ISLAND_STEPS);

    /// A square about the centre, whose width is even.
    pub(crate) const fn centred(width: u32) -> Self {
        let edge = -((width / 2) as i32);
        Self { corner: Position { x: edge, y: edge }, width, height: width }
    }

    /// The x and y of its north-west and south-east corners.
    #[doc(hidden)]
    pub fn corners(&self) -> [[i64; 2]; 2] {
        let [x, y] = self.corner.wide();
        [[x, y], [x + i64::from(self.width), y + i64::from(self.height)]]
    }
}

/// One axis of a grid, and the run of its samples that is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Axis {
    start: i32,
    span: u32,
    samples: u32,
    first: i32,
    pub count: u32,
    /// Whether halves are rounded to even steps, so that a centred axis is its own mirror image.
    is_balanced: bool,
}

impl Axis {
    fn new(start: i32, span: u32, samples: u32) -> Result<Self, InputError> {
        if !(2..=Grid::MAX_SIDE).contains(&samples) {
            Err(InputError::GridSize { given: samples.into() })
        } else if start < -Position::LIMIT || i64::from(start) + i64::from(span) > Position::LIMIT.into() {
            Err(InputError::GridOutOfRange)
        } else if span < samples - 1 {
            Err(InputError::RegionTooSmall)
        } else {
            Ok(Self { start, span, samples, first: 0, count: samples, is_balanced: false })
        }
    }

    /// The position of sample `index`, halves rounded up. A border sample stops at the end of i32.
    pub fn position(&self, index: i32) -> i32 {
        let (gaps, number) = (i64::from(self.samples - 1), i64::from(self.first) + i64::from(index));
        let doubled = 2 * number * i64::from(self.span) + gaps;
        self.settled(i64::from(self.start) + doubled.div_euclid(2 * gaps), doubled % (2 * gaps))
    }

    /// A position that has been rounded. It was a half if no `rest` was left over.
    #[inline(always)]
    fn settled(&self, position: i64, rest: i64) -> i32 {
        (position & !i64::from(self.is_balanced && rest == 0)).clamp(i32::MIN.into(), i32::MAX.into()) as i32
    }

    /// Each sample's [`Axis::position`], by stepping, since a division for each would rival the fbm's cost.
    pub fn positions(&self) -> impl Iterator<Item = i32> + use<> {
        let (whole, rise) = (2 * i64::from(self.samples - 1), 2 * i64::from(self.span));
        let first = i64::from(self.first) * rise + whole / 2;
        let (mut position, mut rest) = (i64::from(self.start) + first.div_euclid(whole), first.rem_euclid(whole));
        let (axis, step, step_rest) = (*self, rise / whole, rise % whole);
        (0..self.count).map(move |_| {
            let here = axis.settled(position, rest);
            let carry = i64::from(rest + step_rest >= whole);
            (position, rest) = (position + step + carry, rest + step_rest - carry * whole);
            here
        })
    }

    /// For each sample, the packed reciprocal of the distance between its neighbours.
    pub fn reciprocals(&self) -> impl Iterator<Item = i32> + use<> {
        let axis = *self;
        (0..axis.count as i32)
            .map(move |index| reciprocal(axis.position(index + 1).abs_diff(axis.position(index - 1)).max(2)))
    }

    fn part(self, range: Range<u32>) -> Self {
        Self { first: self.first + range.start as i32, count: range.end - range.start, ..self }
    }

    fn grown(self, border: u32) -> Self {
        Self { first: self.first - border as i32, count: self.count + 2 * border, ..self }
    }
}

/// Samples spread evenly over a region, with some on each edge; or a window of those samples.
///
/// Sample k of n lies at `start + round(k × span / (n − 1))`, halves up, but for [`Grid::suited_to`]. A window keeps the
/// positions of the whole grid, so tiles join exactly at any size.
///
/// ```
/// # use isoterra_core as isoterra;
/// use isoterra::{Grid, Region};
///
/// let whole = Grid::new(Region::ISLAND, 1000, 1000)?;
/// let (west, east) = (whole.tile(3, 0, 0)?, whole.tile(3, 1, 0)?);
/// assert_eq!(west.position(west.width() - 1, 0), east.position(0, 0));
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    #[doc(hidden)]
    pub columns: Axis,
    #[doc(hidden)]
    pub rows: Axis,
}

impl Grid {
    /// The most samples on a side.
    pub const MAX_SIDE: u32 = 131_073;

    /// A grid of `width` by `height` samples.
    pub fn new(region: Region, width: u32, height: u32) -> Result<Self, InputError> {
        Ok(Self {
            columns: Axis::new(region.corner.x, region.width, width)?,
            rows: Axis::new(region.corner.y, region.height, height)?,
        })
    }

    /// A grid over the island, widened about its centre so that the samples are square.
    /// [`World::whole_grid`](crate::World::whole_grid) suits a recipe's world too.
    pub fn island(width: u32, height: u32) -> Result<Self, InputError> {
        Self::centred(Position::ISLAND_STEPS, width, height)
    }

    /// The same over a square of some steps.
    pub(crate) fn centred(steps: u32, width: u32, height: u32) -> Result<Self, InputError> {
        let gaps = u64::from(width.min(height).max(2) - 1);
        let axis = |samples: u32| {
            let span = (u64::from(samples.saturating_sub(1)) * u64::from(steps) + gaps / 2) / gaps;
            let span = u32::try_from(span).unwrap_or(u32::MAX);
            Axis::new(-((span / 2) as i32), span, samples)
        };
        Ok(Self { columns: axis(width)?, rows: axis(height)? })
    }

    /// A square of `side` samples that lie `spacing` steps apart, which may pass the world's limit.
    #[doc(hidden)]
    pub fn spaced(corner: Position, spacing: u32, side: u32) -> Self {
        let axis = |start| Axis { start, span: spacing, samples: 2, first: 0, count: side, is_balanced: false };
        Self { columns: axis(corner.x), rows: axis(corner.y) }
    }

    /// Samples at multiples of `span / gaps` steps, which may pass the world's limit. The first is at the
    /// multiples `first`.
    #[doc(hidden)]
    pub fn of_multiples(span: u32, gaps: u32, first: [i32; 2], counts: [u32; 2]) -> Self {
        let axis = |index: usize| Axis {
            start: 0,
            span,
            samples: gaps + 1,
            first: first[index],
            count: counts[index],
            is_balanced: false,
        };
        Self { columns: axis(0), rows: axis(1) }
    }

    /// The nodes that water is routed on.
    #[doc(hidden)]
    pub fn of_nodes(nodes: &crate::water::watershed::node_grid::NodeGrid) -> Self {
        let [x, y] = nodes.corner;
        Self::spaced(Position { x, y }, nodes.cell.steps() as u32, 0)
            .part(0..nodes.shape.width as u32, 0..nodes.shape.height as u32)
    }

    /// The same, but in a world with a symmetry its halves are rounded to even steps. A grid about the centre then has that
    /// symmetry at any size. [`World::whole_grid`] does this by itself.
    pub fn suited_to(self, world: &World) -> Self {
        let is_balanced = world.params().fold().is_symmetric();
        Self { columns: Axis { is_balanced, ..self.columns }, rows: Axis { is_balanced, ..self.rows } }
    }

    /// Samples in a row.
    pub fn width(&self) -> u32 {
        self.columns.count
    }

    /// Samples in a column.
    pub fn height(&self) -> u32 {
        self.rows.count
    }

    /// Samples in all.
    pub fn sample_count(&self) -> u64 {
        u64::from(self.width()) * u64::from(self.height())
    }

    /// Where a sample lies. Row 0 is the north edge.
    ///
    /// # Panics
    /// If the grid has no such column or row.
    pub fn position(&self, column: u32, row: u32) -> Position {
        assert!(column < self.width() && row < self.height(), "the grid has no sample at ({column}, {row})");
        Position { x: self.columns.position(column as i32), y: self.rows.position(row as i32) }
    }

    /// The rectangle from the first sample to the last.
    pub fn region(&self) -> Region {
        let (corner, far) = (self.position(0, 0), self.position(self.width() - 1, self.height() - 1));
        Region { corner, width: far.x.abs_diff(corner.x), height: far.y.abs_diff(corner.y) }
    }

    /// The mean distance between samples east and south, in position steps.
    pub fn spacing(&self) -> (f64, f64) {
        let of = |axis: &Axis| f64::from(axis.span) / f64::from(axis.samples - 1);
        (of(&self.columns), of(&self.rows))
    }

    /// Some of the columns and rows.
    pub fn window(&self, columns: Range<u32>, rows: Range<u32>) -> Result<Self, InputError> {
        if columns.is_empty() || rows.is_empty() || columns.end > self.width() || rows.end > self.height() {
            return Err(InputError::Window);
        }
        Ok(self.part(columns, rows))
    }

    /// One of `count` × `count` tiles, counted from the north-west. Neighbours share their edge.
    pub fn tile(&self, count: u32, column: u32, row: u32) -> Result<Self, InputError> {
        let most = self.width().min(self.height()) - 1;
        if column.max(row) >= count || count > most {
            return Err(InputError::Tiling { most });
        }
        let run = |samples: u32, index: u32| {
            let edge = |index: u32| (u64::from(index) * u64::from(samples - 1) / u64::from(count)) as u32;
            edge(index)..edge(index + 1) + 1
        };
        Ok(self.part(run(self.width(), column), run(self.height(), row)))
    }

    /// [`Grid::window`], for ranges that are known to fit.
    #[doc(hidden)]
    pub fn part(&self, columns: Range<u32>, rows: Range<u32>) -> Self {
        Self { columns: self.columns.part(columns), rows: self.rows.part(rows) }
    }

    /// With `border` more samples on every side.
    #[doc(hidden)]
    pub fn grown(&self, border: u32) -> Self {
        Self { columns: self.columns.grown(border), rows: self.rows.grown(border) }
    }

    /// Runs of whole rows, north first, each of `samples` at most but never empty.
    #[doc(hidden)]
    pub fn bands(&self, samples: u32, most_rows: u32) -> Bands {
        Bands { grid: *self, rows: (samples / self.width()).clamp(1, most_rows).min(self.height()), next_row: 0 }
    }
}

/// The bands of a grid that are still to come. See [`Grid::bands`].
#[derive(Clone, Debug)]
pub struct Bands {
    grid: Grid,
    rows: u32,
    next_row: u32,
}

impl Bands {
    /// The first band, which no other is larger than.
    pub fn largest(&self) -> Grid {
        self.grid.part(0..self.grid.width(), 0..self.rows)
    }
}

impl Iterator for Bands {
    type Item = Grid;

    fn next(&mut self) -> Option<Grid> {
        let rows = self.next_row..self.grid.height().min(self.next_row + self.rows);
        self.next_row = rows.end;
        (!rows.is_empty()).then(|| self.grid.part(0..self.grid.width(), rows))
    }
}

#[cfg(test)]
mod tests {
    use super::{Grid, Position, Region};
    use crate::math::hash::Stream;

    #[test]
    fn stepped_positions_equal_divided_ones() {
        let mut random = Stream::from_state(4);
        for _ in 0..2000 {
            let (samples, corner) = (2 + random.below(90), Position { x: -Position::LIMIT, y: 0 });
            let width = samples + (random.below(4_000_000_000) >> random.below(32));
            let axis = Grid::new(Region { corner, width, height: 1 }, samples, 2).unwrap().grown(3).columns;
            assert!(axis.positions().eq((0..axis.count as i32).map(|index| axis.position(index))), "{axis:?}");
        }
    }
}
