//! Names each tile by the part of the world that it is made from.
//!
//! When a region of a world changes, only the tiles that read that region get new keys. The rest
//! are found in the atlas as before, so nothing ever has to be invalidated.

use glam::DVec2;
use isoterra_core::{World, world::cache_key::CacheKey};

use super::{APRON, COARSEST, Tile, VERTICES_PER_SIDE, units::position};

/// A vertex's light reads this many of the coarsest vertices to each side: two for occlusion, and
/// under two more where each level blends its parent's.
const LIGHT_SPREAD: f64 = 4.0;

/// What generates a tile or a plot. No two share one, so that backends are really compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Maker {
    Cpu,
    Gpu,
    /// The GPU, or the CPU while the GPU's kernel is being compiled and checked.
    Either,
}

/// A world with what generates it.
#[derive(Clone, Copy, Debug)]
pub struct TileSource<'a> {
    pub world: &'a World,
    pub maker: Maker,
    /// Whether its tiles are tinted where a walker cannot stand.
    pub shows_barriers: bool,
}

/// Everything that a tile's samples depend on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileKey {
    pub tile: Tile,
    maker: Maker,
    shows_barriers: bool,
    ground: CacheKey,
}

impl TileKey {
    /// Whether both are one tile of one world, before and after changes to it.
    pub fn is_version_of(self, other: Self) -> bool {
        self.tile == other.tile && self.maker == other.maker && self.ground.has_same_origin(other.ground)
    }
}

/// The distance between a level's mesh vertices, in metres.
fn vertex_spacing(level: u32) -> f64 {
    Tile::side(level) / f64::from(VERTICES_PER_SIDE - 1)
}

impl<'a> TileSource<'a> {
    /// A source whose tiles have no tint.
    pub fn new(world: &'a World, maker: Maker) -> Self {
        Self { world, maker, shows_barriers: false }
    }

    /// The identity of the ground in a tile's square, widened to the north-west and the south-east by some metres.
    fn ground(self, tile: Tile, north_west: DVec2, south_east: DVec2) -> CacheKey {
        let (low, high) = tile.rectangle();
        let (low, high) = (DVec2::from(low) - north_west, DVec2::from(high) + south_east);
        self.world.cache_key_within([low, high].map(position).map(|at| [at.x, at.y]))
    }

    /// The key of a tile, which reads its own square and its apron.
    pub fn key(self, tile: Tile) -> TileKey {
        let apron = DVec2::splat(f64::from(APRON) * vertex_spacing(tile.level));
        TileKey {
            tile,
            maker: self.maker,
            shows_barriers: self.shows_barriers,
            ground: self.ground(tile, apron, apron),
        }
    }

    /// The identity of all the ground that can shade a tile. A tile inherits shadows from its
    /// ancestors, so that reaches as far towards the sun as the coarsest tile's apron.
    ///
    /// `towards_sun` is the sun's direction over the ground, scaled to 1 on its longer axis.
    pub fn shading_ground(self, tile: Tile, towards_sun: DVec2) -> CacheKey {
        let march = f64::from(APRON) * towards_sun;
        let metres = |vertices: DVec2| (vertices.max(DVec2::ZERO) + LIGHT_SPREAD) * vertex_spacing(COARSEST);
        self.ground(tile, metres(-march), metres(march))
    }
}
