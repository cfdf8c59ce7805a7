//! What drainage starts from, and what it gives.

use super::shape::{OUTLET, Offsets, PIT, Shape, opposite};

/// Ground to drain.
#[derive(Clone, Copy, Debug)]
pub struct Relief<'a> {
    pub shape: Shape,
    /// In height steps, within the range of a world's heights. The sea is below 0.
    pub heights: &'a [i32],
    /// What falls on each cell. Without it, 1 falls on each.
    pub rain: Option<&'a [u8]>,
    /// The seed of the hash that keeps flow from running in straight lines.
    pub salt: u32,
}

impl Relief<'_> {
    pub fn rain_on(&self, cell: usize) -> u32 {
        self.rain.map_or(1, |rain| rain[cell].into())
    }
}

/// Where the water of each cell goes.
#[derive(Clone, Debug, Default)]
pub struct Routes {
    pub shape: Shape,
    /// Towards each cell's receiver, or [`OUTLET`].
    pub directions: Vec<u8>,
    /// The rain of the cell and of every cell upstream.
    pub flow: Vec<u32>,
    /// The greatest height on the way down to an outlet, and at least 0.
    pub level: Vec<i32>,
    /// Every cell but the outlets, each before its receiver. Backends differ in the order
    /// otherwise, so no result may depend on it.
    pub order: Vec<u32>,
}

impl Routes {
    /// Works out the order from the rest.
    pub fn new(shape: Shape, directions: Vec<u8>, flow: Vec<u32>, level: Vec<i32>) -> Self {
        let offsets = shape.offsets();
        let mut donors = vec![0_u8; shape.cells()];
        let land = || (0..shape.cells()).filter(|cell| directions[*cell] != OUTLET);
        land().for_each(|cell| donors[offsets.step(cell, directions[cell])] += 1);
        let mut order: Vec<u32> = land().filter(|cell| donors[*cell] == 0).map(|cell| cell as u32).collect();
        let mut done = 0;
        while let Some(&cell) = order.get(done) {
            let receiver = offsets.step(cell as usize, directions[cell as usize]);
            donors[receiver] -= 1;
            if donors[receiver] == 0 && directions[receiver] != OUTLET {
                order.push(receiver as u32);
            }
            done += 1;
        }
        Self { shape, directions, flow, level, order }
    }

    /// The first cell in which another drainage of the same grid has another direction, flow or level.
    pub fn first_difference(&self, other: &Self) -> Option<usize> {
        let of = |routes: &Self, cell: usize| (routes.directions[cell], routes.flow[cell], routes.level[cell]);
        (0..self.shape.cells()).find(|cell| of(self, *cell) != of(other, *cell))
    }

    pub fn is_outlet(&self, cell: usize) -> bool {
        self.directions[cell] == OUTLET
    }

    /// The cell that a cell drains to, unless it is an outlet.
    pub fn receiver(&self, cell: usize) -> Option<usize> {
        (!self.is_outlet(cell)).then(|| self.shape.offsets().step(cell, self.directions[cell]))
    }

    /// A cell, and then the cells on its way down. The last is an outlet.
    pub fn downstream(&self, cell: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(cell), |cell| self.receiver(*cell))
    }

    /// The neighbour that brings a cell the most water, and the first of those that tie.
    pub fn main_donor(&self, cell: usize) -> Option<usize> {
        let donors = self.shape.neighbours(cell).filter(|(towards, from)| self.directions[*from] == opposite(*towards));
        donors.map(|(_, from)| from).reduce(|most, from| if self.flow[from] > self.flow[most] { from } else { most })
    }

    /// Each cell that is no outlet with its receiver, every receiver before the cells that drain to it.
    #[inline(always)]
    pub fn upwards(&self) -> impl Iterator<Item = (usize, usize)> {
        let offsets = self.shape.offsets();
        let cells = self.order.iter().rev().map(|cell| *cell as usize);
        cells.map(move |cell| (cell, offsets.step(cell, self.directions[cell])))
    }
}

/// Makes a basin spill over its pass: `cell` drains in `direction`, and the path from it down to
/// the basin's pit is reversed.
pub(crate) fn spill(directions: &mut [u8], offsets: &Offsets, mut cell: usize, mut direction: u8) {
    loop {
        let old = std::mem::replace(&mut directions[cell], direction);
        if old == PIT {
            return;
        }
        (cell, direction) = (offsets.step(cell, old), opposite(old));
    }
}
