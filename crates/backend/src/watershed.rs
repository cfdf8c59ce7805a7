//! Drainage, and the making of a world's watershed, on any backend.

#[cfg(feature = "gpu")]
use crate::prepare::prepare_on_gpu;
use isoterra_core::{
    Drainage, Heightmap, World,
    water::drainage::{
        erosion::{Eroded, Erosion},
        reference::Reference,
        routes::{Relief, Routes},
        solver::FlowSolver,
    },
};

use crate::{Backend, FillError, prepare::prepare_by};

impl Backend {
    /// Drains and erodes a world now, so that its first use need not. It does nothing if
    /// [`World::is_prepared`]. Every backend gives the same bits, so any may then use the world.
    ///
    /// ```no_run
    /// # mod isoterra { pub use {isoterra_backend::*, isoterra_core::*}; }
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
    #[doc(hidden)]
    pub async fn prepare_in_slices(&self, world: &World, pause: impl AsyncFn()) -> Result<(), FillError> {
        match self {
            Self::Reference => prepare_by(Reference, world, pause).await,
            Self::Cpu(cpu) => prepare_by(cpu.solver(), world, pause).await,
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => prepare_on_gpu(gpu, world, pause).await?,
        }
        Ok(())
    }

    /// Works out where the water on a grid of heights goes.
    pub async fn drain(&self, heightmap: &Heightmap) -> Result<Drainage, FillError> {
        self.route(&heightmap.relief()).await.map(Drainage)
    }

    pub(crate) async fn route(&self, relief: &Relief<'_>) -> Result<Routes, FillError> {
        Ok(match self {
            Self::Reference => Reference.routes(relief),
            Self::Cpu(cpu) => cpu.solver().routes(relief),
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => match gpu.drain(relief).await {
                Ok(routes) => routes,
                Err(error) => gpu.fallback_for(error)?.solver().routes(relief),
            },
        })
    }

    pub(crate) async fn erode(&self, erosion: &Erosion) -> Result<Eroded, FillError> {
        Ok(match self {
            Self::Reference => erosion.run(&mut Reference, async || ()).await,
            Self::Cpu(cpu) => erosion.run(&mut cpu.solver(), async || ()).await,
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => gpu.erode(erosion, async || ()).await?,
        })
    }

    /// Whether it is a driver that runs compute shaders on the processor.
    pub(crate) fn is_software_gpu(&self) -> bool {
        match self {
            Self::Reference | Self::Cpu(_) => false,
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => gpu.is_software(),
        }
    }
}
