//! The faults that users report of other noise libraries' seeds.

use std::collections::HashSet;

use isoterra::{Cpu, Grid, Layer, Position, Preset, Seed, World};

use crate::support::{deviation, heights, mean, square, sweep};

crate::tests![
    every_seed_has_its_own_digest,
    every_seed_bit_changes_the_map,
    neighbouring_seeds_are_uncorrelated,
    seed_zero_is_ordinary,
    the_origin_varies_with_the_seed,
    there_is_no_mirror_transpose_or_scale_symmetry,
];

const SIDE: usize = 101;
/// Far enough apart for samples to be nearly independent, so a correlation's noise is about 0.01.
const SPACING: u32 = 1_500_007;
const UNRELATED: f64 = 0.05;

fn endless(seed: u32) -> World {
    World::new(Seed(seed), Preset::Endless)
}

/// The terrain and the fbm, on a grid centred on the origin.
fn fields(world: &World, spacing: u32) -> [Vec<f64>; 2] {
    let grid = square(-50 * spacing as i32, -50 * spacing as i32, spacing, SIDE as u32);
    let fbm = Cpu::new().fill(world, &grid, Layer::Fbm);
    [
        heights(world, &grid).into_iter().map(f64::from).collect(),
        fbm.as_u16().unwrap().iter().copied().map(f64::from).collect(),
    ]
}

fn correlation(a: &[f64], b: &[f64]) -> f64 {
    let products: Vec<f64> = a.iter().zip(b).map(|(a, b)| a * b).collect();
    (mean(&products) - mean(a) * mean(b)) / (deviation(a) * deviation(b))
}

fn assert_unrelated(a: &[Vec<f64>; 2], b: &[Vec<f64>; 2], what: &str) {
    for (a, b) in a.iter().zip(b) {
        assert!(correlation(a, b).abs() < UNRELATED, "{what}: {}", correlation(a, b));
    }
}

fn every_seed_has_its_own_digest() {
    let count = sweep(300, 10_000);
    let digests: HashSet<_> =
        (0..count).map(|seed| Cpu::new().digest(&World::new(Seed(seed), Preset::Island))).collect();
    assert_eq!(digests.len(), count as usize);
}

fn every_seed_bit_changes_the_map() {
    let base = fields(&endless(1234), SPACING);
    for bit in 0..32 {
        assert_unrelated(&base, &fields(&endless(1234 ^ (1 << bit)), SPACING), &format!("bit {bit}"));
    }
}

fn neighbouring_seeds_are_uncorrelated() {
    for seed in (0..12).chain([9999, u32::MAX]) {
        let next = endless(seed.wrapping_add(1));
        assert_unrelated(&fields(&endless(seed), SPACING), &fields(&next, SPACING), &format!("seed {seed}"));
        // With seed + octave, one seed's first octave is the next one's second.
        assert_unrelated(
            &fields(&endless(seed), SPACING),
            &fields(&next, 2 * SPACING),
            &format!("octaves of seed {seed}"),
        );
    }
}

fn seed_zero_is_ordinary() {
    let spreads = |seed| fields(&endless(seed), SPACING).map(|field| deviation(&field));
    let others: Vec<[f64; 2]> = (1..=12).map(spreads).collect();
    for (layer, zero) in spreads(0).into_iter().enumerate() {
        let others: Vec<f64> = others.iter().map(|spreads| spreads[layer]).collect();
        assert!((zero - mean(&others)).abs() < 4.0 * deviation(&others), "{zero} among {others:?}");
    }
}

fn the_origin_varies_with_the_seed() {
    let worlds: Vec<World> = (0..40).map(|seed| World::new(Seed(seed), Preset::Island)).collect();
    let ground: Vec<f64> = worlds.iter().map(|world| world.metres(world.height(Position::default()))).collect();
    let centre = Grid::island(3, 3).unwrap();
    let fbm: Vec<f64> =
        worlds.iter().map(|world| Cpu::new().fill(world, &centre, Layer::Fbm).as_u16().unwrap()[4].into()).collect();
    assert!(deviation(&ground) > 100.0 && deviation(&fbm) > 2000.0, "{ground:?} {fbm:?}");
}

fn there_is_no_mirror_transpose_or_scale_symmetry() {
    type Move = fn(usize, usize) -> (usize, usize);
    let moves: [(&str, Move); 5] = [
        ("mirror in x", |x, y| (SIDE - 1 - x, y)),
        ("mirror in y", |x, y| (x, SIDE - 1 - y)),
        ("half turn", |x, y| (SIDE - 1 - x, SIDE - 1 - y)),
        ("transpose", |x, y| (y, x)),
        ("quarter turn", |x, y| (SIDE - 1 - y, x)),
    ];
    for seed in [0, 1, 1234, u32::MAX] {
        let world = endless(seed);
        let plain = fields(&world, SPACING);
        for (name, moved) in moves {
            let moved = plain.each_ref().map(|field| {
                (0..SIDE * SIDE)
                    .map(|index| moved(index % SIDE, index / SIDE))
                    .map(|(x, y)| field[y * SIDE + x])
                    .collect()
            });
            assert_unrelated(&plain, &moved, name);
        }
        assert_unrelated(&plain, &fields(&world, 2 * SPACING), "twice the scale");
        assert_unrelated(&plain, &fields(&world, 4 * SPACING), "four times the scale");
    }
}
