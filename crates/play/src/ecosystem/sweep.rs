//! Runs the rules over every cell of land: one at a time for the reference, or a vector at a time.

use fearless_simd::{Level, Simd, dispatch};
use isoterra_core::{math::lane::Lane, simd::vector::Vector};

use super::{
    cell::{Cell, Niche, PLANES},
    census::Events,
    habitat::Habitat,
    layout::{self, NEIGHBOURS, PLANE, STRIDE, WIDEST_VECTOR},
    rules::{self, Surroundings},
    sky::Sky,
};

/// A cell is this far into the part of a plane that holds it and all of its neighbours.
const MIDDLE: usize = STRIDE + 1;
/// The length of that part for a vector of cells. With a fixed length, reading needs no checks of bounds.
const WINDOW: usize = 2 * MIDDLE + WIDEST_VECTOR;

#[inline(always)]
fn window(plane: &[i32], index: usize) -> &[i32; WINDOW] {
    plane[index - MIDDLE..].first_chunk().expect("the border of a plane is sea")
}

/// Writes the state after one tick into `next`, whose sea is 0 already. `counting` is 0, 1, 2 and so on.
#[inline(always)]
fn sweep<L: Lane>(counting: L, habitat: &Habitat, sky: &Sky, cells: &[i32], next: &mut [i32], events: &mut Events) {
    let lanes = counting.samples().len();
    let [plants, ground, streams] = [0, 1, 2].map(|plane| &cells[plane * PLANE..][..PLANE]);
    let next = &mut next[..PLANES * PLANE];
    let offset = |way: i32| MIDDLE.wrapping_add_signed(way as isize).min(2 * MIDDLE);
    let (seed_from, fire_from) = (offset(sky.seed_from), sky.fire_from.map(offset));
    for run in &habitat.runs {
        let [column, row] = layout::place(run.start);
        let clouds = &habitat.clouds[sky.cloud_index(column, row)..];
        let mut index = run.start;
        while index < run.end {
            let (plants, streams) = (window(plants, index), window(streams, index));
            let (niche, mut inflow) = (Niche(counting.read(&habitat.niches[index..])), counting.splat(0));
            for (direction, way) in NEIGHBOURS.into_iter().enumerate() {
                inflow = inflow + niche.if_donor(direction, counting.read(&streams[offset(way)..]));
            }
            let around = Surroundings {
                index: counting + index as i32,
                niche,
                cloud: counting.read(&clouds[index - run.start..]),
                inflow,
                seed_source: counting.read(&plants[seed_from..]),
                fire_sources: [counting.read(&plants[fire_from[0]..]), counting.read(&plants[fire_from[1]..])],
            };
            let mut cell = Cell::unpack([
                counting.read(&plants[MIDDLE..]),
                counting.read(&ground[index..]),
                counting.read(&streams[MIDDLE..]),
            ]);
            let happened = rules::tick(&mut cell, &around, sky);
            for (plane, word) in cell.pack().into_iter().enumerate() {
                next[plane * PLANE + index..][..lanes].copy_from_slice(niche.on_land(word).samples());
            }
            if !(happened - 1).all_negative() {
                happened.samples().iter().for_each(|bits| events.count(*bits));
            }
            index += lanes;
        }
    }
}

#[inline(always)]
fn sweep_vectors<S: Simd>(simd: S, habitat: &Habitat, sky: &Sky, cells: &[i32], next: &mut [i32], events: &mut Events) {
    sweep(Vector::counting(simd), habitat, sky, cells, next, events);
}

/// One tick of the reference.
pub(super) fn by_cells(habitat: &Habitat, sky: &Sky, cells: &[i32], next: &mut [i32], events: &mut Events) {
    sweep(0, habitat, sky, cells, next, events);
}

/// One tick of the CPU backend.
pub(super) fn by_vectors(
    level: Level,
    habitat: &Habitat,
    sky: &Sky,
    cells: &[i32],
    next: &mut [i32],
    events: &mut Events,
) {
    dispatch!(level, simd => sweep_vectors(simd, habitat, sky, cells, next, events));
}
