//! Drainage in its plainest form. Every other backend must match this.

use super::{
    erosion::ErosionStencil,
    receiver::Receivers,
    routes::{Relief, Routes, spill},
    sets::Sets,
    shape::{OUTLET, PIT, Shape, opposite},
    solver::FlowSolver,
    stencil::{Cells, Stencil},
};
use crate::{
    edit::table::EditTable,
    recipe::graph::{Finished, Word},
    terrain::site::ScalarSite,
    world::source::Source,
};

/// Works one cell at a time.
#[derive(Clone, Copy, Debug)]
pub struct Reference;

fn sweep(shape: Shape, stencil: &impl Stencil, out: &mut [i32]) {
    for row in 1..shape.height - 1 {
        for column in 1..shape.width - 1 {
            out[row * shape.width + column] = stencil.apply(&Cells::one(shape, column, row));
        }
    }
}

impl FlowSolver for Reference {
    fn heights(&self, source: &Source, columns: &[i32], rows: &[i32], out: &mut [i32]) {
        let config = &source.config;
        let points = rows.iter().flat_map(|&y| columns.iter().map(move |&x| ScalarSite { config, x, y }));
        out.iter_mut()
            .zip(points)
            .for_each(|(height, mut point)| *height = source.at(&mut point, false).terrain.height);
    }

    fn field(&self, source: &Source, word: Word, columns: &[i32], rows: &[i32], out: &mut [i32]) {
        let (config, recipe) = (&source.config, source.recipe.as_ref().expect("only a recipe has words"));
        let points = rows.iter().flat_map(|&y| columns.iter().map(move |&x| ScalarSite { config, x, y }));
        for (value, mut point) in out.iter_mut().zip(points) {
            *value = recipe.words_at(source.given(&mut point), Some(Finished::default()))[word as usize];
        }
    }

    fn apply_edits(&self, edits: &EditTable, columns: &[i32], rows: &[i32], heights: &mut [i32]) {
        let points = rows.iter().flat_map(|&y| columns.iter().map(move |&x| [x, y]));
        heights.iter_mut().zip(points).for_each(|(height, at)| *height = edits.height(at, *height));
    }

    fn drain(&mut self, relief: &Relief<'_>, routes: &mut Routes) {
        let Relief { shape, heights, .. } = *relief;
        let mut receivers = vec![0; shape.cells()];
        sweep(shape, &Receivers(relief), &mut receivers);
        let mut directions: Vec<u8> = receivers.iter().map(|direction| *direction as u8).collect();
        mark_outlets(relief, &mut directions);
        resolve_depressions(relief, &mut directions);

        let mut flow: Vec<u32> = (0..shape.cells()).map(|cell| relief.rain_on(cell)).collect();
        let mut level: Vec<i32> = heights.iter().map(|height| 0.max(*height)).collect();
        let tree = Routes::new(shape, directions, Vec::new(), Vec::new());
        let upwards: Vec<(usize, usize)> = tree.upwards().collect();
        upwards.iter().rev().for_each(|&(cell, receiver)| flow[receiver] += flow[cell]);
        for &(cell, receiver) in upwards.iter() {
            level[cell] = level[cell].max(level[receiver]);
        }
        *routes = Routes { flow, level, ..tree };
    }

    fn sweep(&self, shape: Shape, stencil: &ErosionStencil<'_>, out: &mut [i32]) {
        match stencil {
            ErosionStencil::Walls(walls) => sweep(shape, walls, out),
            ErosionStencil::Scree(scree) => sweep(shape, scree, out),
        }
    }
}

/// The outlets are the border, and the sea that is joined to the border's own sea.
fn mark_outlets(&Relief { shape, heights, .. }: &Relief<'_>, directions: &mut [u8]) {
    let mut open: Vec<usize> = (0..shape.cells()).filter(|cell| shape.is_border(*cell)).collect();
    for cell in open.iter() {
        directions[*cell] = OUTLET;
    }
    while let Some(cell) = open.pop() {
        for (_, next) in shape.neighbours(cell) {
            if heights[cell] < 0 && heights[next] < 0 && directions[next] != OUTLET {
                directions[next] = OUTLET;
                open.push(next);
            }
        }
    }
}

/// Makes every pit drain over a pass, so that each cell has a way to an outlet.
fn resolve_depressions(&Relief { shape, heights, .. }: &Relief<'_>, directions: &mut [u8]) {
    // A basin is the cells that run down to one pit. All that run to outlets are one basin, that of cell 0.
    let (offsets, mut sets) = (shape.offsets(), Sets::new(shape.cells()));
    for (cell, &direction) in directions.iter().enumerate().filter(|(_, direction)| **direction != PIT) {
        sets.join(cell as u32, if direction == OUTLET { 0 } else { offsets.step(cell, direction) as u32 });
    }
    let basin: Vec<usize> = (0..shape.cells()).map(|cell| sets.find(cell as u32) as usize).collect();

    // A pass is two neighbours in different basins. Passes are ordered by height, first cell and direction.
    let mut passes = Vec::new();
    for cell in 0..shape.cells() {
        for (direction, next) in shape.neighbours(cell).filter(|&(_, next)| next > cell && basin[next] != basin[cell]) {
            passes.push((heights[cell].max(heights[next]), cell, direction, next));
        }
    }
    passes.sort_unstable();

    // The lowest passes that join all basins are their minimum spanning tree, which that order makes unique.
    let mut ways_in = std::collections::HashMap::<usize, Vec<(usize, u8)>>::new();
    for (_, cell, direction, next) in passes {
        if sets.join(cell as u32, next as u32) {
            ways_in.entry(basin[next]).or_default().push((cell, direction));
            ways_in.entry(basin[cell]).or_default().push((next, opposite(direction)));
        }
    }

    // From the outlets up the tree, each basin spills into the one from which it was reached.
    let mut open = vec![0];
    while let Some(below) = open.pop() {
        for (cell, direction) in ways_in.remove(&below).unwrap_or_default() {
            if ways_in.contains_key(&basin[cell]) {
                spill(directions, &offsets, cell, direction);
                open.push(basin[cell]);
            }
        }
    }
}
