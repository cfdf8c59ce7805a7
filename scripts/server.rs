//! What `release-check` builds against the bare library: it verifies the CPU backend, and writes
//! the default island's heights to the file that it is given.

use isoterra::{Backend, Cpu, Grid, Layer, World, verify::Verifier};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let report = pollster::block_on(Verifier::new([Backend::Cpu(Cpu::new())]).run());
    println!("{:?}", report.outcomes);
    assert!(report.is_ok());
    if let Some(path) = std::env::args().nth(1) {
        std::fs::write(path, Cpu::new().fill(&World::default(), &Grid::island(257, 257)?, Layer::Height).bytes())?;
    }
    Ok(())
}
