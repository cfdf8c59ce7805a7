//! Whole grids on every backend against the reference, with no tolerance.

use std::{num::NonZeroUsize, sync::mpsc, thread, time::Duration};

use isoterra::{
    Backend, Cpu, Grid, Layer, Param, Params, Position, Preset, Region, Seed, Stream, World, verify::Verifier,
};
use pollster::block_on;

use crate::support::{
    GPU, agree, cpu_backends, fill, flag, gpu_backends, gpus_for_long_work, own_gpus, random_params, square, sweep,
    undrained,
};

crate::tests![
    the_golden_digests_hold_on_every_simd_level,
    the_golden_digests_hold_on_every_adapter: GPU,
    random_worlds_agree_on_every_simd_level,
    random_worlds_agree_on_every_adapter: GPU,
    parameter_corners_agree_on_every_simd_level,
    parameter_corners_agree_on_every_adapter: GPU,
    boundary_sizes_agree_on_every_simd_level,
    boundary_sizes_agree_on_every_adapter: GPU,
    #[slow]
    a_grid_larger_than_a_binding_agrees: GPU,
    the_thread_count_changes_nothing,
    all_of_rayons_threads_can_fill_at_once,
    a_dropped_fill_leaves_the_device_usable: GPU,
];

fn golden(backends: Vec<Backend>) {
    let count = backends.len();
    let report = block_on(Verifier::new(backends).run());
    assert!(report.is_ok(), "{report:#?}");
    assert_eq!(report.outcomes.iter().filter(|outcome| outcome.samples > 250_000).count(), count + 1);
}

fn random_worlds(backends: &[Backend]) {
    let mut random = Stream::from_state(11);
    for round in 0..sweep(40, 150) {
        let seed = [0, u32::MAX].get(round as usize).copied().unwrap_or_else(|| random.next_u32());
        let params = random_params(&mut random);
        let world = World::new(Seed(seed), if round % 8 == 1 { params } else { undrained(params) });
        let (width, height) = (2 + random.below(60), 2 + random.below(60));
        // From one step between samples to the whole island, near the centre or at the world's rim.
        let span = (64 << random.below(16)) + random.below(1000);
        let reach = [1 << 20, Position::LIMIT - span as i32][usize::from(round % 3 == 2)];
        let mut start = || (random.below(2 * reach as u32)).wrapping_sub(reach as u32) as i32;
        let region = Region { corner: Position { x: start(), y: start() }, width: span, height: span };
        for layer in Layer::all() {
            agree(backends, &world, &Grid::new(region, width, height).unwrap(), layer);
        }
    }
    let everywhere = Region {
        corner: Position { x: -Position::LIMIT, y: -Position::LIMIT },
        width: 2 * Position::LIMIT as u32,
        height: 2 * Position::LIMIT as u32,
    };
    for (side, layer) in [2, 3, 41].into_iter().flat_map(|side| Layer::all().map(move |layer| (side, layer))) {
        agree(backends, &World::new(Seed(5), Preset::Endless), &Grid::new(everywhere, side, side).unwrap(), layer);
    }
}

/// The reference has overflow checks here, so this also tests the stated ranges.
fn parameter_corners(backends: &[Backend]) {
    let params: Vec<Param> =
        Param::all().filter(|param| !matches!(param, Param::Extent | Param::Rivers | Param::Age)).collect();
    let (all, mut random) = ((1 << params.len()) - 1, Stream::from_state(12));
    let corners: Vec<u32> = if flag("ISOTERRA_FULL") {
        (0..=all).collect()
    } else {
        (0..60).map(|_| random.below(all)).chain([0, all]).collect()
    };
    for corner in corners {
        let ends = params
            .iter()
            .enumerate()
            .map(|(bit, param)| (*param, [*param.range().start(), *param.range().end()][(corner >> bit) as usize & 1]));
        let params = ends.fold(Params::default(), |params, (param, value)| params.with(param, value).unwrap());
        agree(backends, &World::new(Seed(corner), params), &Grid::island(49, 49).unwrap(), Layer::Samples);
    }
}

/// One below, at and above: lanes (4, 8, 16), workgroups (16, 32, 64, 128), tiles (256, 320, 1024) and GPU bands.
fn boundary_sizes(backends: &[Backend]) {
    let world = World::default();
    let whole = square(-300_001, 100_003, 731, 1026);
    let sizes = [1, 2]
        .into_iter()
        .chain([4, 8, 16, 32, 64, 128, 256, 320, 512, 1024].into_iter().flat_map(|size| [size - 1, size, size + 1]));
    for size in sizes {
        for layer in [Layer::Fbm, Layer::Height, Layer::Biome, Layer::Map, Layer::Samples] {
            agree(backends, &world, &whole.window(0..size, 0..3).unwrap(), layer);
            agree(backends, &world, &whole.window(0..3, 0..size).unwrap(), layer);
        }
    }
    for rows in [8191, 8192, 8193] {
        agree(backends, &world, &Grid::new(Region::ISLAND, 3, rows).unwrap(), Layer::Map);
    }
    agree(backends, &world, &Grid::new(Region::ISLAND, Grid::MAX_SIDE, 5).unwrap(), Layer::Normal);
    agree(backends, &world, &Grid::new(Region::ISLAND, 2, Grid::MAX_SIDE).unwrap(), Layer::Fbm);
}

fn the_golden_digests_hold_on_every_simd_level() {
    golden(cpu_backends());
}
fn the_golden_digests_hold_on_every_adapter() {
    golden(own_gpus().into_iter().map(Backend::Gpu).collect());
}
fn random_worlds_agree_on_every_simd_level() {
    random_worlds(&cpu_backends());
}
fn random_worlds_agree_on_every_adapter() {
    random_worlds(&gpu_backends());
}
fn parameter_corners_agree_on_every_simd_level() {
    parameter_corners(&cpu_backends());
}
fn parameter_corners_agree_on_every_adapter() {
    parameter_corners(&gpu_backends());
}
fn boundary_sizes_agree_on_every_simd_level() {
    boundary_sizes(&cpu_backends());
}
fn boundary_sizes_agree_on_every_adapter() {
    boundary_sizes(&gpu_backends());
}

fn a_grid_larger_than_a_binding_agrees() {
    let (world, grid) = (World::default(), square(-500_000, -500_000, 128, 8201));
    let expected = fill(&Backend::Reference, &world, &grid, Layer::Fbm);
    assert!(expected.bytes().len() > 128 << 20);
    for backend in cpu_backends().iter().chain(&gpus_for_long_work()) {
        assert!(fill(backend, &world, &grid, Layer::Fbm) == expected, "{backend}");
    }
}

fn the_thread_count_changes_nothing() {
    let (world, grid) = (World::default(), Grid::new(Region::ISLAND, 300, 7000).unwrap());
    let on = |threads| {
        fill(&Backend::Cpu(Cpu::new().with_threads(NonZeroUsize::new(threads).unwrap())), &world, &grid, Layer::Map)
    };
    let one = on(1);
    assert!(on(2) == one && on(3) == one);
}

fn a_dropped_fill_leaves_the_device_usable() {
    let (world, backends) = (World::default(), gpu_backends());
    for backend in &backends {
        let mut fill = backend.bands(&world, &square(0, 0, 128, Grid::MAX_SIDE), Layer::Fbm);
        assert!(block_on(fill.next()).unwrap().unwrap().bytes().len() <= 32 << 20);
    }
    agree(&backends, &world, &Grid::island(20, 20).unwrap(), Layer::Map);
}

/// As in a caller's `par_iter` over tiles. The grid has several bands, each of several tiles.
fn all_of_rayons_threads_can_fill_at_once() {
    let (world, cpu) = (World::default(), Cpu::new());
    let rows = (2100 * cpu.threads() as u32).min(Grid::MAX_SIDE);
    let grid = Grid::new(Region::ISLAND, 300, rows).unwrap();
    let (expected, (sender, receiver)) = (cpu.fill(&world, &grid, Layer::Fbm), mpsc::channel());
    thread::spawn(move || {
        sender.send(rayon::broadcast(|_| fill(&Backend::Cpu(cpu.clone()), &world, &grid, Layer::Fbm)))
    });
    let rasters = receiver.recv_timeout(Duration::from_secs(600)).expect("the fills wait for each other");
    assert!(rasters.iter().all(|raster| *raster == expected));
}
