//! Works out which cells of a grid a mover can enter, and how high and how slow each is.

use isoterra_core::{
    Cpu, Position, Sample, Slope, World,
    simd::fill::Relief,
    surface::scatter::lattice::Plot,
    world::{stages::Want, units::HEIGHT_STEPS_PER_STEP},
};

use super::{
    cells::{Cell, GRASS, LENGTHS, Layout, STEPS},
    line::square_between,
    mover::Mover,
};
use crate::{
    ground::{Ground, spacing::Spacing},
    walker::{LifeSize, METRE},
};

/// The ground is worked out in patches of about this many of its own cells a side.
const PATCH: usize = 256;
/// Cells are wide if they are wider than this.
const WIDEST_NARROW_CELL: i64 = 2 * METRE;
const LIMIT: i64 = Position::LIMIT as i64;

/// Some of a ground's cells, and what stops a mover on them.
struct Patch<'a> {
    relief: &'a Relief,
    /// For each column and each row: the slope that a height step across it makes, times 2¹⁶ and rounded up.
    per_rise: [Vec<i64>; 2],
    /// The least square of a slope that is too steep.
    too_steep: i64,
    wading: i32,
    /// Whether a cell is judged by both of its diagonals, since a mirror or a turn makes one of the other.
    is_symmetric: bool,
}

impl<'a> Patch<'a> {
    fn new(
        relief: &'a Relief,
        Layout { spacing, first, size, is_symmetric }: Layout,
        mover: &Mover,
        life: LifeSize,
    ) -> Self {
        let per_rise = [0, 1].map(|axis| {
            let widths =
                (first[axis]..).take(size[axis]).map(|index| spacing.vertex(index + 1) - spacing.vertex(index));
            widths.map(|width| ((i64::from(Slope::ONE / HEIGHT_STEPS_PER_STEP) << 16) + width - 1) / width).collect()
        });
        Self {
            relief,
            per_rise,
            too_steep: i64::from(mover.steepest + 1).pow(2),
            wading: life.height(mover.wading).0,
            is_symmetric,
        }
    }

    /// Whether both of a cell's triangles are gentle enough, and no water over it is too deep.
    #[inline(always)]
    fn is_open(&self, column: usize, row: usize) -> bool {
        let Relief { heights, depths, stride, .. } = self.relief;
        let corners = [0, 1, *stride, stride + 1].map(|offset| row * stride + column + offset);
        let [north_west, north_east, south_west, south_east] = corners.map(|at| heights[at]);
        let square = |rise: i32, per_rise: i64| ((i64::from(rise.abs()) * per_rise) >> 16).min(1 << 24).pow(2);
        let (across, down) = (self.per_rise[0][column], self.per_rise[1][row]);
        let [north, south] = [north_east - north_west, south_east - south_west].map(|rise| square(rise, across));
        let [west, east] = [south_west - north_west, south_east - north_east].map(|rise| square(rise, down));
        let steepest =
            if self.is_symmetric { north.max(south) + west.max(east) } else { (north + west).max(south + east) };
        let lowest = north_west.min(north_east).min(south_west).min(south_east);
        let is_shallow = |at: &usize| depths[*at] <= 0 || heights[*at] + depths[*at] - lowest <= self.wading;
        steepest < self.too_steep && corners.iter().all(is_shallow)
    }
}

/// The cells of a part of a layout. Each is 2^`bits` of the ground's a side, and is passable only if all of those are.
fn survey_part(
    ground: &Ground,
    layout @ Layout { spacing, first, size, .. }: Layout,
    bits: u32,
    mover: &Mover,
) -> Vec<Cell> {
    let (world, life, block) = (ground.world(), LifeSize::of(ground.world()), 1_usize << bits);
    let sample = |spacing: Spacing, first, size: [usize; 2], want| {
        Cpu::new().relief(world, &spacing.grid(first, size.map(|cells| cells as u32 + 1)), want)
    };
    let (corners, mut cells) = (sample(spacing, first, size, Want::Surface), vec![Cell::default(); size[0] * size[1]]);
    let is_too_deep = |row: &[i32]| row[..=size[0]].iter().all(|depth| *depth > life.height(mover.wading).0);
    if corners.depths.chunks(corners.stride).take(size[1] + 1).all(is_too_deep) {
        return cells;
    }
    let (fine_first, fine_size) = (first.map(|index| index << bits), size.map(|cells| cells << bits));
    let fine = (bits > 0).then(|| sample(ground.spacing, fine_first, fine_size, Want::Nothing));
    let patch = Patch::new(
        fine.as_ref().unwrap_or(&corners),
        Layout { spacing: ground.spacing, first: fine_first, size: fine_size, ..layout },
        mover,
        life,
    );
    // The four corners' heights are added, and a climb counts 5/4 of its length.
    let per_level = (i64::from(5 * LENGTHS[0]) << 28) / (16 * i64::from(HEIGHT_STEPS_PER_STEP) * spacing.vertex(1));
    for (row, cells) in cells.chunks_mut(size[0]).enumerate() {
        for (column, cell) in cells.iter_mut().enumerate() {
            let is_open = |down| (0..block).all(|across| patch.is_open(column * block + across, row * block + down));
            if (0..block).all(is_open) {
                let own = [0, 1, corners.stride, corners.stride + 1].map(|to| row * corners.stride + column + to);
                let sum: i64 = own.iter().map(|at| i64::from(corners.heights[*at])).sum();
                let speed = |at: &usize| {
                    world.biome_of(Sample { height: corners.heights[*at], surface: corners.surfaces[*at] }).speed
                };
                let speed = own[..if layout.is_symmetric { 4 } else { 1 }].iter().map(speed).fold(u8::MAX, u8::min);
                let slowness = (100 * GRASS / u32::from(speed.max(1))).min(u8::MAX.into()) as u8;
                *cell = Cell { level: ((sum * per_level) >> 28) as i16, slowness, ways: 0 };
            }
        }
    }
    cells
}

/// Closes each cell whose middle is within some position steps of a closed one.
fn widen_barriers(layout: &Layout, radius: i64, cells: &mut [Cell]) {
    let ([width, height], side) = (layout.size, layout.side());
    let gap = |cells: usize| (2 * cells as i64 - 1).max(0) * side / 2;
    // For each number of rows away, how many columns to each side are too near.
    let reaches: Vec<usize> = (0..)
        .take_while(|rows| gap(*rows) < radius)
        .map(|rows| (1..).take_while(|columns| gap(*columns).pow(2) + gap(rows).pow(2) < radius.pow(2)).count())
        .collect();
    if reaches.len() < 2 {
        return;
    }
    // The columns from each cell to the nearest closed one in its row.
    let mut clear: Vec<u16> = cells.iter().map(|cell| if cell.slowness == 0 { 0 } else { u16::MAX }).collect();
    for row in clear.chunks_mut(width) {
        (1..width).for_each(|at| row[at] = row[at].min(row[at - 1].saturating_add(1)));
        (1..width).rev().for_each(|at| row[at - 1] = row[at - 1].min(row[at].saturating_add(1)));
    }
    for (row, cells) in cells.chunks_mut(width).enumerate() {
        for other in row.saturating_sub(reaches.len() - 1)..(row + reaches.len()).min(height) {
            let reach = reaches[other.abs_diff(row)];
            for (cell, clear) in cells.iter_mut().zip(&clear[other * width..]) {
                cell.slowness *= u8::from(usize::from(*clear) > reach);
            }
        }
    }
}

/// Whether a cell is passable, and one of its neighbours is not.
fn is_beside_barrier(layout: &Layout, cells: &[Cell], [column, row]: [i32; 2]) -> bool {
    let is_open = |[east, south]: [i32; 2]| {
        layout.cell([column + east, row + south]).is_some_and(|cell| cells[cell].slowness > 0)
    };
    is_open([0, 0]) && !STEPS.into_iter().all(is_open)
}

/// Closes each cell whose middle is too near a trunk or a boulder. Between wide cells there is room to pass those, so only a
/// large one beside a barrier closes any: its own.
fn add_objects(cpu: &Cpu, world: &World, layout: &Layout, mover: &Mover, cells: &mut [Cell]) {
    let (life, lattices) = (LifeSize::of(world), world.object_lattices());
    let is_wide = layout.side() > life.whole_steps(WIDEST_NARROW_CELL) + 1;
    // No object's solid radius is more than its lattice's spacing.
    let margin =
        i64::from(lattices.iter().map(|lattice| lattice.spacing).max().unwrap_or(0)) + life.whole_steps(mover.radius);
    let region = Ground::region_around(
        [[0; 2], layout.size.map(|cells| cells as i32)].map(|place| layout.middle(place)),
        margin,
    );
    let narrows = |at| layout.places_at(at).filter(|place| is_beside_barrier(layout, cells, *place));
    let is_wanted = |at| if is_wide { narrows(at).next().is_some() } else { region.holds(at) };
    let has_open_cell = |plot: &Plot| {
        let side = i64::from(lattices[usize::from(plot.scatter)].plot_side());
        let corner = |index: i32| {
            [plot.column, plot.row].map(|first| {
                (i64::from(first + index) * side + (2 * i64::from(index) - 1) * margin).clamp(-LIMIT, LIMIT) as i32
            })
        };
        let [low, high] = [corner(0), corner(1)].map(|[x, y]| layout.place_of(Position { x, y }));
        let mut places = (low[1]..=high[1]).flat_map(|row| (low[0]..=high[0]).map(move |column| [column, row]));
        places.any(|place| layout.cell(place).is_some_and(|cell| cells[cell].slowness > 0))
    };
    let closed = cpu.map(&world.object_plots(region).filter(has_open_cell).collect::<Vec<_>>(), |plot| {
        let mut closed = Vec::new();
        for object in world.records_where(*plot, &is_wanted).into_iter().filter_map(|record| record.object(&lattices)) {
            let Some(solid) = object.solid_millimetres() else { continue };
            let radius = life.whole_steps(i64::from(solid) * METRE / 1000 + mover.radius);
            let ([column, row], reach) = (layout.place_of(object.position), (radius / layout.side()) as i32 + 1);
            if is_wide {
                closed.extend(
                    narrows(object.position)
                        .filter(|_| 5 * radius > layout.side())
                        .filter_map(|place| layout.cell(place)),
                );
                continue;
            }
            let places =
                (-reach..=reach).flat_map(|down| (-reach..=reach).map(move |across| [column + across, row + down]));
            let near = places.filter(|place| square_between(layout.middle(*place), object.position) < radius * radius);
            closed.extend(near.filter_map(|place| layout.cell(place)));
        }
        closed
    });
    closed.into_iter().flatten().for_each(|cell| cells[cell].slowness = 0);
}

/// A layout's cells, which have no ways yet. Each is 2^`bits` of the ground's a side.
pub(super) fn survey(cpu: &Cpu, ground: &Ground, layout: &Layout, bits: u32, mover: &Mover) -> Vec<Cell> {
    let (world, [width, height], side) = (ground.world(), layout.size, (PATCH >> bits).max(1));
    cpu.prepare(world);
    let mut cells = vec![Cell::default(); layout.count()];
    cpu.for_each(
        (0..).step_by(side).zip(cells.chunks_mut(side * width)).collect(),
        |(top, band): (usize, &mut [Cell])| {
            for left in (0..width).step_by(side) {
                let first = [layout.first[0] + left as i64, layout.first[1] + top as i64];
                let part = Layout { first, size: [side.min(width - left), side.min(height - top)], ..*layout };
                for (row, found) in
                    band.chunks_mut(width).zip(survey_part(ground, part, bits, mover).chunks(part.size[0]))
                {
                    row[left..][..found.len()].copy_from_slice(found);
                }
            }
        },
    );
    let life = LifeSize::of(world);
    widen_barriers(layout, life.whole_steps(mover.radius), &mut cells);
    if mover.avoids_objects {
        add_objects(cpu, world, layout, mover, &mut cells);
    }
    cells
}
