//! quick-noise, in grid mode at each tile size and in batch mode.

use std::hint::black_box;

use isoterra::Cpu;
use quick_noise::{
    BatchNoise, Fbm, Perlin,
    simd::{Arch, dispatch_simd, enable_targets},
};

use super::{Contender, FREQUENCY, SIDE, timed};

const TILES: [usize; 3] = [64, 128, 256];

/// Each tile goes to a run of `out` of its own, which spares the peer a copy into rows. A short
/// `out` is written over and over, and stays in the cache.
#[enable_targets(A)]
fn quick_noise_tiles<A: Arch>(out: &mut [f32], tile: usize, batch: bool) -> &'static str {
    for index in 0..(SIDE / tile).pow(2) {
        let start = index * tile * tile % out.len();
        let out = &mut out[start..start + tile * tile];
        let grid = quick_noise::Grid::<2, A>::new(tile, tile)
            .grid_position((index % (SIDE / tile)) as f64, (index / (SIDE / tile)) as f64);
        if batch {
            BatchNoise::<2, Fbm, Perlin>::builder(grid.x_iter(), grid.y_iter())
                .octaves(8)
                .frequency(FREQUENCY)
                .fill(out);
        } else {
            grid.builder::<Fbm, Perlin>().octaves(8).frequency(FREQUENCY).fill(out);
        }
        black_box(out);
    }
    std::any::type_name::<A>()
}

#[dispatch_simd(A)]
fn with_its_best_instructions(out: &mut [f32], tile: usize, batch: bool) -> &'static str {
    quick_noise_tiles::<A>(out, tile, batch)
}

type Tiles = fn(&mut [f32], usize, bool) -> &'static str;

/// quick-noise on the instruction set that we use. It takes AVX-512 on older processors than we do.
fn with_our_instructions() -> Tiles {
    if Cpu::new().instructions() == "AVX2" {
        return quick_noise_tiles::<quick_noise::simd::Avx2>;
    }
    with_its_best_instructions
}

fn quick_noise<'a>(fill: Tiles, tile: usize, batch: bool, cached: bool) -> Contender<'a> {
    let mut out = vec![0.0; if cached { tile * tile } else { SIDE * SIDE }];
    let instructions = fill(&mut out, tile, batch).rsplit("::").next().unwrap();
    assert!(out.iter().any(|value| *value != out[0]));
    let name = format!(
        "quick-noise {}, {tile}² tiles{} [{instructions}]",
        if batch { "batch" } else { "grid" },
        if cached { ", output not kept" } else { "" }
    );
    timed(name, SIDE * SIDE, move || _ = fill(&mut out, tile, batch))
}

/// For our instructions and then its best: batch mode, and each tile size with and without keeping the output.
pub fn contenders<'a>() -> impl Iterator<Item = Contender<'a>> {
    [with_our_instructions(), with_its_best_instructions].into_iter().flat_map(|fill| {
        let grids =
            TILES.into_iter().flat_map(move |tile| [false, true].map(|cached| quick_noise(fill, tile, false, cached)));
        [quick_noise(fill, 64, true, true)].into_iter().chain(grids)
    })
}

/// Prints our rates against those of [`contenders`].
pub fn compare(fbm: f64, terrain: f64, rates: &[f64]) {
    for (name, rates) in
        ["our instructions", "its best instructions"].into_iter().zip(rates.chunks(1 + 2 * TILES.len()))
    {
        let best = |step| rates[1..].iter().step_by(step).copied().fold(0.0, f64::max);
        println!("against quick-noise on {name}:");
        println!("  fbm {:.2}x its best grid, or {:.2}x if it keeps its output too", fbm / best(1), fbm / best(2));
        println!("  terrain {:.3}x its batch fbm", terrain / rates[0]);
    }
}
