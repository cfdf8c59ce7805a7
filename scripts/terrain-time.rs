//! Prints the median seconds that one thread takes over the default island's heights.
//!
//! The argument is the samples a side of a fill, or `points` for 129² point queries spread over the island.
//! `scripts/release-check` builds this against the last release, and against this one.

use std::{
    hint::black_box,
    num::NonZeroUsize,
    time::{Duration, Instant},
};

use isoterra::{Cpu, Grid, Layer, Raster, World};

/// Repeats some work for a second, and at least three times.
fn median_time(mut work: impl FnMut()) -> Duration {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < 3 || start.elapsed() < Duration::from_secs(1) {
        let before = Instant::now();
        work();
        times.push(before.elapsed());
    }
    times.sort();
    times[times.len() / 2]
}

fn main() {
    let (cpu, world) = (Cpu::new().with_threads(NonZeroUsize::MIN), World::default());
    let time = match std::env::args().nth(1).unwrap().as_str() {
        "points" => {
            let grid = Grid::island(129, 129).unwrap();
            let places: Vec<_> = (0..129 * 129).map(|index| grid.position(index % 129, index / 129)).collect();
            median_time(|| places.iter().for_each(|at| _ = black_box(world.height(*at))))
        }
        side => {
            let side = side.parse().unwrap();
            let mut raster = Raster::new(&Grid::island(side, side).unwrap(), Layer::Height);
            median_time(|| cpu.fill_into(&world, black_box(&mut raster)))
        }
    };
    println!("{}", time.as_secs_f64());
}
