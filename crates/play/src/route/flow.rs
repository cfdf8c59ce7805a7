//! `FlowField`: the way to one goal from every cell of a grid.

use std::{fmt, sync::Arc};

use isoterra_core::{InputError, Position};

use super::{
    passability::Passability,
    search::{Search, UNREACHED},
};
use crate::walker::Stride;

/// The cheapest way to one goal from everywhere, for any number of units. From each cell it leads along the very cells of
/// [`Passability::route`].
#[derive(Clone)]
pub struct FlowField {
    grid: Passability,
    goal: Position,
    costs: Arc<[u32]>,
}

impl Passability {
    /// The flow field to a goal in the grid. One that is not passable is moved to the nearest cell that is, within 8 m.
    pub fn flow_field(&self, goal: Position) -> Result<FlowField, InputError> {
        let sources = Vec::from_iter(self.nearest(goal)?.into_iter().map(|cell| cell as u32));
        Ok(FlowField { grid: self.clone(), goal, costs: Search::flood(self.graph(), &sources).into() })
    }
}

impl FlowField {
    /// The grid that it lies over.
    pub fn grid(&self) -> &Passability {
        &self.grid
    }

    /// The cell for a position, if the goal can be reached from there.
    fn cell(&self, at: Position) -> Option<usize> {
        self.grid.outset(at, self.goal).ok()?.filter(|cell| self.costs[*cell] < UNREACHED)
    }

    /// The [`Route::cost`](crate::Route::cost) from a position to the goal, if there is a way. It is 0 in the goal's cell.
    pub fn cost(&self, at: Position) -> Option<u32> {
        Some(self.costs[self.cell(at)?])
    }

    /// The middle of the cell to go to next. It is `None` in the goal's cell, and where there is no way.
    pub fn next(&self, at: Position) -> Option<Position> {
        let layout = &self.grid.0.layout;
        Some(layout.middle(layout.place(self.grid.graph().downhill(&self.costs, self.cell(at)?)?.1)))
    }

    /// A full stride towards that.
    pub fn stride(&self, at: Position) -> Option<Stride> {
        Some(Stride::towards(at, self.next(at)?))
    }
}

impl fmt::Debug for FlowField {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "FlowField({:?})", self.grid)
    }
}
