//! The surface that a game collides with.

use isoterra_core::InputError;

use crate::{
    geometry::{Point, Region},
    grid::{Grid, Mesh},
    world::World,
};

/// A world's triangles at one spacing. Make it once and keep it, since it caches up to 32 MiB of them.
#[derive(Clone, Debug)]
pub struct Ground {
    pub(crate) exact: isoterra_play::Ground,
}

impl World {
    /// The surface with a vertex at each multiple of `spacing` metres. Without one, it is that which walkers are on.
    pub fn ground(&self, spacing: Option<f64>, cache_bytes: Option<usize>) -> Result<Ground, InputError> {
        let exact = match spacing {
            Some(spacing) => isoterra_play::Ground::new(&self.exact, spacing)?,
            None => isoterra_play::Ground::for_walkers(&self.exact),
        };
        Ok(match cache_bytes {
            Some(bytes) => Ground { exact: exact.with_cache_bytes(bytes) },
            None => Ground { exact },
        })
    }
}

impl Ground {
    /// The same surface, with an empty cache of another size.
    pub fn with_cache_bytes(&self, bytes: usize) -> Self {
        Self { exact: self.exact.clone().with_cache_bytes(bytes) }
    }

    /// The same surface for another world, such as this one's after a dig. They share every tile that is alike in both.
    pub fn for_world(&self, world: &World) -> Self {
        Self { exact: self.exact.for_world(&world.exact) }
    }

    pub fn spacing(&self) -> f64 {
        self.exact.spacing()
    }

    pub fn height(&self, x: f64, y: f64) -> Result<f64, InputError> {
        let world = self.exact.world();
        Ok(world.metres(self.exact.height(world.position(x, y)?)))
    }

    pub fn water_depth(&self, x: f64, y: f64) -> Result<f64, InputError> {
        let world = self.exact.world();
        Ok(f64::from(self.exact.water_depth(world.position(x, y)?).0) * world.metres_per_height_step())
    }

    pub fn normal(&self, x: f64, y: f64) -> Result<Point, InputError> {
        Ok(Point::of_normal(self.exact.normal(self.exact.world().position(x, y)?)))
    }

    /// The least and the greatest height.
    pub fn height_range(&self, region: Region) -> Result<[f64; 2], InputError> {
        let world = self.exact.world();
        let (low, high) = self.exact.height_range(region.within(world)?)?.into_inner();
        Ok([world.metres(low), world.metres(high)])
    }

    /// The very triangles that cover a region.
    pub fn mesh(&self, region: Region) -> Result<Mesh, InputError> {
        let world = self.exact.world();
        Grid { world: world.clone(), exact: self.exact.grid(region.within(world)?)? }.mesh()
    }

    pub fn raycast(&self, from: Point, to: Point) -> Result<Option<Point>, InputError> {
        let world = self.exact.world();
        let hit = self.exact.raycast(from.within(world)?, to.within(world)?)?;
        Ok(hit.map(|hit| Point::of(world, hit)))
    }

    pub fn line_of_sight(&self, a: Point, b: Point) -> Result<bool, InputError> {
        let world = self.exact.world();
        self.exact.line_of_sight(a.within(world)?, b.within(world)?)
    }
}
