//! The search for a place to start.

use super::{
    World,
    units::{Height, Position},
};
use crate::{
    math::hash::{Stream, hash2},
    surface::biome::Biome,
    terrain::config::TERRAIN_SALT,
};

const ATTEMPTS: u32 = 1 << 16;
/// Without an edge, the search widens by an island each time this many attempts have failed.
const ATTEMPTS_PER_RING: u32 = 256;
const LOWEST: Height = Height(3 * 4096);
/// A quarter: 14°.
const STEEPEST: u32 = 1024;
/// The ground this far away on each side must be walkable too: 24 m, or less in a small world.
const CLEARING: i32 = 24 * 128;

fn walkable(world: &World, at: Position) -> bool {
    let sample = world.sample(at);
    sample.height() >= LOWEST
        && !matches!(sample.biome(), Biome::Rock | Biome::Marsh | Biome::River | Biome::Lake)
        && world.slope(at).steepest() <= STEEPEST
}

impl World {
    /// A dry, gentle place to start, the same for everyone. `None` if the world has no such place.
    ///
    /// It is the first of [`World::starts`], if the recipe has any.
    pub fn spawn(&self) -> Option<Position> {
        if let Some(start) = self.stages.source.starts.first() {
            return Some(start.at);
        }
        let mut stream = Stream::from_state(hash2(self.seed().0 as i32, -1, TERRAIN_SALT));
        let width = self.params().shown_width();
        let clearing = CLEARING.min(width as i32 / 64);
        (0..ATTEMPTS).find_map(|attempt| {
            let rings = if self.params().is_endless() { 1 + attempt / ATTEMPTS_PER_RING } else { 1 };
            // A recipe's land may run to the edge of its square, which is no place to start.
            let reach = width / if self.recipe().is_some() { 320 } else { 256 } * rings;
            let mut coordinate = || (stream.below(2 * reach) as i32 - reach as i32) * 128;
            let (x, y) = (coordinate(), coordinate());
            let around = [(0, 0), (clearing, 0), (-clearing, 0), (0, clearing), (0, -clearing)];
            around.iter().all(|(dx, dy)| walkable(self, Position { x: x + dx, y: y + dy })).then_some(Position { x, y })
        })
    }
}
