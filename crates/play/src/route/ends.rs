//! The cells that stand for the ends of a route.
//!
//! A position on the line between cells is in the one to its south-east. That would favour one side of a symmetric world,
//! so there every cell that is as near counts, and no tie is broken by the order of the cells.

use isoterra_core::{InputError, Position, RouteError};

use super::{
    line::square_between,
    passability::{Passability, Shared},
};
use crate::walker::{LifeSize, METRE};

/// A place that is not passable stands for the nearest cell that is, within this of it.
const SNAP: i64 = 8 * METRE;

impl Passability {
    /// The passable cells nearest to a position, within 8 m or one cell. Without a symmetry there is only the first.
    pub(super) fn nearest(&self, at: Position) -> Result<Vec<usize>, InputError> {
        let Shared { layout, parts, .. } = &*self.0;
        let mut cells: Vec<usize> = layout.places_at(at).filter_map(|place| layout.cell(place)).collect();
        if cells.is_empty() {
            return Err(RouteError::Outside.into());
        }
        cells.retain(|cell| parts[*cell] > 0);
        if cells.is_empty() {
            cells = self.near(at, 0);
            cells.truncate(if layout.is_symmetric { usize::MAX } else { 1 });
        }
        Ok(cells)
    }

    /// The passable cells within 8 m or one cell of a position, that are at most `slack` cells farther than the nearest.
    pub(super) fn near(&self, at: Position, slack: i64) -> Vec<usize> {
        let (Shared { ground, layout, parts, .. }, mut cells) = (&*self.0, Vec::new());
        let reach = (LifeSize::of(ground.world()).whole_steps(SNAP) / layout.side()).clamp(1, 64) as i32;
        let around = (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| [across, down]));
        for [across, down] in around.filter(|[across, down]| across * across + down * down <= reach * (reach + 1)) {
            let near = layout.places_at(at).filter_map(|[column, row]| layout.cell([column + across, row + down]));
            cells.extend(near.filter(|cell| parts[*cell] > 0));
        }
        let square = |cell: &usize| square_between(at, layout.middle(layout.place(*cell)));
        let least = cells.iter().map(square).min().unwrap_or(0);
        let most = least.max((least.isqrt() + slack * layout.side()).pow(2));
        cells.retain(|cell| square(cell) <= most);
        cells
    }

    /// The one of the nearest from which to set out for a goal.
    pub(super) fn outset(&self, at: Position, goal: Position) -> Result<Option<usize>, InputError> {
        let (layout, turns) = (&self.0.layout, self.ground().world().stages.source.config.fold.turns());
        let rank = |cell: &usize| {
            let own = layout.middle(layout.place(*cell));
            let ([x, y], [east, south]) = (own.wide(), [0, 1].map(|axis| goal.wide()[axis] - at.wide()[axis]));
            // Two cells may lie to either side of a line through both ends and the centre. A turn keeps left from right.
            let side = if turns { (x - at.wide()[0]) * south - (y - at.wide()[1]) * east } else { x.abs() };
            [square_between(own, goal), square_between(own, Position::default()), side]
        };
        let cells = self.nearest(at)?;
        Ok(if cells.len() > 1 { cells.into_iter().min_by_key(rank) } else { cells.first().copied() })
    }

    /// The first cell of a route and those at which it can end, if there are any in one part.
    pub(super) fn ends(&self, from: Position, to: Position) -> Result<Option<(usize, Vec<u32>)>, InputError> {
        let (first, last, parts) = (self.outset(from, to)?, self.nearest(to)?, self.parts());
        let Some(first) = first else { return Ok(None) };
        let last: Vec<u32> =
            last.into_iter().filter(|cell| parts[*cell] == parts[first]).map(|cell| cell as u32).collect();
        Ok((!last.is_empty()).then_some((first, last)))
    }
}
