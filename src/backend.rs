//! One way to fill a grid, on any backend.

use std::fmt;

#[cfg(feature = "gpu")]
use crate::gpu::{Filler, Gpu, GpuError};
use crate::{
    cpu::Cpu,
    world::{
        World,
        digest::Digest,
        error::InputError,
        grid::{Bands, Grid},
        layer::Layer,
        mesh::Mesh,
        raster::Raster,
        reference,
    },
};

/// Why a fill gave nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FillError {
    /// The request cannot be met.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The GPU failed.
    #[cfg(feature = "gpu")]
    #[error(transparent)]
    Gpu(#[from] GpuError),
}

/// Which kind of backend to open.
#[cfg(feature = "gpu")]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BackendChoice {
    /// A GPU that passes the self-check, or else the CPU.
    #[default]
    Auto,
    /// A GPU, even a software one, or an error.
    Gpu,
    /// SIMD and threads.
    Cpu,
    /// The slow scalar code that defines the results.
    Reference,
}

#[cfg(feature = "gpu")]
impl BackendChoice {
    /// Its lower-case name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Auto => "auto",
            Self::Gpu => "gpu",
            Self::Cpu => "cpu",
            Self::Reference => "reference",
        }
    }

    pub(crate) fn prefers_gpu(self) -> bool {
        matches!(self, Self::Auto | Self::Gpu)
    }
}

#[cfg(feature = "gpu")]
impl std::str::FromStr for BackendChoice {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        crate::world::params::by_name(
            "backend",
            text,
            [Self::Auto, Self::Gpu, Self::Cpu, Self::Reference].into_iter(),
            Self::name,
        )
    }
}

/// Something that fills grids. All of them give the same bits.
///
/// Its methods are async because a browser's GPU is. On the desktop they block the thread that
/// polls them, so `pollster::block_on` is all the runtime that they need.
///
/// ```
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

/// How [`Backend::open`] chooses.
#[cfg(feature = "gpu")]
#[derive(Clone)]
#[non_exhaustive]
pub struct BackendOptions {
    /// The kind that is wanted.
    pub choice: BackendChoice,
    /// The CPU backend, if it comes to that.
    pub cpu: Cpu,
    /// Whether [`BackendChoice::Auto`] takes a software adapter, which is slower than the CPU.
    pub software: bool,
    #[doc(hidden)]
    pub generator: String,
}

#[cfg(feature = "gpu")]
impl From<BackendChoice> for BackendOptions {
    fn from(choice: BackendChoice) -> Self {
        Self { choice, cpu: Cpu::new(), software: false, generator: crate::WGSL.into() }
    }
}

#[cfg(feature = "gpu")]
impl Default for BackendOptions {
    fn default() -> Self {
        BackendChoice::default().into()
    }
}

#[cfg(feature = "gpu")]
impl fmt::Debug for BackendOptions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { choice, cpu, software, .. } = self;
        write!(f, "BackendOptions({choice:?}, {cpu:?}, software: {software})")
    }
}

#[cfg(feature = "gpu")]
impl BackendOptions {
    /// The backend to use where no GPU is.
    pub(crate) fn host(&self) -> Backend {
        if self.choice == BackendChoice::Reference { Backend::Reference } else { Backend::Cpu(self.cpu.clone()) }
    }
}

impl Backend {
    /// Opens a backend. `warn` hears of each adapter that is passed over because it is faulty.
    #[cfg(feature = "gpu")]
    pub async fn open(options: impl Into<BackendOptions>, mut warn: impl FnMut(&GpuError)) -> Result<Self, GpuError> {
        let options = options.into();
        let BackendOptions { choice, software, .. } = options;
        if !choice.prefers_gpu() {
            return Ok(options.host());
        }
        let mut adapters = Gpu::adapters().await;
        adapters.retain(|adapter| {
            software || choice == BackendChoice::Gpu || !crate::gpu::is_software(&adapter.get_info())
        });
        match Gpu::first_sound(&adapters, &options.generator, &mut warn).await {
            Ok((_, gpu)) => Ok(Self::Gpu(gpu)),
            Err(error) if choice == BackendChoice::Gpu => Err(error),
            Err(_) => Ok(options.host()),
        }
    }

    /// The value of `--backend` that names its kind.
    #[cfg(feature = "cli")]
    pub(crate) fn kind(&self) -> BackendChoice {
        match self {
            Self::Reference => BackendChoice::Reference,
            Self::Cpu(_) => BackendChoice::Cpu,
            Self::Gpu(_) => BackendChoice::Gpu,
        }
    }

    /// Whether it runs compute shaders.
    pub fn is_gpu(&self) -> bool {
        !matches!(self, Self::Reference | Self::Cpu(_))
    }

    /// Starts a fill that delivers bands of whole rows in bounded memory. Drop it to cancel.
    pub fn bands(&self, world: &World, grid: &Grid, layer: Layer) -> Fill {
        let source = match self {
            #[cfg(feature = "gpu")]
            Self::Gpu(gpu) => Source::Gpu(Box::new(Filler::new(gpu, world, grid, layer))),
            Self::Reference => Source::Host(Host::new(None, world, grid)),
            Self::Cpu(cpu) => Source::Host(Host::new(Some(cpu.clone()), world, grid)),
        };
        Fill { source, band: Raster::new(&grid.part(0..1, 0..1), layer) }
    }

    /// Fills a whole grid in memory, which must have room for it. [`Backend::bands`] needs little.
    pub async fn fill(&self, world: &World, grid: &Grid, layer: Layer) -> Result<Raster, FillError> {
        let (mut raster, mut fill, mut done) = (Raster::new(grid, layer), self.bands(world, grid, layer), 0);
        while let Some(band) = fill.next().await? {
            raster.bytes_mut()[done..][..band.bytes().len()].copy_from_slice(band.bytes());
            done += band.bytes().len();
        }
        Ok(raster)
    }

    /// The world's digest, from what this backend generates.
    pub async fn digest(&self, world: &World) -> Result<Digest, FillError> {
        let samples = self.fill(world, &Grid::for_digest(), Layer::Samples).await?;
        Ok(Digest::of_samples(bytemuck::cast_slice(samples.bytes())))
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

/// Bands that the CPU backend or the reference fills.
pub(crate) struct Host {
    cpu: Option<Cpu>,
    world: World,
    pub bands: Bands,
    /// The next band, which is filled while the caller deals with this one.
    ahead: Option<std::thread::JoinHandle<Raster>>,
}

impl Host {
    pub fn new(cpu: Option<Cpu>, world: &World, grid: &Grid) -> Self {
        let bands = match &cpu {
            // A page's only thread must get back to drawing.
            _ if cfg!(target_arch = "wasm32") => grid.bands(1 << 17, u32::MAX),
            None => grid.bands(1 << 18, u32::MAX),
            Some(cpu) => grid.bands(1 << 23, if cpu.threads() == 1 { 256 } else { 1024 * cpu.threads() as u32 }),
        };
        Self { cpu, world: world.clone(), bands, ahead: None }
    }

    pub fn fill(&self, band: &mut Raster) {
        fill_on_host(self.cpu.as_ref(), &self.world, band);
    }

    fn next(&mut self, band: &mut Raster) -> bool {
        let mut spare = None;
        if let Some(ahead) = self.ahead.take() {
            let filled = ahead.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            spare = Some(std::mem::replace(band, filled));
        } else if let Some(grid) = self.bands.next() {
            band.reuse_for(&grid);
            self.fill(band);
        } else {
            return false;
        }
        if let Some(cpu) = self.cpu.clone().filter(Cpu::can_work_ahead)
            && let Some(grid) = self.bands.next()
        {
            let (world, mut next) = (self.world.clone(), spare.unwrap_or_else(|| Raster::new(&grid, band.layer())));
            self.ahead = Some(std::thread::spawn(move || {
                next.reuse_for(&grid);
                cpu.fill_into(&world, &mut next);
                next
            }));
        }
        true
    }
}

/// Fills a raster with the CPU backend, or with the reference if there is none.
pub(crate) fn fill_on_host(cpu: Option<&Cpu>, world: &World, raster: &mut Raster) {
    match cpu {
        Some(cpu) => cpu.fill_into(world, raster),
        None => reference::fill(world, raster),
    }
}

enum Source {
    Host(Host),
    #[cfg(feature = "gpu")]
    Gpu(Box<Filler>),
}

/// A fill in progress. See [`Backend::bands`].
pub struct Fill {
    source: Source,
    band: Raster,
}

impl Fill {
    /// The next rows to the south, or `None` after the last. After an error, every call is one.
    pub async fn next(&mut self) -> Result<Option<&Raster>, FillError> {
        let filled = match &mut self.source {
            Source::Host(host) => host.next(&mut self.band),
            #[cfg(feature = "gpu")]
            Source::Gpu(filler) => filler.next(&mut self.band).await?,
        };
        Ok(filled.then_some(&self.band))
    }

    /// The band that [`Fill::next`] last gave.
    #[cfg(all(feature = "export", not(target_arch = "wasm32")))]
    pub(crate) fn band(&self) -> &Raster {
        &self.band
    }
}

impl fmt::Debug for Fill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fill({:?})", self.band)
    }
}
