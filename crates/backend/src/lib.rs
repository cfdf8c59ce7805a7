//! One way to run work on any backend, the checks that they agree, and the shader for your own pipeline.
//!
//! This is a part of the `isoterra` crate, which re-exports the names that are promised.

mod ecosystem;
pub mod fill;
mod objects;
#[cfg(feature = "gpu")]
mod open;
pub mod prepare;
pub mod shader;
pub mod verify;
mod watershed;

use std::fmt;

use isoterra_core::{Cpu, Digest, Grid, Layer, Mesh, Raster, World};

pub use fill::{Fill, FillError};
pub use objects::Objects;
#[cfg(feature = "gpu")]
pub use open::{BackendChoice, BackendOptions};
pub use shader::{Binding, Shader};

#[cfg(feature = "gpu")]
use isoterra_gpu::Gpu;

/// Something that fills grids. All of them give the same bits.
///
/// Its methods are async because a browser's GPU is. On the desktop they block the thread that
/// polls them, so `pollster::block_on` is all the runtime that they need.
///
/// ```
/// # mod isoterra { pub use {isoterra_backend::*, isoterra_core::*}; }
/// use isoterra::{Backend, Cpu, Grid, Layer, World};
///
/// # pollster::block_on(async {
/// let (world, grid) = (World::default(), Grid::island(33, 33)?);
/// let expected = Backend::Reference.fill(&world, &grid, Layer::Map).await?;
///
/// let mut fill = Backend::Cpu(Cpu::new()).bands(&world, &grid, Layer::Map);
/// let mut bytes = Vec::new();
/// while let Some(band) = fill.next().await? {
///     bytes.extend_from_slice(band.bytes());
/// }
/// assert_eq!(bytes, expected.bytes());
/// # Ok::<(), isoterra::FillError>(()) }).unwrap();
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Backend {
    /// The slow scalar code that defines the results.
    Reference,
    /// SIMD and threads.
    Cpu(Cpu),
    /// Compute shaders.
    #[cfg(feature = "gpu")]
    Gpu(Gpu),
}

impl Backend {
    /// Whether it runs compute shaders.
    pub fn is_gpu(&self) -> bool {
        !matches!(self, Self::Reference | Self::Cpu(_))
    }

    /// This backend with no CPU to stand in for a GPU that fails, for checks of that very GPU.
    pub(crate) fn without_fallback(self) -> Self {
        match self {
            Self::Reference | Self::Cpu(_) => self,
            #[cfg(feature = "gpu")]
            Self::Gpu(mut gpu) => {
                (gpu.fallback, gpu.contest) = (None, None);
                Self::Gpu(gpu)
            }
        }
    }

    /// Starts a fill that delivers bands of whole rows in bounded memory. Drop it to cancel.
    pub fn bands(&self, world: &World, grid: &Grid, layer: Layer) -> Fill {
        match self {
            Self::Reference => Fill::on_cpu(None, world, grid, layer),
            Self::Cpu(cpu) => Fill::on_cpu(Some(cpu.clone()), world, grid, layer),
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => Fill::on_gpu(gpu, world, grid, layer),
        }
    }

    /// Fills a whole grid in memory, unless there is no room for it. [`Backend::bands`] needs little.
    pub async fn fill(&self, world: &World, grid: &Grid, layer: Layer) -> Result<Raster, FillError> {
        self.fill_in_slices(world, grid, layer, || std::future::ready(())).await
    }

    /// [`Backend::fill`], which awaits `pause` after each band.
    #[doc(hidden)]
    pub async fn fill_in_slices<F: Future<Output = ()>>(
        &self,
        world: &World,
        grid: &Grid,
        layer: Layer,
        pause: impl Fn() -> F,
    ) -> Result<Raster, FillError> {
        let (mut raster, mut fill, mut done) = (Raster::try_new(grid, layer)?, self.bands(world, grid, layer), 0);
        while let Some(rows) = fill.deliver(Some(&mut raster.bytes_mut()[done..])).await? {
            done += layer.bytes_for(&rows) as usize;
            pause().await;
        }
        Ok(raster)
    }

    /// The world's digest, from what this backend generates.
    pub async fn digest(&self, world: &World) -> Result<Digest, FillError> {
        let samples = self.fill(world, &world.digest_grid(), Layer::Samples).await?;
        Ok(world.digest_from(&samples))
    }

    /// A grid as triangles, unless it has more than [`Mesh::MAX_SAMPLES`].
    pub async fn mesh(&self, world: &World, grid: &Grid) -> Result<Mesh, FillError> {
        let samples = self.fill(world, &Mesh::source(grid)?, Layer::Samples).await?;
        Ok(Mesh::new(world, grid, bytemuck::cast_slice(samples.bytes())))
    }
}

impl fmt::Display for Backend {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Reference => f.pad("reference"),
            Self::Cpu(cpu) => f.pad(&format!("CPU [{}]", cpu.instructions())),
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => f.pad(&gpu.name()),
        }
    }
}
