//! Prints the median seconds in which one thread fills the island with terrain, at as many samples a side as its argument.
//! `scripts/release-check` builds this against the released commit.

use std::{hint::black_box, num::NonZeroUsize, time::Instant};

use isoterra::{Cpu, Grid, Layer, Raster, World};

fn main() {
    let (cpu, world) = (Cpu::new().with_threads(NonZeroUsize::MIN), World::default());
    let side = std::env::args().nth(1).unwrap().parse().unwrap();
    let mut raster = Raster::new(&Grid::island(side, side).unwrap(), Layer::Height);
    let mut times = [(); 501].map(|()| {
        let start = Instant::now();
        cpu.fill_into(&world, black_box(&mut raster));
        start.elapsed()
    });
    times.sort();
    println!("{}", times[times.len() / 2].as_secs_f64());
}
