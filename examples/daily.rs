//! What a game server needs, with no GPU: today's world, its spawn point, and when it changes.
//!
//! `cargo run --example daily --no-default-features`

use std::time::{SystemTime, UNIX_EPOCH};

use isoterra::{Cpu, Preset, World, Zone};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let now = SystemTime::now().duration_since(UNIX_EPOCH)?.as_secs() as i64;
    let zone: Zone = "Asia/Seoul".parse()?;
    let day = zone.day_at(now)?;

    // The game's name keeps its island apart from every other game's.
    let world = World::new(format!("my game {day}").parse()?, Preset::Island);
    let spawn = world.spawn().ok_or("this world has no walkable land")?;
    let (east, south) = world.position_metres(spawn);

    println!("{day}: {}, digest {}", world.code(), Cpu::new().digest(&world));
    println!("start on {} at ({east}, {south}), {:.2} m up", world.biome(spawn), world.metres(world.height(spawn)));
    println!("the next world comes in {} minutes", (zone.next_rollover(now)? - now) / 60);
    Ok(())
}
