//! Drains a square 16-bit heightmap of your own, and writes three raw files beside it.
//!
//! ```sh
//! cargo run --release --example drain -- island.r16
//! ```
//!
//! `island.directions` has a byte for each cell, `island.flow` a u32 and `island.level` a u16, all
//! little-endian. Values below 8192 are sea.

use std::{env, error::Error, fs, path::PathBuf};

use isoterra::{Cpu, Height, Heightmap};

fn main() -> Result<(), Box<dyn Error>> {
    let path = PathBuf::from(env::args_os().nth(1).ok_or("name a square .r16 file")?);
    let bytes = fs::read(&path)?;
    let heights = bytes.as_chunks().0.iter().map(|pair| Height::from_u16(u16::from_le_bytes(*pair)));
    let side = u32::try_from(heights.len().isqrt())?;
    let drainage = Cpu::new().drain(&Heightmap::new(side, side, heights)?);

    let flow: Vec<u8> = drainage.flow().iter().flat_map(|flow| flow.to_le_bytes()).collect();
    let level: Vec<u8> = drainage.levels().flat_map(|level| level.to_u16().to_le_bytes()).collect();
    fs::write(path.with_extension("directions"), drainage.directions())?;
    fs::write(path.with_extension("flow"), flow)?;
    fs::write(path.with_extension("level"), level)?;
    Ok(())
}
