//! Rust's side of `scripts/test-bindings rates`: prints the seconds that one fill of a layer takes, after a warm-up.

use std::time::Instant;

use isoterra_core::{Cpu, Grid, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, layer, side] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give a layer and a side".into());
    };
    let (world, grid) = (World::default(), Grid::island(side.parse()?, side.parse()?)?);
    Cpu::new().fill(&world, &grid, layer.parse()?);
    let start = Instant::now();
    let _filled = Cpu::new().fill(&world, &grid, layer.parse()?);
    println!("{}", start.elapsed().as_secs_f64());
    Ok(())
}
