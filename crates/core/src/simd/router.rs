//! Drains a grid quickly, on one thread.
//!
//! Water is first run down to the pits and the outlets. Resolving the depressions then changes the
//! flow only on the paths below the passes, so only those are run again.

use fearless_simd::Simd;

use super::{
    basins::{DRAINED, Spillway, spillways},
    coast::inland_runs,
    sweep::{Run, sweep_run},
};
use crate::water::drainage::{
    receiver::Receivers,
    routes::{Relief, Routes, spill},
    shape::{OUTLET, PIT},
};

/// In `Router::waiting`, marks a cell whose water is to be run again.
const AGAIN: u8 = 128;

/// Keeps its memory from one grid to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Router {
    /// What each cell waits for before it passes its water on: its donors, and its own turn.
    waiting: Vec<u8>,
    /// Each cell's basin. It is the plane of the levels, borrowed until they are known.
    basins: Vec<i32>,
}

fn reset<T: Copy>(plane: &mut Vec<T>, cells: usize, value: T) {
    plane.clear();
    plane.resize(cells, value);
}

impl Router {
    #[inline(always)]
    pub fn drain<S: Simd>(&mut self, simd: S, relief: &Relief<'_>, routes: &mut Routes) {
        let (shape, runs) = (relief.shape, inland_runs(relief));
        routes.shape = shape;
        reset(&mut routes.directions, shape.cells(), OUTLET);
        let mut line = vec![0; shape.width];
        for run in &runs {
            sweep_run(simd, shape, &Receivers(relief), run, &mut line);
            let directions = routes.directions[run.cells(shape)].iter_mut();
            directions.zip(&line[run.columns.clone()]).for_each(|(direction, found)| *direction = *found as u8);
        }
        let pits = self.run_downhill(relief, &runs, routes);
        let spillways = spillways(simd, relief, &runs, &self.basins, pits + 1);
        self.overflow(&spillways, routes);

        let mut spill_heights = vec![0; pits + 1];
        for &Spillway { basin, cell, direction, height } in &spillways {
            let below = self.basins[shape.offsets().step(cell, direction)];
            spill_heights[basin] = height.max(spill_heights[below as usize]);
        }
        // The open sea is at 0 already, so most of its memory is never touched.
        routes.level = std::mem::take(&mut self.basins);
        for cells in runs.iter().map(|run| run.cells(shape)).chain(shape.border()) {
            for (level, height) in routes.level[cells.clone()].iter_mut().zip(&relief.heights[cells]) {
                *level = spill_heights[*level as usize].max(*height);
            }
        }
    }

    /// Runs the rain down to the pits and the outlets, and numbers the basins. Returns how many pits there are.
    fn run_downhill(&mut self, relief: &Relief<'_>, runs: &[Run], routes: &mut Routes) -> usize {
        let (shape, offsets) = (relief.shape, relief.shape.offsets());
        match relief.rain {
            Some(rain) => {
                routes.flow.clear();
                routes.flow.extend(rain.iter().map(|rain| u32::from(*rain)));
            }
            None => reset(&mut routes.flow, shape.cells(), 1),
        }
        reset(&mut self.waiting, shape.cells(), 1);
        self.basins = std::mem::take(&mut routes.level);
        if self.basins.len() == shape.cells() {
            self.basins.fill(DRAINED);
        } else {
            self.basins = vec![DRAINED; shape.cells()];
        }
        let mut pits = 0;
        for run in runs {
            for cell in run.cells(shape) {
                // A pit is its own receiver, so it waits for ever.
                self.waiting[offsets.step(cell, routes.directions[cell])] += 1;
                if routes.directions[cell] == PIT {
                    pits += 1;
                    self.basins[cell] = pits as i32;
                }
            }
        }
        routes.order.resize(runs.iter().map(|run| run.columns.len()).sum::<usize>() + 1, 0);
        let released = runs.iter().fold(0, |released, run| self.release(run.cells(shape), routes, released));
        routes.order.truncate(released);
        for (cell, receiver) in routes.upwards() {
            self.basins[cell] = self.basins[receiver];
        }
        pits
    }

    /// Gives some cells their turn. Each cell that has nothing left to wait for passes its water
    /// on, and joins the order after the `released` that are there. Returns the new count.
    #[inline(always)]
    fn release(&mut self, cells: impl Iterator<Item = usize>, routes: &mut Routes, released: usize) -> usize {
        let offsets = routes.shape.offsets();
        let (directions, flow, order) = (&routes.directions[..], &mut routes.flow[..], &mut routes.order[..]);
        let waiting = &mut self.waiting[..];
        // The end of the order is a queue. A cell is always written there, and kept only if it is
        // ready, since a branch on that would be mispredicted every few cells.
        let (mut done, mut queued) = (released, released);
        let mut count_down = |cell: usize, order: &mut [u32], queued: &mut usize| {
            waiting[cell] -= 1;
            order[*queued] = cell as u32;
            *queued += usize::from(waiting[cell] == 0);
        };
        cells.for_each(|cell| count_down(cell, order, &mut queued));
        while done < queued {
            let cell = order[done] as usize;
            let receiver = offsets.step(cell, directions[cell]);
            flow[receiver] += flow[cell];
            count_down(receiver, order, &mut queued);
            done += 1;
        }
        queued
    }

    /// Makes each basin spill, and runs the water again on the paths down from both sides of each pass.
    fn overflow(&mut self, spillways: &[Spillway], routes: &mut Routes) {
        let offsets = routes.shape.offsets();
        let mut paths = Vec::new();
        for mut cell in spillways.iter().flat_map(|way| [way.cell, offsets.step(way.cell, way.direction)]) {
            while routes.directions[cell] != OUTLET && self.waiting[cell] != AGAIN {
                self.waiting[cell] = AGAIN;
                paths.push((cell as u32, routes.flow[cell]));
                cell = offsets.step(cell, routes.directions[cell]);
            }
        }
        let cells = || paths.iter().map(|(cell, _)| *cell as usize);
        for (cell, (_, passed_on)) in cells().zip(&paths).filter(|(cell, _)| routes.directions[*cell] != PIT) {
            routes.flow[offsets.step(cell, routes.directions[cell])] -= passed_on;
        }
        let mut kept = 0;
        for index in 0..routes.order.len() {
            routes.order[kept] = routes.order[index];
            kept += usize::from(self.waiting[routes.order[kept] as usize] != AGAIN);
        }

        spillways.iter().for_each(|way| spill(&mut routes.directions, &offsets, way.cell, way.direction));
        cells().for_each(|cell| self.waiting[cell] = 1);
        cells().for_each(|cell| self.waiting[offsets.step(cell, routes.directions[cell])] += 1);
        routes.order.resize(kept + paths.len() + 1, 0);
        let released = self.release(cells(), routes, kept);
        routes.order.truncate(released);
    }
}
