//! Drainage, and the making of a world's watershed, on any backend.

use super::{Backend, FillError, prepare::prepare_by};
#[cfg(feature = "gpu")]
use super::prepare::prepare_on_gpu;
use crate::{
    flow::{method::Method, reference::Reference, routes::Routes},
    world::{
        World,
        drainage::{Drainage, Heightmap},
    },
};

impl Backend {
    /// Drains and erodes a world now, so that its first use need not. It does nothing if
    /// [`World::is_prepared`]. Every backend gives the same bits, so any may then use the world.
    ///
    /// ```
    /// use isoterra::{Backend, Cpu, Preset, Seed, World};
    ///
    /// let world = World::new(Seed(7), Preset::Wild);
    /// assert!(!world.is_prepared());
    /// pollster::block_on(Backend::Cpu(Cpu::new()).prepare(&world))?;
    /// assert!(world.clone().is_prepared());
    /// # Ok::<(), isoterra::FillError>(())
    /// ```
    pub async fn prepare(&self, world: &World) -> Result<(), FillError> {
        self.prepare_in_slices(world, async || ()).await
    }

    /// [`Backend::prepare`], which awaits `pause` every few hundredths of a second.
    pub(crate) async fn prepare_in_slices(&self, world: &World, pause: impl AsyncFn()) -> Result<(), FillError> {
        match self {
            Self::Reference => prepare_by(Reference, world, pause).await,
            Self::Cpu(cpu) => prepare_by(cpu.twin(), world, pause).await,
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => prepare_on_gpu(gpu, world, pause).await?,
        }
        Ok(())
    }

    /// Works out where the water on a grid of heights goes.
    pub async fn drain(&self, heightmap: &Heightmap) -> Result<Drainage, FillError> {
        Ok(match self {
            Self::Reference => {
                let mut routes = Routes::default();
                Reference.drain(&heightmap.relief(), &mut routes);
                Drainage(routes)
            }
            Self::Cpu(cpu) => cpu.drain(heightmap),
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => match gpu.drain(&heightmap.relief()).await {
                Ok(routes) => Drainage(routes),
                Err(error) => gpu.stand_in(error)?.drain(heightmap),
            },
        })
    }
}
