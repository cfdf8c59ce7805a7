//! Grids of different sizes and places describe one world.

use isoterra::{Cpu, Grid, InputError, Layer, Mouth, Position, Preset, Raster, Region, Seed, World};

use crate::support::{heights, square, wild};

crate::tests![
    positions_round_halves_up,
    a_coarse_grid_is_every_second_sample,
    tiles_equal_the_whole,
    separate_regions_join,
    regions_join_across_a_river_and_a_shore,
    grids_past_the_limits_are_refused,
];

fn positions_round_halves_up() {
    let grid = Grid::new(Region { corner: Position { x: -7, y: 0 }, width: 10, height: 10 }, 5, 4).unwrap();
    assert_eq!([0, 1, 2, 3, 4].map(|column| grid.position(column, 0).x), [-7, -4, -2, 1, 3]);
    assert_eq!([0, 1, 2, 3].map(|row| grid.position(0, row).y), [0, 3, 7, 10]);
    let wide = Grid::island(513, 257).unwrap().region();
    assert_eq!((wide.corner.x, wide.width, wide.height), (-(1 << 21), 1 << 22, 1 << 21));
}

fn a_coarse_grid_is_every_second_sample() {
    for preset in Preset::all() {
        let world = World::new(Seed(9), preset);
        let fine = heights(&world, &Grid::island(1025, 1025).unwrap());
        let thinned: Vec<i32> = fine.chunks(1025).step_by(2).flat_map(|row| row.iter().step_by(2)).copied().collect();
        assert!(thinned == heights(&world, &Grid::island(513, 513).unwrap()), "{preset}");
    }
}

/// Asserts that `part` is the window of `whole` that lies at its position.
fn assert_part_of(whole: &Raster, part: &Raster) {
    let (grid, corner, size) = (whole.grid(), part.grid().position(0, 0), whole.layer().bytes_per_sample());
    let left = (0..grid.width()).position(|column| grid.position(column, 0).x == corner.x).unwrap();
    let top = (0..grid.height()).position(|row| grid.position(0, row).y == corner.y).unwrap();
    let rows = whole.bytes().chunks(grid.width() as usize * size).skip(top);
    for (row, own) in rows.zip(part.bytes().chunks(part.grid().width() as usize * size)) {
        assert!(row[left * size..][..own.len()] == *own, "{part:?} at {corner:?}");
    }
}

fn tiles_equal_the_whole() {
    let plain = &World::default();
    for (world, side, count, layer) in [
        (plain, 4033, 4, Layer::Height),
        (plain, 1000, 7, Layer::Samples),
        (plain, 1000, 3, Layer::Normal),
        (plain, 1000, 3, Layer::Map),
        (wild(), 1000, 7, Layer::Water),
        (wild(), 1000, 3, Layer::Map),
    ] {
        let grid = Grid::island(side, side).unwrap();
        let whole = Cpu::new().fill(world, &grid, layer);
        let tiles: Vec<Grid> =
            (0..count * count).map(|index| grid.tile(count, index % count, index / count).unwrap()).collect();
        assert_eq!(tiles[..count as usize].iter().map(|tile| tile.width() - 1).sum::<u32>(), side - 1);
        tiles.iter().for_each(|tile| assert_part_of(&whole, &Cpu::new().fill(world, tile, layer)));
    }
}

fn separate_regions_join() {
    let world = World::new(Seed(1), Preset::Endless);
    for (centre, layer) in
        [0, 1_280_000_000, -1_280_000_000].into_iter().flat_map(|centre| Layer::all().map(move |layer| (centre, layer)))
    {
        let (spacing, half) = (20_011, 32 * 20_011);
        let whole = Cpu::new().fill(&world, &square(centre - half, centre - half, spacing, 65), layer);
        for (dx, dy) in [(-half, -half), (0, -half), (-half, 0), (0, 0)] {
            assert_part_of(&whole, &Cpu::new().fill(&world, &square(centre + dx, centre + dy, spacing, 33), layer));
        }
    }
}

fn regions_join_across_a_river_and_a_shore() {
    let rivers = wild().rivers();
    let inflow = rivers.iter().find(|river| river.mouth == Mouth::Lake).unwrap();
    let places = [inflow.points[inflow.points.len() / 3], inflow.points[inflow.points.len() - 8]];
    for (Position { x, y }, layer) in places.iter().flat_map(|point| Layer::all().map(|layer| (point.position, layer)))
    {
        let (spacing, half) = (131, 45 * 131);
        let whole = Cpu::new().fill(wild(), &square(x - half, y - half, spacing, 91), layer);
        for (dx, dy) in [(-half, -half), (0, -half), (-half, 0), (0, 0)] {
            assert_part_of(&whole, &Cpu::new().fill(wild(), &square(x + dx, y + dy, spacing, 46), layer));
        }
    }
}

fn grids_past_the_limits_are_refused() {
    assert!(matches!(Grid::island(1, 5), Err(InputError::GridSize { given: 1, .. })));
    assert!(matches!(Grid::island(5, 131_074), Err(InputError::GridSize { given: 131_074, .. })));
    assert_eq!(Grid::island(131_073, 2), Err(InputError::GridOutOfRange));
    assert_eq!(Grid::new(Region { width: 3, ..Region::ISLAND }, 5, 5), Err(InputError::RegionTooSmall));
    let (world, grid) = (World::default(), Grid::island(5, 5).unwrap());
    assert!(grid.tile(5, 0, 0).is_err() && grid.tile(0, 0, 0).is_err() && grid.window(0..6, 0..1).is_err());
    assert!([f64::NAN, f64::INFINITY, 16_000_001.0].iter().all(|metres| world.position(*metres, 0.0).is_err()));
    assert_eq!(Cpu::new().mesh(&world, &Grid::island(4098, 4098).unwrap()), Err(InputError::MeshTooLarge));
}
