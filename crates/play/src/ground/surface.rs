//! `Ground`, and what it answers about one place.

use std::{
    fmt,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

use isoterra_core::{Grid, Height, InputError, Normal, Position, Region, Slope, World};

use super::{
    cache::Cache,
    cell::{Cell, Triangle, Vertex},
    spacing::Spacing,
    square::Square,
    tile::Tile,
};

/// A world's surface as a collider has it: the triangles of a [`Mesh`](isoterra_core::Mesh), with a vertex
/// at each multiple of a spacing.
///
/// It makes tiles of vertices as they are needed, and keeps the latest in a bounded cache, which
/// never changes an answer. Clones share that cache, and so can threads.
///
/// ```
/// # mod isoterra { pub use {isoterra_core::*, isoterra_play::*}; }
/// use isoterra::{Ground, World};
///
/// let world = World::default();
/// let ground = Ground::new(&world, 2.0)?;
/// let at = world.position(120.5, -40.25)?;
/// println!("{:.2} m, facing {:?}", world.metres(ground.height(at)), ground.normal(at).to_f32());
///
/// // A stone dropped from 3 km lands there.
/// let hit = ground.raycast(world.point(120.5, -40.25, 3000.0)?, world.point(120.5, -40.25, -600.0)?)?;
/// assert_eq!(hit.map(|hit| hit.height), Some(ground.height(at)));
/// # Ok::<(), isoterra::InputError>(())
/// ```
#[derive(Clone)]
pub struct Ground {
    world: World,
    #[doc(hidden)]
    pub spacing: Spacing,
    cache: Arc<Cache>,
    /// Tells it from the grounds of other worlds that share its cache.
    stamp: u64,
}

impl Ground {
    /// The most memory that a new ground's cache takes: 32 MiB, which is over 10 km² at a spacing of 2 m.
    pub const DEFAULT_CACHE_BYTES: usize = 32 << 20;
    /// The largest cache: 2 GiB.
    pub const MAX_CACHE_BYTES: usize = 2 << 30;

    /// The surface whose vertices are `spacing` metres apart: from 1/128 m to 1,024 m at the default extent.
    ///
    /// Each vertex lies at the [`World::position`] of a multiple of the spacing.
    pub fn new(world: &World, spacing: f64) -> Result<Self, InputError> {
        let steps = spacing / world.metres_per_step();
        if !Spacing::STEPS.contains(&steps) {
            let metres = |steps: &f64| (steps * world.metres_per_step()).to_string();
            return Err(InputError::ground_spacing(metres(Spacing::STEPS.start()), metres(Spacing::STEPS.end())));
        }
        Ok(Self::with_spacing(world, Spacing::new(steps)))
    }

    #[doc(hidden)]
    pub fn with_spacing(world: &World, spacing: Spacing) -> Self {
        Self { world: world.clone(), spacing, cache: Cache::new(Self::DEFAULT_CACHE_BYTES).into(), stamp: 0 }
    }

    /// The same surface for another world, such as this one's after a dig. It shares this one's cache, and so keeps every
    /// tile that is alike in both.
    pub fn for_world(&self, world: &World) -> Self {
        static STAMPS: AtomicU64 = AtomicU64::new(1);
        if world.metres_per_step() != self.world.metres_per_step() {
            let steps = self.spacing() / world.metres_per_step();
            return Self::with_spacing(
                world,
                Spacing::new(steps.clamp(*Spacing::STEPS.start(), *Spacing::STEPS.end())),
            );
        }
        Self { world: world.clone(), stamp: STAMPS.fetch_add(1, Ordering::Relaxed), ..self.clone() }
    }

    /// The same surface with an empty cache of its own, of at most this size. The least is 8 tiles, 100 KB.
    pub fn with_cache_bytes(self, bytes: usize) -> Self {
        Self { cache: Cache::new(bytes.min(Self::MAX_CACHE_BYTES)).into(), ..self }
    }

    /// The memory that its cached tiles take now.
    pub fn cached_bytes(&self) -> usize {
        self.cache.bytes()
    }

    /// The world whose surface it is.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The distance between its vertices in metres.
    pub fn spacing(&self) -> f64 {
        self.spacing.steps() * self.world.metres_per_step()
    }

    /// The height of the triangle at a position. It is rounded up to a height step, so a point at
    /// this height is never under the ground.
    pub fn height(&self, at: Position) -> Height {
        Height(self.triangle_at(at).height(at.wide()))
    }

    /// [`Ground::height`] from four point queries, for places too far apart to be worth a tile each.
    pub(crate) fn height_uncached(&self, at: Position) -> Height {
        let indices = self.indices(at.wide());
        let vertex = |way: [i64; 2]| {
            let [x, y] = [0, 1].map(|axis| self.spacing.vertex(indices[axis] + way[axis]) as i32);
            Vertex { height: self.world.height(Position { x, y }).0, depth: 0, speed: 0 }
        };
        let cell = Cell::new(self.spacing, indices, [[0, 0], [1, 0], [0, 1], [1, 1]].map(vertex));
        Height(cell.triangle_at(at.wide()).height(at.wide()))
    }

    /// The normal of the triangle at a position. On an edge, it is that of the triangle to the east or the south.
    pub fn normal(&self, at: Position) -> Normal {
        self.triangle_at(at).normal()
    }

    /// The tilt of the triangle at a position.
    pub fn slope(&self, at: Position) -> Slope {
        self.triangle_at(at).slope()
    }

    /// How far the surface of the sea, a lake or a river is above [`Ground::height`]. It is 0 on dry ground.
    pub fn water_depth(&self, at: Position) -> Height {
        Height(self.triangle_at(at).depth(at.wide()))
    }

    /// The vertices that cover a region. Their [`Mesh`](isoterra_core::Mesh) is this very surface, for a physics engine.
    pub fn grid(&self, region: Region) -> Result<Grid, InputError> {
        let [near, far] = region.corners();
        if near.into_iter().chain(far).any(|position| position.abs() > Position::LIMIT.into()) {
            return Err(InputError::GridOutOfRange);
        }
        let first = near.map(|position| self.spacing.cell(position));
        let counts = [0, 1].map(|axis| (self.spacing.cell(far[axis] - 1) - first[axis]).max(0) as u64 + 2);
        match counts[0].max(counts[1]) {
            given if given > Grid::MAX_SIDE.into() => Err(InputError::grid_size(given)),
            _ => Ok(self.spacing.grid(first, counts.map(|count| count as u32))),
        }
    }

    pub(super) fn tile(&self, square: Square) -> Arc<Tile> {
        self.read_tile(square, Arc::clone)
    }

    #[inline(always)]
    fn read_tile<T>(&self, square: Square, read: impl FnOnce(&Arc<Tile>) -> T) -> T {
        let look = || {
            let limits = [i32::MIN, i32::MAX].map(i64::from);
            let corner = |cells: i64| {
                square.corner.map(|index| self.spacing.vertex(index + cells).clamp(limits[0], limits[1]) as i32)
            };
            self.world.cache_key_within([corner(0), corner(square.side())])
        };
        self.cache.read((square.corner, self.stamp), look, || Tile::new(&self.world, self.spacing, square), read)
    }

    /// The column and row of the cell that holds a position.
    pub(super) fn indices(&self, at: [i64; 2]) -> [i64; 2] {
        at.map(|position| self.spacing.cell(position))
    }

    #[inline]
    #[doc(hidden)]
    pub fn cell_at(&self, at: Position) -> Cell {
        let indices = self.indices(at.wide());
        Cell::new(self.spacing, indices, self.read_tile(Square::tile_at(indices), |tile| tile.corners(indices)))
    }

    #[inline]
    fn triangle_at(&self, at: Position) -> Triangle {
        self.cell_at(at).triangle_at(at.wide())
    }
}

impl fmt::Debug for Ground {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Ground({}, {} m)", self.world.code(), self.spacing())
    }
}
