//! A fill in progress, which delivers a grid in bands of whole rows.

use std::fmt;

use isoterra_core::{
    Cpu, Grid, InputError, Layer, Raster, World,
    world::{grid::Bands, reference},
};

#[cfg(feature = "gpu")]
use crate::prepare::prepare_on_gpu;
#[cfg(feature = "gpu")]
use isoterra_gpu::{Gpu, GpuError, filler::Filler};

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

/// Bands that the CPU backend or the reference fills.
#[derive(Debug)]
pub struct CpuBands {
    /// `None` is the reference.
    cpu: Option<Cpu>,
    world: World,
    pub bands: Bands,
    /// The next band, which is filled while the caller deals with this one.
    ahead: Option<std::thread::JoinHandle<Raster>>,
}

impl CpuBands {
    pub fn new(cpu: Option<Cpu>, world: &World, grid: &Grid) -> Self {
        let bands = match &cpu {
            // A page's only thread must get back to drawing.
            _ if cfg!(target_arch = "wasm32") => grid.bands(1 << 17, u32::MAX),
            None => grid.bands(1 << 18, u32::MAX),
            Some(cpu) => grid.bands(1 << 23, if cpu.threads() == 1 { 256 } else { 1024 * cpu.threads() as u32 }),
        };
        Self { cpu, world: world.clone(), bands, ahead: None }
    }

    /// Fills one band, on the spot.
    pub fn fill(&self, band: &mut Raster) {
        match &self.cpu {
            Some(cpu) => cpu.fill_into(&self.world, band),
            None => reference::fill(&self.world, band),
        }
    }

    /// Puts the next band in `band`. False after the last.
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

/// Bands that a GPU fills, with what the CPU needs to take over from it.
#[cfg(feature = "gpu")]
struct GpuBands {
    /// `None` until the world has been prepared, and its kernel checked.
    filler: Option<Filler>,
    gpu: Gpu,
    world: World,
    grid: Grid,
    rows_delivered: u32,
}

#[cfg(feature = "gpu")]
impl GpuBands {
    async fn next(&mut self, band: &mut Raster) -> Result<bool, GpuError> {
        let filler = match &mut self.filler {
            Some(filler) => filler,
            None => {
                if band.layer() != Layer::Fbm {
                    prepare_on_gpu(&self.gpu, &self.world, async || ()).await?;
                }
                self.filler.insert(self.gpu.filler(&self.world, &self.grid, band.layer()).await?)
            }
        };
        filler.next(band).await
    }

    /// The rows that have not been delivered as the CPU's bands, if it may take over.
    fn rest_on_cpu(&self) -> Option<CpuBands> {
        let rest = self.grid.part(0..self.grid.width(), self.rows_delivered..self.grid.height());
        self.gpu.fallback.clone().map(|cpu| CpuBands::new(Some(cpu), &self.world, &rest))
    }
}

enum Producer {
    Cpu(Box<CpuBands>),
    #[cfg(feature = "gpu")]
    Gpu(Box<GpuBands>),
}

/// A fill in progress. See [`Backend::bands`](crate::Backend::bands).
pub struct Fill {
    producer: Producer,
    band: Raster,
}

impl Fill {
    fn new(producer: Producer, grid: &Grid, layer: Layer) -> Self {
        Self { producer, band: Raster::new(&grid.part(0..1, 0..1), layer) }
    }

    /// A fill on the CPU backend, or on the reference if there is none.
    pub(super) fn on_cpu(cpu: Option<Cpu>, world: &World, grid: &Grid, layer: Layer) -> Self {
        Self::new(Producer::Cpu(CpuBands::new(cpu, world, grid).into()), grid, layer)
    }

    #[cfg(feature = "gpu")]
    pub(super) fn on_gpu(gpu: &Gpu, world: &World, grid: &Grid, layer: Layer) -> Self {
        let fallback = gpu.fallback.clone();
        if fallback.is_some() && gpu.fault().is_some() {
            return Self::on_cpu(fallback, world, grid, layer);
        }
        let kernel = gpu.sample_kernel(world).filter(|_| world.is_prepared() || layer == Layer::Fbm);
        let filler = kernel.map(|kernel| Filler::new(gpu, kernel, world, grid, layer));
        let bands = GpuBands { filler, gpu: gpu.clone(), world: world.clone(), grid: *grid, rows_delivered: 0 };
        Self::new(Producer::Gpu(Box::new(bands)), grid, layer)
    }

    /// The next rows to the south, or `None` after the last. After an error, every call is one.
    pub async fn next(&mut self) -> Result<Option<&Raster>, FillError> {
        let filled = match &mut self.producer {
            Producer::Cpu(bands) => bands.next(&mut self.band),
            #[cfg(feature = "gpu")]
            Producer::Gpu(bands) => match bands.next(&mut self.band).await {
                Ok(filled) => {
                    bands.rows_delivered += if filled { self.band.grid().height() } else { 0 };
                    filled
                }
                Err(error) => {
                    let mut rest = bands.rest_on_cpu().ok_or(error)?;
                    let filled = rest.next(&mut self.band);
                    self.producer = Producer::Cpu(rest.into());
                    filled
                }
            },
        };
        Ok(filled.then_some(&self.band))
    }

    /// The band that [`Fill::next`] last gave.
    #[doc(hidden)]
    pub fn band(&self) -> &Raster {
        &self.band
    }
}

impl fmt::Debug for Fill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Fill({:?})", self.band)
    }
}
